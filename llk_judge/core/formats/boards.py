"""From rows as they are read to a board, with a word about what may surprise its author."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.numbers import Line, Numbers, Query
from llk_judge.core.reader.sizes import BLOG_SIZE, Size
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


def doubt_first_row(numbers: Numbers, top: Line, size: Size | None) -> None:
    """The first row may be column numbers, numbers that we split, or digits that we did not."""
    if len(top.values) >= 5 and all(n == value for n, value in enumerate(top.values)):
        numbers.source.add_note(Message("reading.column-numbers"), top.number)
    if size and len(top.values) != size[1]:
        numbers.refuse_split_numbers(top, size[1])
    digits = top.text.strip()
    below = numbers.peek(1) if len(digits) > 1 and digits.isdigit() else None
    if below and len(below.values) == 1 and len(below.text.strip()) == len(digits):
        numbers.skipped.may_be_letters = True
        if not size or size[1] == len(digits):
            numbers.source.add_note(Message("reading.digits"), top.number)


def doubting_queries(
    numbers: Numbers, queries: Iterator[Query], width: int, is_sized: bool
) -> Iterator[Query]:
    """Pass on the queries, with a warning if their first line may be a row.

    What shows that may come only in the next line, and the answer does not wait for it.
    """

    def is_as_wide(line: Line) -> bool:
        return width > 4 and len(line.values) == width

    def parts() -> Iterator[Iterator[Query]]:
        first = numbers.peek()
        if first is None:
            return
        numbers.refuse_split_numbers(first, width)
        yield islice(queries, max(1, len(first.values) // 4))
        second = None if is_sized or first.after_blank else numbers.peek()
        if is_as_wide(first):
            numbers.source.add_note(Message("reading.row-as-queries"), first.number, "warning")
        elif second and (second.after_blank or is_as_wide(second)):
            message = Message("reading.row-as-query", width=width)
            numbers.source.add_note(message, first.number, "warning")
        yield queries

    return chain.from_iterable(parts())


def doubt_lists_as_queries(numbers: Numbers, board: Board, is_sized: bool) -> None:
    """A list of four after the rows may be a query, or a row that lacks some cells."""
    lines = numbers.nested_lines
    if len(lines) <= board.height or board.size == BLOG_SIZE:
        return
    number, line = board.height + 1, lines[board.height]
    has_own_lines = len(set(lines)) == len(lines)
    if not (is_sized or has_own_lines):
        what = Message("reading.a-row", row=number, height=len(lines), width=board.width)
        raise numbers.error(Message("reading.wrong-count", count=4, what=what), line)
    numbers.source.add_note(Message("reading.list-as-query", number=number), line, "warning")


def _has_empty_ring(board: Board) -> bool:
    sides = (
        *board.row_lines[:: board.height - 1 or 1],
        *board.column_lines[:: board.width - 1 or 1],
    )
    return not any(any(line[:-1]) for line in sides)
