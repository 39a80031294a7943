"""A board whose cells are characters. The value of a cell is the code of its character."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from llk_judge.core.formats.format import Settings
from llk_judge.core.formats.shape import Shape
from llk_judge.core.formats.size_lines import take_size
from llk_judge.core.reader.counting import refuse_counting
from llk_judge.core.reader.decoding import NARROW
from llk_judge.core.reader.line import Line
from llk_judge.core.reader.lines import Lines, read_lines
from llk_judge.core.reader.numbers import Numbers
from llk_judge.core.reader.sizes import BLOG_SIZE, Size, check_size, size_text
from llk_judge.core.reader.source import Source
from llk_judge.core.reader.tolerant.brackets import Row
from llk_judge.core.reader.tolerant.code import lines_after
from llk_judge.core.reader.tolerant.letters import (
    as_text,
    cells_of,
    cut_into_rows,
    refuse_fence,
    refuse_other_cells,
    take_letters_in_code,
)
from llk_judge.core.reader.tolerant.reading import refuse_documents
from llk_judge.core.reader.tolerant.tables import refuse_numbering
from llk_judge.core.rules.rule import Rules
from llk_judge.messages.message import Message, quoted

_SIZE = r"\s*\d+[\s,]+(?P<width>\d{1,9})\s*"  # 14 10
_COUNT = r"\s*\d+\s*"
_COORDINATE = r"[+-]?\d+(?:[\s,;()\[\]]+|$)"  # with what follows it
_QUERIES = rf"[\s,(\[]*(?:(?:{_COORDINATE}){{4}})+(?://.*)?"  # 0 0 0 2, or (0,0) (0,2)
_SOME_NUMBERS = r"\s*\d+(?:\s+\d+)+\s*"
# What is no one visible character: a list's comma, bad bytes, an accent, a skin tone, or a flag.
_NO_CELL = "[,\ufffd\u0300-\u036f\U0001f3fb-\U0001f3ff]|[\U0001f1e6-\U0001f1ff]{2}"
_TWINS = {**NARROW, ord("。"): ord(".")}


def take_letters(source: Source, settings: Settings) -> tuple[list[Line], Shape, Numbers]:
    """Take the rows of a board of letters. Return them, their shape, and what follows them.

    The rows are those in brackets, or as many as the size says, or all up to the queries.
    """
    values = _Values(settings.rules)
    in_line = _take_size_line(source, settings)
    size = in_line or settings.size
    nest = None
    if source.strict:
        size = size or BLOG_SIZE
    else:
        _next_text(source)
        refuse_fence(source, values.known, has_size=size is not None)
        nest = take_letters_in_code(source)
    texts: Iterable[Row]
    if nest:
        texts = nest.rows
    elif size:
        texts = _take_stated_rows(source, size, values.known)
    else:
        texts = _take_rows_up_to_queries(source, settings.count_line)
    rows = _read_rows(source, texts, size, values)
    if not size:
        _refuse_other_readings(source, rows, values.known, is_in_code=nest is not None)
    after = Lines(source, lines_after(source, nest.rest) if nest else ())
    numbers = Numbers(after, source.line)
    if len(rows) == 1 and not size and not nest:
        _refuse_single_row(after, rows[0], settings.count_line)
    size = (len(rows), rows[0].width)
    why = Message("reading.by-lines", size=size_text(size))
    return rows, Shape(size, why, has_line=in_line is not None), numbers


class _Values(dict[str, int]):
    """The value of each character. A full-width one and its narrow twin have the same."""

    def __init__(self, rules: Rules) -> None:
        super().__init__({chr(code): code for code in (rules.wall, rules.empty) if code})
        self.known = "".join(self)  # the characters for a wall and for an empty cell
        self._of_twins = {char.translate(_TWINS): code for char, code in self.items()}

    def __missing__(self, char: str) -> int:
        self[char] = self._of_twins.setdefault(char.translate(_TWINS), ord(char))
        return self[char]


def _take_size_line(source: Source, settings: Settings) -> Size | None:
    """Take the size line, if there is one."""
    text = _next_text(source) or ""
    refuse_documents(source)
    if not settings.size_line and not _is_size_line(source, text):
        return None
    lines = Lines(source, read_lines(source, may_be_title=True))
    return take_size(Numbers(lines), settings.size)


def _is_size_line(source: Source, text: str) -> bool:
    """Say whether the next line holds two numbers, and what stands below it fits them."""
    size = re.fullmatch(_SIZE, text)
    if not size or source.strict:
        return False
    below = as_text(source.peek(1) or source.peek(2) or b"")  # past one blank line
    if "[" in below or "{" in below:
        return True
    width = len(cells_of(below))
    may_be_a_row = width == 2 and any(map(str.isdigit, below))
    return int(size["width"]) == width and not may_be_a_row


def _take_stated_rows(source: Source, size: Size, known: str) -> Iterator[Row]:
    """Take a line for each row, or one line that holds the whole board."""
    height, width = size
    for row in range(height):
        text = _next_text(source)
        if text is None:
            return
        source.skip(1)
        line = source.line
        if row == 0 and height > 1 and not source.strict:
            cells = cells_of(text, known, width)
            if len(cells) == height * width and not _is_next_as_long(source, len(cells)):
                yield from cut_into_rows(Row(line, cells), width)
                return
        yield Row(line, text)


def _is_next_as_long(source: Source, cells: int) -> bool:
    """Say whether another row follows, which shows that the stated size is too small."""
    return len(cells_of(_next_text(source) or "")) == cells


def _take_rows_up_to_queries(source: Source, count_line: bool) -> Iterator[Row]:
    """Take the lines above the count or the first query. Raises `InputError` if it may be a row."""
    last_row = ""
    has_digits = False
    while (text := _next_text(source)) is not None:
        if re.fullmatch(_COUNT if count_line else _QUERIES, text.translate(NARROW)):
            if not last_row or (has_digits and len(cells_of(text)) == len(cells_of(last_row))):
                kind = "reading.row-or-count" if count_line else "reading.row-or-query"
                raise source.error(Message(kind), source.line + 1)
            return
        if len(last_row.split()) == 1 and re.fullmatch(_SOME_NUMBERS, text):
            return  # rows have no spaces here, so this is a query that is too short or too long
        last_row = text
        has_digits = has_digits or any(map(str.isdigit, text))
        source.skip(1)
        yield Row(source.line, text)


def _next_text(source: Source) -> str | None:
    """Pass over blank lines, and return the next line without taking it."""
    while (raw := source.peek()) is not None:
        text = as_text(raw)
        if source.strict or text.strip(" \t\x1a\xa0\u3000"):
            return text
        source.skip(1)
    return None


def _read_rows(
    source: Source, texts: Iterable[Row], size: Size | None, values: _Values
) -> list[Line]:
    """Turn the text of each row into its values. Raises `InputError` unless they make a board."""
    stated_width = size[1] if size else 0
    width = stated_width
    rows: list[Line] = []
    for line, text, _ in texts:
        cells = cells_of(text, values.known, stated_width)
        width = width or len(cells)
        is_loose = source.strict and text not in (cells, " ".join(cells))
        if is_loose or not cells.isprintable() or re.search(_NO_CELL, cells):
            raise source.error(Message("reading.not-letters", found=quoted(text)), line)
        if len(cells) != width:
            raise source.error(Message("reading.letter-count", count=len(cells), width=width), line)
        check_size(source, (len(rows) + 1, width), line)
        rows.append(Line(line, [values[cell] for cell in cells], text, may_be_negative=False))
    if size and len(rows) != size[0]:
        raise source.error(Message("reading.letter-rows", count=len(rows), height=size[0]))
    if not rows:
        raise source.error(Message("reading.no-data"))
    return rows


def _refuse_other_readings(source: Source, rows: list[Line], known: str, is_in_code: bool) -> None:
    """Raise an `InputError` for any doubt that a stated size would settle."""
    first = rows[0]
    is_blog_size = (len(rows), first.width) == BLOG_SIZE
    if is_blog_size and all(len(row.text) == row.width for row in rows):
        return  # strict input is never in doubt
    refuse_other_cells(source, rows, known)
    if is_in_code:
        return
    refuse_numbering(source, rows, zero=ord("0"))
    if not is_blog_size:
        refuse_counting(source, rows, zero=ord("0"))
    # `3 2` above three rows of two cells may be their size line, or one more row.
    if first.text.split() == [str(len(rows) - 1), "2"]:
        message = Message("reading.size-or-row", height=len(rows) - 1, more=len(rows))
        raise source.error(message, first.number)


def _refuse_single_row(after: Lines, row: Line, count_line: bool) -> None:
    """Raise an `InputError` for one line, which may be a whole board, unless a count ends it."""
    if not count_line or after.peek().is_end:
        raise after.error(row, "reading.single-letter-row", width=row.width)
