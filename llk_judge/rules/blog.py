"""The faulty rule of the blog post that defines our format, for `--compat blog`."""

from __future__ import annotations

from collections import deque

from llk_judge.rules.board import Board
from llk_judge.rules.route import MAX_TURNS, Cell, Route, Verdict, route_through


def blog_verdict(board: Board, start: Cell, end: Cell) -> Verdict:
    """Judge as the blog's program does. Changes nothing.

    It has two faults. It takes two empty cells for a pair. And it finds one shortest path and
    only then counts the turns, so it misses a legal route that is longer, or merely another.
    """
    verdict = board.judge(start, end)
    both_empty = verdict.reason == "empty-cell" and board[start] == board[end]
    if not verdict.ok and not both_empty:
        return verdict
    path = shortest_path(board, start, end) if board._joins(start, end) else None
    if path is None or path.turns > MAX_TURNS:
        return Verdict(None, verdict.reason or "no-route")
    return Verdict(path, None)


def shortest_path(board: Board, start: Cell, end: Cell) -> Route | None:
    """Return the first shortest path inside the matrix, however often it turns.

    A breadth-first search that tries up, right, down, left. Cost: the cells reached.
    """
    came_from = {start: start}
    queue = deque([start])
    while queue:
        row, column = cell = queue.popleft()
        for step in ((row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)):
            if step == end:
                cells = [end, cell]
                while cells[-1] != start:
                    cells.append(came_from[cells[-1]])
                return route_through(cells[::-1])
            if step not in came_from and step in board and not board[step]:
                came_from[step] = cell
                queue.append(step)
    return None
