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

_CELL = re.compile(rb"[\s\x1a]*\(\s*(-?[0-9]{1,18})\s*,\s*(-?[0-9]{1,18})\s*\)[\s\x1a]*")
_CELL_START = re.compile(r"\(\s*-?\d")


def verdicts_in(output: bytes) -> list[str]:
    """Return the lines of an output that are neither blank nor part of a route."""
    lines = [decode_line(line).strip() for line in output.splitlines()]
    return [line for line in lines if line and not _CELL_START.match(line)]


class Output:
    """A cursor over the lines that are not blank. `text` is None past the last of them."""

    def __init__(self, chunks: Iterable[bytes], settings: Settings) -> None:
        self._source, self._origin = Source(chunks), settings.origin
        self._pattern, self.form = settings.format.answer_form(settings)
        self._raw = b""
        self.line = self.last_line = 0
        self.text: bytes | None = None
        self.advance()

    def advance(self) -> None:
        self.last_line = self.line
        try:
            while (raw := self._source.take()) is not None:
                if text := raw.strip(b" \t\v\f\x1a"):
                    self._raw, self.line, self.text = raw, self._source.line, text
                    return
            self._raw, self.line, self.text = b"", self.line + 1, None
        except InputError as error:
            self._raw, self.line, self.text = b"", error.line, b"<a line of over 16 MiB>"

    def cell(self) -> Cell | None:
        """Return the cell that the current line names, if it names one."""
        match = _CELL.fullmatch(self._raw)
        return (int(match[1]) - self._origin, int(match[2]) - self._origin) if match else None

    def skip_straight(self, way: Cell, most: int) -> int:
        """Move on over lines that go on from the current cell one step at a time, and count them.

        Long routes are nearly all such lines, so they are compared in bulk and never parsed.
        """
        match = _CELL.fullmatch(self._raw)
        assert match
        axis, step = 1 if way[0] else 2, sum(way)
        template = self._raw[: match.start(axis)] + b"%d" + self._raw[match.end(axis) :]
        lines = self._source.at_hand(most)
        expected = map(template.__mod__, count(int(match[axis]) + step, step))
        skipped = next(compress(count(), map(ne, lines, expected)), len(lines))
        if skipped:
            self._source.skip(skipped)
            self._raw, self.line = lines[skipped - 1], self._source.line
        return skipped

    def answer(self) -> str | None:
        """Return the current line, if it has the form of an answer."""
        text = decode_line((self.text or b"")[:1000])
        return text if re.fullmatch(self._pattern, text) else None

    def shown(self) -> str:
        return quoted(decode_line((self.text or b"")[:400]))

    def odd_character(self) -> Message | None:
        """Name a character of the current line that is easy to overlook."""
        for char in decode_line((self.text or b"")[:400]):
            code = f"U+{ord(char):04X}"
            if "！" <= char <= "～":
                narrow = chr(ord(char) - 0xFEE0)
                return Message("checking.full-width", found=char, code=code, narrow=narrow)
            if char != "\t" and not char.isprintable():
                return Message("checking.invisible", code=code)
        return None
