"""An input as lines of numbers, read no further ahead than a format asks for."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from sys import maxsize
from typing import NamedTuple

from llk_judge.formats.decoding import decode_line, line_blocks, normalised
from llk_judge.formats.fields import (
    is_title,
    plain_numbers,
    plain_queries,
    strict_numbers,
    tolerant_numbers,
)
from llk_judge.formats.messages import InputError, LineError, Notes, counted, quoted
from llk_judge.rules.route import Cell

Query = tuple[int, Cell, Cell]  # the line that it starts on, and two cells counted from 0


class Line(NamedTuple):
    number: int
    values: Sequence[int]


class Source:
    """Hands out numbers by the line, by the count or as queries. Blank lines never show.

    A `strict` source refuses everything but the clean form.
    """

    def __init__(
        self, chunks: Iterable[bytes], notes: Notes | None = None, strict: bool = False
    ) -> None:
        self.notes = notes or Notes()
        self.strict = strict
        self.context = ""  # goes in front of every error, such as "case 2: "
        self.line = 0  # where the last number that was handed out stands
        self.may_be_negative = False
        self._blocks = line_blocks(chunks if strict else normalised(chunks))
        self._block: list[bytes] = []  # lines that have arrived, of which `_parsed` are done with
        self._parsed = 0
        self._lines_read = 0
        self._ahead: deque[Line] = deque()  # lines that were peeked at or are partly handed out
        self._used = 0  # how many numbers of `_ahead[0]` are handed out

    def error(self, found: str, expected: str, line: int = 0) -> InputError:
        """Return an error about `line`, or else about the last line that was handed out."""
        message = f"{self.context}found {found}, expected {expected}"
        return InputError(line or self.line or 1, message)

    def peek(self, ahead: int = 0) -> Line | None:
        """Return a line that is yet to come, or None past the end."""
        while len(self._ahead) <= ahead:
            if not self._has_raw_line():
                return None
            self._parse_next_line()
        return self._ahead[ahead]

    def width(self, ahead: int = 0) -> int:
        """Return how many numbers a line that is yet to come holds, or 0 past the end."""
        line = self.peek(ahead)
        return len(line.values) if line else 0

    @property
    def mid_line(self) -> bool:
        return self._used > 0

    def has_more_at_hand(self) -> bool:
        """Say whether more text has arrived already, without waiting for any."""
        return bool(self._ahead) or any(
            raw.strip(b" \t\x1a") for raw in self._block[self._parsed :]
        )

    def take(self, wanted: int, what: str, one_line: bool = False) -> Sequence[int]:
        """Return the next `wanted` numbers. They may span lines, unless `one_line` or strict."""
        taken: list[int] = []
        while len(taken) < wanted:
            line = self.peek()
            if line is None:
                found = f"only {counted(len(taken), 'number')}" if taken else "the end of the file"
                raise self.error(found, what)
            self.line = line.number
            if len(line.values) == wanted and not taken and not self._used:
                return self._ahead.popleft().values
            if one_line or self.strict:
                raise self.error(counted(len(line.values), "number"), what)
            part = line.values[self._used : self._used + wanted - len(taken)]
            taken += part
            self._used += len(part)
            if self._used == len(line.values):
                self._ahead.popleft()
                self._used = 0
        return taken

    def queries(
        self, origin: int, what: str, total: int | None = None, whole_lines: bool = False
    ) -> Iterator[Query]:
        """Yield `total` queries, or all that are left, with cells that count from `origin`.

        With `whole_lines`, no query may run over a line's end.
        """
        return chain.from_iterable(self._query_batches(origin, what, total, whole_lines))

    def _query_batches(
        self, origin: int, what: str, total: int | None, whole_lines: bool
    ) -> Iterator[Iterable[Query]]:
        left = maxsize if total is None else total
        tried_up_to = 0  # a batch that is not plain is read line by line, and not tried again
        while left:
            fresh = not self._ahead and self._lines_read >= tried_up_to
            if fresh and not self.strict and self._has_raw_line():
                batch = self._block[self._parsed : self._parsed + left]
                first, tried_up_to = self._lines_read + 1, self._lines_read + len(batch)
                if numbers := plain_queries(batch):
                    self._parsed += len(batch)
                    self.line = self._lines_read = tried_up_to
                    left -= len(batch)
                    yield _grouped(numbers, first, origin)
                    continue
            line = self.peek()
            if line is None and total is None:
                return
            broken = whole_lines and self.width() % 4 != 0
            numbers_of_one = self.take(4, what, one_line=broken)
            left -= 1
            yield _grouped(numbers_of_one, line.number if line else self.line, origin)

    def _has_raw_line(self) -> bool:
        if self._parsed == len(self._block):
            try:
                self._block, self._parsed = next(self._blocks, []), 0
            except LineError as error:
                raise InputError(self._lines_read + 1, f"{self.context}{error}") from None
        return bool(self._block)

    def _parse_next_line(self) -> None:
        raw = self._block[self._parsed]
        self._parsed += 1
        self._lines_read += 1
        self.may_be_negative |= b"-" in raw or not raw.isascii()
        try:
            if self.strict:
                values: Sequence[int] = strict_numbers(raw)
            else:
                values = plain_numbers(raw.strip(b" ")) or tolerant_numbers(raw)
        except LineError as error:
            if self.strict or self.line or self._ahead or not is_title(raw):
                raise InputError(self._lines_read, f"{self.context}{error}") from None
            skipped = f"skipped the title {quoted(decode_line(raw))}"
            self.notes.warn("titles skipped", self._lines_read, skipped, level="note")
            return
        if values:
            self._ahead.append(Line(self._lines_read, values))


def _grouped(numbers: Iterable[int], first_line: int, origin: int) -> Iterator[Query]:
    """Group numbers into queries, one a line. Zipping an iterator with itself makes pairs."""
    each = iter([number - origin for number in numbers] if origin else numbers)
    cells = zip(each, each)
    return zip(count(first_line), cells, cells)
