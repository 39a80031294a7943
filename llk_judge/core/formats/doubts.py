"""Inputs that can be read in two ways. Each is refused, with the two ways and what settles it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from llk_judge.core.reader.fields import local_numbers
from llk_judge.core.reader.numbers import Line, Numbers, Query
from llk_judge.core.reader.sizes import BLOG_SIZE, MAX_SIDE, Size
from llk_judge.core.reader.skipped import are_column_names, may_be_a_row
from llk_judge.core.reader.source import Source
from llk_judge.messages.message import Message, quoted

_MARKS_OF_A_TABLE = (",", ";", '"', "\t", "  ")


def refuse_skipped_rows(numbers: Numbers, width: int, lines: range) -> None:
    """A title, a comment or a blank line may be one more row, if it stands in these `lines`."""
    skipped = numbers.skipped
    doubts = [(each, "title-or-row") for each in skipped.titles if may_be_a_row(each, width)]
    doubts += [(each, "comment-or-row") for each in skipped.comments if each.cells == width]
    doubts += [(each, "blank-or-row") for each in skipped.blanks if each.cells >= width]
    for skip, doubt in sorted(doubts):
        if skip.number in lines:
            raise numbers.error(Message(f"reading.{doubt}", found=quoted(skip.text)), skip.number)


def refuse_column_of_walls(numbers: Numbers, rows: Sequence[Line]) -> None:
    """A `#` in every row may be a wall. One number after it more likely numbers the row."""
    comments, width = numbers.skipped.comments[: len(rows)], len(rows[0].values)
    in_each_row = comments and [each.number for each in comments] == [row.number for row in rows]
    if in_each_row and len({each.cells for each in comments}) == 1:
        first = comments[0]
        if width == 1 or first.cells != width + 2:
            message = Message("reading.comment-or-row", found=quoted(first.text))
            raise numbers.error(message, first.number)


def refuse_heading_of_labels(numbers: Numbers, rows: Sequence[Line]) -> None:
    """A heading may show that the first column holds the labels of the rows."""
    width, firsts = len(rows[0].values), [row.values[0] for row in rows]
    for title in numbers.skipped.titles[-1:]:
        has_separators = re.search("[,;\t]", title.text)
        fields = re.split("[,;\t]" if has_separators else " +", title.text.rstrip(",;\t "))
        names = [field.strip('" ') for field in fields]
        if len(names) not in (width, width - 1) or (
            len(names) == width and are_column_names(names)
        ):
            continue
        has_corner = len(names) == width > 2 and not names[0]
        is_numbered = has_separators and len(rows) > 2 and firsts == list(range(1, len(rows) + 1))
        if has_corner or is_numbered or are_column_names(names[1 - width :]):
            raise numbers.error(Message("reading.labels"), rows[0].number)


def refuse_numbering(
    source: Source, rows: Sequence[Line], of_rows: bool = True, zero: int = 0
) -> None:
    """The first row may number the columns, and with `of_rows` the first column the rows."""
    text = "\n".join(row.text for row in rows)
    is_plain = not any(mark in text for mark in _MARKS_OF_A_TABLE)
    if is_plain and (len(rows), len(rows[0].values)) == BLOG_SIZE:
        return  # this is strict input

    def counts_from_zero(values: Sequence[int]) -> bool:
        # People do type short runs such as 0 1 2 as cells.
        is_long = len(values) >= (5 if is_plain else 3)
        return is_long and all(value == zero + place for place, value in enumerate(values))

    if counts_from_zero(rows[0].values):
        raise source.error(Message("reading.header-or-row"), rows[0].number)
    # R puts its labels in quotes.
    are_quoted = not is_plain and all(re.match(r'\s*"\d+"[^"]+$', row.text) for row in rows)
    if of_rows and (are_quoted or counts_from_zero([row.values[0] for row in rows])):
        raise source.error(Message("reading.labels"), rows[0].number)


def refuse_blank_cells(numbers: Numbers, lines: Sequence[Line]) -> None:
    """Where one tab separates the cells of some line, one more tab may be a blank cell."""
    tabbed = [line for line in lines if "\t" in line.text.strip()]
    if not any(re.search(r"\S\t\S", line.text) for line in tabbed):
        return
    are_all_indented = all(line.text.startswith("\t") for line in tabbed)
    for line in tabbed:
        if "\t\t" in line.text.strip() or (line.text.startswith("\t") and not are_all_indented):
            raise numbers.error(Message("reading.empty-field"), line.number)


def refuse_rows_of_digits(numbers: Numbers, size: Size | None, count_line: bool) -> None:
    """A line such as `101` may be one cell or three."""
    first, height = numbers.peek(), 0
    if not first or (width := _digits_in(first)) < 2:
        return
    while height <= MAX_SIDE and (line := numbers.peek(height)) and _digits_in(line) == width:
        height += 1
    if size:
        fits = size == (height, width)
    else:
        fits = height > 1 and (count_line or numbers.width(height) != 1)
    if fits:
        raise numbers.error(Message("reading.digits", found=quoted(first.text)), first.number)


def _digits_in(line: Line) -> int:
    digits = line.text.strip(" \t\"',;")
    return len(digits) if digits.isdigit() else 0


def refuse_split_first_row(numbers: Numbers, size: Size | None) -> None:
    """Is `1,0;0,0` two cells or four? A stated width says so, or a plain row below it."""
    first = numbers.peek()
    if first and local_numbers(first.text):
        below = numbers.peek(1)
        plain_width = len(below.values) if below and not local_numbers(below.text) else 0
        if len(first.values) != (size[1] if size else plain_width):
            numbers.refuse_split_numbers(first)


def sure_queries(
    numbers: Numbers, queries: Iterator[Query], width: int, is_settled: bool
) -> Iterator[Query]:
    """Return the queries, unless the first may be a row. `is_settled` says where the rows end."""
    first, last_row = numbers.peek(), numbers.line
    if first is None:
        return queries
    if len(local_numbers(first.text)) == width > 2:
        numbers.refuse_split_numbers(first)
    if len(first.values) == width > 4:
        raise numbers.error(Message("reading.queries-or-row"), first.number)
    if is_settled or first.number > last_row + 1:
        return queries

    def check(second: Line | None) -> None:
        if second and second.after_blank:
            raise numbers.error(Message("reading.query-or-row", width=width), first.number)
        if second and len(second.values) == width:
            raise numbers.wrong_count(second, Message("reading.query-not-row", line=first.number))

    def parts() -> Iterator[Iterator[Query]]:
        """A program that drives us over pipes wants an answer before it sends a second line."""
        for second in numbers.preview(2)[0][1:]:
            check(second)
        yield islice(queries, 1)
        check(numbers.peek())
        yield queries

    return chain.from_iterable(parts())
