"""An input as lines of bytes, read no further ahead than a format asks for."""

from __future__ import annotations

from collections.abc import Iterable

from llk_judge.core.reader.decoding import line_blocks, normalised
from llk_judge.messages.errors import InputError, Level, LineError, Notes
from llk_judge.messages.message import Message

_TOP_LINES = 20


class Source:
    """Hands out lines without their ends, and names the line in every error and note.

    A `strict` source is for input that must be exactly as we would write it. One that `may_wait`
    is a pipe or a terminal, whose writer may want an answer before it sends more.
    """

    def __init__(
        self,
        chunks: Iterable[bytes],
        notes: Notes | None = None,
        strict: bool = False,
        may_wait: bool = False,
    ) -> None:
        self.notes = notes or Notes()
        self.strict = strict
        self.may_wait = may_wait
        self.case = 0  # in an input of many cases, the one being read
        self.line = 0  # how many lines were taken
        self.top: list[bytes] = []  # the first lines, which may explain an error
        self._blocks = line_blocks(chunks if strict else normalised(chunks))
        self._arrived: list[bytes] = []
        self._next = 0  # the first of `_arrived` that was not taken

    def peek(self, ahead: int = 0) -> bytes | None:
        """Return a line that is yet to come, or None past the end."""
        while self._next + ahead >= len(self._arrived):
            del self._arrived[: self._next]
            self._next = 0
            try:
                block = next(self._blocks, None)
            except LineError as error:
                raise self.error(error.message, self.line + len(self._arrived) + 1) from None
            if block is None:
                return None
            self._arrived += block
            self.top += block[: _TOP_LINES - len(self.top)]
        return self._arrived[self._next + ahead]

    def take(self) -> bytes | None:
        """Return the next line and move on, or return None at the end."""
        line = self.peek()
        if line is not None:
            self.skip(1)
        return line

    def skip(self, count: int) -> None:
        """Pass over lines that have been looked at."""
        self._next += count
        self.line += count

    def at_hand(self, most: int) -> list[bytes]:
        """Return the next lines that have arrived already, without waiting for any."""
        return self._arrived[self._next : self._next + most]

    def error(self, message: Message, line: int = 0) -> InputError:
        """Return an error about `line`, or else about the last line that was taken."""
        if self.case:
            message = Message("common.in-case", case=self.case, what=message)
        return InputError(line or self.line or 1, message)

    def add_note(self, message: Message, line: int, level: Level = "note") -> None:
        """Remark on a line without stopping."""
        self.notes.add(line, message, level, self.case)
