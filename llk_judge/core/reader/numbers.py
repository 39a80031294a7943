"""Taking numbers from lines: so many at a time, or as queries."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, count
from sys import maxsize

from llk_judge.core.reader.fields import plain_queries
from llk_judge.core.reader.line import Line
from llk_judge.core.reader.lines import Lines
from llk_judge.core.rules.route import Cell
from llk_judge.messages.errors import InputError
from llk_judge.messages.message import Message

Query = tuple[int, Cell, Cell]  # the line that it starts on, and two cells counted from 0


class Numbers:
    """A place in some lines, which only moves forward.

    Its methods raise `InputError` if the numbers are not there. `what` says what was expected.
    """

    def __init__(self, lines: Lines, line: int = 1) -> None:
        self.lines = lines
        self.source = lines.source
        self.line = line  # where the last number that was taken stands
        self._used = 0  # how many numbers of the next line were taken

    @property
    def mid_line(self) -> bool:
        return self._used > 0

    def error(self, message: Message) -> InputError:
        """Return an error about the last number that was taken."""
        return self.source.error(message, self.line)

    def take(self, wanted: int, what: Message, one_line: bool = False) -> Line:
        """Take the next `wanted` numbers. They may span lines, unless `one_line` or strict."""
        line = self.lines.peek()
        if line.is_end:
            raise self.error(Message("reading.early-end", what=what))
        if line.width == wanted and not self._used:
            self.lines.drop()
            self.line = line.number
            return line
        if one_line or self.source.strict:
            raise self.lines.wrong_count(line, what)
        return self._piece_together(wanted, what)

    def _piece_together(self, wanted: int, what: Message) -> Line:
        """Make one line of the next numbers, wherever the lines break.

        Its `above` keeps the untidy lines that it came from, to be checked for doubts.
        """
        values: list[int] = []
        above: list[Line] = []
        while len(values) < wanted:
            line = self.lines.peek()
            if line.is_end:
                raise self.error(Message("reading.too-few", count=len(values), what=what))
            if not self._used and not line.is_plain:
                above += [*line.above, line]
            piece = line.values[self._used : self._used + wanted - len(values)]
            values += piece
            self.line = line.number
            self._used += len(piece)
            if self._used == line.width:
                self.lines.drop()
                self._used = 0
        return Line(self.line, values, above=tuple(above))

    def take_count(self, one_line: bool = False) -> int:
        """Take the number of queries."""
        total = self.take(1, Message("reading.the-count"), one_line).values[0]
        if total < 0:
            raise self.error(Message("reading.negative-count", found=total))
        return total

    def queries(
        self, origin: int, what: Message, total: int | None = None, whole_lines: bool = False
    ) -> Iterator[Query]:
        """Yield `total` queries, or all that are left.

        The input counts cells from `origin`, and the queries that are yielded from 0.
        With `whole_lines`, no query may run over a line's end.
        """
        return chain.from_iterable(self._query_batches(origin, what, total, whole_lines))

    def _query_batches(
        self, origin: int, what: Message, total: int | None, whole_lines: bool
    ) -> Iterator[Iterable[Query]]:
        """Yield all the queries that have arrived if they are plain, or else one at a time."""
        source = self.source
        left = maxsize if total is None else total
        tried_up_to = 0  # the last line of a batch that was not plain
        while left:
            if source.line >= tried_up_to and not source.strict:
                batch = self.lines.peek_raw(min(left, 2**20))
                if values := plain_queries(batch):
                    first_line = source.line + 1
                    source.skip(len(batch))
                    self.line = source.line
                    left -= len(batch)
                    yield _as_queries(values, first_line, origin)
                    continue
                tried_up_to = source.line + len(batch)
            line = self.lines.peek()
            if line.is_end and total is None:
                return
            would_run_over = line.width % 4 != 0
            query = self.take(4, what, one_line=whole_lines and would_run_over)  # then it raises
            left -= 1
            yield _as_queries(query.values, line.number, origin)


def _as_queries(values: Iterable[int], first_line: int, origin: int) -> Iterator[Query]:
    """Group numbers into queries, one a line. Zipping an iterator with itself makes pairs."""
    if origin:
        values = [value - origin for value in values]
    numbers = iter(values)
    cells = zip(numbers, numbers)
    return zip(count(first_line), cells, cells)
