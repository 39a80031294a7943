"""Clearing a board. Which search does that depends on whether tiles slide."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from llk_judge.core.play.order_search import search_orders
from llk_judge.core.play.pairing_search import search_pairings
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.route import Move
from llk_judge.core.rules.rule import Rules
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message

DEFAULT_SECONDS = 10.0
MAX_TILES = 2_000_000  # the searches need some 500 bytes for each


class Solution(NamedTuple):
    """What the solver found. `moves` clear the board if it is "solved", and are empty if not."""

    status: Literal["solved", "unsolvable", "undecided"]
    moves: list[Move]


def solve(
    board: Board,
    *,
    seconds: float = DEFAULT_SECONDS,
    progress: Callable[[float], object] = lambda elapsed: None,
) -> Solution:
    """Find moves that clear the board, or prove that none do. Changes nothing.

    `progress` is called often with the seconds used so far.
    """
    refuse_kept_tiles(board.rules)
    began = time.perf_counter()

    def tick() -> None:
        elapsed = time.perf_counter() - began
        if elapsed > seconds:
            raise TimeoutError
        progress(elapsed)

    counts = board.count_kinds().values()
    if any(count % 2 for count in counts):
        return Solution("unsolvable", [])
    if sum(counts) > MAX_TILES:
        return Solution("undecided", [])
    search = search_orders if board.rules.gravity else search_pairings
    try:
        moves = search(board.copy(), tick)
    except TimeoutError:
        return Solution("undecided", [])
    return Solution("unsolvable", []) if moves is None else Solution("solved", moves)


def why_unsolved(board: Board, solution: Solution, tile_text: Callable[[int], str]) -> Message:
    """Return why the solver has no moves for a board."""
    if solution.status == "undecided":
        too_large = board.count_tiles() > MAX_TILES
        return Message("playing.too-large" if too_large else "playing.undecided", most=MAX_TILES)
    for kind, count in board.count_kinds().items():
        if count % 2:
            why = Message("playing.odd-count", tile=tile_text(kind), count=count)
            return Message("playing.unsolvable", why=why)
    return Message("playing.unsolvable", why=Message("playing.always-stuck"))


def refuse_kept_tiles(rules: Rules) -> None:
    """Raise UsageError if matched tiles stay, since then no board can be cleared."""
    if rules.keep_tiles:
        raise UsageError(Message("playing.tiles-stay"))
