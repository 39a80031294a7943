"""Better words for an error, from what the input looks like. Nothing here changes a result."""

from __future__ import annotations

import re
from collections.abc import Sequence

from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.line import TEXT_KEPT, Line
from llk_judge.core.reader.tolerant.fields import local_numbers
from llk_judge.core.reader.tolerant.loose_lines import may_be_letters, read_line
from llk_judge.messages.errors import InputError, LineError
from llk_judge.messages.message import Message, quoted

_TABLE_FIELD = r"[^\s|:│┃\[\]]+"  # what stands between the bars of a printed table
_RULER = r"[\s|:+=_\-\u2500-\u257f]*"  # --+------, box-drawing lines, or a blank line


def why_wrong_count(line: Line, fault: Message) -> Message:
    """Say why a line has too many numbers, where that is plainer than its `fault`."""
    # Fields such as `1,0` or `1,001` are one number in some countries. A line with three or more
    # is likelier a row of those than a row with too many cells.
    if len(local_numbers(line.text)) > 2:
        return split_number(line)
    return fault


def split_number(line: Line) -> Message:
    """Name the field of a line that may be one number or several, such as `1,0`."""
    longest = max(local_numbers(line.text), key=len)
    return Message("reading.split-number", found=quoted(longest))


def with_advice(error: InputError, top: Sequence[bytes], is_numbers: bool) -> InputError:
    """Return an error about a board again, with what the `top` lines of its input suggest."""
    if _is_printed_table(top):
        return InputError(error.line, Message("reading.printed-table"))
    if is_numbers and _has_letters_as_titles(top):
        return InputError(error.line, Message("reading.maybe-letters", what=error.what))
    return error


def _is_printed_table(top: Sequence[bytes]) -> bool:
    """Say whether a line numbers the columns, and the next ones start with their own numbers."""
    texts = [decode_line(raw[:TEXT_KEPT]) for raw in top]
    table = [re.findall(_TABLE_FIELD, text) for text in texts if not re.fullmatch(_RULER, text)]
    for place, header in enumerate(table[:3]):  # a title may stand above it
        rows = table[place + 1 : place + 3]
        if header and not header[0].isdigit():
            header = header[1:]  # the corner, as in r\c
        are_wider = all(len(row) == len(header) + 1 for row in rows)
        if are_wider and _counts_up(header) and _counts_up([row[0] for row in rows]):
            return True
    return False


def _counts_up(fields: list[str]) -> bool:
    """Say whether two or more fields count up from 0 or from 1."""
    numbers = [str(number) for number in range(len(fields) + 1)]
    return len(fields) > 1 and fields in (numbers[:-1], numbers[1:])


def _has_letters_as_titles(top: Sequence[bytes]) -> bool:
    """Say whether rows of letters were taken for titles: a count, a query or nothing follows."""
    has_letters = False
    for raw in top:
        if b"{" in raw:
            return False  # source code, below titles that are just titles
        try:
            line = read_line(raw, 0, may_be_title=True)
        except LineError:
            return False  # the error is about this line, and has its own advice
        if line.values:
            return has_letters and line.width in (1, 4)  # a count, or a query
        if line.form == "title" and may_be_letters(raw):
            has_letters = True
    return has_letters
