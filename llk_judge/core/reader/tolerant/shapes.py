"""What lines that are not plain say about the size of their board, or leave in doubt.

Each function only looks at the lines, and raises an `InputError` if they have no sure reading.
"""

from __future__ import annotations

import re

from llk_judge.core.reader.line import Line
from llk_judge.core.reader.lines import Lines
from llk_judge.core.reader.sizes import BLOG_SIZE, Size, check_size, size_text
from llk_judge.core.reader.tolerant import skipped, tables
from llk_judge.core.reader.tolerant.advice import split_number
from llk_judge.core.reader.tolerant.fields import local_numbers
from llk_judge.messages.message import Message

_END_OF_GROUP = r"[;\])}]"


def size_in_code(lines: Lines, stated: Size | None) -> Size | None:
    """Return the size of a board in source code, or None if its brackets do not give the rows."""
    lists = [line for line in lines.preview(1) if line.is_in_code]  # they were read all at once
    first = lists[0]
    if first.form == "unsized":
        height, width = stated or BLOG_SIZE
        if first.width != height * width:
            raise lines.error(first, "reading.unsized-array", count=first.width)
        return None
    if first.form == "declared":
        size = (len(lists), first.width)
        if stated and stated != size:
            found, wanted = size_text(size), size_text(stated)
            raise lines.error(first, "reading.declared-otherwise", found=found, wanted=wanted)
        check_size(lines.source, size, first.number)
        return size
    if not stated:
        return _size_of_lists(lines, lists)
    if len(lists) < stated[0] and first.width == stated[1]:
        raise lines.error(first, "reading.size-disagrees", size=size_text(stated))
    return stated if len(lists) > 1 else None


def _size_of_lists(lines: Lines, lists: list[Line]) -> Size:
    """Take each list for a row. Only the blog's own board is sure to end where lists of 4 begin."""
    width = lists[0].width
    height = 1
    while height < len(lists) and lists[height].width == width:
        height += 1
    check_size(lines.source, (height, width), lists[0].number)
    if height == len(lists) or (height, width) == BLOG_SIZE:
        return height, width
    if lists[height].width == 4:
        raise lines.error(lists[height], "reading.query-or-row", width=width)
    what = Message("reading.a-row", row=height + 1, height=len(lists), width=width)
    raise lines.wrong_count(lists[height], what)


def refuse_split_first_row(lines: Lines, stated: Size | None) -> None:
    """Refuse `1,0;0,0`, unless a stated width or a clear row below says that it is four cells."""
    first = lines.peek()
    if not local_numbers(first.text):
        return
    if stated:
        is_sure = first.width == stated[1]
    else:
        below = lines.peek(1)
        is_sure = first.width == below.width and not local_numbers(below.text)
    if not is_sure:
        raise lines.source.error(split_number(first), first.number)


def refuse_other_readings(lines: Lines, size: Size, is_stated: bool) -> None:
    """Refuse a board of one row a line, if its lines may hold more or less than its cells."""
    source = lines.source
    height, width = size
    rows = lines.first(height)
    after = lines.peek(height)
    if rows and not rows[0].is_in_code:
        if not is_stated or rows[0].width != width:
            tables.refuse_heading_of_labels(source, rows)
        # With a stated size, a row too many or too few shows. Not so if rows look like queries.
        if not is_stated or (width == after.width == 4 and not after.after_blank):
            # Above the first row and below the last, a row of blanks is only spacing.
            between = range(rows[0].number, rows[-1].number)
            everything = skipped.with_skipped([*rows, after])
            skipped.refuse_skipped_rows(source, everything, width, between)
            tables.refuse_numbering(source, rows, may_have_labels=not is_stated)
        if not is_stated:
            skipped.refuse_column_of_walls(source, rows)
            tables.refuse_blank_cells(source, [*rows, after])
    if width > 2 and len(local_numbers(after.text)) == width:
        raise source.error(split_number(after), after.number)


def first_group(line: Line) -> int | None:
    """Return how many numbers stand before the first `;` or bracket, if more of them follow it."""
    group, *others = re.split(_END_OF_GROUP, line.text)
    if not re.search(r"\d", "".join(others)):
        return None
    return len(re.findall(r"[0-9.]+", group))
