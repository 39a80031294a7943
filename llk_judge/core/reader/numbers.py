"""The lines of a source as numbers."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from sys import maxsize
from typing import NamedTuple, NoReturn, cast

from llk_judge.core.reader.brackets import MATLAB_ROWS, nested_rows, refuse_documents
from llk_judge.core.reader.fields import (
    local_numbers,
    plain_numbers,
    plain_queries,
    single_digits,
    strict_numbers,
    tolerant_numbers,
    uncommented,
    why_no_row,
)
from llk_judge.core.reader.lazy_rows import lazy_row
from llk_judge.core.reader.skipped import Skipped
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.route import Cell
from llk_judge.messages.errors import InputError, LineError
from llk_judge.messages.message import Message, quoted

Query = tuple[int, Cell, Cell]  # the line that it starts on, and two cells counted from 0

_WORTH_LAZY = 500  # bytes
_SHOWN = 1000  # bytes of a line that are kept as its text
_HASH, _MINUS = b"#-"  # as numbers, which `in` finds much sooner than bytes


class Line(NamedTuple):
    number: int
    values: Sequence[int]
    text: str = ""  # its start, without a comment
    after_blank: bool = False  # a blank line stands between this line and the one before


class Numbers:
    """Hands out numbers by the line, by the count or as queries. Blank lines never show.

    With `nests`, the board may be a list of lists, and each inner list then counts as a line.
    With `lazy`, the values of a long line are read only when one of them is wanted.
    """

    def __init__(self, source: Source, nests: bool = False, lazy: bool = False) -> None:
        self.source, self.skipped = source, Skipped()
        self.line = source.line  # where the last number that was handed out stands
        self.lists = 0  # how many of the lines are lists that stand beside the first
        self._nests, self._lazy = nests and not source.strict, lazy
        self._ahead: deque[Line] = deque()  # lines that were peeked at or are partly handed out
        self._used = 0  # how many numbers of `_ahead[0]` are handed out
        self._after_blank = False
        self._fault: InputError | None = None  # in a line that was only previewed so far

    def error(self, message: Message, line: int = 0) -> InputError:
        """Return an error about `line`, or else about the last number that was handed out."""
        return self.source.error(message, line or self.line or 1)

    def wrong_count(self, line: Line, what: Message) -> InputError:
        if len(local_numbers(line.text)) > 2:
            self.refuse_split_numbers(line)
        message = Message("reading.wrong-count", count=len(line.values), what=what)
        return self.error(message, line.number)

    def peek(self, ahead: int = 0) -> Line | None:
        """Return a line that is yet to come, or None past the end."""
        while len(self._ahead) <= ahead:
            if self._fault:
                raise self._fault
            if self.source.peek() is None:
                return None
            self._parse_next_line()
        return self._ahead[ahead]

    def lines(self, most: int) -> list[Line]:
        """Return the next lines, without taking them."""
        self.peek(most - 1)
        return list(islice(self._ahead, most))

    def width(self, ahead: int = 0) -> int:
        """Return how many numbers a line that is yet to come holds, or 0 past the end."""
        line = self.peek(ahead)
        return len(line.values) if line else 0

    @property
    def mid_line(self) -> bool:
        return self._used > 0

    def preview(self, most: int) -> tuple[list[Line], bool]:
        """Return the lines that can be had without waiting, and whether that is all of them."""
        source = self.source
        try:
            while len(self._ahead) < most and (source.at_hand(1) or not source.may_wait):
                if self._fault or source.peek() is None:
                    return list(self._ahead), not self._fault
                self._parse_next_line()
        except InputError as error:
            self._fault = error  # the verdicts above that line come first
        return list(self._ahead), False

    def take(self, wanted: int, what: Message, one_line: bool = False) -> Sequence[int]:
        """Return the next `wanted` numbers. They may span lines, unless `one_line` or strict."""
        taken: list[int] = []
        while len(taken) < wanted:
            line = self.peek()
            if line is None:
                kind = "reading.too-few" if taken else "reading.early-end"
                raise self.error(Message(kind, count=len(taken), what=what))
            self.line = line.number
            if len(line.values) == wanted and not taken and not self._used:
                return self._ahead.popleft().values
            if one_line or self.source.strict:
                raise self.wrong_count(line, what)
            part = line.values[self._used : self._used + wanted - len(taken)]
            taken += part
            self._used += len(part)
            if self._used == len(line.values):
                self._ahead.popleft()
                self._used = 0
        return taken

    def take_lines(self, most: int, width: int) -> list[Line]:
        """Take the lines that were peeked at, for as long as each has `width` numbers."""
        lines: list[Line] = []
        while (
            len(lines) < most
            and self._ahead
            and len(self._ahead[0].values) == width
            and not self._used
        ):
            lines.append(self._ahead.popleft())
            self.line = lines[-1].number
        return lines

    def refuse_split_numbers(self, line: Line) -> NoReturn:
        found = quoted(max(local_numbers(line.text), key=len))
        raise self.error(Message("reading.split-number", found=found), line.number)

    def take_count(self, one_line: bool = False) -> int:
        (total,) = self.take(1, Message("reading.the-count"), one_line)
        if total < 0:
            raise self.error(Message("reading.negative-count", found=total))
        return total

    def queries(
        self, origin: int, what: Message, total: int | None = None, whole_lines: bool = False
    ) -> Iterator[Query]:
        """Yield `total` queries, or all that are left, with cells that count from `origin`.

        With `whole_lines`, no query may run over a line's end.
        """
        return chain.from_iterable(self._query_batches(origin, what, total, whole_lines))

    def _query_batches(
        self, origin: int, what: Message, total: int | None, whole_lines: bool
    ) -> Iterator[Iterable[Query]]:
        source, left = self.source, maxsize if total is None else total
        tried_up_to = 0  # a batch that is not plain is read line by line, and not tried again
        while left:
            fresh = not (self._ahead or self._fault) and source.line >= tried_up_to
            if fresh and not source.strict and source.peek() is not None:
                batch = source.at_hand(min(left, 2**20))
                first, tried_up_to = source.line + 1, source.line + len(batch)
                if numbers := plain_queries(batch):
                    source.skip(len(batch))
                    self.line = source.line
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

    def _parse_next_line(self) -> None:
        source = self.source
        at_top = not self.line and not self._ahead and not source.strict
        if at_top:
            refuse_documents(source)
        if self._nests and not self.line and self._read_nest():
            return
        raw = source.take() or b""
        try:
            values = self._parse_or_skip(raw, at_top)
        except LineError as error:
            raise source.error(error.message) from None
        if values:
            self._add(source.line, values, raw)
            self._nests &= at_top and len(values) == 2  # only a size line may stand above lists
        elif self.skipped.add_blank(source.line, raw):
            self._after_blank = True

    def _parse_or_skip(self, raw: bytes, at_top: bool) -> Sequence[int]:
        if _HASH in raw:
            self.skipped.add_comment(self.source.line, raw)
        try:
            return self._parse(raw)
        except LineError as error:
            if at_top and self.skipped.add_title(self.source.line, raw):
                return []
            raise LineError(why_no_row(raw, error.message, at_top)) from None

    def _add(self, number: int, values: Sequence[int], raw: bytes) -> None:
        start = b"" if self._lazy else raw[:_SHOWN].rstrip()
        text = uncommented(start).rstrip() if start.strip(b"0123456789 ") else start.decode()
        self._ahead.append(Line(number, values, text, self._after_blank))
        self._after_blank = False

    def _parse(self, raw: bytes) -> Sequence[int]:
        self.source.may_be_negative |= _MINUS in raw or not raw.isascii()
        if self.source.strict:
            return strict_numbers(raw)
        raw = raw.strip(b" ")
        if digits := single_digits(raw):
            return digits
        if self._lazy and len(raw) > _WORTH_LAZY and (row := lazy_row(raw)):
            return cast(Sequence[int], row)
        return plain_numbers(raw) or tolerant_numbers(raw)

    def _read_nest(self) -> bool:
        if not any(byte in (self.source.peek() or b"") for byte in b"[({\xe3\xef\xa1\xa3"):
            return False  # no bracket, narrow or full-width
        rows = nested_rows(self.source, uncommented, MATLAB_ROWS)
        for row in rows:
            text = row.text.encode()
            try:
                values = plain_numbers(text.replace(b", ", b",").replace(b",", b" "))
                values = values or self._parse(text)
            except LineError as error:
                raise self.error(why_no_row(text, error.message, True), row.line) from None
            if row.group != rows[0].group and (len(values) != 4 or self.width() == 4):
                raise self.error(Message("reading.several-boards"), row.line)
            self._add(row.line, values, text)
        self.lists = sum(row.group == rows[0].group for row in rows)
        self._nests &= not rows
        return bool(rows)


def _grouped(numbers: Iterable[int], first_line: int, origin: int) -> Iterator[Query]:
    """Group numbers into queries, one a line. Zipping an iterator with itself makes pairs."""
    each = iter([number - origin for number in numbers] if origin else numbers)
    cells = zip(each, each)
    return zip(count(first_line), cells, cells)
