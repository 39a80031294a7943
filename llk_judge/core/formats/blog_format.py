"""The blog's format: a matrix, then queries until the file ends, and answers with routes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from llk_judge.core.formats.boards import (
    doubt_first_row,
    doubt_lists_as_queries,
    doubting_queries,
    new_board,
)
from llk_judge.core.formats.cases import Case, Draft, Ruling
from llk_judge.core.formats.format import Format, Settings
from llk_judge.core.formats.letters import letter_rows, take_letter_size
from llk_judge.core.formats.listing import Listing, route_writer
from llk_judge.core.formats.painting import to_user_values
from llk_judge.core.formats.sizing import (
    Sizing,
    because,
    find_size,
    has_free_breaks,
    read_rows,
    refuse_header,
    rows_until_query,
)
from llk_judge.core.reader.numbers import Numbers, Query
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.board import Board
from llk_judge.messages.errors import InputError
from llk_judge.messages.message import Message

WORDS = ("Succeed!", "Failed!")


class BlogFormat(Format):
    name = "blog"
    words = WORDS
    has_routes = True

    def read(self, source: Source, settings: Settings) -> Iterator[Case]:
        if settings.letters:
            stated = take_letter_size(source, settings)
            sizing, free = Sizing(has_line=bool(stated)), False
            rows = letter_rows(source, stated or settings.size, settings)
            board = new_board(rows, Numbers(source), settings)
            numbers = Numbers(source)
            numbers.hash_is_text = True
        else:
            numbers = Numbers(source, nests=True)
            try:
                board, sizing, free = _read_board(numbers, settings)
            except InputError as error:
                if numbers.skipped.may_be_letters:
                    advice = Message("reading.maybe-letters", what=error.what)
                    raise InputError(error.line, advice) from None
                raise
        doubt_lists_as_queries(numbers, board, is_sized=bool(sizing.size))
        why = sizing.why or Message("reading.after-board", size=size_text(board.size))
        if settings.count_line:
            queries = _counted_queries(numbers, settings, free)
        else:
            if sizing.has_line:
                _refuse_query_count(numbers, free)
            what = because(Message("reading.a-query"), why)
            queries = numbers.queries(settings.origin, what, whole_lines=not free)
            if not free and not settings.letters:
                queries = doubting_queries(numbers, queries, board.width, bool(sizing.size))
        yield Case(1, board, queries, source, sizing.has_line)

    def write(self, drafts: Sequence[Draft], settings: Settings) -> str:
        ((rows, queries),) = drafts
        return "".join(
            [
                f"{len(rows)} {len(rows[0])}\n" if settings.size_line else "",
                *map(settings.row_text, to_user_values(rows, settings)),
                f"{len(queries)}\n" if settings.count_line else "",
                settings.queries_text(queries),
            ]
        )

    def output(
        self, case: Case, rulings: Iterable[Ruling], settings: Settings, listing: Listing
    ) -> Iterator[str]:
        yes, no = (word + "\n" for word in settings.words or WORDS)
        listed = route_writer(max(case.board.size), settings.origin, listing)
        for ruling in rulings:
            if route := ruling.verdict.route:
                yield yes if listing == "none" else yes + listed(route.corners)
            else:
                yield no


def _read_board(numbers: Numbers, settings: Settings) -> tuple[Board, Sizing, bool]:
    """Return the board, how its size was found, and whether line breaks are free."""
    first = numbers.peek()
    if first is None:
        raise numbers.error(Message("reading.no-data"))
    if len(first.values) not in (1, 4):
        numbers.skipped.may_be_letters = False
    sizing = find_size(numbers, first, settings)
    width = sizing.size[1] if sizing.size else len(first.values)
    numbers.skipped.account_for(width)
    top = numbers.peek() or first
    doubt_first_row(numbers, top, sizing.size)
    if sizing.size:
        if free := has_free_breaks(numbers, sizing.size):
            refuse_header(numbers, sizing.size, settings.origin)
        rows = read_rows(numbers, sizing.size, not free, sizing.why)
    else:
        free, rows = False, rows_until_query(numbers, first, settings.count_line)
    try:
        return new_board(rows, numbers, settings), sizing, free
    finally:
        numbers.skipped.account_for(width, range(top.number, numbers.line))


def _counted_queries(numbers: Numbers, settings: Settings, free: bool) -> Iterator[Query]:
    """A board that nothing follows has no queries, and needs no count."""
    if numbers.peek() is None and not numbers.source.strict:
        return iter(())
    total = numbers.take_count(one_line=not free and not numbers.mid_line)
    why = Message("reading.announced", line=numbers.line, count=total)

    def nothing_more() -> Iterator[Query]:
        if line := numbers.peek():
            raise numbers.error(Message("reading.extra-query", why=why), line.number)
        yield from ()

    what = because(Message("reading.a-query"), why)
    return chain(numbers.queries(settings.origin, what, total, not free), nothing_more())


def _refuse_query_count(numbers: Numbers, free: bool) -> None:
    line = numbers.peek()
    alone = line and not numbers.mid_line and numbers.width() == 1
    if line and alone and (not free or numbers.width(1) == 4):
        raise numbers.error(Message("reading.stray-count"), line.number)
