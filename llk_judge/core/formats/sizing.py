"""The size of a board in the blog's format, which has no header.

The blog compiles its size in. So we must find it, and refuse to guess wherever a wrong guess would
quietly reshape the board.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.fields import local_numbers
from llk_judge.core.reader.numbers import Line, Numbers
from llk_judge.core.reader.sizes import BLOG_SIZE, MAX_SIDE, Size, check_sides, size_text
from llk_judge.messages.message import Message

_BLOG_CELLS = BLOG_SIZE[0] * BLOG_SIZE[1]
_PREVIEW = 10_000  # lines that are looked at before a guess is trusted
_FEW_LINES = 50  # that are looked at for a header, or for a second blank line


class Sizing(NamedTuple):
    size: Size | None = None  # None leaves it to the lines
    why: Message | None = None  # where it comes from, for errors
    has_line: bool = False


def find_size(numbers: Numbers, first: Line, settings: Settings) -> Sizing:
    """Return the size, and take the line that states it."""
    told, strict = settings.size, numbers.source.strict
    if settings.size_line or (not told and not strict and _is_size_line(numbers, first)):
        size = take_size(numbers, told)
        why = Message("reading.by-line", line=first.number, size=size_text(size))
        if numbers.peek() and numbers.nested_size not in (None, size):
            raise numbers.error(Message("reading.size-disagrees", size=size_text(size)))
        return Sizing(size, why, has_line=True)
    if told:
        stated = not strict and told[1] != 2 and tuple(first.values[:3]) == told
        if stated:
            take_size(numbers, told)
        return Sizing(told, Message("reading.by-option", size=size_text(told)), stated)
    if strict:
        return Sizing(BLOG_SIZE, Message("reading.by-strict"))
    _refuse_split_first_row(numbers, first)
    if numbers.nested_size:
        check_sides(numbers.source, numbers.nested_size, first.number)
        return Sizing(numbers.nested_size, Message("reading.by-brackets"))
    if _is_flat(numbers):
        _test_the_guess(numbers, first, settings)
        numbers.source.add_note(Message("reading.flat"), first.number)
        return Sizing(BLOG_SIZE, Message("reading.by-guess"))
    if len(first.values) == 4 and not settings.count_line:
        size = _size_above_blank(numbers, first, settings.origin)
        why = Message("reading.by-blank", size=size_text(size))
        numbers.source.add_note(Message("reading.four-columns", why=why), first.number)
        return Sizing(size, why)
    return Sizing()


def take_size(numbers: Numbers, told: Size | None) -> Size:
    is_a_row = numbers.width() > 2 and numbers.width() == numbers.width(1)
    height, width = numbers.take(2, Message("reading.the-size"), one_line=is_a_row)
    check_size(numbers, (height, width), told)
    return height, width


def check_size(numbers: Numbers, size: Size, told: Size | None) -> None:
    check_sides(numbers.source, size, numbers.line)
    if told and told != size:
        found, wanted = size_text(size), size_text(told)
        raise numbers.error(Message("reading.other-size", found=found, wanted=wanted))


def has_free_breaks(numbers: Numbers, size: Size) -> bool:
    """Say whether the lines of a board of known size are something other than its rows."""
    if numbers.source.strict or (numbers.nested_size or (1, 1))[0] > 1:
        return False
    width, cells = numbers.width(), size[0] * size[1]
    if numbers.mid_line or width < cells:
        return numbers.mid_line or width == 1
    # A tiny --size fits into the first row of a larger board, which the next row gives away.
    holds_queries = width > cells and (width - cells) % 4 == 0
    return holds_queries or width % 4 == 0 or numbers.width(1) != width


def refuse_header(numbers: Numbers, size: Size, origin: int) -> None:
    """Where line breaks are free, raise an error if all the rows stand below some other lines."""
    height, width = size
    if height == 1 or width == 1 or numbers.mid_line:
        return
    cells = 0
    for above in range(1, _FEW_LINES):
        cells += numbers.width(above - 1)
        if cells >= height * width or not (top := numbers.peek(above)):
            return
        if all(numbers.width(above + row) == width for row in range(height)):
            last = numbers.peek(above + height - 1) or top
            if not _is_query(last.values, size, origin):
                raise numbers.error(Message("reading.header", width=width, above=above), top.number)
            message = Message("reading.maybe-header", height=height)
            numbers.source.add_note(message, last.number, "warning")
            return


def read_rows(
    numbers: Numbers, size: Size, one_line: bool, why: Message | None = None
) -> Iterator[Sequence[int]]:
    """Yield the rows of a matrix whose size is known."""
    height, width = size
    for row in range(1, height + 1):
        what = Message("reading.a-row", row=row, height=height, width=width)
        yield numbers.take(width, because(what, why), one_line)


def rows_until_query(numbers: Numbers, first: Line, count_line: bool) -> Iterator[Sequence[int]]:
    """Yield lines as wide as the first, up to the first query or the line that counts them."""
    width, stop = len(first.values), 1 if count_line else 4
    if width == stop:
        raise numbers.error(Message("reading.row-or-count"), first.number)
    follower = Message("reading.the-count" if count_line else "reading.a-query")
    what = Message("reading.another-row", width=width, line=first.number, follower=follower)
    what = because(what, Message("reading.not-rows") if width <= 2 else None)
    height = 0
    while (line := numbers.peek()) and len(line.values) != stop:
        height += 1
        check_sides(numbers.source, (height, width), line.number)
        yield numbers.take(width, what, one_line=True)
    if height == 1 and not (count_line and line):
        _refuse_glued_lines(numbers, first)
        raise numbers.error(Message("reading.single-row", width=width))


def because(what: Message, why: Message | None) -> Message:
    return Message("common.because", what=what, why=why) if why else what


def _is_size_line(numbers: Numbers, first: Line) -> bool:
    if len(first.values) != 2 or min(first.values) < 1 or first.number in numbers.nested_lines[:1]:
        return False
    height, width = first.values
    if numbers.peek(1) and numbers.nested_size:
        return True
    if numbers.width(1) != width or width != 2:
        return numbers.width(1) == width
    rows = 1
    while rows <= MAX_SIDE and numbers.width(rows + 1) == 2:
        rows += 1
    if rows != height:
        return False
    if numbers.width(rows + 1) == 1:
        return True  # a query count follows, as it does in contests
    message = Message("reading.size-or-row", height=height, more=height + 1)
    raise numbers.error(message, first.number)


def _refuse_split_first_row(numbers: Numbers, first: Line) -> None:
    """The first row sets the width. A plain second row that is as wide shows that it is right."""
    if local_numbers(first.text):
        second = numbers.peek(1)
        if not second or len(second.values) != len(first.values) or local_numbers(second.text):
            numbers.refuse_split_numbers(first)


def _size_above_blank(numbers: Numbers, first: Line, origin: int) -> Size:
    """Rows of four look like queries, so only a blank line can say where they end."""
    height = 1
    while (line := numbers.peek(height)) and not line.after_blank and height < MAX_SIDE:
        if len(line.values) != 4:
            blank = Message("reading.blank-line")
            row = Message("reading.another-row", width=4, line=first.number, follower=blank)
            raise numbers.wrong_count(line, because(row, Message("reading.not-rows")))
        height += 1
    if height > 1 and line and line.after_blank:
        below = numbers.preview(height + _FEW_LINES)[0][height:]
        has_more_blanks = any(each.after_blank for each in below[1:])
        if not has_more_blanks or all(_is_query(q.values, (height, 4), origin) for q in below):
            return height, 4
    raise numbers.error(Message("reading.rows-of-four"), first.number)


def _is_query(values: Sequence[int], size: Size, origin: int) -> bool:
    """Say whether these numbers are two cells of a board."""
    return len(values) == 4 and all(0 <= at - origin < side for at, side in zip(values, size * 2))


def _is_flat(numbers: Numbers) -> bool:
    width = numbers.width()
    if width == 1:
        other_widths = (numbers.width(n) for n in range(_BLOG_CELLS) if numbers.width(n) != 1)
        return next(other_widths, 0) == 0
    if width < _BLOG_CELLS or numbers.width(1) == width:
        return False
    ragged_second_row = 2 * numbers.width(1) > width and numbers.width(2) == width
    return not ragged_second_row


def _test_the_guess(numbers: Numbers, first: Line, settings: Settings) -> None:
    """Raise an error if what follows the first 140 numbers is no list of queries on 14x10."""
    _refuse_glued_lines(numbers, first)
    lines, is_all = numbers.preview(_PREVIEW)
    start = _BLOG_CELLS + settings.count_line
    rest = [number for line in lines for number in line.values][start:]
    whole_lines = len(lines[-1].values) > 1
    own_lines = any(len(line.values) == 4 for line in lines[1:2])
    queries = list(zip(*[iter(rest)] * 4))
    astray = sum(not _is_query(query, BLOG_SIZE, settings.origin) for query in queries)
    if (
        (len(rest) % 4 and (is_all or (whole_lines and len(lines) < _PREVIEW)))
        or (own_lines and len(first.values) > start)
        or (astray > 1 and 2 * astray > len(queries))
    ):
        raise numbers.error(Message("reading.not-14x10"), first.number)


def _refuse_glued_lines(numbers: Numbers, first: Line) -> None:
    """Where line breaks are lost, the 0 that ends a row sticks to the number that comes next."""
    glued = re.search(rb"(?<!\S)0[0-9]+(?!\S)", first.text)
    if glued and re.search(rb"(?<!\S)[0-9](?!\S)", first.text):
        raise numbers.error(Message("reading.glued", found=glued[0].decode()), first.number)
