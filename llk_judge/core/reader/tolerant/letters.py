"""Rows of characters as people write them: apart, between commas, in quotes, or in source code."""

from __future__ import annotations

import re
from collections.abc import Sequence

from llk_judge.core.reader.decoding import decode_line, plain_letters
from llk_judge.core.reader.line import Line
from llk_judge.core.reader.source import Source
from llk_judge.core.reader.tolerant.brackets import (
    STRING_ROWS,
    Nest,
    Row,
    lead_in,
    take_flat_list,
    take_nest,
)
from llk_judge.core.reader.tolerant.declarations import Declaration, take_declaration
from llk_judge.core.reader.tolerant.loose_lines import FENCE
from llk_judge.messages.message import Message, quoted

_SEPARATORS = ";；，、"  # they serve as commas, unless the options say that they are cells
_PUNCTUATION = "|\"'([{" + _SEPARATORS

_QUOTED_ROW = r"""(["'])([^"']+)\1,?"""  # "A.A",
_BRACKETED_ROW = r"\[(.+,.+)\],?"  # [A, ., A],
_LISTED_CELL = r"""\s*(?:"(\S)"|'(\S)'|([^\s,]))\s*(?:,|$)"""  # "A", or 'A', or A,


def as_text(raw: bytes) -> str:
    """Decode a line, so that each cell in it is one character."""
    return plain_letters(decode_line(raw))


def cells_of(text: str, known: str = "", width: int = 0) -> str:
    """Return the cells of a row, one character each, without spaces, quotes and separators.

    Punctuation is a cell if it is `known` (the options name it as the wall or the empty cell),
    or if the row has the stated `width` with it.
    """
    text = text.rstrip("\x1a").strip()
    packed = "".join(text.split())
    if len(packed) == width and "," not in text:
        return packed
    if in_quotes := re.fullmatch(_QUOTED_ROW, text):
        text = in_quotes[2]
    elif in_brackets := re.fullmatch(_BRACKETED_ROW, text):
        text = in_brackets[1]
    listing = text.translate({ord(char): "," for char in _SEPARATORS if char not in known})
    if "," in listing:
        listing = listing.rstrip(", ")
        if not re.sub(_LISTED_CELL, "", listing):
            return "".join("".join(groups) for groups in re.findall(_LISTED_CELL, listing))
    return "".join(text.split())


def take_letters_in_code(source: Source) -> Nest | None:
    """If a board in source code starts in the next line, take it. Raises `InputError`."""
    declaration = take_declaration(source, as_text)
    text = as_text(source.peek() or b"")
    lead = declaration.lead if declaration else lead_in(text)
    if lead is None:
        return None
    nest = take_nest(source, lead, as_text, STRING_ROWS)
    if nest:
        for row in nest.rows:
            if row.group != nest.rows[0].group:
                raise source.error(Message("reading.several-boards"), row.line)
    if not declaration or not declaration.states_size:
        return nest
    if nest:
        _check_declared_rows(source, nest.rows, declaration)
        return nest
    flat = take_flat_list(source, lead, as_text)
    cells = "".join(cells_of(row.text + ",") for row in flat.rows if row.text)
    line = flat.rows[0].line
    _, width = declaration.check_cells(source, len(cells), line)
    return Nest(cut_into_rows(Row(line, cells), width), flat.rest)


def cut_into_rows(cells: Row, width: int) -> list[Row]:
    """Cut the cells of a whole board into rows."""
    starts = range(0, len(cells.text), width)
    return [Row(cells.line, cells.text[start : start + width]) for start in starts]


def _check_declared_rows(source: Source, rows: list[Row], declaration: Declaration) -> None:
    """Raise an `InputError` unless the rows fill their array. A string may leave room in it."""
    width = len(cells_of(rows[0].text))
    room = width
    if string := re.fullmatch(_QUOTED_ROW, rows[0].text.strip()):
        # If it fills its row only with its spaces, those are cells, and we have dropped them.
        with_spaces = len(string[2])
        has_blank_cells = with_spaces > width and declaration.width in (
            with_spaces,
            with_spaces + 1,
        )
        if has_blank_cells:
            raise source.error(Message("reading.space-in-string"), rows[0].line)
        room = max(width, declaration.width or len(rows))
    if not declaration.allows((len(rows), room)):
        found = Message("reading.some-rows", count=len(rows), width=width)
        raise declaration.error(source, found, rows[0].line)


def refuse_fence(source: Source, known: str, has_size: bool) -> None:
    """Raise an `InputError` if the next line opens a block of Markdown.

    `~~~` may also be a row of tiles. A stated size settles that.
    """
    text = as_text(source.peek() or b"").strip()
    if has_size and text.startswith("~"):
        return
    if re.fullmatch(FENCE, text) and text[0] not in known:
        raise source.error(Message("reading.fence", found=quoted(text)), source.line + 1)


def refuse_other_cells(source: Source, rows: Sequence[Line], known: str) -> None:
    """Raise an `InputError` if a character may be punctuation, or a tile may have several."""
    for row in rows:
        for char in _PUNCTUATION:
            if ord(char) in row.values and char not in known:
                raise source.error(Message("reading.punctuation", found=quoted(char)), row.number)
    if all(_has_long_cells(row) for row in rows):
        message = Message("reading.long-cells", found=quoted(rows[0].text))
        raise source.error(message, rows[0].number)


def _has_long_cells(row: Line) -> bool:
    """Say whether spaces cut a row into groups of characters, as in `1m 2p`."""
    if re.search("[,;].", row.text):
        return False
    groups = row.text.strip("\"', ").split()
    return 1 < len(groups) < row.width
