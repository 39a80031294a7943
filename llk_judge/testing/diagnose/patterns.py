"""The few cells of a case that matter, set down anywhere on a board that is full of other tiles."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from llk_judge.core.formats.cases import Draft
from llk_judge.core.reader.sizes import Size
from llk_judge.core.rules.route import Cell, Move, Route
from llk_judge.testing.generate.sketches import FILLER, blank_rows, shifted, size_of


@dataclass(frozen=True)
class Pattern:
    values: dict[Cell, int]  # empty cells may lie on the ring
    query: Move

    @property
    def low(self) -> Cell:
        return min(row for row, _ in self.values), min(column for _, column in self.values)

    @property
    def high(self) -> Cell:
        return max(row for row, _ in self.values), max(column for _, column in self.values)

    @property
    def size(self) -> Size:
        return self.high[0] - self.low[0] + 1, self.high[1] - self.low[1] + 1

    def moved(self, down: int, right: int) -> Pattern:
        (query,) = shifted([self.query], down, right)
        return Pattern({(r + down, c + right): v for (r, c), v in self.values.items()}, query)

    def moved_to(self, top: int, left: int) -> Pattern:
        return self.moved(top - self.low[0], left - self.low[1])

    def centred_in(self, size: Size) -> Pattern:
        return self.moved_to((size[0] - self.size[0]) // 2, (size[1] - self.size[1]) // 2)

    def keeps_clear_of_the_edge(self, size: Size) -> bool:
        return min(self.low) > 0 and all(at < side - 1 for at, side in zip(self.high, size))

    def fits(self, size: Size) -> bool:
        tiles = [cell for cell, value in self.values.items() if value or cell in self.query]
        return all(0 <= row < size[0] and 0 <= column < size[1] for row, column in tiles)

    def on(self, size: Size) -> Draft:
        rows = [[self.values.get((r, c), FILLER) for c in range(size[1])] for r in range(size[0])]
        return Draft(rows, [self.query])


def corridor(route: Route) -> Pattern:
    """Return a pair that only this route joins."""
    ends = route.corners[0], route.corners[-1]
    return Pattern({**dict.fromkeys(route.cells, 0), **dict.fromkeys(ends, 1)}, ends)


def filled(draft: Draft, spared: Iterable[Cell]) -> Draft:
    """Return a draft with a tile on every empty cell that is not spared."""
    kept = {*spared, *draft.queries[-1]}
    rows = [
        [value or (0 if (r, c) in kept else FILLER) for c, value in enumerate(row)]
        for r, row in enumerate(draft.rows)
    ]
    return Draft(rows, draft.queries)


def emptied(draft: Draft, spared: Iterable[Cell]) -> Draft:
    """Return a draft with no tile but on the cells that are spared."""
    rows = blank_rows(size_of(draft))
    for row, column in spared:
        rows[row][column] = draft.rows[row][column]
    return Draft(rows, draft.queries)


def pattern_of(draft: Draft) -> Pattern:
    """Return the empty cells of a filled draft, the query's cells, and the tiles of their kinds."""
    query = draft.queries[-1]
    kinds = {0, *(draft.rows[row][column] for row, column in query)}
    cells = {(r, c): value for r, row in enumerate(draft.rows) for c, value in enumerate(row)}
    pattern = Pattern({cell: value for cell, value in cells.items() if value in kinds}, query)
    (top, left), (bottom, right) = pattern.low, pattern.high
    inside = {(r, c): v for (r, c), v in cells.items() if top <= r <= bottom and left <= c <= right}
    return Pattern(inside, query)
