"""Titles and comments are skipped. This watches that none of them was meant as a row."""

from __future__ import annotations

import re

from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.fields import words_and_numbers
from llk_judge.core.reader.source import Source
from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message, quoted

_KEPT = 100  # lines of each sort
_ROW_WITH_HASH = rb"\s*#(?:[\s,]+(?:#|-?[0-9]+))+[\s,]*"


class Skipped:
    def __init__(self, source: Source) -> None:
        self.may_be_letters = False  # a line that was no numbers could be a row of characters
        self._source = source
        self._titles: list[tuple[int, bytes]] = []
        self._comments: list[tuple[int, bytes]] = []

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

    def comment(self, line: bytes) -> None:
        if len(self._comments) < _KEPT and re.fullmatch(_ROW_WITH_HASH, line):
            self._comments.append((self._source.line, line))

    def account_for(self, width: int) -> None:
        """Say what was skipped around a board of this width."""
        for number, line in self._titles:
            words, numbers = words_and_numbers(line)
            symbols = numbers and all(len(word) == 1 and word.isascii() for word in words)
            found = quoted(decode_line(line))
            if len(words) + numbers == width and (symbols or len(set(words)) < len(words)):
                self.may_be_letters = True
                raise self._source.error(Message("reading.row-with-words", found=found), number)
            self._source.add_note(Message("reading.title", found=found), number)
        for number, line in self._comments:
            if len(line.replace(b",", b" ").split()) == width:
                message = Message("reading.comment-like-row", found=quoted(decode_line(line)))
                self._source.add_note(message, number, "warning")
        self._titles, self._comments = [], []
