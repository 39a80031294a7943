"""The board, which holds the rule and is the only one to apply it.

From `Grid` it has `values`, the matrix, and `row_lines` and `column_lines`, which the searches
scan. Those hold a byte for each cell: 0 if it is empty, and 1 for a tile or a wall.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress
from sys import maxsize
from typing import Literal

from llk_judge.core.rules.breadth_first import shortest_within
from llk_judge.core.rules.flood import Flood, fewest_turns
from llk_judge.core.rules.gravity import Changes, pack_line, slides_in_columns, tile_on_ring
from llk_judge.core.rules.grid import TILE, Grid
from llk_judge.core.rules.reach import tiles_in_reach
from llk_judge.core.rules.route import Cell, Move, Prefer, Route, Verdict
from llk_judge.core.rules.rule import Gravity, Rules, check_choice
from llk_judge.core.rules.search import find_corners
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message

_FEW = 8  # up to so many pairs, judging each is quicker than following every route
_new = tuple.__new__  # twice as quick as calling a NamedTuple

_OFF_BOARD = Verdict(None, "off-board")
_SAME_CELL = Verdict(None, "same-cell")
_EMPTY_CELL = Verdict(None, "empty-cell")
_WALL = Verdict(None, "wall")
_DIFFERENT = Verdict(None, "different-tiles")
_NO_ROUTE = Verdict(None, "no-route")


class Board(Grid):
    """A matrix of tiles under a rule, which the keywords give. The rows are copied.

    >>> board = Board([[1, 2, 1], [0, 0, 0]])
    >>> board.play((0, 0), (0, 2)).route.corners
    ((0, 0), (1, 0), (1, 2), (0, 2))
    >>> board.rows
    [[0, 2, 0], [0, 0, 0]]
    """

    def __init__(
        self,
        rows: Iterable[Iterable[int]],
        outside: bool = False,
        *,
        turns: int | Literal["any"] = 2,
        empty: int = 0,
        wall: int | None = None,
        keep_tiles: bool = False,
        gravity: Gravity | None = None,
        border: bool = False,
    ) -> None:
        self.rules = Rules(outside, turns, empty, wall, keep_tiles, gravity, border).checked()
        super().__init__(rows, empty)
        if border and (cell := tile_on_ring(self, self.rules)):
            raise UsageError(Message("options.tile-on-border", cell=cell))
        lines = self.width if slides_in_columns(self.rules) else self.height
        # The lines whose tiles may yet slide. Before the first move, that is all of them.
        self._loose = set(range(lines)) if gravity else set()

    def __repr__(self) -> str:
        keywords = f"outside={self.outside}"
        for name, value in self.rules._asdict().items():
            if name != "outside" and value != getattr(Rules(), name):
                keywords += f", {name}={value!r}"
        return f"Board({self.rows}, {keywords})"

    @property
    def outside(self) -> bool:
        return self.rules.outside

    def copy(self) -> Board:
        """Return a board with the same cells and rule, which shares nothing with this one."""
        return board_under(self.rules, (row[:] for row in self.values))

    __copy__ = copy

    def tiles(self) -> dict[int, list[Cell]]:
        """Return the cells that each kind of tile stands on, in reading order."""
        kinds: dict[int, list[Cell]] = {}
        for cell in self.tile_cells():
            kinds.setdefault(self.values[cell[0]][cell[1]], []).append(cell)
        return kinds

    def judge(self, start: Cell, end: Cell, prefer: Prefer = "steps") -> Verdict:
        """Say whether two cells make a legal move, and by which route. Changes nothing."""
        if prefer not in ("steps", "turns"):
            check_choice("prefer", str(prefer), ("steps", "turns"))
        return self.verdict(start, end, prefer)

    def route(self, start: Cell, end: Cell, prefer: Prefer = "steps") -> Route | None:
        """Return the route of a legal move, or None. Changes nothing."""
        return self.judge(start, end, prefer).route

    def play(self, start: Cell, end: Cell, prefer: Prefer = "steps") -> Verdict:
        """Judge a move, and make it if it is legal."""
        verdict = self.judge(start, end, prefer)
        if verdict.ok:
            self.apply(start, end)
        return verdict

    def moves(self) -> Iterator[Move]:
        """Yield every legal move once, in reading order of its first cell and then its second."""
        kinds: dict[int, list[Cell]] | None = None
        for start in self.tile_cells():
            # Listing every tile of a large board takes gigabytes, so it waits until it is needed.
            ends = None
            if kinds is None:
                ends = self.partners_in_reach(start, budget=self.height + self.width)
            if ends is None:
                if kinds is None:
                    kinds = self.tiles()
                equals = kinds.get(self[start], [])
                ends = self.partners(start, equals, bisect_right(equals, start))
            for end in ends:
                yield start, end

    # The rest serves the other layers of this package, and is no promise to its users.

    def verdict(self, start: Cell, end: Cell, prefer: Prefer | None = "steps") -> Verdict:
        """Judge a query. With no preference the route is any legal one, which can be quicker.

        This is the hot path of the main job.
        """
        r1, c1 = start
        r2, c2 = end
        height, width, rules = self.height, self.width, self.rules
        if not (0 <= r1 < height and 0 <= r2 < height and 0 <= c1 < width and 0 <= c2 < width):
            return _OFF_BOARD
        if r1 == r2 and c1 == c2:
            return _SAME_CELL
        rows = self.row_lines
        if not rows[r1][c1] or not rows[r2][c2]:
            return _EMPTY_CELL
        first, second = self.values[r1][c1], self.values[r2][c2]
        if first != second or first == rules.wall:
            return _WALL if rules.wall in (first, second) else _DIFFERENT
        if rules.turns == 2 and prefer != "turns":
            corners = find_corners(rows, self.column_lines, (r1, c1), (r2, c2), rules.outside)
            return _new(Verdict, (_new(Route, (corners,)), None)) if corners else _NO_ROUTE
        route = self.straightest((r1, c1), (r2, c2), rules.most_turns)
        if route and route.turns and prefer:
            # Within two turns, `straightest` has the best route already. Beyond them it may not.
            most = route.turns if prefer == "turns" else rules.most_turns
            if most > 2:
                route = shortest_within(self.is_free, (r1, c1), (r2, c2), most)
        return Verdict(route, None) if route else _NO_ROUTE

    def apply(self, start: Cell, end: Cell) -> Changes:
        """Do what follows a legal move: its tiles go unless they stay, and the others slide.

        Return what the slide changed. Cost: the lines of the two cells; at first, all lines.
        """
        if not self.rules.keep_tiles:
            self.erase(start, end)
        if not self.rules.gravity:
            return []
        lines = self._loose | {self._line_of(start), self._line_of(end)}
        self._loose = set()
        return [change for line in lines for change in pack_line(self, self.rules, line)]

    def is_free(self, cell: Cell) -> bool:
        """Say whether a route may pass through a cell."""
        row, column = cell
        if 0 <= row < self.height and 0 <= column < self.width:
            return not self.row_lines[row][column]
        return self.rules.outside and -1 <= row <= self.height and -1 <= column <= self.width

    def joins(self, start: Cell, end: Cell) -> bool:
        """Say whether a legal route joins two different cells, whatever they hold."""
        if self.rules.turns != 2:
            return self.straightest(start, end, self.rules.most_turns) is not None
        return bool(find_corners(self.row_lines, self.column_lines, start, end, self.rules.outside))

    def straightest(self, start: Cell, end: Cell, most: int = maxsize) -> Route | None:
        """Return a route with as few turns as can be, if that is at most `most`.

        Where two turns are enough, it is the best of such routes.
        """
        corners = find_corners(self.row_lines, self.column_lines, start, end, self.outside)
        if corners is None:
            return fewest_turns(self, start, end, self.outside, most) if most > 2 else None
        route = Route(corners)
        if route.turns == 2 and start[0] != end[0] and start[1] != end[1]:
            # A route with one turn may be just as short, so try both corners. At most one is
            # clear: if both were, the better of the two would have beaten `route`.
            for corner in ((start[0], end[1]), (end[0], start[1])):
                bent = Route((start, corner, end))
                if all(map(self.is_free, bent.cells[1:-1])):
                    route = bent
        return route if route.turns <= most else None

    def tile_cells(self) -> Iterator[Cell]:
        """Yield the cell of each tile in reading order. A tile that goes meanwhile is skipped."""
        wall = self.rules.wall
        for row, line in enumerate(self.row_lines):
            for column in compress(range(self.width), line):
                if wall is None or self.values[row][column] != wall:
                    yield row, column

    def count_tiles(self) -> int:
        """Return how many tiles there are. Walls do not count."""
        blocked = sum(line.count(TILE) - 1 for line in self.row_lines)  # less each line's end
        if self.rules.wall is None:
            return blocked
        return blocked - sum(list(row).count(self.rules.wall) for row in self.values)

    def count_kinds(self) -> Counter[int]:
        """Return how many tiles of each kind there are, with the kinds in reading order."""
        counts = Counter(chain.from_iterable(self.values))
        return Counter({kind: n for kind, n in counts.items() if self.rules.is_tile(kind)})

    def partners(self, start: Cell, equals: Sequence[Cell], first: int) -> Iterator[Cell]:
        """Yield the cells of the sorted `equals[first:]` that make a move with `start`.

        Cost: the number of those cells or of the cells that `start` can reach, whichever is less.
        """
        count = len(equals) - first
        near = self.partners_in_reach(start, budget=count) if count > _FEW else None
        if near is not None:
            return (end for end in near if end >= equals[first])
        candidates = (equals[number] for number in range(first, len(equals)))
        return (end for end in candidates if self.verdict(start, end, None).ok)

    def partners_in_reach(self, start: Cell, budget: int) -> Iterator[Cell] | None:
        """Yield the later cells that make a move with `start`, found by following every route.

        Return None if that takes more than `budget` scans of a line.
        """
        if self.rules.most_turns <= 2:
            near = tiles_in_reach(self.row_lines, self.column_lines, start, self.outside, budget)
            if near is None:
                return None
        else:
            flood = Flood(self, start, self.outside)
            for _ in range(self.rules.most_turns + 1):  # a route has one leg more than turns
                if not flood.spread():
                    break
            near = set(flood.blockers())
        values, kind = self.values, self[start]
        equals = sorted(cell for cell in near if cell > start and values[cell[0]][cell[1]] == kind)
        return (end for end in equals if self.verdict(start, end, None).ok)

    def _line_of(self, cell: Cell) -> int:
        return cell[1] if slides_in_columns(self.rules) else cell[0]


def board_under(rules: Rules, rows: Iterable[Iterable[int]]) -> Board:
    """Return a board with these rows, under a rule that is given as one value."""
    return Board(rows, **rules._asdict())
