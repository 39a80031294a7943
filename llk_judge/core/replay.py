"""Playing the queries of an input in order. Every command that reads an input does it here."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from llk_judge.core.formats.cases import Case, Ruling
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.route import Cell, Prefer, Verdict
from llk_judge.messages.errors import InputError
from llk_judge.messages.message import Message

Judge = Callable[[Board, Cell, Cell, "Prefer | None"], Verdict]


def read_cases(source: Source, settings: Settings) -> Iterator[Case]:
    """Yield each case of an input, and then sum up its notes. Raises `InputError`."""
    yield from settings.format.read(source, settings)
    source.notes.close()


def replay(
    case: Case, settings: Settings, prefer: Prefer | None = None, judge: Judge = Board.verdict
) -> Iterator[Ruling]:
    """Judge each query in turn. A move is made only when the next ruling is wanted."""
    board = case.board
    warns_of = settings.format.warns_of
    new = tuple.__new__  # twice as quick as calling `Ruling`
    for line, start, end in case.queries:
        verdict = judge(board, start, end, prefer)
        reason = verdict.reason
        ruling = new(Ruling, (line, start, end, verdict))
        if reason in warns_of:
            _warn(case, ruling, settings)
        yield ruling
        if reason is None:
            board.apply(start, end)


def final_case(source: Source, settings: Settings) -> Case:
    """Return the last case, with its board as its queries leave it."""
    for case in read_cases(source, settings):
        for _ in replay(case, settings):
            pass
    return case


def reads_back(size_line: str, board: Board, settings: Settings) -> bool:
    """Say whether a board reads as it is printed. A narrow one may look like something else."""
    if board.width > 4 and board.height * board.width > 2500:
        return True  # too large to look like anything else
    text = size_line + "".join(map(settings.row_text, board.values))
    try:
        return final_case(Source([text.encode()]), settings).board.rows == board.rows
    except InputError:
        return False


def _warn(case: Case, ruling: Ruling, settings: Settings) -> None:
    """Warn of a query that cannot have been meant. In strict input, raise an `InputError`."""
    source = case.source
    if ruling.verdict.reason == "off-board":
        message = _off_board(case.board, ruling.start, ruling.end, settings)
    else:
        message = Message("reading.not-two-pieces")
    if source.strict:
        raise source.error(Message("reading.strict-query", what=message), ruling.line)
    source.add_note(message, ruling.line, "warning")


def _off_board(board: Board, start: Cell, end: Cell, settings: Settings) -> Message:
    """Name the cell, and the other way of counting if the query would then fit."""
    shift = 1 if settings.one_based else -1
    would_fit = all((row + shift, column + shift) in board for row, column in (start, end))
    advice: Message | str = ""
    if would_fit and not settings.format.rules:  # a contest leaves no choice
        advice = Message("reading.maybe-from-0" if settings.one_based else "reading.maybe-from-1")
    return Message(
        "reading.off-board",
        cell=settings.cell_text(end if start in board else start),
        size=size_text(board.size),
        origin=settings.origin,
        advice=advice,
    )
