"""From rows as they are read to a board, with a word about what may surprise its author."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.numbers import Numbers
from llk_judge.core.rules.board import Board, board_under
from llk_judge.core.rules.gravity import tile_on_ring
from llk_judge.messages.message import Message


def new_board(rows: Iterable[Sequence[int]], numbers: Numbers, settings: Settings) -> Board:
    source, rules = numbers.source, settings.rules
    lines: list[int] = []  # where each row ends

    def watched() -> Iterator[Sequence[int]]:
        noted = False
        for row in rows:
            lines.append(source.line if settings.letters else numbers.line)
            if numbers.may_be_negative and not noted:
                lowest = min(filter(rules.is_tile, row), default=0)
                if noted := lowest < 0:
                    message = Message("reading.negative", found=lowest, empty=rules.empty)
                    source.add_note(message, lines[-1])
            yield row

    board = board_under(rules._replace(border=False), watched())
    if rules.border:
        if cell := tile_on_ring(board, rules):
            message = Message("reading.tile-on-border", cell=settings.cell_text(cell))
            raise source.error(message, lines[cell[0]])
    elif rules.gravity and not rules.outside and _has_empty_ring(board):
        source.add_note(Message("reading.empty-ring"), lines[0])
    board.rules = rules
    return board


def _has_empty_ring(board: Board) -> bool:
    sides = (
        *board.row_lines[:: board.height - 1 or 1],
        *board.column_lines[:: board.width - 1 or 1],
    )
    return not any(any(line[:-1]) for line in sides)
