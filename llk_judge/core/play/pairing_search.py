"""Clearing a board whose tiles stay where they are.

Removing tiles never breaks a route, so a legal move stays legal, and playing it early never hurts.
All that matters is which tile of a kind leaves with which, and that is what this searches.

Each step plays an easier game (see `playout`), in which a stuck tile may *cheat*: it leaves alone,
by a route to a cell where an equal tile used to be. That game ends in one of three ways:

- It clears the board with no cheat. Then it is a solution.
- It needs a cheat. Then we decide that the two tiles of that cheat leave together, and play again.
- It gets stuck. That gives a *lesson*: some pairs that our decisions have ruled out, of which every
  solution has one. We reverse the latest decision that is to blame (see `pairings`).

`tick` is called often, and raises when time is up.
"""

from __future__ import annotations

from collections import Counter
from itertools import combinations

from llk_judge.core.play.pairings import Pairings
from llk_judge.core.play.playout import Playout, Tick, listed_tiles
from llk_judge.core.rules.board import Board, board_under
from llk_judge.core.rules.route import Cell, Move

FIRST_PATIENCE, GROWTH = 20, 1.3  # dead ends before the first fresh start, and for each next one


def search_pairings(board: Board, tick: Tick) -> list[Move] | None:
    """Return a solution, or None if there is none. The board is used up.

    Every kind must have an even number of tiles.
    """
    if (empty := board.rules.empty) != 0:  # so that `if board[cell]` asks for a tile
        wall = None if board.rules.wall is None else board.rules.wall - empty
        rows = ([value - empty for value in row] for row in board.values)
        board = board_under(board.rules._replace(empty=0, wall=wall), rows)
    opening = _play_safe_moves(board, tick)
    rest = _search(board, tick)
    return None if rest is None else opening + rest


def _play_safe_moves(board: Board, tick: Tick) -> list[Move]:
    """Remove each kind of up to four tiles that can leave entirely, and return those moves.

    That is never wrong, since no tile of the kind is left without a partner.
    """
    moves: list[Move] = []
    kinds = [cells for cells in listed_tiles(board, tick).values() if len(cells) <= 4]
    while True:
        moves_before = len(moves)
        # Rounds go back and forth, since a kind that leaves may free one that was just tried.
        kinds = [cells for cells in reversed(kinds) if board[cells[0]]]
        for cells in kinds:
            tick()
            moves += _clear_kind(board, cells)
        if len(moves) == moves_before:
            return moves


def _clear_kind(board: Board, cells: list[Cell]) -> list[Move]:
    """Remove all two or four tiles of a kind and return the moves, or else change nothing."""
    kind = board[cells[0]]
    for pair in combinations(cells, 2):
        if board.joins(*pair):
            board.apply(*pair)
            others = [cell for cell in cells if cell not in pair]
            if not others:
                return [pair]
            if board.joins(others[0], others[1]):
                board.apply(others[0], others[1])
                return [pair, (others[0], others[1])]
            for cell in pair:  # take the move back
                board.put(cell, kind)
    return []


def _search(board: Board, tick: Tick) -> list[Move] | None:
    """Return a solution, or None if there is none.

    A search that starts with the wrong kinds can take very long. So it starts afresh now and then
    with all its lessons, and decides first on the kinds that were to blame most often.
    """
    kinds = listed_tiles(board, tick)
    pairings = Pairings({cell: cells for cells in kinds.values() for cell in cells})
    blame: Counter[int] = Counter()
    plan: list[Move] = []  # the last game's moves, which the next one tries first
    patience = float(FIRST_PATIENCE)
    restart_at = patience
    while True:
        tick()
        lesson = pairings.apply_lessons()
        if lesson is None:
            game = Playout(board, kinds, pairings.ruled_out, plan, tick)
            plan = game.plan
            if not game.tiles_left and not game.cheats:
                return game.moves
            if not game.tiles_left:
                pairings.pair_up(max(game.cheats, key=lambda pair: blame[board[pair[0]]]))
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
