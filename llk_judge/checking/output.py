"""Somebody's output, read a line at a time. It may be anything at all."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from llk_judge.formats.decoding import decode_line, line_blocks, normalised
from llk_judge.formats.messages import LineError, quoted
from llk_judge.rules.route import Cell

_CELL = re.compile(rb"\(\s*(-?[0-9]{1,18})\s*,\s*(-?[0-9]{1,18})\s*\)")


class Output:
    """A cursor over the lines that are not blank. `text` is None past the last of them."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._lines = _numbered_lines(chunks)
        self.line = self.last_line = 0
        self.text: bytes | None = None
        self.advance()

    def advance(self) -> None:
        self.last_line = self.line
        self.line, self.text = next(self._lines, (self.line + 1, None))

    def cell(self, origin: int) -> Cell | None:
        """Return the cell that the current line names, if it names one."""
        match = _CELL.fullmatch(self.text or b"")
        return (int(match[1]) - origin, int(match[2]) - origin) if match else None

    def word(self, pattern: str) -> str | None:
        """Return the current line, if it is one of the words that `pattern` matches."""
        text = (self.text or b"").decode("latin-1")
        return text if re.fullmatch(pattern, text) else None

    def shown(self) -> str:
        if self.text is None:
            return "the end of the output"
        return quoted(decode_line(self.text[:400]))


def _numbered_lines(chunks: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    done = 0
    try:
        for block in line_blocks(normalised(chunks)):
            for number, line in enumerate(block, done + 1):
                if text := line.strip(b" \t\v\f\x1a"):
                    yield number, text
            done += len(block)
    except LineError:
        yield done + 1, b"<a line of over 16 MiB>"
