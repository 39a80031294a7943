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
    """Some cells with their values, and a query about two of them."""

    values: dict[Cell, int]  # empty cells may lie on the outside ring
    query: Move

    @property
    def top_left(self) -> Cell:
        """The top left corner of the smallest rectangle around the cells."""
        return min(row for row, _ in self.values), min(column for _, column in self.values)

    @property
    def bottom_right(self) -> Cell:
        return max(row for row, _ in self.values), max(column for _, column in self.values)

    @property
    def size(self) -> Size:
        top, left = self.top_left
        bottom, right = self.bottom_right
        return bottom - top + 1, right - left + 1

    def moved(self, down: int, right: int) -> Pattern:
        values = {(r + down, c + right): value for (r, c), value in self.values.items()}
        return Pattern(values, shifted([self.query], down, right)[0])

    def moved_to(self, top: int, left: int) -> Pattern:
        old_top, old_left = self.top_left
        return self.moved(top - old_top, left - old_left)

    def centred_in(self, size: Size) -> Pattern:
        height, width = self.size
        return self.moved_to((size[0] - height) // 2, (size[1] - width) // 2)

    def keeps_clear_of_the_edge(self, size: Size) -> bool:
        height, width = size
        return all(0 < row < height - 1 and 0 < column < width - 1 for row, column in self.values)

    def fits(self, size: Size) -> bool:
        """Say whether its tiles and its query lie on a board of this size."""
        height, width = size
        needed = [cell for cell, value in self.values.items() if value != 0 or cell in self.query]
        return all(0 <= row < height and 0 <= column < width for row, column in needed)

    def on(self, size: Size) -> Draft:
        """Return a board of this size with the pattern on it, and a tile on every other cell."""
        height, width = size
        rows = [[self.values.get((r, c), FILLER) for c in range(width)] for r in range(height)]
        return Draft(rows, [self.query])


def corridor(route: Route) -> Pattern:
    """Return a pair that only this route joins."""
    start, end = route.corners[0], route.corners[-1]
    values = dict.fromkeys(route.cells, 0)
    values[start] = values[end] = 1
    return Pattern(values, (start, end))


def filled(draft: Draft, spared: Iterable[Cell]) -> Draft:
    """Return a draft with a tile on every empty cell, but for those spared and the last query's."""
    kept = {*spared, *draft.queries[-1]}
    rows = [values[:] for values in draft.rows]
    for (row, column), value in _cells(draft).items():
        if value == 0 and (row, column) not in kept:
            rows[row][column] = FILLER
    return Draft(rows, draft.queries)


def emptied(draft: Draft, spared: Iterable[Cell]) -> Draft:
    """Return a draft with no tile but on the cells that are spared."""
    rows = blank_rows(size_of(draft))
    for row, column in spared:
        rows[row][column] = draft.rows[row][column]
    return Draft(rows, draft.queries)


def pattern_of(draft: Draft) -> Pattern:
    """Return the rectangle of a filled draft that holds its empty cells and the query's kinds."""
    query = draft.queries[-1]
    cells = _cells(draft)
    wanted = {0, cells[query[0]], cells[query[1]]}
    core = Pattern({cell: value for cell, value in cells.items() if value in wanted}, query)
    top, left = core.top_left
    bottom, right = core.bottom_right
    inside = [(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)]
    return Pattern({cell: cells[cell] for cell in inside}, query)


def _cells(draft: Draft) -> dict[Cell, int]:
    return {(r, c): value for r, row in enumerate(draft.rows) for c, value in enumerate(row)}
