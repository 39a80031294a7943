"""The shape of a board in the blog's format, which has no header. It is decided here, once."""

from __future__ import annotations

import re
from collections.abc import Sequence
from sys import maxsize
from typing import NamedTuple

from llk_judge.core.formats import doubts
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.numbers import Line, Numbers
from llk_judge.core.reader.sizes import BLOG_SIZE, MAX_SIDE, Size, check_sides, size_text
from llk_judge.messages.message import Message

_BLOG_CELLS = BLOG_SIZE[0] * BLOG_SIZE[1]
_PREVIEW = 10_000  # lines that are looked at before 14x10 is trusted
_FEW_LINES = 50  # that are looked at for a header, or for rows among the queries


class Shape(NamedTuple):
    size: Size
    why: Message  # where the size comes from, for errors
    is_stated: bool = True  # and not just counted from the lines
    has_line: bool = False
    is_free: bool = False  # the lines are something other than the rows


def find_shape(numbers: Numbers, settings: Settings) -> Shape:
    """Return the one shape that the input can have, and take the line that states its size."""
    first = numbers.peek()
    if first is None:
        raise numbers.error(Message("reading.no-data"))
    shape = _stated_shape(numbers, first, settings)
    if shape and numbers.source.strict:
        return shape
    doubts.refuse_rows_of_digits(numbers, shape and shape.size, settings.count_line)
    doubts.refuse_split_first_row(numbers, shape and shape.size)
    if shape and _has_free_breaks(numbers, shape.size):
        _refuse_numbers_above(numbers, shape.size)
        return shape._replace(is_free=True)
    if not shape and numbers.lists:
        return Shape(_size_of_lists(numbers), Message("reading.by-brackets"))
    if not shape and _is_flat(numbers):
        _refuse_other_than_14x10(numbers, first, settings)
        numbers.source.add_note(Message("reading.flat"), first.number)
        return Shape(BLOG_SIZE, Message("reading.by-guess"), is_free=True)
    if not shape:
        size = _size_of_lines(numbers, first, settings)
        shape = Shape(size, Message("reading.by-lines", size=size_text(size)), is_stated=False)
    _refuse_other_readings(numbers, shape)
    return shape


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


def read_rows(
    numbers: Numbers, size: Size, one_line: bool, why: Message | None = None
) -> list[Line]:
    height, width = size
    rows = numbers.take_lines(height, width)
    for row in range(len(rows) + 1, height + 1):
        what = Message("reading.a-row", row=row, height=height, width=width)
        values = numbers.take(width, because(what, why), one_line)
        rows.append(Line(numbers.line, values))
    return rows


def because(what: Message, why: Message | None) -> Message:
    return Message("common.because", what=what, why=why) if why else what


def _stated_shape(numbers: Numbers, first: Line, settings: Settings) -> Shape | None:
    told, strict = settings.size, numbers.source.strict
    if told:  # on a board of 2 columns, a line that repeats the size is a row
        has_line = told[1] != 2 and tuple(first.values[:3]) == told
    else:
        has_line = not (strict or settings.size_line) and _is_size_line(numbers, first)
    if settings.size_line or (has_line and not strict):
        size = take_size(numbers, told)
        why = Message("reading.by-line", line=first.number, size=size_text(size))
        return Shape(size, why, has_line=True)
    if told:
        return Shape(told, Message("reading.by-option", size=size_text(told)))
    return Shape(BLOG_SIZE, Message("reading.by-strict")) if strict else None


def _is_size_line(numbers: Numbers, first: Line) -> bool:
    if len(first.values) != 2 or min(first.values) < 1 or numbers.lists:
        return False
    height, width = first.values
    if numbers.peek(1) and numbers.lists:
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


def _has_free_breaks(numbers: Numbers, size: Size) -> bool:
    width, cells = numbers.width(), size[0] * size[1]
    if numbers.lists > 1:
        return False
    if numbers.mid_line or width < cells:
        return numbers.mid_line or width == 1
    # A tiny --size fits into the first row of a larger board, which the next row gives away.
    holds_queries = width > cells and (width - cells) % 4 == 0
    return holds_queries or width % 4 == 0 or numbers.width(1) != width


def _refuse_numbers_above(numbers: Numbers, size: Size) -> None:
    """Where line breaks are free, all the rows may yet stand below some other lines."""
    height, width = size
    if height == 1 or width == 1 or numbers.mid_line:
        return
    cells = 0
    for above in range(1, _FEW_LINES):
        cells += numbers.width(above - 1)
        if cells >= height * width or not (top := numbers.peek(above)):
            return
        if all(numbers.width(above + row) == width for row in range(height)):
            raise numbers.error(Message("reading.header", width=width, above=above), top.number)


def _size_of_lists(numbers: Numbers) -> Size:
    """Each list is a row. Only the blog's own board is sure to end where lists of 4 begin."""
    lists = numbers.lines(numbers.lists)
    width = len(lists[0].values)
    height = next((n for n, each in enumerate(lists) if len(each.values) != width), len(lists))
    check_sides(numbers.source, (height, width), lists[0].number)
    if height < len(lists) and (height, width) != BLOG_SIZE:
        if len(lists[height].values) == 4:
            raise numbers.error(Message("reading.query-or-row", width=width), lists[height].number)
        what = Message("reading.a-row", row=height + 1, height=len(lists), width=width)
        raise numbers.wrong_count(lists[height], what)
    return height, width


def _size_of_lines(numbers: Numbers, first: Line, settings: Settings) -> Size:
    """The rows end at the count or the first query. Rows of 4 end only at a blank line."""
    width, height = len(first.values), 1
    stop, follower = (1, "the-count") if settings.count_line else (4, "a-query")
    if width == stop == 1:
        raise numbers.error(Message("reading.row-or-count"), first.number)
    while line := numbers.peek(height):
        if line.after_blank if width == stop else len(line.values) == stop:
            break
        if len(line.values) != width:
            other = Message("reading.blank-line" if width == stop else f"reading.{follower}")
            what = Message("reading.another-row", width=width, line=first.number, follower=other)
            why = Message("reading.not-rows") if width in (1, 2, 4) else None
            raise numbers.wrong_count(line, because(what, why))
        height += 1
        check_sides(numbers.source, (height, width), line.number)
    if width == stop and (height == 1 or not line or _may_go_on(numbers, height, settings.origin)):
        raise numbers.error(Message("reading.rows-of-four"), first.number)
    if height == 1 and not (settings.count_line and line):
        _refuse_glued_lines(numbers, first)
        raise numbers.error(Message("reading.single-row", width=width), first.number)
    return height, width


def _may_go_on(numbers: Numbers, height: int, origin: int) -> bool:
    """Say whether the lines below the blank one would fit better as more rows of 4."""
    below = numbers.preview(height + _FEW_LINES)[0][height:]
    for more, line in enumerate(below):
        if len(line.values) == 4 and not _is_query(line.values, (height, 4), origin):
            is_above_a_blank = any(each.after_blank for each in below[more + 1 :])
            if not more or is_above_a_blank or _is_query(line.values, (height + more, 4), origin):
                return True
    return False


def _refuse_other_readings(numbers: Numbers, shape: Shape) -> None:
    """With a stated size, a row too many or too few shows. Not so if rows look like queries."""
    height, width = shape.size
    if 0 < numbers.lists < height and numbers.width() == width:
        raise numbers.error(Message("reading.size-disagrees", size=size_text(shape.size)))
    if numbers.lists or not numbers.peek():
        return
    rows, after = numbers.lines(height), None
    if not shape.is_stated or len(rows[0].values) != width:
        doubts.refuse_heading_of_labels(numbers, rows)
    if not shape.is_stated or width == 4:
        after = numbers.peek(height)
    if shape.is_stated and not (after and len(after.values) == 4 and not after.after_blank):
        return
    # Above the first row and below the last, a row of blanks is only spacing.
    blanks = numbers.skipped.blanks
    blanks[:] = [each for each in blanks if rows[0].number < each.number < rows[-1].number]
    doubts.refuse_skipped_rows(numbers, width, range(after.number + 1 if after else maxsize))
    doubts.refuse_numbering(numbers.source, rows, of_rows=not shape.is_stated)
    if not shape.is_stated:
        doubts.refuse_column_of_walls(numbers, rows)
        doubts.refuse_blank_cells(numbers, numbers.lines(height + 1))


def _is_query(values: Sequence[int], size: Size, origin: int) -> bool:
    """Say whether four numbers are two cells of a board."""
    return all(0 <= at - origin < side for at, side in zip(values, size * 2))


def _is_flat(numbers: Numbers) -> bool:
    """Say whether there is one number a line, or the whole board in the first."""
    width = numbers.width()
    if width == 1:
        other_widths = (numbers.width(n) for n in range(_BLOG_CELLS) if numbers.width(n) != 1)
        return next(other_widths, 0) == 0
    if width < _BLOG_CELLS or numbers.width(1) == width:
        return False
    ragged_second_row = 2 * numbers.width(1) > width and numbers.width(2) == width
    return not ragged_second_row


def _refuse_other_than_14x10(numbers: Numbers, first: Line, settings: Settings) -> None:
    """Raise an error if what follows the first 140 numbers is no list of queries on 14x10."""
    _refuse_glued_lines(numbers, first)
    lines, is_all = numbers.preview(_PREVIEW)
    start = _BLOG_CELLS + settings.count_line
    rest = [number for line in lines for number in line.values][start:]
    whole_lines = len(lines[-1].values) > 1
    own_lines = any(len(line.values) == 4 for line in lines[1:2])
    queries = list(zip(*[iter(rest)] * 4))
    astray = sum(not _is_query(query, BLOG_SIZE, settings.origin) for query in queries)
    first_group = len(re.findall(r"[0-9.]+", re.split(r"[;\])}]", first.text)[0]))
    if (
        (len(rest) % 4 and (is_all or (whole_lines and len(lines) < _PREVIEW)))
        or (own_lines and len(first.values) > start)
        or (astray > 1 and 2 * astray > len(queries))
        or (re.search(r"[;\])}].*\d", first.text) and first_group not in (1, BLOG_SIZE[1], start))
    ):
        raise numbers.error(Message("reading.not-14x10"), first.number)


def _refuse_glued_lines(numbers: Numbers, first: Line) -> None:
    """Where line breaks are lost, the 0 that ends a row sticks to the number that comes next."""
    glued = re.search(r"(?<!\S)0[0-9]+(?!\S)", first.text)
    if glued and re.search(r"(?<!\S)[0-9](?!\S)", first.text):
        raise numbers.error(Message("reading.glued", found=glued[0]), first.number)
