"""Titles, comments and blank lines are skipped, unless they may have been meant as cells."""

from __future__ import annotations

import re
from typing import NamedTuple

from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.fields import words_and_numbers
from llk_judge.core.reader.sizes import MAX_SIDE
from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message, quoted

_FIELD = rb'[^\s,;"]+'
_CELL = rb"#+|#[A-Z][A-Z/0]*[!?]?|[+-]?[0-9.]+"  # a wall, a spreadsheet's error, or a number
_SPREADSHEET_ERROR = rb"#N/[AD]\b|#NV\b|#[A-Z][A-Z/0]*[!?]"
# Nothing but its words tells the title `Test case 1` from the row `cat dog 1`.
_TITLE_WORD = (
    r"(?i)\b(level|stage|round|map|board|grid|game|puzzle|test|case|sample|example|input|lab"
    r"|exercise|problem|lianliankan|shisen)\b|:|第|关|棋盘|连连看|测试|样例|例题|地图"
)


class Skip(NamedTuple):
    """A line that was skipped, or the end of one."""

    number: int
    text: str
    cells: int  # that the line would have, if it were a row


class Skipped:
    def __init__(self) -> None:
        self.titles: list[Skip] = []
        self.comments: list[Skip] = []  # such as `# 0 0` or `1 0 #`
        self.blanks: list[Skip] = []  # such as `,,`

    def add_title(self, number: int, line: bytes) -> bool:
        """Say whether a line is a title: it has a word, and at most half its fields are numbers."""
        words, numbers = words_and_numbers(line)
        if len(words) < numbers or not any(map(str.isalpha, "".join(words))):
            return False
        _keep(self.titles, number, line, len(words) + numbers)
        return True

    def add_comment(self, number: int, line: bytes) -> None:
        fields = re.findall(_FIELD, line)
        if len(fields) > 1 and all(re.fullmatch(_CELL, field) for field in reversed(fields)):
            if error := re.search(_SPREADSHEET_ERROR, line):
                raise LineError(Message("reading.error-cell", found=quoted(error[0].decode())))
            _keep(self.comments, number, line, len(fields))

    def add_blank(self, number: int, line: bytes) -> bool:
        """Say whether a line without numbers is blank, and not a comment."""
        is_blank = not re.search(rb"#|//", line)
        if is_blank and (separators := max(map(line.count, b",;\t"))):
            _keep(self.blanks, number, line, separators + 1)
        return is_blank


def may_be_a_row(title: Skip, width: int) -> bool:
    """Say whether a title could be a row in which some tiles are words."""
    words, numbers = words_and_numbers(title.text.encode())
    if width not in (title.cells, numbers) or width == 1 or re.search(_TITLE_WORD, title.text):
        return False
    are_symbols = all(len(word) == 1 for word in words) and not are_column_names(words)
    return bool(numbers) or are_symbols or len(set(words)) < len(words)


def are_column_names(words: list[str]) -> bool:
    """Say whether words count up, as `A B C` and `V1 V2 V3` do."""
    steps = set()
    for place, word in enumerate(words):
        match = re.fullmatch(r"(\D*)([0-9]{1,4})|([A-Za-z])", word)
        if not match:
            return False
        steps.add((match[1], (ord(word) if match[3] else int(match[2])) - place))
    return len(words) > 1 and len(steps) == 1


def _keep(skips: list[Skip], number: int, line: bytes, cells: int) -> None:
    if len(skips) < 2 * MAX_SIDE:  # any more stand among the queries, of which there is no end
        skips.append(Skip(number, decode_line(line[:100_000]), cells))
