"""From numbers to rows, and from rows to a board, with a word about what may surprise."""

from __future__ import annotations

from collections.abc import Sequence

from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.line import Line
from llk_judge.core.reader.numbers import Numbers
from llk_judge.core.reader.sizes import Size
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.board import Board, board_under
from llk_judge.core.rules.gravity import tile_on_ring
from llk_judge.core.rules.rule import Rules
from llk_judge.messages.message import Message


def take_rows(
    numbers: Numbers, size: Size, one_line: bool, why: Message | None = None
) -> list[Line]:
    """Take the rows of a board. Raises `InputError`, which says `why` it has this size."""
    height, width = size
    rows = []
    for row in range(1, height + 1):
        what = Message("reading.a-row", row=row, height=height, width=width)
        rows.append(numbers.take(width, because(what, why), one_line))
    return rows


def because(what: Message, why: Message | None) -> Message:
    """Return what is expected, with the reason if there is one."""
    return Message("common.because", what=what, why=why) if why else what


def new_board(rows: Sequence[Line], source: Source, settings: Settings) -> Board:
    """Make a board of some rows. Raises `InputError` for a tile on the ring under `--border`."""
    rules = settings.rules
    _note_negative_tile(rows, source, rules)
    # The ring is checked here, and not by the board, so that the error can name its line.
    board = board_under(rules._replace(border=False), (row.values for row in rows))
    if rules.border:
        if cell := tile_on_ring(board, rules):
            message = Message("reading.tile-on-border", cell=settings.cell_text(cell))
            raise source.error(message, rows[cell[0]].number)
    elif rules.gravity and not rules.outside and _has_empty_ring(board):
        # Tiles will slide into the ring, so `--border` may have been forgotten.
        source.add_note(Message("reading.empty-ring"), rows[0].number)
    board.rules = rules  # with `border` again
    return board


def _note_negative_tile(rows: Sequence[Line], source: Source, rules: Rules) -> None:
    """Remark on the first row with a negative tile, which may stand for a wall or for nothing."""
    for row in rows:
        if not row.may_be_negative or min(row.values) >= 0:
            continue
        lowest = min(filter(rules.is_tile, row.values), default=0)
        if lowest < 0:
            message = Message("reading.negative", found=lowest, empty=rules.empty)
            source.add_note(message, row.number)
            return


def _has_empty_ring(board: Board) -> bool:
    rows, columns = board.row_lines, board.column_lines
    sides = (rows[0], rows[-1], columns[0], columns[-1])
    return not any(any(side[:-1]) for side in sides)  # the last byte of a line only ends it
