"""One line by itself: numbers in any spelling, a title, a comment or a blank."""

from __future__ import annotations

import re

from llk_judge.core.reader.line import TEXT_KEPT, Form, Line
from llk_judge.core.reader.tolerant.fields import (
    bare,
    tolerant_numbers,
    uncommented,
    without_comments,
    words_and_numbers,
)
from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message, quoted

_FIELD = rb'[^\s,;"]+'
_CELL = rb"#+|#[A-Z][A-Z/0]*[!?]?|[+-]?[0-9.]+"  # a wall, a spreadsheet's error, or a number
_SPREADSHEET_ERROR = rb"#N/[AD]\b|#NV\b|#[A-Z][A-Z/0]*[!?]"  # #N/A or #DIV/0!

FENCE = r"(```+|~~~+) ?[\w+]*"  # Markdown's, as in ```text
_EMPTY_CORNER = r"[,;]\s*0\s*[,;]\s*1\s*(?:$|[,;]\s*2\b)"  # ,0,1,2 as pandas saves its labels
_OTHER_SEPARATOR = r"\|?\s*-?\d+\s*([|:/\\&])(?:\s*-?\d+\s*(?:\1|$))+"  # 1|0|1
_LABELLED_ROW = r"\d+\s*[:|]\s*-?\d+(?:\s+-?\d+)+[\s|]*"  # 0: 1 0 1
_WORD = r"[^\W\d]{3}|[一-龥]{2}"  # three letters, or two Chinese characters
_HEADING = rf"\W*(?:{_WORD})\D*"  # a word and no number, as in Queries:


def read_line(raw: bytes, number: int, may_be_title: bool = False) -> Line:
    """Read a line that need not be plain. Raises `LineError` if it is none of the four kinds."""
    if width_if_hash_is_a_cell(raw) and (fault := re.search(_SPREADSHEET_ERROR, raw)):
        raise LineError(Message("reading.error-cell", found=quoted(fault[0].decode())))
    try:
        values = tolerant_numbers(raw)
    except LineError as error:
        if may_be_title and _is_title(raw):
            return Line(number, (), form="title", raw=raw)
        is_first = may_be_title  # a title may stand only above the first numbers
        raise LineError(why_no_row(raw, error.message, is_first)) from None
    if not values:
        form: Form = "blank" if without_comments(raw) == raw else "comment"
        return Line(number, (), form=form, raw=raw)
    text = uncommented(raw[:TEXT_KEPT]).rstrip()
    return Line(number, values, text, form="loose", may_be_negative=min(values) < 0, raw=raw)


def width_if_hash_is_a_cell(raw: bytes) -> int:
    """Return how many cells a line such as `1 # 0` has if `#` is a cell, or 0 for other lines."""
    if b"#" not in raw:
        return 0
    fields = re.findall(_FIELD, raw)
    # From the end, so that the words of an ordinary comment stop it at once.
    are_cells = all(re.fullmatch(_CELL, field) for field in reversed(fields))
    return len(fields) if are_cells and len(fields) > 1 else 0


def _is_title(raw: bytes) -> bool:
    """Say whether a line has a word, and at most half of its fields are numbers."""
    words, numbers = words_and_numbers(raw)
    return len(words) >= numbers and any(map(str.isalpha, "".join(words)))


def why_no_row(raw: bytes, fault: Message, is_first: bool) -> Message:
    """Say what a line that is no row seems to be, where that is plainer than its `fault`."""
    text = bare(raw[:TEXT_KEPT]).strip()
    if re.fullmatch(FENCE, text):
        return Message("reading.fence", found=quoted(text))
    if is_first and re.match(_EMPTY_CORNER, text):
        return Message("reading.labels")
    if separator := re.fullmatch(_OTHER_SEPARATOR, text):
        return Message("reading.separator", found=quoted(separator[1]))
    if re.fullmatch(_LABELLED_ROW, text):
        return Message("reading.printed-table")
    if not is_first and re.fullmatch(_HEADING, text):
        return Message("reading.heading", found=quoted(text))
    if may_be_letters(raw):
        return Message("reading.maybe-letters", what=fault)
    return fault


def may_be_letters(raw: bytes) -> bool:
    """Say whether a line that holds more than numbers could be a row of characters."""
    words, numbers = words_and_numbers(raw)
    if not words:
        return False
    is_one_word = len(words) == 1 and numbers == 0
    return is_one_word or all(len(word) == 1 for word in words)
