"""Titles, comments and blank lines are skipped, unless they may have been meant as cells.

Each `refuse_` function raises an `InputError` that names the two readings.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.line import Line
from llk_judge.core.reader.source import Source
from llk_judge.core.reader.tolerant.fields import words_and_numbers
from llk_judge.core.reader.tolerant.loose_lines import width_if_hash_is_a_cell
from llk_judge.messages.errors import InputError
from llk_judge.messages.message import Message, quoted

# Nothing but its words tells the title `Test case 1` from the row `cat dog 1`.
_TITLE_WORD = (
    r"(?i)\b(level|stage|round|map|board|grid|game|puzzle|test|case|sample|example|input|lab"
    r"|exercise|problem|lianliankan|shisen)\b|:|第|关|棋盘|连连看|测试|样例|例题|地图"
)
_COLUMN_NAME = r"(?P<stem>\D*)(?P<number>[0-9]{1,4})|[A-Za-z]"  # V1, or A


def with_skipped(lines: Iterable[Line]) -> list[Line]:
    """Return some lines, with those that were skipped above each."""
    return [part for line in lines for part in (*line.above, line)]


def whole_text(line: Line) -> str:
    """Return the text of a line that is not plain, comment and all."""
    return decode_line(line.raw[:100_000])


def refuse_skipped_rows(source: Source, lines: Iterable[Line], width: int, between: range) -> None:
    """Refuse a title or a comment that may be a row, and blank cells in the lines `between`."""
    for line in lines:
        if line.form == "title" and _may_be_a_row(line, width):
            raise _doubt(source, "reading.title-or-row", line)
        if width_if_hash_is_a_cell(line.raw) == width:
            raise _doubt(source, "reading.comment-or-row", line)
        if line.number in between and _blank_cells(line) >= width:
            raise _doubt(source, "reading.blank-or-row", line)


def refuse_column_of_walls(source: Source, rows: Sequence[Line]) -> None:
    """Refuse a `#` in every row, which may be a wall."""
    cells = width_if_hash_is_a_cell(rows[0].raw)
    if cells == 0 or any(width_if_hash_is_a_cell(row.raw) != cells for row in rows):
        return
    width = rows[0].width
    numbers_the_rows = width > 1 and cells == width + 2  # as in `1 0 1 # 7`
    if not numbers_the_rows:
        raise _doubt(source, "reading.comment-or-row", rows[0])


def are_column_names(words: list[str]) -> bool:
    """Say whether words count up, as `A B C` and `V1 V2 V3` do."""
    starts = set()  # what the first name would be, going by each word
    for place, word in enumerate(words):
        match = re.fullmatch(_COLUMN_NAME, word)
        if not match:
            return False
        value = int(match["number"]) if match["number"] else ord(word)
        starts.add((match["stem"], value - place))
    return len(words) > 1 and len(starts) == 1


def _may_be_a_row(title: Line, width: int) -> bool:
    """Say whether a title could be a row in which some tiles are words."""
    words, numbers = words_and_numbers(title.raw)
    if width == 1 or width not in (len(words) + numbers, numbers):
        return False
    if re.search(_TITLE_WORD, whole_text(title)):
        return False
    are_symbols = all(len(word) == 1 for word in words) and not are_column_names(words)
    has_twins = len(set(words)) < len(words)
    return numbers > 0 or are_symbols or has_twins


def _blank_cells(line: Line) -> int:
    """Return how many cells a line such as `,,` has, or 0 for any other line."""
    if line.form != "blank":
        return 0
    separators = max(line.raw.count(separator) for separator in b",;\t")
    return separators + 1 if separators else 0


def _doubt(source: Source, kind: str, line: Line) -> InputError:
    return source.error(Message(kind, found=quoted(whole_text(line))), line.number)
