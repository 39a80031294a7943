"""The lines of a source as numbers."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from sys import maxsize
from typing import NamedTuple, cast

from llk_judge.core.reader.brackets import nested_rows, refuse_documents
from llk_judge.core.reader.fields import (
    local_numbers,
    plain_numbers,
    plain_queries,
    single_digits,
    strict_numbers,
    tolerant_numbers,
    uncommented,
)
from llk_judge.core.reader.lazy_rows import lazy_row
from llk_judge.core.reader.sizes import Size
from llk_judge.core.reader.skipped import Skipped
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.route import Cell
from llk_judge.messages.errors import InputError, LineError
from llk_judge.messages.message import Message, quoted

Query = tuple[int, Cell, Cell]  # the line that it starts on, and two cells counted from 0

_WORTH_LAZY = 500  # bytes
_HASH, _MINUS = b"#-"  # as numbers, which `in` finds much sooner than bytes


class Line(NamedTuple):
    number: int
    values: Sequence[int]
    text: bytes
    after_blank: bool = False  # a blank line stands between this line and the one before


class Numbers:
    """Hands out numbers by the line, by the count or as queries. Blank lines never show.

    With `nests`, the board may be a list of lists, and each inner list then counts as a line.
    With `lazy`, the values of a long line are read only when one of them is wanted.
    """

    def __init__(self, source: Source, nests: bool = False, lazy: bool = False) -> None:
        self.source, self.skipped = source, Skipped(source)
        self.line = source.line  # where the last number that was handed out stands
        self.nested_size: Size | None = None  # if the inner lists are all of one length
        self.nested_lines: list[int] = []  # where each list starts that stands beside the first
        self.may_be_negative = False
        self.hash_is_text = False
        self._nests, self._lazy = nests and not source.strict, lazy
        self._ahead: deque[Line] = deque()  # lines that were peeked at or are partly handed out
        self._used = 0  # how many numbers of `_ahead[0]` are handed out
        self._after_blank = False

    def error(self, message: Message, line: int = 0) -> InputError:
        """Return an error about `line`, or else about the last number that was handed out."""
        return self.source.error(message, line or self.line or 1)

    def wrong_count(self, line: Line, what: Message) -> InputError:
        message = Message("reading.wrong-count", count=len(line.values), what=what)
        return self.error(message, line.number)

    def peek(self, ahead: int = 0) -> Line | None:
        """Return a line that is yet to come, or None past the end."""
        while len(self._ahead) <= ahead:
            if self.source.peek() is None:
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
        return bool(self._ahead) or any(raw.strip(b" \t\x1a") for raw in self.source.at_hand(99))

    def preview(self, most: int) -> tuple[list[Line], bool]:
        """Return the lines that can be had without waiting, and whether that is all of them."""
        source = self.source
        while len(self._ahead) < most and (source.at_hand(1) or not source.may_wait):
            if source.peek() is None:
                return list(self._ahead), True
            self._parse_next_line()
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
                self.refuse_split_numbers(line, wanted)
                raise self.wrong_count(line, what)
            part = line.values[self._used : self._used + wanted - len(taken)]
            taken += part
            self._used += len(part)
            if self._used == len(line.values):
                self._ahead.popleft()
                self._used = 0
        return taken

    def refuse_split_numbers(self, line: Line, width: int | None = None) -> None:
        """Raise an error if a line is a row (of this width) whose numbers we read in pieces."""
        fields = local_numbers(line.text)
        may_be_two_cells = len(fields) == 2 and len(line.values) == 4  # as in `0,0 0,2`
        if fields and (width is None or (len(fields) == width and not may_be_two_cells)):
            found = quoted(max(fields, key=len))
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
            fresh = not self._ahead and source.line >= tried_up_to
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
            values = self._parse(raw)
        except LineError as error:
            if self.skipped.not_numbers(raw, at_top):
                return
            raise source.error(error.message) from None
        if _HASH in raw:
            self.skipped.comment(raw, is_whole_line=not values)
        elif not values and b"//" not in raw:
            self.skipped.blank(raw)
            self._after_blank = True
        if not values:
            return
        self._nests &= at_top and len(values) == 2  # only a size line may stand above the lists
        self._ahead.append(Line(source.line, values, raw, self._after_blank))
        self._after_blank = False

    def _parse(self, raw: bytes) -> Sequence[int]:
        self.may_be_negative |= _MINUS in raw or not raw.isascii()
        if self.source.strict:
            return strict_numbers(raw)
        if self.hash_is_text and _HASH in raw:
            raise LineError(Message("reading.not-a-number", found="'#'"))
        raw = raw.strip(b" ")
        if digits := single_digits(raw):
            return digits
        if self._lazy and len(raw) > _WORTH_LAZY and (row := lazy_row(raw)):
            return cast(Sequence[int], row)
        return plain_numbers(raw) or tolerant_numbers(raw)

    def _read_nest(self) -> bool:
        if not any(byte in (self.source.peek() or b"") for byte in b"[({\xe3\xef\xa1\xa3"):
            return False  # no bracket, narrow or full-width
        rows = nested_rows(self.source, uncommented)
        for row in rows:
            text = row.text.encode()
            try:
                values = plain_numbers(text.replace(b", ", b",").replace(b",", b" "))
                values = values or self._parse(text)
            except LineError as error:
                self.skipped.not_numbers(text, above_the_data=False)
                raise self.error(error.message, row.line) from None
            if row.group != rows[0].group and (len(values) != 4 or self.width() == 4):
                raise self.error(Message("reading.several-boards"), row.line)
            self._ahead.append(Line(row.line, values, text))
        widths = {len(line.values) for line in list(self._ahead)[-len(rows) :]}
        if rows and len(widths) == 1:
            self.nested_size = len(rows), widths.pop()
        self.nested_lines = [row.line for row in rows if row.group == rows[0].group]
        self._nests &= not rows
        return bool(rows)


def _grouped(numbers: Iterable[int], first_line: int, origin: int) -> Iterator[Query]:
    """Group numbers into queries, one a line. Zipping an iterator with itself makes pairs."""
    each = iter([number - origin for number in numbers] if origin else numbers)
    cells = zip(each, each)
    return zip(count(first_line), cells, cells)
