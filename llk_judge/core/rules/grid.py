"""A matrix of values, kept in step with the map of blocked cells that the searches scan."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from operator import index
from typing import Any

from llk_judge.core.rules.route import Cell

# A line has one byte a cell: EMPTY, or TILE for a tile or a wall. One more TILE ends it.
Lines = list[bytearray]
EMPTY, TILE = 0, 1


class LazyRow:
    """A row that knows which of its values are 0, and finds out the others when one is wanted.

    Most rows of a large board only ever block routes, so their numbers are never parsed.
    """

    def __init__(self, nonzero: bytes, load: Callable[[], list[int]]) -> None:
        self.nonzero = nonzero
        self._load = load
        self._values: list[int] = []

    def __len__(self) -> int:
        return len(self.nonzero)

    def __iter__(self) -> Iterator[int]:
        return iter(self._loaded())

    def __getitem__(self, at: Any) -> Any:
        return self._loaded()[at]

    def __setitem__(self, at: int, value: int) -> None:
        self._loaded()[at] = value

    def _loaded(self) -> list[int]:
        if not self._values:
            self._values = self._load()
        return self._values


class Grid:
    """Cells and their values, with no rule about them. Only `put` and `erase` change a cell."""

    def __init__(self, rows: Iterable[Iterable[int]], empty: int) -> None:
        self._empty = empty
        self.values: list[bytearray | list[int] | LazyRow] = []
        self.row_lines: Lines = []
        as_blocked = bytearray([TILE]) * 256  # a table for `translate`, from a value to its byte
        if 0 <= empty < 256:
            as_blocked[empty] = EMPTY
        for row in rows:
            values, blocked = _stored(row, empty, as_blocked)
            blocked.append(TILE)
            self.values.append(values)
            self.row_lines.append(blocked)
        self.height = len(self.values)
        self.width = len(self.values[0]) if self.values else 0
        self.size = self.height, self.width
        if not self.width or any(len(row) != self.width for row in self.values):
            raise ValueError("a board needs rows of one length, and at least one cell")
        # With all rows laid end to end, a column is every `stride`th byte.
        stride = self.width + 1
        flat = bytearray().join([*self.row_lines, bytes([TILE]) * stride])
        self.column_lines: Lines = [flat[column::stride] for column in range(self.width)]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def __getitem__(self, cell: Cell) -> int:
        """Return the value in a cell. Everything off the board is empty."""
        row, column = cell
        if 0 <= row < self.height and 0 <= column < self.width:
            return self.values[row][column]
        return self._empty

    @property
    def rows(self) -> list[list[int]]:
        """A copy of the matrix as it stands."""
        return [list(row) for row in self.values]

    def put(self, cell: Cell, value: int) -> None:
        """Give a cell a value."""
        row, column = cell
        try:
            self.values[row][column] = value
        except ValueError:  # it does not fit into a row of bytes
            self.values[row] = list(self.values[row])
            self.values[row][column] = value
        blocked = EMPTY if value == self._empty else TILE
        self.row_lines[row][column] = self.column_lines[column][row] = blocked

    def erase(self, one: Cell, other: Cell) -> None:
        """Empty two cells. This is `put` twice, and quicker."""
        r1, c1 = one
        r2, c2 = other
        self.values[r1][c1] = self.values[r2][c2] = self._empty
        self.row_lines[r1][c1] = self.row_lines[r2][c2] = EMPTY
        self.column_lines[c1][r1] = self.column_lines[c2][r2] = EMPTY

    def room_ahead(self, cell: Cell, way: Cell) -> int:
        """Return how many empty cells of the matrix follow a cell in one direction."""
        if cell not in self:
            return 0
        row, column = cell
        if way[0]:
            line, at = self.column_lines[column], row
        else:
            line, at = self.row_lines[row], column
        if way in ((1, 0), (0, 1)):
            return line.find(TILE, at + 1) - at - 1
        return at - line.rfind(TILE, 0, at) - 1


def _stored(
    row: Iterable[int], empty: int, as_blocked: bytearray
) -> tuple[bytearray | list[int] | LazyRow, bytearray]:
    """Return a copy of a row, and its line. Where all values fit into bytes, the copy is bytes."""
    if isinstance(row, LazyRow) and empty == 0:
        return row, bytearray(row.nonzero)
    numbers = row if isinstance(row, (list, bytes, bytearray)) else list(row)
    if 0 <= empty < 256:
        try:
            small = bytearray(numbers)
            return small, small.translate(as_blocked)
        except ValueError:
            pass
    values = list(map(index, numbers))  # unlike `int`, `index` refuses 1.5 and "1"
    is_blocked = bool if empty == 0 else empty.__ne__  # both run in C
    return values, bytearray(map(is_blocked, values))
