"""The faulty rule of the blog post that defines our format, for `compat="blog"`."""

from __future__ import annotations

from llk_judge.core.rules.board import Board
from llk_judge.core.rules.breadth_first import shortest_path
from llk_judge.core.rules.route import Cell, Prefer, Verdict


def blog_verdict(board: Board, start: Cell, end: Cell, prefer: Prefer | None = None) -> Verdict:
    """Judge as the blog's program does. Changes nothing, and has no preference.

    It has two faults. It takes two empty cells for a pair. And it finds one shortest path and
    only then counts the turns, so it misses a legal route that is longer, or merely another.
    """
    verdict = board.judge(start, end)
    both_empty = verdict.reason == "empty-cell" and board[start] == board[end]
    if not verdict.ok and not both_empty:
        return verdict
    path = shortest_path(board.is_free, start, end) if board.joins(start, end) else None
    if path is None or path.turns > board.rules.most_turns:
        return Verdict(None, verdict.reason or "no-route")
    return Verdict(path, None)
