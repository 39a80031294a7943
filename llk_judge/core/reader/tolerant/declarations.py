"""The size that the declaration of an array states, as in `int map[4][5] = {`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from math import isqrt
from typing import NamedTuple

from llk_judge.core.reader.sizes import Size, check_size
from llk_judge.core.reader.source import Source
from llk_judge.core.reader.tolerant.brackets import Decoder
from llk_judge.core.reader.tolerant.constants import constants_in, value_of
from llk_judge.messages.errors import InputError
from llk_judge.messages.message import Message, quoted

_SIDE = r"([^\[\],]{0,40})"  # 4, ROWS, N + 2 or nothing
_SIDES = rf"\[{_SIDE}(?:\]\s*\[|,){_SIDE}\]"  # [4][5], or [4,5] in C#
_DECLARATION = rf"[^{{]{{0,200}}?{_SIDES}\s*(?:\w+\s*)?(?:=\s*)?(?=\{{)"  # all up to the brace
_UNFINISHED = r"[^{;]*\w\s*\[[^{;]*"  # int a[4][5] =
_GOES_ON = r"\s*(?:\[[^\[\],]*\]\s*)?=?\s*(?:\{.*)?"  # `[5]`, `=`, `{ 1, 2,` or `[5] = {`
_MOST_LINES = 5  # from the name of an array to its brace


class Declaration(NamedTuple):
    """The start of an array of two dimensions. A side that is not known is None."""

    lead: str  # what stands before the brace, in the line of the brace
    text: str  # its sides, as in [4][5]
    height: int | None
    width: int | None
    is_square: bool

    @property
    def states_size(self) -> bool:
        return self.height is not None or self.width is not None or self.is_square

    def size_for(self, cells: int) -> Size | None:
        """Return the size of the array if so many cells fill it."""
        if self.width:
            width = self.width
        elif self.height:
            width = cells // self.height
        else:
            width = isqrt(cells)
        if width == 0 or cells % width:
            return None
        size = (cells // width, width)
        return size if self.allows(size) else None

    def allows(self, size: Size) -> bool:
        """Say whether the array can have this size."""
        height, width = size
        if self.is_square and height != width:
            return False
        return self.height in (None, height) and self.width in (None, width)

    def check_cells(self, source: Source, cells: int, line: int) -> Size:
        """Return the size that so many cells fill. Raises `InputError` if there is none."""
        size = self.size_for(cells)
        if size is None:
            raise self.error(source, Message("reading.some-cells", count=cells), line)
        check_size(source, size, line)
        return size

    def error(self, source: Source, found: Message, line: int) -> InputError:
        """Return the error for an array that `found` does not fill."""
        message = Message("reading.not-as-declared", found=found, sides=quoted(self.text))
        return source.error(message, line)


def take_declaration(
    source: Source, decode: Decoder, above: Iterable[str] = ()
) -> Declaration | None:
    """Return the declaration that starts in the next line, if one does.

    Its lines before that of the brace are taken. The lines `above` may give its names their values.
    """
    lines = _lines_up_to_brace(source, decode)
    before = "".join(line + " " for line in lines[:-1])
    match = re.match(_DECLARATION, before + lines[-1])
    if not match:
        return None
    constants = constants_in(above)
    height = match[1].replace(" ", "")
    width = match[2].replace(" ", "")
    declaration = Declaration(
        lead=match[0].removeprefix(before),
        text=f"[{height}][{width}]",
        height=value_of(height, constants),
        width=value_of(width, constants),
        is_square=height == width != "",
    )
    if not declaration.states_size and "=" not in match[0]:
        return None
    source.skip(len(lines) - 1)
    return declaration


def _lines_up_to_brace(source: Source, decode: Decoder) -> list[str]:
    """Return the next line, with those that go on with a declaration in it. None is taken."""
    lines = [decode(source.peek() or b"")]
    while len(lines) < _MOST_LINES and re.fullmatch(_UNFINISHED, " ".join(lines)[:300]):
        raw = source.peek(len(lines))
        if raw is None or b"\0" in raw or not re.fullmatch(_GOES_ON, decode(raw)[:300]):
            break
        lines.append(decode(raw))
    return lines
