"""Somebody's output, read a line at a time. It may be anything at all."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import compress, count
from operator import ne

from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.route import Cell
from llk_judge.messages.errors import InputError
from llk_judge.messages.message import Message, quoted

# (3, 4), with any space around it. \x1a is the Ctrl-Z that ends a file on DOS.
_CELL = re.compile(rb"[\s\x1a]*\(\s*(-?[0-9]{1,18})\s*,\s*(-?[0-9]{1,18})\s*\)[\s\x1a]*")
_CELL_START = re.compile(r"\(\s*-?\d")  # (3


def verdicts_in(output: bytes) -> list[str]:
    """Return the lines of an output that are neither blank nor part of a route."""
    lines = [decode_line(line).strip() for line in output.splitlines()]
    return [line for line in lines if line and not _CELL_START.match(line)]


class Output:
    """A cursor over the lines that are not blank. `text` is None past the last of them."""

    def __init__(self, chunks: Iterable[bytes], settings: Settings) -> None:
        self._source = Source(chunks)
        self._origin = settings.origin
        self._pattern, self.form = settings.format.answer_form(settings)
        self._raw = b""  # the current line
        self.text: bytes | None = None  # the same, without the space around it
        self.line = 0  # its number
        self.last_line = 0  # the number of the one before it
        self.advance()

    def advance(self) -> None:
        """Move on to the next line that is not blank."""
        self.last_line = self.line
        try:
            while (raw := self._source.take()) is not None:
                if text := raw.strip(b" \t\v\f\x1a"):
                    self._raw = raw
                    self.text = text
                    self.line = self._source.line
                    return
            self.text = None
            self.line += 1
        except InputError as error:
            self.text = b"<a line of over 16 MiB>"
            self.line = error.line
        self._raw = b""

    def cell(self) -> Cell | None:
        """Return the cell that the current line names, if it names one."""
        match = _CELL.fullmatch(self._raw)
        if match is None:
            return None
        return int(match[1]) - self._origin, int(match[2]) - self._origin

    def skip_straight(self, way: Cell, most: int) -> int:
        """Move on over lines that go on from the current cell one step at a time, and count them.

        Long routes are nearly all such lines, so they are compared in bulk and never parsed.
        """
        match = _CELL.fullmatch(self._raw)
        assert match
        down, right = way
        axis = 1 if down else 2  # the group of the match whose number changes
        step = down + right
        # From (3,4), going right, the template is (3,%d), and it gives (3,5), (3,6) and so on.
        template = self._raw[: match.start(axis)] + b"%d" + self._raw[match.end(axis) :]
        expected = map(template.__mod__, count(int(match[axis]) + step, step))
        lines = self._source.at_hand(most)
        unequal_at = compress(count(), map(ne, lines, expected))  # no loop in Python, for speed
        skipped = next(unequal_at, len(lines))
        if skipped:
            self._source.skip(skipped)
            self._raw = lines[skipped - 1]
            self.line = self._source.line
        return skipped

    def answer(self) -> str | None:
        """Return the current line, if it has the form of an answer."""
        text = self._start(1000)
        return text if re.fullmatch(self._pattern, text) else None

    def shown(self) -> str:
        """Return the start of the current line, in quotes, for a message."""
        return quoted(self._start(400))

    def odd_character(self) -> Message | None:
        """Name a character of the current line that is easy to overlook."""
        for char in self._start(400):
            code = f"U+{ord(char):04X}"
            if "！" <= char <= "～":
                narrow = chr(ord(char) - 0xFEE0)
                return Message("checking.full-width", found=char, code=code, narrow=narrow)
            if char != "\t" and not char.isprintable():
                return Message("checking.invisible", code=code)
        return None

    def _start(self, most_bytes: int) -> str:
        return decode_line(self.text[:most_bytes]) if self.text else ""
