"""The shape of a board in the blog's format, which has no header.

`find_shape` only looks at the first lines. It raises an `InputError` unless one shape is sure.
"""

from __future__ import annotations

from typing import NamedTuple

from llk_judge.core.formats import doubts
from llk_judge.core.formats.boards import because
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.counting import refuse_counting
from llk_judge.core.reader.lines import Lines
from llk_judge.core.reader.sizes import BLOG_CELLS, BLOG_SIZE, Size, check_size, size_text
from llk_judge.messages.message import Message


class Shape(NamedTuple):
    """How large a board is, and how it lies in its lines."""

    size: Size
    why: Message  # where the size comes from, for errors
    is_stated: bool = True  # and not worked out from the lines
    has_line: bool = False  # a size line states it
    is_free: bool = False  # the lines are something other than the rows


def find_shape(lines: Lines, stated: Shape | None, settings: Settings) -> Shape:
    """Return the shape of the board in the next lines, whether its size was `stated` or not."""
    if stated and lines.source.strict:
        return stated
    size = stated.size if stated else None
    doubts.refuse_rows_of_digits(lines, size, settings.count_line)
    shape = None
    if not lines.peek().is_plain:
        shape = _shape_in_code(lines, stated)
    if shape is None:
        shape = _stated_shape(lines, stated) if stated else _unstated_shape(lines, settings)
    if not shape.is_free:
        _refuse_other_readings(lines, shape)
    return shape


def _stated_shape(lines: Lines, stated: Shape) -> Shape:
    """Find out whether the board has one row a line."""
    if stated.is_free or not _has_free_breaks(lines, stated.size):
        return stated
    doubts.refuse_numbers_above(lines, stated.size)
    return stated._replace(is_free=True)


def _has_free_breaks(lines: Lines, size: Size) -> bool:
    """Say whether the first line holds one number, or the whole board."""
    width = lines.peek().width
    cells = size[0] * size[1]
    if width < cells:
        return width == 1
    holds_queries = width > cells and (width - cells) % 4 == 0
    if holds_queries or width % 4 == 0:
        return True
    # A tiny --size fits into the first row of a larger board, which the next row gives away.
    return lines.peek(1).width != width


def _unstated_shape(lines: Lines, settings: Settings) -> Shape:
    """Count the rows, or take the blog's size if the lines are no rows."""
    if _is_flat(lines):
        doubts.refuse_other_than_14x10(lines, settings)
        return Shape(BLOG_SIZE, Message("reading.by-guess"), is_stated=False, is_free=True)
    size = _count_rows(lines, settings)
    return Shape(size, Message("reading.by-lines", size=size_text(size)), is_stated=False)


def _is_flat(lines: Lines) -> bool:
    """Say whether there is one number a line, or the blog's whole board in the first."""
    width = lines.peek().width
    if width == 1:
        return all(lines.peek(ahead).width <= 1 for ahead in range(BLOG_CELLS))
    if width < BLOG_CELLS or lines.peek(1).width == width:
        return False
    is_second_row_short = 2 * lines.peek(1).width > width and lines.peek(2).width == width
    return not is_second_row_short


def _count_rows(lines: Lines, settings: Settings) -> Size:
    """Count the rows up to the first query, or to the count. Rows of 4 end at a blank line."""
    first = lines.peek()
    width = first.width
    end_width = 1 if settings.count_line else 4  # of the line that follows the rows
    needs_blank = width == end_width
    if needs_blank and settings.count_line:
        raise lines.error(first, "reading.row-or-count")
    height = 1
    while not (line := lines.peek(height)).is_end:
        ends_rows = line.after_blank if needs_blank else line.width == end_width
        if ends_rows:
            break
        if line.width != width:
            raise lines.wrong_count(line, _another_row(lines, settings))
        height += 1
        check_size(lines.source, (height, width), line.number)
    if needs_blank:
        doubts.refuse_unsure_rows_of_four(lines, height, settings.origin)
    if height == 1 and (line.is_end or not settings.count_line):
        doubts.refuse_glued_lines(lines)
        raise lines.error(first, "reading.single-row", width=width)
    return height, width


def _another_row(lines: Lines, settings: Settings) -> Message:
    """Say what may follow a row."""
    first = lines.peek()
    if settings.count_line:
        follower = Message("reading.the-count")
    elif first.width == 4:
        follower = Message("reading.blank-line")
    else:
        follower = Message("reading.a-query")
    what = Message("reading.another-row", width=first.width, line=first.number, follower=follower)
    if first.width in (1, 2, 4):  # as wide as a count, a size or a query
        return because(what, Message("reading.not-rows"))
    return what


def _shape_in_code(lines: Lines, stated: Shape | None) -> Shape | None:
    """Return the shape that brackets give, if they do. The first line is not plain."""
    from llk_judge.core.reader.tolerant import shapes

    stated_size = stated.size if stated else None
    shapes.refuse_split_first_row(lines, stated_size)
    if not lines.peek().is_in_code:
        return None
    size = shapes.size_in_code(lines, stated_size)
    if size is None:
        return None
    return stated or Shape(size, Message("reading.by-brackets"))


def _refuse_other_readings(lines: Lines, shape: Shape) -> None:
    """Raise an `InputError` if some of what we take for rows may be something else."""
    height = shape.size[0]
    rows = lines.first(height)
    if not all(line.is_plain for line in [*rows, lines.peek(height)]):
        from llk_judge.core.reader.tolerant import shapes

        shapes.refuse_other_readings(lines, shape.size, shape.is_stated)
    if not shape.is_stated and shape.size != BLOG_SIZE:  # strict input is never in doubt
        refuse_counting(lines.source, rows)
