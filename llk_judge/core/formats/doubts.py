"""Plain inputs that can be read in two ways.

Each `refuse_` function raises an `InputError` that names the two ways, and what settles it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.line import Line
from llk_judge.core.reader.lines import Lines
from llk_judge.core.reader.numbers import Numbers, Query
from llk_judge.core.reader.sizes import BLOG_CELLS, BLOG_SIZE, MAX_SIDE, Size
from llk_judge.messages.message import Message, quoted

_FEW_LINES = 50  # that are looked at for a header, or for rows among the queries
_MANY_LINES = 10_000  # that are looked at before 14x10 is trusted

_GLUED_NUMBER = r"(?<!\S)0[0-9]+(?!\S)"  # 01, from a 0 and a 1
_ONE_DIGIT = r"(?<!\S)[0-9](?!\S)"


def refuse_rows_of_digits(lines: Lines, size: Size | None, count_line: bool) -> None:
    """Refuse lines such as `101`, which may be one cell or three."""
    first = lines.peek()
    width = _digits_in(first)
    if width < 2:
        return
    height = 1
    while height <= MAX_SIDE and _digits_in(lines.peek(height)) == width:
        height += 1
    if size:
        fits = size == (height, width)
    else:
        fits = height > 1 and (count_line or lines.peek(height).width != 1)
    if fits:
        raise lines.error(first, "reading.digits", found=quoted(first.text))


def _digits_in(line: Line) -> int:
    """Return the length of the one unsigned number in a line, or 0 for any other line."""
    digits = line.text.strip(" \t\"',;")
    return len(digits) if digits.isdigit() else 0


def refuse_numbers_above(lines: Lines, size: Size) -> None:
    """Refuse free line breaks if all the rows stand, one a line, below some other numbers."""
    height, width = size
    if height == 1 or width == 1:
        return
    cells = 0
    for above in range(1, _FEW_LINES):
        cells += lines.peek(above - 1).width
        if cells >= height * width:
            return
        if all(lines.peek(above + row).width == width for row in range(height)):
            raise lines.error(lines.peek(above), "reading.header", width=width, above=above)


def refuse_unsure_rows_of_four(lines: Lines, height: int, origin: int) -> None:
    """Refuse rows that look like queries, unless a blank line surely ends them at this height."""
    if height == 1 or lines.peek(height).is_end or _may_go_on(lines, height, origin):
        raise lines.error(lines.peek(), "reading.rows-of-four")


def _may_go_on(lines: Lines, height: int, origin: int) -> bool:
    """Say whether the lines below the blank one would fit better as more rows of 4."""
    below = [line for line in lines.preview(height + _FEW_LINES)[height:] if not line.is_end]
    for place, line in enumerate(below):
        if line.width != 4 or _is_on_board(line.values, (height, 4), origin):
            continue
        is_above_a_blank = any(later.after_blank for later in below[place + 1 :])
        fits_more_rows = _is_on_board(line.values, (height + place, 4), origin)
        if place == 0 or is_above_a_blank or fits_more_rows:
            return True
    return False


def refuse_other_than_14x10(lines: Lines, settings: Settings) -> None:
    """Refuse lines that are no rows, unless they look like a 14x10 board and its queries."""
    refuse_glued_lines(lines)
    first = lines.peek()
    start = BLOG_CELLS + 1 if settings.count_line else BLOG_CELLS  # of the queries
    fits = _are_queries_on_14x10(lines.preview(_MANY_LINES), start, settings.origin)
    if fits and not first.is_plain:
        from llk_judge.core.reader.tolerant.shapes import first_group

        # A `;` or a bracket may close one cell, a row of 10, or all that precedes the queries.
        fits = first_group(first) in (None, 1, BLOG_SIZE[1], start)
    if not fits:
        raise lines.error(first, "reading.not-14x10")


def _are_queries_on_14x10(seen: list[Line], start: int, origin: int) -> bool:
    """Say whether the numbers from `start` on look like queries, as far as they were `seen`."""
    if seen[0].width > start and len(seen) > 1 and seen[1].width == 4:
        return False  # the queries have lines of their own, so the board is larger
    rest = [value for line in seen for value in line.values][start:]
    may_go_on = not seen[-1].is_end and (seen[-1].width == 1 or len(seen) >= _MANY_LINES)
    if len(rest) % 4 and not may_go_on:
        return False
    queries = [rest[place : place + 4] for place in range(0, len(rest) - 3, 4)]
    astray = [query for query in queries if not _is_on_board(query, BLOG_SIZE, origin)]
    return len(astray) <= 1 or 2 * len(astray) <= len(queries)


def refuse_glued_lines(lines: Lines) -> None:
    """Refuse a text without its line breaks, where a row's last 0 sticks to the next number."""
    first = lines.peek()
    glued = re.search(_GLUED_NUMBER, first.text)
    if glued and re.search(_ONE_DIGIT, first.text):
        raise lines.error(first, "reading.glued", found=glued[0])


def refuse_query_count(lines: Lines, is_free: bool) -> None:
    """Refuse a lone number below a board with a size line: that input is a contest's."""
    if lines.peek().width == 1 and (not is_free or lines.peek(1).width == 4):
        raise lines.error(lines.peek(), "reading.stray-count")


def refuse_one_more_row(lines: Lines, width: int) -> None:
    """Refuse a line below the board that is as wide as a row, and may be several queries."""
    if lines.peek().width == width > 4:
        raise lines.error(lines.peek(), "reading.queries-or-row")


def sure_queries(
    numbers: Numbers, queries: Iterator[Query], size: Size, origin: int
) -> Iterator[Query]:
    """Return the queries of a board whose rows were counted, unless the first may be a bad row."""
    lines = numbers.lines
    first = lines.peek()
    if first.is_end or first.number > numbers.line + 1:
        return queries

    def parts() -> Iterator[Iterator[Query]]:
        # A program that drives us over pipes wants an answer before it sends another line. So
        # check the lines that have arrived, and again after each of the first two queries.
        _refuse_query_or_row(lines, first, lines.preview(3)[1:3], size, origin)
        yield islice(queries, 1)
        second = lines.peek()
        _refuse_query_or_row(lines, first, [second], size, origin)
        yield islice(queries, 1)
        _refuse_query_or_row(lines, first, [second, lines.peek()], size, origin)
        yield queries

    return chain.from_iterable(parts())


def _refuse_query_or_row(
    lines: Lines, first: Line, below: list[Line], size: Size, origin: int
) -> None:
    """Refuse the `first` query if the lines `below` it (two at most) suggest that it is a row."""
    if not below or below[0].is_end:
        return
    width = size[1]
    if below[0].after_blank and _may_be_a_short_row(first, below, size, origin):
        raise lines.error(first, "reading.query-or-row", width=width)
    if below[0].width == width:
        raise lines.wrong_count(below[0], Message("reading.query-not-row", line=first.number))


def _may_be_a_short_row(first: Line, below: list[Line], size: Size, origin: int) -> bool:
    """Say whether a line between the rows and a blank line may belong to the board."""
    if size[1] <= 5:
        return True  # a slip of one number would make a row look like this
    is_query = first.width == 4 and _is_on_board(first.values, size, origin)
    if not is_query or first.values[:2] == first.values[2:]:
        return True
    if size == BLOG_SIZE:
        return False
    # The blank line may end the board, unless one follows each query.
    return below[0].width != 4 or not below[-1].after_blank


def _is_on_board(query: Sequence[int], size: Size, origin: int) -> bool:
    """Say whether four numbers are cells of a board."""
    height, width = size
    r1, c1, r2, c2 = (value - origin for value in query)
    return 0 <= r1 < height and 0 <= r2 < height and 0 <= c1 < width and 0 <= c2 < width
