"""A size that is stated before the board: by an option, or by a line `ROWS COLUMNS`."""

from __future__ import annotations

from llk_judge.core.formats.format import Settings
from llk_judge.core.formats.shape import Shape
from llk_judge.core.reader.lines import Lines
from llk_judge.core.reader.numbers import Numbers
from llk_judge.core.reader.sizes import BLOG_SIZE, MAX_SIDE, Size, check_size, size_text
from llk_judge.messages.message import Message


def take_stated_shape(numbers: Numbers, settings: Settings) -> Shape | None:
    """Return the shape that is stated, if one is, and take its line. Raises `InputError`."""
    line = numbers.lines.peek().number
    if _has_size_line(numbers.lines, settings):
        size = take_size(numbers, settings.size)
        why = Message("reading.by-line", line=line, size=size_text(size))
        # If cells follow the size on its own line, the rows are not one a line.
        return Shape(size, why, has_line=True, is_free=numbers.mid_line)
    if settings.size:
        return Shape(settings.size, Message("reading.by-option", size=size_text(settings.size)))
    if numbers.source.strict:  # then a board is 14x10, as in the blog that the format comes from
        return Shape(BLOG_SIZE, Message("reading.by-strict"))
    return None


def take_size(numbers: Numbers, told: Size | None) -> Size:
    """Take two numbers as a size. Raises `InputError` for a bad one, or another than was `told`."""
    lines = numbers.lines
    # A wide line like the next one is the first row of a board whose size line is missing.
    # `one_line` makes that an error, where we would take its first two cells for the size.
    is_a_row = lines.peek().width > 2 and lines.peek().width == lines.peek(1).width
    height, width = numbers.take(2, Message("reading.the-size"), one_line=is_a_row).values
    check_size(numbers.source, (height, width), numbers.line, told)
    return height, width


def _has_size_line(lines: Lines, settings: Settings) -> bool:
    """Say whether the first line is the size. Raises `InputError` if it may be a row as well."""
    first = lines.peek()
    if first.is_in_array:
        return False
    if settings.size_line:
        return True
    if lines.source.strict or first.width != 2:
        return False
    height, width = first.values
    if settings.size:  # on a board of 2 columns, a line that repeats the size is a row
        return (height, width) == settings.size and width != 2
    if height < 1 or width < 1:
        return False
    if first.is_in_code:  # as `[[2, 2], ...` is: brackets make it a row
        return False
    if lines.peek(1).is_in_code:  # two bare numbers above a list in brackets
        return True
    if lines.peek(1).width != width:
        return False
    return width != 2 or _is_size_above_two_columns(lines, height)


def _is_size_above_two_columns(lines: Lines, height: int) -> bool:
    """Say whether `HEIGHT 2` is a size, where it looks just like the rows below it."""
    rows = 1  # the caller has seen the first
    while rows <= MAX_SIDE and lines.peek(rows + 1).width == 2:
        rows += 1
    if rows != height:
        return False
    if lines.peek(rows + 1).width == 1:
        return True  # a query count follows, as it does in contests
    raise lines.error(lines.peek(), "reading.size-or-row", height=height, more=height + 1)
