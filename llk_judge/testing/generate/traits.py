"""What makes a pair of equal tiles hard to judge. Each takes the board before the query."""

from __future__ import annotations

from collections.abc import Callable

from llk_judge.core.rules.board import Board
from llk_judge.core.rules.breadth_first import shortest_path
from llk_judge.core.rules.plain_search import shapes
from llk_judge.core.rules.route import Cell

Trait = Callable[[Board, Cell, Cell], bool]


def has_one_route(board: Board, start: Cell, end: Cell) -> bool:
    """Say whether exactly one legal route joins the pair, and it is not straight."""
    route = board.route(start, end)
    return bool(route and route.turns) and _obstacle_counts(board, start, end).count(0) == 1


def has_winding_shortcut(board: Board, start: Cell, end: Cell) -> bool:
    """Say whether the pair is legal, but a shortest path turns more than it may or need."""
    route = board.route(start, end, "turns")
    if not route:
        return False
    most = route.turns if board.rules.turns == "any" else board.rules.most_turns

    def is_free(cell: Cell) -> bool:
        return cell in board and board.is_free(cell)

    paths = (shortest_path(is_free, *ends) for ends in ((start, end), (end, start)))
    return any(path and path.turns > most for path in paths)


def needs_every_turn(board: Board, start: Cell, end: Cell) -> bool:
    """Say whether the pair needs as many turns as are allowed, or at least five of them."""
    route, rules = board.straightest(start, end), board.rules
    return route is not None and min(rules.most_turns, 5) <= route.turns <= rules.most_turns


def needs_one_turn_more(board: Board, start: Cell, end: Cell) -> bool:
    """Say whether the pair is illegal, and one more turn would join it."""
    route = board.straightest(start, end, board.rules.most_turns + 1)
    return route is not None and route.turns > board.rules.most_turns


def is_blocked_by_one_tile(board: Board, start: Cell, end: Cell) -> bool:
    """Say whether the pair is illegal, and taking one tile away would open a route."""
    return not board.joins(start, end) and 1 in _obstacle_counts(board, start, end)


def _obstacle_counts(board: Board, start: Cell, end: Cell) -> list[int]:
    """For each shape of route with at most two turns, count the tiles in its way."""
    routes = shapes(board, start, end)
    return [sum(bool(board[cell]) for cell in route.cells[1:-1]) for route in routes]
