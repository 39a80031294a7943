"""The board, and the rule that says which pairs of tiles may leave it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from operator import index

from llk_judge.rules.reach import route_with_fewest_turns, tiles_in_reach
from llk_judge.rules.route import Cell, Move, Prefer, Route, Verdict
from llk_judge.rules.search import EMPTY, TILE, find_corners

_OCCUPIED = bytes([EMPTY] + [TILE] * 255)


class Board:
    """A matrix of tiles, with 0 for an empty cell. The rows are copied.

    With `outside`, routes may also use a ring of empty cells around the matrix.

    >>> board = Board([[1, 2, 1], [0, 0, 0]])
    >>> board.play((0, 0), (0, 2)).route.corners
    ((0, 0), (1, 0), (1, 2), (0, 2))
    >>> board.rows
    [[0, 2, 0], [0, 0, 0]]
    """

    def __init__(self, rows: Iterable[Iterable[int]], outside: bool = False) -> None:
        self.outside = outside
        self._values: list[MutableSequence[int]] = []
        self._rows: list[bytearray] = []  # where the tiles are, in the form that `search` scans
        for row in rows:
            values, occupied = _store(row)
            self._values.append(values)
            self._rows.append(occupied)
        self.height = len(self._values)
        self.width = len(self._values[0]) if self._values else 0
        if not self.width or any(len(row) != self.width for row in self._values):
            raise ValueError("a board needs rows of one length, and at least one cell")
        stride = self.width + 1
        flat = bytearray().join([*self._rows, bytes([TILE]) * stride])
        self._columns = [flat[column::stride] for column in range(self.width)]

    def __repr__(self) -> str:
        return f"Board({self.rows}, outside={self.outside})"

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def __getitem__(self, cell: Cell) -> int:
        """Return the value in a cell. Everything off the board is empty."""
        row, column = cell
        return (
            self._values[row][column] if 0 <= row < self.height and 0 <= column < self.width else 0
        )

    @property
    def rows(self) -> list[list[int]]:
        """A copy of the matrix as it stands."""
        return [list(row) for row in self._values]

    def tiles(self) -> dict[int, list[Cell]]:
        """Return the cells that each kind of tile stands on, in reading order."""
        kinds: dict[int, list[Cell]] = {}
        for row, values in enumerate(self._values):
            for column, value in enumerate(values):
                if value:
                    kinds.setdefault(value, []).append((row, column))
        return kinds

    def judge(self, start: Cell, end: Cell, prefer: Prefer = "steps") -> Verdict:
        """Say whether two cells make a legal move, and by which route. Changes nothing."""
        r1, c1 = start
        r2, c2 = end
        height, width = self.height, self.width
        if not (0 <= r1 < height and 0 <= r2 < height and 0 <= c1 < width and 0 <= c2 < width):
            return Verdict(None, "off-board")
        if r1 == r2 and c1 == c2:
            return Verdict(None, "same-cell")
        first, second = self._values[r1][c1], self._values[r2][c2]
        if not first or not second:
            return Verdict(None, "empty-cell")
        if first != second:
            return Verdict(None, "different-tiles")
        corners = find_corners(self._rows, self._columns, (r1, c1), (r2, c2), self.outside)
        if corners is None:
            return Verdict(None, "no-route")
        if prefer != "steps":
            corners = self._with_fewest_turns(corners, prefer)
        return Verdict(Route(corners), None)

    def route(self, start: Cell, end: Cell, prefer: Prefer = "steps") -> Route | None:
        """Return the route of a legal move, or None. Changes nothing."""
        return self.judge(start, end, prefer).route

    def play(self, start: Cell, end: Cell, prefer: Prefer = "steps") -> Verdict:
        """Judge a move, and remove both tiles if it is legal."""
        verdict = self.judge(start, end, prefer)
        if verdict.ok:
            self._remove(start, end)
        return verdict

    def moves(self) -> Iterator[Move]:
        """Yield every legal move once, in reading order of its first cell and then its second."""
        kinds = self.tiles()
        for row, values in enumerate(self._values):
            for column, value in enumerate(values):
                if value:
                    start, equals = (row, column), kinds[value]
                    for end in self._partners(start, equals, bisect_right(equals, start)):
                        yield start, end

    # The rest serves the other modules of this package, and is no part of the public interface.

    def _remove(self, start: Cell, end: Cell) -> None:
        """Empty two cells, whatever the rule says."""
        r1, c1 = start
        r2, c2 = end
        self._values[r1][c1] = self._values[r2][c2] = 0
        self._rows[r1][c1] = self._rows[r2][c2] = EMPTY
        self._columns[c1][r1] = self._columns[c2][r2] = EMPTY

    def _put_back(self, start: Cell, end: Cell, kind: int) -> None:
        """Undo `_remove`."""
        for row, column in (start, end):
            self._values[row][column] = kind
            self._rows[row][column] = self._columns[column][row] = TILE

    def _joins(self, start: Cell, end: Cell) -> bool:
        """Say whether a legal route joins two different cells, whatever they hold."""
        return find_corners(self._rows, self._columns, start, end, self.outside) is not None

    def _winding_route(self, start: Cell, end: Cell) -> Route | None:
        """Return a route with as few turns as can be, however many that is."""
        return route_with_fewest_turns(self._rows, self._columns, start, end, self.outside)

    def _partners(self, start: Cell, equals: Sequence[Cell], first: int = 0) -> Iterator[Cell]:
        """Yield the cells of the sorted `equals[first:]` that make a move with `start`.

        Cost: the number of those cells or of the cells that `start` can reach, whichever is less.
        """
        count = len(equals) - first
        near = tiles_in_reach(self._rows, self._columns, start, self.outside, budget=count)
        candidates: Iterable[Cell]
        if near is None:
            candidates = (equals[number] for number in range(first, len(equals)))
        else:
            values, kind = self._values, self._values[start[0]][start[1]]
            candidates = sorted(
                c for c in near if values[c[0]][c[1]] == kind and c >= equals[first]
            )
        return (end for end in candidates if self.judge(start, end).ok)

    def _with_fewest_turns(self, shortest: tuple[Cell, ...], prefer: str) -> tuple[Cell, ...]:
        """Trade a route with two turns for one with a single turn, which is just as short."""
        if prefer != "turns":
            raise ValueError(f"prefer must be 'steps' or 'turns', not {prefer!r}")
        start, end = shortest[0], shortest[-1]
        if len(shortest) == 4 and start[0] != end[0] and start[1] != end[1]:
            # At most one corner is clear: the better of the two would have been `shortest`.
            for corner in ((start[0], end[1]), (end[0], start[1])):
                if not any(self[cell] for cell in Route((start, corner, end)).cells[1:-1]):
                    return start, corner, end
        return shortest


def _store(row: Iterable[int]) -> tuple[MutableSequence[int], bytearray]:
    """Return a copy of a row, a byte for each value where they fit, and where its tiles are."""
    numbers = row if isinstance(row, (list, bytes)) else list(row)
    values: MutableSequence[int]
    try:
        values = bytearray(numbers)
        occupied = values.translate(_OCCUPIED)
    except ValueError:
        values = list(map(index, numbers))
        occupied = bytearray(map(bool, values))
    occupied.append(TILE)
    return values, occupied
