"""What a query comes to: a route, or the reason why there is none."""

from __future__ import annotations

from typing import Literal

Cell = tuple[int, int]
Move = tuple[Cell, Cell]
Reason = Literal["off-board", "same-cell", "empty-cell", "different-tiles", "no-route"]
Prefer = Literal["steps", "turns"]

MAX_TURNS = 2


class _Value:
    """Compares and prints by its slots, as a dataclass would, but is quicker to import and make."""

    __slots__: tuple[str, ...] = ()

    def _fields(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.__slots__)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.__slots__)
        return f"{type(self).__name__}({fields})"


class Route(_Value):
    """A way along rows and columns. `corners` holds its two ends and every turn between them."""

    __slots__ = ("corners",)

    def __init__(self, corners: tuple[Cell, ...]) -> None:
        self.corners = corners

    @property
    def turns(self) -> int:
        return len(self.corners) - 2

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell in order, both ends included."""
        cells = [self.corners[0]]
        for corner in self.corners[1:]:
            down, right = heading(cells[-1], corner)
            row, column = cells[-1]
            steps = range(1, distance(cells[-1], corner) + 1)
            cells += [(row + step * down, column + step * right) for step in steps]
        return tuple(cells)


class Verdict(_Value):
    """The answer to one query: it has a `route` or a `reason`, and is true when it is `ok`."""

    __slots__ = ("reason", "route")

    def __init__(self, route: Route | None, reason: Reason | None) -> None:
        self.route = route
        self.reason = reason

    @property
    def ok(self) -> bool:
        return self.route is not None

    def __bool__(self) -> bool:
        return self.ok


def heading(start: Cell, end: Cell) -> Cell:
    """Return which way `end` lies from `start`, as -1, 0 or 1 for the row and for the column."""
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def distance(start: Cell, end: Cell) -> int:
    """Return the number of steps between two cells when nothing is in the way."""
    return abs(end[0] - start[0]) + abs(end[1] - start[1])


def route_through(cells: list[Cell]) -> Route:
    """Return the route that visits `cells`, keeping only those at which it turns."""
    stops = [cell for cell, before in zip(cells[1:], cells) if cell != before]
    turns = [
        cell
        for before, cell, after in zip([cells[0], *stops], stops, stops[1:])
        if heading(before, cell) != heading(cell, after)
    ]
    return Route((cells[0], *turns, cells[-1]))
