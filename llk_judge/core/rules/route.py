"""What a query comes to: a route, or the reason why there is none."""

from __future__ import annotations

from itertools import repeat
from typing import Literal

Cell = tuple[int, int]
Move = tuple[Cell, Cell]
Reason = Literal["off-board", "same-cell", "empty-cell", "wall", "different-tiles", "no-route"]
Prefer = Literal["steps", "turns"]

DIRECTIONS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # up, right, down, left: this order breaks ties


# Route and Verdict are written out, because `dataclasses` takes longer to import than the
# main job takes to run.
class Route:
    """A way along rows and columns. `corners` holds its two ends and every turn between them."""

    __slots__ = ("_corners",)

    def __init__(self, corners: tuple[Cell, ...]) -> None:
        self._corners = corners

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Route) and self.corners == other.corners

    def __hash__(self) -> int:
        return hash(self.corners)

    def __repr__(self) -> str:
        return f"Route(corners={self.corners!r})"

    @property
    def corners(self) -> tuple[Cell, ...]:
        return self._corners

    @property
    def turns(self) -> int:
        return len(self._corners) - 2

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell in order, both ends included."""
        cells = [self._corners[0]]
        for corner in self._corners[1:]:
            cells += leg(cells[-1], corner)
        return tuple(cells)


class Verdict:
    """The answer to one query: it has a `route` or a `reason`, and is true when it is `ok`."""

    __slots__ = ("_reason", "_route")

    def __init__(self, route: Route | None, reason: Reason | None) -> None:
        self._route = route
        self._reason = reason

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Verdict):
            return False
        return self.route == other.route and self.reason == other.reason

    def __hash__(self) -> int:
        return hash((self.reason, self.route))

    def __repr__(self) -> str:
        return f"Verdict(reason={self.reason!r}, route={self.route!r})"

    def __bool__(self) -> bool:
        return self._route is not None

    @property
    def ok(self) -> bool:
        return self._route is not None

    @property
    def route(self) -> Route | None:
        return self._route

    @property
    def reason(self) -> Reason | None:
        return self._reason


def heading(start: Cell, end: Cell) -> Cell:
    """Return which way `end` lies from `start`, as -1, 0 or 1 for the row and for the column."""
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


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
    stops = [cell for cell, before in zip(cells[1:], cells) if cell != before]
    turns = [
        cell
        for before, cell, after in zip([cells[0], *stops], stops, stops[1:])
        if heading(before, cell) != heading(cell, after)
    ]
    return Route((cells[0], *turns, cells[-1]))
