"""A board whose cells are characters. The value of a cell is the code of its character."""

from __future__ import annotations

import re
from collections.abc import Iterator

from llk_judge.core.formats.format import Settings
from llk_judge.core.formats.sizing import take_size
from llk_judge.core.reader.brackets import Row, nested_rows, refuse_documents
from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.fields import NARROW
from llk_judge.core.reader.numbers import Numbers
from llk_judge.core.reader.sizes import BLOG_SIZE, Size, check_sides
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.rule import Rules
from llk_judge.messages.message import Message, quoted

_TWO_NUMBERS = r"\s*\d+[\s,]+(\d{1,9})\s*"
_COUNT = r"\s*\d+\s*"
_QUERIES = r"[\s,(\[]*(?:(?:[+-]?\d+(?:[\s,;()\[\]]+|$)){4})+(?://.*)?"
_SOME_NUMBERS = r"\s*\d+(?:\s+\d+)+\s*"
_LISTED_CELL = r"""\s*(?:"(\S)"|'(\S)'|([^\s,]))\s*(?:,|$)"""
# An accent, a skin tone, or a flag.
_JOINED = "[\u0300-\u036f\U0001f3fb-\U0001f3ff]|[\U0001f1e6-\U0001f1ff]{2}"
_SEPARATORS = ";|；，、"  # they are tiles, but may be meant to stand between cells
_TWINS = {**NARROW, ord("。"): ord(".")}


def take_letter_size(source: Source, settings: Settings) -> Size | None:
    """Take the size line and return the size, if there is such a line."""
    if _next_text(source) is None:
        raise source.error(Message("reading.no-data"))
    refuse_documents(source)
    numbers = re.fullmatch(_TWO_NUMBERS, _next_text(source) or "")
    below = ""
    if numbers and not source.strict:
        below = decode_line(source.peek(1) or source.peek(2) or b"")  # past one blank line
    may_be_a_row = len(_cells(below)) == 2 and any(map(str.isdigit, below))
    fits = numbers and (
        below.startswith("[") or (int(numbers[1]) == len(_cells(below)) and not may_be_a_row)
    )
    if settings.size_line or fits:
        return take_size(Numbers(source), settings.size)
    return None


def letter_rows(source: Source, size: Size | None, settings: Settings) -> Iterator[list[int]]:
    """Yield the rows: as many as `size` says, or those in brackets, or all up to the queries."""
    size = size or (BLOG_SIZE if source.strict else None)
    _next_text(source)
    nested = [] if source.strict else nested_rows(source, decode_line)
    if others := [row for row in nested if row.group != nested[0].group]:
        raise source.error(Message("reading.several-boards"), others[0].line)
    rows = nested or _listed_strings(source) or _lines(source, size, settings.count_line)
    height, width = 0, size[1] if size else 0
    values = _Values(settings.rules)
    in_groups = []  # rows such as `1m 2p`, which are right only if something confirms the width
    for line, text, _ in rows:
        cells = _cells(text)
        height, width = height + 1, width or len(cells)
        is_loose = source.strict and text not in (cells, " ".join(cells))
        if is_loose or "," in cells or not cells.isprintable() or _has_joined_characters(text):
            raise source.error(Message("reading.not-letters", found=quoted(text)), line)
        if len(cells) != width:
            raise source.error(Message("reading.letter-count", count=len(cells), width=width), line)
        check_sides(source, (height, width), line)
        if "," not in text.rstrip(", ") and 1 < len(text.strip("\"', ").split()) < width:
            in_groups.append((line, text))
        for char in _SEPARATORS:
            if char in cells and char not in values:
                empty = quoted(chr(settings.rules.empty))
                source.add_note(Message("reading.negative", found=quoted(char), empty=empty), line)
        yield list(map(values.__getitem__, cells))
    if size and height != size[0]:
        raise source.error(Message("reading.letter-rows", count=height, height=size[0]))
    if not size and in_groups and len(in_groups) == height:
        line, text = in_groups[0]
        raise source.error(Message("reading.long-cells", found=quoted(text)), line)


class _Values(dict[str, int]):
    """The value of each character. A full-width one and its narrow twin have the same."""

    def __init__(self, rules: Rules) -> None:
        super().__init__({chr(code): code for code in (rules.wall, rules.empty) if code})
        self._of_twins = {char.translate(_TWINS): code for char, code in self.items()}

    def __missing__(self, char: str) -> int:
        self[char] = self._of_twins.setdefault(char.translate(_TWINS), ord(char))
        return self[char]


def plain_letters(text: str) -> str:
    """Join each accent to its letter, and drop the marks that only say how to draw an emoji."""
    if text.isascii():
        return text
    from unicodedata import normalize  # slow to import

    return normalize("NFC", re.sub("[\ufe0e\ufe0f\u20e3]", "", text))


def _has_joined_characters(text: str) -> bool:
    """Say whether several characters show as one."""
    return not text.isascii() and bool(re.search(_JOINED, plain_letters(text)))


def _listed_strings(source: Source) -> list[Row]:
    """Take a list with a string for each row, if one starts in the next line."""
    text, ahead = decode_line(source.peek() or b""), 0
    if source.strict or not re.match(r"""\s*\[\s*(["'][^"']{2}|$)""", text):
        return []
    rows = []
    while True:
        strings = re.findall(r"""(["'])(.+?)\1""", text)
        rows += [Row(source.line + ahead + 1, string, 0) for _, string in strings]
        if rows and text.rstrip(" ,;").endswith("]"):
            source.skip(ahead + 1)
            return rows
        if (line := source.peek(ahead + 1)) is None or (ahead and not strings):
            return []
        text, ahead = decode_line(line), ahead + 1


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
        yield Row(source.line, text, 0)


def _next_text(source: Source) -> str | None:
    """Pass over blank lines, and return the next line without taking it."""
    while (line := source.peek()) is not None:
        text = decode_line(line)
        if source.strict or text.strip(" \t\x1a\xa0\u3000"):
            return text
        source.skip(1)
    return None


def _cells(text: str) -> str:
    """Return the characters of a row, which may be apart, between commas, or in quotes."""
    text = plain_letters(text).rstrip("\x1a").strip()
    if whole := re.fullmatch(r"""(["'])([^"']+)\1,?""", text):
        text = whole[2]
    elif listed := re.fullmatch(r"\[(.+,.+)\],?", text):
        text = listed[1]
    if "," in text and not re.sub(_LISTED_CELL, "", text):
        return "".join("".join(cell) for cell in re.findall(_LISTED_CELL, text))
    return "".join(text.split())
