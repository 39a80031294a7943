"""From lines of bytes to lines of numbers, which can be looked at before they are taken."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from llk_judge.core.reader.fields import plain_numbers, strict_numbers
from llk_judge.core.reader.line import TEXT_KEPT, Line
from llk_judge.core.reader.source import Source
from llk_judge.messages.errors import InputError, LineError
from llk_judge.messages.message import Message

Parser = Callable[[bytes], "Sequence[int] | None"]  # `plain_numbers`, or one that does the same

_MOST_SKIPPED = 10_000  # lines that are remembered between two lines of numbers
_MINUS = ord("-")  # `in` finds a number much sooner than it finds bytes


class Lines:
    """The lines of numbers that are yet to be taken. The `opening` ones have been read already.

    Looking at a line reads it, and raises an `InputError` if it is bad.
    """

    def __init__(
        self, source: Source, opening: Iterable[Line] = (), parse: Parser = plain_numbers
    ) -> None:
        self.source = source
        self._parse = parse
        self._ahead = deque(opening)
        self._fault: InputError | None = None  # which `preview` met, and kept for later

    def peek(self, ahead: int = 0) -> Line:
        """Return a line that is yet to come, or else the end of the input."""
        while len(self._ahead) <= ahead:
            if self._ahead and self._ahead[-1].is_end:
                return self._ahead[-1]
            if self._fault:
                raise self._fault
            self._ahead += read_lines(self.source, self._parse)
        return self._ahead[ahead]

    def first(self, most: int) -> list[Line]:
        """Return the next lines of numbers, without taking them."""
        self.peek(most - 1)
        return [line for line in islice(self._ahead, most) if line.values]

    def preview(self, most: int) -> list[Line]:
        """Look up to `most` lines ahead, but wait for none, and keep an error for later.

        Return all the lines that are read and not yet taken, which may be more than `most`. The
        last of them may be the end of the input.
        """
        try:
            while len(self._ahead) < most and not self._would_wait():
                if self.peek(len(self._ahead)).is_end:
                    break
        except InputError as error:
            self._fault = error  # the verdicts above that line come first
        return list(self._ahead)

    def drop(self) -> None:
        """Take the next line, which has been looked at."""
        self._ahead.popleft()

    def peek_raw(self, most: int) -> list[bytes]:
        """Return the next lines as bytes, if nobody has looked at any. `Source.skip` takes them."""
        if self._ahead or self._fault or self.source.peek() is None:
            return []
        return self.source.at_hand(most)

    def error(self, line: Line, kind: str, /, **fields: object) -> InputError:
        """Return an error about a line."""
        return self.source.error(Message(kind, **fields), line.number)

    def wrong_count(self, line: Line, what: Message) -> InputError:
        """Return the error for a line that has too many or too few numbers to be `what`."""
        message = Message("reading.wrong-count", count=line.width, what=what)
        if not line.is_plain:
            from llk_judge.core.reader.tolerant.advice import why_wrong_count

            message = why_wrong_count(line, message)
        return self.source.error(message, line.number)

    def _would_wait(self) -> bool:
        """Say whether the next line of numbers has yet to come down a pipe."""
        if not self.source.may_wait:
            return False
        for raw in self.source.at_hand(100):
            if self._parse(raw.strip()):
                return False
            if raw.strip():
                from llk_judge.core.reader.tolerant.reading import is_skipped

                if not is_skipped(raw):
                    return False
        return True


def read_lines(
    source: Source,
    parse: Parser = plain_numbers,
    may_be_title: bool = False,
    may_be_code: bool = False,
) -> list[Line]:
    """Read on to the next line of numbers, or the end. Source code gives all its rows at once."""
    above: list[Line] = []
    while (raw := source.peek()) is not None:
        if line := _plain_line(source, raw, parse):
            source.skip(1)
            lines = [line]
        else:
            from llk_judge.core.reader.tolerant.reading import take_lines

            lines = take_lines(source, above, may_be_title, may_be_code)
        if lines[0].values:
            if above:
                lines[0] = lines[0]._replace(above=tuple(above))
            return lines
        if len(above) < _MOST_SKIPPED:
            above += lines
    return [Line(source.line, (), above=tuple(above))]


def _plain_line(source: Source, raw: bytes, parse: Parser) -> Line | None:
    """Read the next line if it is plain. Raises `InputError` if it must be strict, and is not."""
    number = source.line + 1
    if source.strict:
        try:
            return Line(number, strict_numbers(raw))
        except LineError as error:
            raise source.error(error.message, number) from None
    values = parse(raw.rstrip(b" ").removeprefix(b" "))  # a loop often prints a space too many
    if values is None:
        return None
    text = raw[:TEXT_KEPT].decode().rstrip()
    return Line(number, values, text, may_be_negative=_MINUS in raw)
