"""The size that the declaration of an array states, as in `int map[4][5] = {`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from llk_judge.core.reader.sizes import Size, check_size
from llk_judge.core.reader.source import Source
from llk_judge.messages.errors import InputError
from llk_judge.messages.message import Message, quoted

_SIDE = r"([^\[\],]{0,40})"  # 4, ROWS, N + 2 or nothing
_SIDES = rf"\[{_SIDE}(?:\]\s*\[|,){_SIDE}\]"  # [4][5], or [4,5] in C#
_DECLARATION = rf"[^{{]{{0,200}}?{_SIDES}\s*(?:\w+\s*)?(?:=\s*)?(?=\{{)"  # all up to the brace
_CONSTANT = r"\b(\w+)(?:\s*=\s*|\s+)([0-9]{1,9})\s*(?:$|[,;]|//|/\*)"  # #define N 4, or N = 4;
_SUM = r"[0-9]{1,9}(?:\+[0-9]{1,9})*"  # 4, or 4+2 for a board with its border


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


def find_declaration(text: str, above: Sequence[str] = ()) -> Declaration | None:
    """Return the declaration whose brace opens in a line, if there is one.

    It may start in the last of the lines `above`, and they may give the names in it their values.
    """
    before = above[-1] if above and text.lstrip().startswith("{") else ""
    match = re.match(_DECLARATION, before + text)
    if not match or match.end() < len(before):
        return None
    constants = {name: value for line in above for name, value in re.findall(_CONSTANT, line)}
    height = match[1].replace(" ", "")
    width = match[2].replace(" ", "")
    declaration = Declaration(
        lead=match[0].removeprefix(before),
        text=f"[{height}][{width}]",
        height=_value(height, constants),
        width=_value(width, constants),
        is_square=height == width != "",
    )
    return declaration if declaration.states_size or "=" in match[0] else None


def _value(side: str, constants: dict[str, str]) -> int | None:
    """Work out a side such as `4` or `N+2`, or return None if that cannot be done."""
    terms = [constants.get(term, term) if term.isidentifier() else term for term in side.split("+")]
    if not re.fullmatch(_SUM, "+".join(terms)):
        return None
    return sum(map(int, terms))
