"""The route with the fewest steps, cell by cell, for limits of more than two turns.

Every search here tries up, right, down, left, so of equally short routes it finds the one that
comes first in dictionary order.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from llk_judge.core.rules.route import DIRECTIONS, Cell, Route, heading, neighbours, route_through

IsFree = Callable[[Cell], bool]
Arrival = tuple[Cell, int, int]  # at a cell, facing one of the DIRECTIONS, after so many turns


def shortest_within(is_free: IsFree, start: Cell, end: Cell, most_turns: int) -> Route | None:
    """Return the shortest route within a limit on turns. The cheaper searches go first."""
    route = _direct_path(is_free, start, end) or shortest_path(is_free, start, end)
    if route is None or route.turns <= most_turns:
        return route
    return _counting_turns(is_free, start, end, most_turns)


def shortest_path(is_free: IsFree, start: Cell, end: Cell) -> Route | None:
    """Return the first shortest path, however often it turns. Cost: the cells reached."""
    came_from = {start: start}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for step in neighbours(cell):
            if step == end:
                cells = [end, cell]
                while cells[-1] != start:
                    cells.append(came_from[cells[-1]])
                return route_through(cells[::-1])
            if step not in came_from and is_free(step):
                came_from[step] = cell
                queue.append(step)
    return None


def _direct_path(is_free: IsFree, start: Cell, end: Cell) -> Route | None:
    """Return the first path that never steps away from `end`. On an open board this is quick."""
    path, dead_ends = [start], set()
    while path and path[-1] != end:
        row, column = path[-1]
        down, right = heading(path[-1], end)
        ways = [way for way in DIRECTIONS if way in ((down, 0), (0, right))]
        steps = [(row + way[0], column + way[1]) for way in ways]
        onward = [
            step for step in steps if step == end or (step not in dead_ends and is_free(step))
        ]
        if onward:
            path.append(onward[0])
        else:
            dead_ends.add(path.pop())
    return route_through(path) if path else None


def _counting_turns(is_free: IsFree, start: Cell, end: Cell, most_turns: int) -> Route | None:
    """Return the shortest route within a limit on turns, by a search that counts them.

    A cell is worth another visit if the route faces another way there, or has turned less.
    """
    came_from: dict[Arrival, Arrival] = {}
    fewest: dict[tuple[Cell, int], int] = {}  # turns, for each cell and direction
    queue = deque([(start, -1, -1)])  # so the first step counts as turn 0
    while queue:
        arrival = queue.popleft()
        cell, facing, turns = arrival
        if cell == end:
            cells = [cell]
            while arrival in came_from:
                arrival = came_from[arrival]
                cells.append(arrival[0])
            return route_through(cells[::-1])
        for way, step in enumerate(neighbours(cell)):
            turned = turns if way == facing else turns + 1
            if turned < fewest.get((step, way), most_turns + 1) and (step == end or is_free(step)):
                fewest[step, way] = turned
                came_from[step, way, turned] = arrival
                queue.append((step, way, turned))
    return None
