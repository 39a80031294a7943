"""From rows as they are read to a board, with a word about what may surprise its author."""

from __future__ import annotations

from collections.abc import Sequence

from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.numbers import Line
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.board import Board, board_under
from llk_judge.core.rules.gravity import tile_on_ring
from llk_judge.messages.message import Message


def new_board(rows: Sequence[Line], source: Source, settings: Settings) -> Board:
    rules = settings.rules
    for row in rows if source.may_be_negative else ():
        if (lowest := min(filter(rules.is_tile, row.values), default=0)) < 0:
            message = Message("reading.negative", found=lowest, empty=rules.empty)
            source.add_note(message, row.number)
            break
    board = board_under(rules._replace(border=False), (row.values for row in rows))
    if rules.border:
        if cell := tile_on_ring(board, rules):
            message = Message("reading.tile-on-border", cell=settings.cell_text(cell))
            raise source.error(message, rows[cell[0]].number)
    elif rules.gravity and not rules.outside and _has_empty_ring(board):
        source.add_note(Message("reading.empty-ring"), rows[0].number)
    board.rules = rules
    return board


def _has_empty_ring(board: Board) -> bool:
    sides = (
        *board.row_lines[:: board.height - 1 or 1],
        *board.column_lines[:: board.width - 1 or 1],
    )
    return not any(any(line[:-1]) for line in sides)
