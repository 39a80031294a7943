"""The blog's format: a matrix, then queries until the file ends, and answers with routes.

"The blog" is the post that defines this format. Its board is 14x10.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from llk_judge.core.formats import doubts
from llk_judge.core.formats.boards import because, new_board, take_rows
from llk_judge.core.formats.cases import Case, Draft, Ruling
from llk_judge.core.formats.draft_values import to_user_values
from llk_judge.core.formats.format import Format, Settings
from llk_judge.core.formats.listing import Listing, route_writer
from llk_judge.core.formats.shape import Shape, find_shape
from llk_judge.core.formats.size_lines import take_stated_shape
from llk_judge.core.reader.line import Line
from llk_judge.core.reader.lines import Lines, read_lines
from llk_judge.core.reader.numbers import Numbers, Query
from llk_judge.core.reader.source import Source
from llk_judge.messages.errors import InputError
from llk_judge.messages.message import Message

WORDS = ("Succeed!", "Failed!")


class BlogFormat(Format):
    """One board and its queries. Nothing need say how large the board is."""

    name = "blog"
    words = WORDS
    has_routes = True

    def read(self, source: Source, settings: Settings) -> Iterator[Case]:
        try:
            if settings.letters:
                from llk_judge.core.formats.letters import take_letters

                rows, shape, numbers = take_letters(source, settings)
            else:
                rows, shape, numbers = _take_numbers(source, settings)
        except InputError as error:
            from llk_judge.core.reader.tolerant.advice import with_advice

            raise with_advice(error, source.top, is_numbers=not settings.letters) from None
        board = new_board(rows, source, settings)
        if settings.count_line:
            queries = _counted_queries(numbers, shape, settings)
        else:
            queries = _queries(numbers, shape, settings)
        yield Case(1, board, queries, source, shape.has_line)

    def write(self, drafts: Sequence[Draft], settings: Settings) -> str:
        (draft,) = drafts
        parts = []
        if settings.size_line:
            parts.append(f"{len(draft.rows)} {len(draft.rows[0])}\n")
        parts += map(settings.row_text, to_user_values(draft.rows, settings))
        if settings.count_line:
            parts.append(f"{len(draft.queries)}\n")
        parts.append(settings.queries_text(draft.queries))
        return "".join(parts)

    def output(
        self, case: Case, rulings: Iterable[Ruling], settings: Settings, listing: Listing
    ) -> Iterator[str]:
        yes, no = (word + "\n" for word in settings.words or WORDS)
        route_text = route_writer(max(case.board.size), settings.origin, listing)
        for ruling in rulings:
            route = ruling.verdict.route
            if route is None:
                yield no
            elif listing == "none":
                yield yes
            else:
                yield yes + route_text(route.corners)


def _take_numbers(source: Source, settings: Settings) -> tuple[list[Line], Shape, Numbers]:
    """Take the rows of a board of numbers. Return them, their shape, and what follows them."""
    lines = Lines(source, _opening_lines(source))
    if lines.peek().is_end:
        raise InputError(1, Message("reading.no-data"))
    numbers = Numbers(lines)
    stated = take_stated_shape(numbers, settings)
    shape = find_shape(lines, stated, settings)
    if shape.is_free and not shape.is_stated:
        source.add_note(Message("reading.flat"), lines.peek().number)
    rows = take_rows(numbers, shape.size, one_line=not shape.is_free, why=shape.why)
    return rows, shape, numbers


def _opening_lines(source: Source) -> list[Line]:
    """Read the first numbers, which may stand below a title, or in source code."""
    opening = read_lines(source, may_be_title=True, may_be_code=True)
    if opening[0].width == 2 and not opening[0].is_in_code:  # code may follow a size line
        opening += read_lines(source, may_be_code=True)
    return opening


def _queries(numbers: Numbers, shape: Shape, settings: Settings) -> Iterator[Query]:
    """Return the queries from here to the end of the input."""
    if shape.has_line:
        doubts.refuse_query_count(numbers.lines, shape.is_free)
    what = because(Message("reading.a-query"), shape.why)
    queries = numbers.queries(settings.origin, what, whole_lines=not shape.is_free)
    if shape.is_free or settings.letters:
        return queries
    doubts.refuse_one_more_row(numbers.lines, shape.size[1])
    if shape.is_stated:
        return queries
    return doubts.sure_queries(numbers, queries, shape.size, settings.origin)


def _counted_queries(numbers: Numbers, shape: Shape, settings: Settings) -> Iterator[Query]:
    """Take the count, and return so many queries. A board that nothing follows needs no count."""
    lines = numbers.lines
    if lines.peek().is_end and not numbers.source.strict:
        return iter(())
    total = numbers.take_count(one_line=not shape.is_free and not numbers.mid_line)
    why = Message("reading.announced", line=numbers.line, count=total)

    def nothing_more() -> Iterator[Query]:
        """Raise if the input goes on. As a generator, this runs only after the last query."""
        if not lines.peek().is_end:
            raise lines.error(lines.peek(), "reading.extra-query", why=why)
        yield from ()

    what = because(Message("reading.a-query"), why)
    queries = numbers.queries(settings.origin, what, total, whole_lines=not shape.is_free)
    return chain(queries, nothing_more())
