"""Why a query has its verdict."""

from __future__ import annotations

from llk_judge.core.formats.cases import Ruling
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.rules.board import Board
from llk_judge.messages.message import Message


def why_it_fails(board: Board, ruling: Ruling, settings: Settings) -> Message:
    """Say why a query fails, and name the cell that makes it so."""
    start, end = ruling.start, ruling.end
    reason = ruling.verdict.reason
    rules = board.rules
    first, second = settings.cell_text(start), settings.cell_text(end)
    if reason == "off-board":
        cell = second if start in board else first
        return Message("reason.off-board", cell=cell, size=size_text(board.size))
    if reason == "same-cell":
        return Message("reason.same-cell", cell=first)
    if reason == "empty-cell" and board[start] == board[end]:
        return Message("reason.both-empty", first=first, second=second)
    if reason == "empty-cell":
        return Message("reason.empty-cell", cell=first if board[start] == rules.empty else second)
    if reason == "wall":
        return Message("reason.wall", cell=first if board[start] == rules.wall else second)
    if reason == "different-tiles":
        one, other = settings.tile_text(board[start]), settings.tile_text(board[end])
        return Message("reason.different-tiles", first=first, second=second, one=one, other=other)
    if rules.turns == "any":
        return Message("reason.walled-in", first=first, second=second)
    return Message("reason.no-route", first=first, second=second, most=rules.turns)
