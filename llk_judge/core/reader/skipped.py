"""Titles, comments and blank lines are skipped. This watches that none was meant as a row."""

from __future__ import annotations

import re

from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.fields import words_and_numbers
from llk_judge.core.reader.source import Source
from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message, quoted

_KEPT = 100  # lines of each sort
_FIELD = rb'[^\s,;"]+'
_CELL = rb"#+|#[A-Z][A-Z/0]*[!?]?|[+-]?[0-9.]+"  # a wall, a spreadsheet's error, or a number
_SPREADSHEET_ERROR = rb"#N/A|#[A-Z][A-Z/0]*[!?]"


class Skipped:
    def __init__(self, source: Source) -> None:
        self.may_be_letters = False  # a line that was no numbers could be a row of characters
        self._source = source
        self._titles: list[tuple[int, bytes]] = []
        self._comments: list[tuple[int, int, Message]] = []  # line, fields, what to say of it
        self._blanks: list[tuple[int, int]] = []  # line, fields

    def not_numbers(self, line: bytes, above_the_data: bool) -> bool:
        """Take a line that cannot be read. Return whether it is a title, and so no error.

        A title has a word in it, and numbers for at most half of its fields.
        """
        try:
            words, numbers = words_and_numbers(line)
        except LineError:
            return False
        is_one_word = len(words) == 1 and not numbers
        self.may_be_letters = bool(words) and (is_one_word or max(map(len, words)) == 1)
        if not above_the_data or len(words) < numbers or not any(map(str.isalpha, "".join(words))):
            return False
        if len(self._titles) < _KEPT:
            self._titles.append((self._source.line, line))
        return True

    def comment(self, line: bytes, is_whole_line: bool) -> None:
        """Take a line with a `#`, which may be a cell if all its other fields are."""
        fields = re.findall(_FIELD, line)
        if len(fields) < 2 or not all(re.fullmatch(_CELL, field) for field in reversed(fields)):
            return
        kind = "reading.comment-like-row" if is_whole_line else "reading.comment-like-cell"
        message = Message(kind, found=quoted(decode_line(line)))
        if re.search(_SPREADSHEET_ERROR, line):
            self._source.add_note(message, self._source.line, "warning")
        elif len(self._comments) < _KEPT:
            self._comments.append((self._source.line, len(fields), message))

    def blank(self, line: bytes) -> None:
        """Take a line without numbers, which may be a spreadsheet's row of blank cells."""
        separators = max(map(line.count, b",;\t"))
        if separators and len(self._blanks) < _KEPT and not re.search(_FIELD, line):
            self._blanks.append((self._source.line, separators + 1))

    def account_for(self, width: int, row_lines: range = range(0)) -> None:
        """Say what was skipped around a board of this width, and between its rows."""
        for number, line in self._titles:
            words, numbers = words_and_numbers(line)
            symbols = numbers and all(len(word) == 1 and word.isascii() for word in words)
            found = quoted(decode_line(line))
            if len(words) + numbers == width and (symbols or len(set(words)) < len(words)):
                self.may_be_letters = True
                raise self._source.error(Message("reading.row-with-words", found=found), number)
            self._source.add_note(Message("reading.title", found=found), number)
        for number, fields, message in self._comments:
            if fields == width:
                self._source.add_note(message, number, "warning")
        for number, fields in self._blanks:
            if fields >= width and number in row_lines:
                self._source.add_note(Message("reading.blank-row"), number, "warning")
        self._titles, self._comments = [], []
