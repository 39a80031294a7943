"""The blog's format: a matrix, then queries until the file ends, and answers with routes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from llk_judge.core.formats.boards import new_board
from llk_judge.core.formats.cases import Case, Draft, Ruling
from llk_judge.core.formats.doubts import sure_queries
from llk_judge.core.formats.format import Format, Settings
from llk_judge.core.formats.letters import read_letters
from llk_judge.core.formats.listing import Listing, route_writer
from llk_judge.core.formats.painting import to_user_values
from llk_judge.core.formats.sizing import Shape, because, find_shape, read_rows
from llk_judge.core.reader.fields import may_be_letters
from llk_judge.core.reader.numbers import Numbers, Query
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
            board, shape = read_letters(source, settings)
            numbers = Numbers(source)
        else:
            numbers = Numbers(source, nests=True)
            board, shape = _read_board(numbers, settings)
        if settings.count_line:
            queries = _counted_queries(numbers, settings, shape.is_free)
        else:
            if shape.has_line:
                _refuse_query_count(numbers, shape.is_free)
            what = because(Message("reading.a-query"), shape.why)
            queries = numbers.queries(settings.origin, what, whole_lines=not shape.is_free)
            if not shape.is_free and not settings.letters:
                queries = sure_queries(numbers, queries, board.width, shape.is_stated)
        yield Case(1, board, queries, source, shape.has_line)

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


def _read_board(numbers: Numbers, settings: Settings) -> tuple[Board, Shape]:
    width = numbers.width()
    try:
        shape = find_shape(numbers, settings)
        rows = read_rows(numbers, shape.size, not shape.is_free, shape.why)
        return new_board(rows, numbers.source, settings), shape
    except InputError as error:
        # If letters were taken for titles, what follows them is a count, a query or nothing.
        titles = [title.text.encode() for title in numbers.skipped.titles]
        if width not in (0, 1, 4) or not any(map(may_be_letters, titles)):
            raise
        raise InputError(error.line, Message("reading.maybe-letters", what=error.what)) from None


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
