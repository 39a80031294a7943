"""Routes with any number of turns, by flooding the board one leg at a time.

A set of cells is one integer for each row, in which bit c + 1 stands for column c. The bits at both
ends are the ring. So a few operations on integers move the flood along a whole row, and a row that
it does not reach costs nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from operator import lshift, rshift

from llk_judge.core.rules.grid import Grid
from llk_judge.core.rules.route import DIRECTIONS, Cell, Route

Cells = dict[int, int]  # a set of cells: for each row, a bit for each column

_FREE_AS_BITS = bytes.maketrans(b"\0\1", b"10")  # an empty cell becomes "1", and a blocked one "0"


class Flood:
    """All that routes from one cell reach. `waves[n]` holds the cells that need exactly n legs."""

    def __init__(self, grid: Grid, start: Cell, outside: bool) -> None:
        self.waves: list[Cells] = [{start[0]: 1 << (start[1] + 1)}]
        self._grid, self._outside = grid, outside
        self._free: Cells = {}  # the cells that routes may use, for the rows reached so far
        self._across: Cells = defaultdict(int)  # the cells that a horizontal leg has passed
        self._along: Cells = defaultdict(int)  # and a vertical one

    def spread(self) -> bool:
        """Add one leg to every route. Return whether that reached a new cell."""
        last = self.waves[-1]
        # Seeds are the cells where the new leg starts. A cell that a horizontal leg has passed
        # needs no second one, and likewise for vertical legs.
        across = {
            row: _fill_row(seeds, self._free_in(row))
            for row, cells in last.items()
            if (seeds := cells & ~self._across[row])
        }
        along = self._fill_columns({row: cells & ~self._along[row] for row, cells in last.items()})
        wave = {}
        for row in across.keys() | along.keys():
            before = self._across[row] | self._along[row] | last.get(row, 0)
            self._across[row] |= across.get(row, 0)
            self._along[row] |= along.get(row, 0)
            if new := (self._across[row] | self._along[row]) & ~before:
                wave[row] = new
        self.waves.append(wave)
        return bool(wave)

    def hits(self, cell: Cell) -> bool:
        """Say whether a leg so far leads straight into a cell."""
        row, column = cell
        return _has(self._hit_in(row), column)

    def blockers(self) -> Iterator[Cell]:
        """Yield the tiles and walls that the legs so far lead into."""
        # `spread` gives `_along` a key for every row reached, even by a horizontal leg alone.
        near = {row + down for row in self._along for down in (-1, 0, 1)}
        for row in near:
            if not 0 <= row < self._grid.height:
                continue
            blocked = self._hit_in(row) & ~self._free_in(row)
            digits = f"{blocked:b}"[::-1]  # lowest bit first: `find` is the quickest way to a 1
            at = digits.find("1", 1)
            while 0 < at <= self._grid.width:
                yield row, at - 1
                at = digits.find("1", at + 1)

    def route_to(self, end: Cell) -> Route:
        """Trace a route back from a cell that the last leg was the first to hit."""
        corners = [end]
        for wave in reversed(self.waves[:-1]):
            stops = (self._slide_into(wave, corners[-1], way) for way in DIRECTIONS)
            corners.append(next(stop for stop in stops if stop))
        return Route(tuple(reversed(corners)))

    def _slide_into(self, wave: Cells, cell: Cell, way: Cell) -> Cell | None:
        """Return the first cell of a wave that lies straight ahead, unless the way is blocked."""
        row, column = cell
        while True:
            row, column = row + way[0], column + way[1]
            if column < -1:
                return None
            if _has(wave.get(row, 0), column):
                return row, column
            if not _has(self._free_in(row), column):
                return None

    def _hit_in(self, row: int) -> int:
        """Return the cells of a row that lie one step further along some leg."""
        across = self._across.get(row, 0)
        from_the_sides = (across << 1) | (across >> 1)
        return from_the_sides | self._along.get(row - 1, 0) | self._along.get(row + 1, 0)

    def _fill_columns(self, seeds: Cells) -> Cells:
        """Sweep down and then up, carrying the seeds along for as long as their way is free."""
        filled: Cells = defaultdict(int)
        for down in (1, -1):
            waiting = sorted(seeds, reverse=down > 0)  # rows with seeds; the next one is last
            while waiting:
                row, carried = waiting[-1], 0
                while True:
                    if waiting and waiting[-1] == row:
                        carried |= seeds[waiting.pop()]
                    if not carried:
                        break
                    filled[row] |= carried
                    row += down
                    carried &= self._free_in(row)
        return filled

    def _free_in(self, row: int) -> int:
        """Return the cells of a row that a route may use, those of the ring included."""
        if row not in self._free:
            grid, free = self._grid, 0
            if 0 <= row < grid.height:
                free = int(grid.row_lines[row][::-1].translate(_FREE_AS_BITS), 2) << 1
                if self._outside:
                    free |= 1 | (1 << (grid.width + 1))
            elif self._outside and row in (-1, grid.height):
                free = (1 << (grid.width + 2)) - 1
            self._free[row] = free
        return self._free[row]


def _has(cells: int, column: int) -> bool:
    """Say whether the bits of a row hold a column."""
    return bool((cells >> (column + 1)) & 1)


def _fill_row(seeds: int, free: int) -> int:
    """Spread bits both ways through `free`, in jumps of 1, 2, 4 and so on."""
    for shift in (lshift, rshift):
        jump = 1
        landings = free  # the cells where a jump of this length can end, over free cells alone
        while more := shift(seeds, jump) & landings & ~seeds:
            seeds |= more
            landings &= shift(landings, jump)
            jump *= 2
    return seeds


def fewest_turns(grid: Grid, start: Cell, end: Cell, outside: bool, most: int) -> Route | None:
    """Return a route that turns as seldom as it can, if that is at most `most` times."""
    flood = Flood(grid, start, outside)
    for _ in range(most + 1):
        grew = flood.spread()
        if flood.hits(end):
            return flood.route_to(end)
        if not grew:
            break
    return None
