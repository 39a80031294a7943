"""A board whose cells are characters. The value of a cell is the code of its character."""

from __future__ import annotations

import re
from collections.abc import Iterator

from llk_judge.core.formats.boards import new_board
from llk_judge.core.formats.doubts import refuse_numbering
from llk_judge.core.formats.format import Settings
from llk_judge.core.formats.sizing import Shape, take_size
from llk_judge.core.reader.brackets import STRING_ROWS, Row, nested_rows, refuse_documents
from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.fields import NARROW
from llk_judge.core.reader.numbers import Line, Numbers
from llk_judge.core.reader.sizes import BLOG_SIZE, Size, check_sides, size_text
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.rule import Rules
from llk_judge.messages.message import Message, quoted

_TWO_NUMBERS = r"\s*\d+[\s,]+(\d{1,9})\s*"
_COUNT = r"\s*\d+\s*"
_QUERIES = r"[\s,(\[]*(?:(?:[+-]?\d+(?:[\s,;()\[\]]+|$)){4})+(?://.*)?"
_SOME_NUMBERS = r"\s*\d+(?:\s+\d+)+\s*"
_LISTED_CELL = r"""\s*(?:"(\S)"|'(\S)'|([^\s,]))\s*(?:,|$)"""
# What is no one visible character: a list's comma, bad bytes, an accent, a skin tone, or a flag.
_NO_CELL = "[,\ufffd\u0300-\u036f\U0001f3fb-\U0001f3ff]|[\U0001f1e6-\U0001f1ff]{2}"
_SEPARATORS = ";；，、"  # they serve as commas, unless the options say that they are cells
_PUNCTUATION = "|\"'([{" + _SEPARATORS
_TWINS = {**NARROW, ord("。"): ord(".")}


def read_letters(source: Source, settings: Settings) -> tuple[Board, Shape]:
    """The rows are as many as the size says, or those in brackets, or all up to the queries."""
    stated = _take_size_line(source, settings)
    size = stated or settings.size or (BLOG_SIZE if source.strict else None)
    _next_text(source)
    nested = [] if source.strict else nested_rows(source, _as_text, STRING_ROWS)
    if others := [row for row in nested if row.group != nested[0].group]:
        raise source.error(Message("reading.several-boards"), others[0].line)
    values, width = _Values(settings.rules), size[1] if size else 0
    rows: list[Line] = []
    for line, text, _ in nested or _lines(source, size, settings.count_line):
        cells = _cells(text, values.of_the_rule, size[1] if size else 0)
        width = width or len(cells)
        is_loose = source.strict and text not in (cells, " ".join(cells))
        if is_loose or not cells.isprintable() or re.search(_NO_CELL, cells):
            raise source.error(Message("reading.not-letters", found=quoted(text)), line)
        if len(cells) != width:
            raise source.error(Message("reading.letter-count", count=len(cells), width=width), line)
        check_sides(source, (len(rows) + 1, width), line)
        rows.append(Line(line, list(map(values.__getitem__, cells)), text))
    if size and len(rows) != size[0]:
        raise source.error(Message("reading.letter-rows", count=len(rows), height=size[0]))
    if not rows:
        raise source.error(Message("reading.no-data"))
    if not size:
        _refuse_other_readings(source, rows, values.of_the_rule, is_nested=bool(nested))
    board = new_board(rows, source, settings)
    why = Message("reading.by-lines", size=size_text(board.size))
    return board, Shape(board.size, why, has_line=bool(stated))


def plain_letters(text: str) -> str:
    """Join each accent to its letter, and drop the marks that only say how to draw an emoji."""
    if text.isascii():
        return text
    from unicodedata import normalize  # slow to import

    return normalize("NFC", re.sub("[\ufe0e\ufe0f\u20e3]", "", text))


def _refuse_other_readings(source: Source, rows: list[Line], known: str, is_nested: bool) -> None:
    """A stated size would settle each of these."""
    first, width = rows[0], len(rows[0].values)
    if (len(rows), width) == BLOG_SIZE and all(len(row.text) == width for row in rows):
        return  # this is strict input
    for row in rows:
        for char in _PUNCTUATION:
            if ord(char) in row.values and char not in known:
                raise source.error(Message("reading.punctuation", found=quoted(char)), row.number)
    groups = [row.text.strip("\"', ").split() for row in rows if not re.search("[,;].", row.text)]
    if len(groups) == len(rows) and all(1 < len(each) < width for each in groups):  # as in `1m 2p`
        raise source.error(Message("reading.long-cells", found=quoted(first.text)), first.number)
    if not is_nested:
        refuse_numbering(source, rows, zero=ord("0"))
        if first.text.split() == [str(len(rows) - 1), "2"]:
            message = Message("reading.size-or-row", height=len(rows) - 1, more=len(rows))
            raise source.error(message, first.number)


def _take_size_line(source: Source, settings: Settings) -> Size | None:
    text = _next_text(source)
    refuse_documents(source)
    fits = False
    if (numbers := re.fullmatch(_TWO_NUMBERS, text or "")) and not source.strict:
        below = _as_text(source.peek(1) or source.peek(2) or b"")  # past one blank line
        width = len(_cells(below))
        may_be_a_row = width == 2 and any(map(str.isdigit, below))
        fits = "[" in below or "{" in below or (int(numbers[1]) == width and not may_be_a_row)
    return take_size(Numbers(source), settings.size) if settings.size_line or fits else None


class _Values(dict[str, int]):
    """The value of each character. A full-width one and its narrow twin have the same."""

    def __init__(self, rules: Rules) -> None:
        super().__init__({chr(code): code for code in (rules.wall, rules.empty) if code})
        self.of_the_rule = "".join(self)  # the characters for a wall and for an empty cell
        self._of_twins = {char.translate(_TWINS): code for char, code in self.items()}

    def __missing__(self, char: str) -> int:
        self[char] = self._of_twins.setdefault(char.translate(_TWINS), ord(char))
        return self[char]


def _lines(source: Source, size: Size | None, count_line: bool) -> Iterator[Row]:
    height = width = 0
    has_digits = is_unspaced = False
    while (not size or height < size[0]) and (text := _next_text(source)) is not None:
        if not size and re.fullmatch(_COUNT if count_line else _QUERIES, text.translate(NARROW)):
            if not height or (has_digits and len(_cells(text)) == width):
                kind = "reading.row-or-count" if count_line else "reading.row-or-query"
                raise source.error(Message(kind), source.line + 1)
            return
        if not size and height and is_unspaced and re.fullmatch(_SOME_NUMBERS, text):
            return  # a query that is too short or too long
        height, width, is_unspaced = height + 1, len(_cells(text)), len(text.split()) == 1
        has_digits = has_digits or any(map(str.isdigit, text))
        source.skip(1)
        yield Row(source.line, text)


def _next_text(source: Source) -> str | None:
    """Pass over blank lines, and return the next line without taking it."""
    while (line := source.peek()) is not None:
        text = _as_text(line)
        if source.strict or text.strip(" \t\x1a\xa0\u3000"):
            return text
        source.skip(1)
    return None


def _as_text(line: bytes) -> str:
    return plain_letters(decode_line(line))


def _cells(text: str, known: str = "", width: int = 0) -> str:
    """Return the characters of a row, which may be apart, between commas, or in quotes."""
    text = text.rstrip("\x1a").strip()
    if len(packed := "".join(text.split())) == width and "," not in text:
        return packed
    if whole := re.fullmatch(r"""(["'])([^"']+)\1,?""", text):
        text = whole[2]
    elif listed := re.fullmatch(r"\[(.+,.+)\],?", text):
        text = listed[1]
    listing = text.translate({ord(char): "," for char in _SEPARATORS if char not in known})
    if "," in listing and not re.sub(_LISTED_CELL, "", listing.rstrip(", ")):
        return "".join("".join(cell) for cell in re.findall(_LISTED_CELL, listing.rstrip(", ")))
    return "".join(text.split())
