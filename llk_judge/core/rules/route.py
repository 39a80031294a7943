"""What a query comes to: a route, or the reason why there is none."""

from __future__ import annotations

from itertools import repeat
from typing import Literal, NamedTuple

Cell = tuple[int, int]
Move = tuple[Cell, Cell]
Reason = Literal["off-board", "same-cell", "empty-cell", "wall", "different-tiles", "no-route"]
Prefer = Literal["steps", "turns"]

DIRECTIONS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # up, right, down, left: this order breaks ties


class Route(NamedTuple):
    """A way along rows and columns. `corners` holds its two ends and every turn between them."""

    corners: tuple[Cell, ...]

    @property
    def turns(self) -> int:
        return len(self.corners) - 2

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell in order, both ends included."""
        cells = [self.corners[0]]
        for corner in self.corners[1:]:
            cells += leg(cells[-1], corner)
        return tuple(cells)


class Verdict(NamedTuple):
    """The answer to one query: it has a `route` or a `reason`, and is true when it is `ok`."""

    route: Route | None
    reason: Reason | None

    def __bool__(self) -> bool:
        return self.ok

    @property
    def ok(self) -> bool:
        return self.route is not None


def heading(start: Cell, end: Cell) -> Cell:
    """Return which way `end` lies from `start`, as -1, 0 or 1 for the row and for the column."""
    # True counts as 1 and False as 0, so each difference is a sign.
    down = (end[0] > start[0]) - (end[0] < start[0])
    right = (end[1] > start[1]) - (end[1] < start[1])
    return down, right


def distance(start: Cell, end: Cell) -> int:
    """Return the number of steps between two cells when nothing is in the way."""
    return abs(end[0] - start[0]) + abs(end[1] - start[1])


def neighbours(cell: Cell, far: int = 1) -> tuple[Cell, ...]:
    """Return the four cells that lie `far` steps straight away, in the order of DIRECTIONS."""
    row, column = cell
    return (row - far, column), (row, column + far), (row + far, column), (row, column - far)


def leg(start: Cell, end: Cell) -> list[Cell]:
    """Return the cells of a straight line, without its start and with its end."""
    down, right = heading(start, end)
    if down:
        return list(zip(range(start[0] + down, end[0] + down, down), repeat(start[1])))
    if right:
        return list(zip(repeat(start[0]), range(start[1] + right, end[1] + right, right)))
    return []


def route_through(cells: list[Cell]) -> Route:
    """Return the route that visits `cells`, keeping only those at which it turns."""
    stops = [cell for cell, before in zip(cells[1:], cells) if cell != before]  # no cell twice
    turns = [
        cell
        for before, cell, after in zip([cells[0], *stops], stops, stops[1:])
        if heading(before, cell) != heading(cell, after)
    ]
    return Route((cells[0], *turns, cells[-1]))
