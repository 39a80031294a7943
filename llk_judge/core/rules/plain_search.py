"""The two-turn search in its plainest form. `docs/algorithm.md` explains it with pictures.

The judge runs the tuned version in `search.py`, and a test holds the two equal. Generated cases
and diagnoses use `shapes`, to say what stands in the way of a route.
"""

from __future__ import annotations

from llk_judge.core.rules.board import Board
from llk_judge.core.rules.route import DIRECTIONS, Cell, Route, heading, route_through


def plain_search(board: Board, start: Cell, end: Cell) -> Route | None:
    """Return the best route with at most two turns, or None. Cost: (height + width) squared."""
    clear = [
        route
        for route in shapes(board, start, end)
        if all(board.is_free(cell) for cell in route.cells[1:-1])
    ]
    return min(clear, key=_rank, default=None)


def shapes(board: Board, start: Cell, end: Cell) -> set[Route]:
    """Return every route with at most two turns, whether or not something is in its way.

    Both tiles slide to the same row or column, the lane, and the middle leg follows that lane.
    If one tile need not slide, the route has one turn. If neither does, it is straight.
    """
    ring = 1 if board.outside else 0
    bends = [((row, start[1]), (row, end[1])) for row in range(-ring, board.height + ring)]
    bends += [((start[0], column), (end[0], column)) for column in range(-ring, board.width + ring)]
    return {route_through([start, one, two, end]) for one, two in bends if one != two}


def _rank(route: Route) -> tuple[int, list[int]]:
    """Return a key that sorts routes: by their length, and then by up, right, down, left."""
    cells = route.cells
    steps = [DIRECTIONS.index(heading(here, there)) for here, there in zip(cells, cells[1:])]
    return len(steps), steps
