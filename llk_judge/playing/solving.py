"""Clearing a board.

Removing tiles never breaks a route, so the order of moves does not matter. All that matters is
which tile of a kind leaves with which, and that is what this searches.

Each step plays a relaxed game under the decisions so far (see `playout`). If it needs no cheat, it
is a solution. If it cheats, the cheat names two tiles to join. If it gets stuck, that is a lesson,
and the search jumps back to the latest decision that is to blame (see `pairings`).
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable
from itertools import combinations
from typing import Literal, NamedTuple

from llk_judge.playing.pairings import Pairings
from llk_judge.playing.playout import Playout, Tick
from llk_judge.rules.board import Board
from llk_judge.rules.route import Cell, Move

DEFAULT_SECONDS = 10.0
FIRST_PATIENCE, GROWTH = 20, 1.3  # dead ends before the first fresh start, and for each next one


class Solution(NamedTuple):
    """`moves` clear the board when `status` is "solved", and are empty otherwise."""

    status: Literal["solved", "unsolvable", "undecided"]
    moves: list[Move]


def hint(board: Board) -> Move | None:
    """Return a legal move, or None. A legal move can still lose: `solve` finds those that win."""
    return next(board.moves(), None)


def solve(
    board: Board,
    *,
    seconds: float = DEFAULT_SECONDS,
    progress: Callable[[float], object] = lambda elapsed: None,
) -> Solution:
    """Find moves that clear the board, or prove that none do. Changes nothing.

    `progress` is called often with the seconds used so far.
    """
    began = time.monotonic()

    def tick() -> None:
        elapsed = time.monotonic() - began
        if elapsed > seconds:
            raise TimeoutError
        progress(elapsed)

    if any(len(cells) % 2 for cells in board.tiles().values()):
        return Solution("unsolvable", [])
    board = Board(board.rows, board.outside)
    try:
        opening = _play_safe_moves(board, tick)
        rest = _search(board, tick)
    except TimeoutError:
        return Solution("undecided", [])
    return Solution("unsolvable", []) if rest is None else Solution("solved", opening + rest)


def _play_safe_moves(board: Board, tick: Tick) -> list[Move]:
    """Remove every small kind that can leave entirely. That leaves no tile to regret it."""
    moves: list[Move] = []
    kinds = [cells for cells in board.tiles().values() if len(cells) <= 4]
    played = -1
    while played < len(moves):
        played = len(moves)
        kinds = [cells for cells in reversed(kinds) if board[cells[0]]]
        for cells in kinds:
            tick()
            moves += _clear_kind(board, cells)
    return moves


def _clear_kind(board: Board, cells: list[Cell]) -> list[Move]:
    kind = board[cells[0]]
    for pair in combinations(cells, 2):
        if board._joins(*pair):
            board._remove(*pair)
            others = [cell for cell in cells if cell not in pair]
            if not others:
                return [pair]
            if board.play(others[0], others[1]).ok:
                return [pair, (others[0], others[1])]
            board._put_back(*pair, kind)
    return []


def _search(board: Board, tick: Tick) -> list[Move] | None:
    """Return a solution, or None if there is none.

    A search that starts with the wrong kinds can take very long. So it starts afresh now and then
    with all its lessons, and decides first on the kinds that were to blame most often.
    """
    kinds = board.tiles()
    pairings = Pairings({cell: cells for cells in kinds.values() for cell in cells})
    blame: Counter[int] = Counter()
    plan: list[Move] = []
    patience = float(FIRST_PATIENCE)
    restart_at = patience
    while True:
        tick()
        lesson = pairings.apply_lessons()
        if lesson is None:
            game = Playout(board, kinds, pairings.ruled_out, plan, tick)
            plan = game.plan
            if not game.left and not game.cheats:
                return game.moves
            if not game.left:
                pairings.join(max(game.cheats, key=lambda pair: blame[board[pair[0]]]))
                continue
            lesson = game.lesson()
            pairings.lessons.append(lesson)
        blame.update({board[one] for one, _ in lesson})
        if not pairings.back_up(lesson):
            return None
        if len(pairings.lessons) >= restart_at:
            patience *= GROWTH
            restart_at += patience
            pairings.undo(0)
            plan = []
