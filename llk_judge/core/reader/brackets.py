"""A board written as a list of rows, as JSON, MATLAB and most languages write it."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from llk_judge.core.reader.sizes import MAX_SIDE
from llk_judge.core.reader.source import Source
from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message, quoted

MAX_NESTING = 8

# What may stand before the first bracket: `int board[2][3] =`, `new int[][]`, `np.array(`.
_LEAD_IN = r"(?:[^=]{0,200}=)?\s*(?:new \w+(?:\[\w*\])+|[A-Za-z_][\w.]{0,99}\()?\s*"
_OPENING = r"(?=[\[({])"
_BRACKET = r"([\[\](){}])"
_CLOSERS = dict(zip("[({", "])}"))
_SEPARATORS = " \t,;\xa0\u3000\ufeff"


class Row(NamedTuple):
    line: int
    text: str
    group: int = 0  # rows in the same list of lists have the same


class BareRows(NamedTuple):
    """Rows that have no brackets of their own: how a list of them starts, and what parts them."""

    start: str
    between: str


MATLAB_ROWS = BareRows(r"[^\s,;]+[\s,]+[^\s,;][^;]*;", ";")
STRING_ROWS = BareRows(r"""["'][^"']{2}""", r"""(?<=["'])\s*,""")


def nested_rows(source: Source, as_text: Callable[[bytes], str], bare: BareRows) -> list[Row]:
    """If a list of rows starts in the next line, take it and return the rows."""
    nest = _Nest(bare)
    ahead = 0
    try:
        text = as_text(source.peek() or b"")
        if not (lead_in := re.match(_LEAD_IN + _OPENING, text)):
            return []
        text = text[lead_in.end() :]
        while (rest := nest.read(text, source.line + ahead + 1)) is None:
            if nest.is_flat:
                if lead_in[0].strip() and not ahead and not re.search(_BRACKET, text[1:]):
                    source.replace_next(text.encode())  # its lines are rows, as anywhere else
                return []
            if (line := source.peek(ahead + 1)) is None:
                raise LineError(Message("reading.open-bracket", start=source.line + 1))
            ahead += 1
            text = as_text(line)
    except LineError as error:
        raise source.error(error.message, source.line + ahead + 1) from None
    if nest.is_flat:
        return []
    source.skip(ahead)
    if lead_in[0].endswith("("):
        rest = rest.partition(")")[2]  # past the call's other arguments, such as `dtype=int`
    source.replace_next(rest.lstrip(_SEPARATORS).encode())
    return nest.rows


class _Nest:
    """Follows the brackets, a line at a time."""

    def __init__(self, bare: BareRows) -> None:
        self._bare, self._has_bare_rows = bare, False
        self.rows: list[Row] = []
        self.is_flat = False  # the outermost list holds cells, so it is no list of lists
        self._closers: list[str] = []
        self._pieces: list[str] | None = None  # of the list that is open, if none is inside it
        self._line = self._group = 0

    def read(self, text: str, line: int) -> str | None:
        """Return what follows the last bracket, or None if that is yet to come."""
        parts = re.split(_BRACKET, text)
        for number, part in enumerate(parts):
            if len(self.rows) > 200 * MAX_SIDE:
                raise LineError(Message("reading.many-lists"))
            if number % 2 == 0:
                self._between(part, line)
            elif part in _CLOSERS:
                self._open(part, line)
            else:
                self._close(part)
                if not self._closers:
                    return "".join(parts[number + 1 :])
            if self.is_flat:
                break
        return None

    def _between(self, text: str, line: int) -> None:
        content = text.strip(_SEPARATORS)
        if self._pieces == [] and re.match(self._bare.start, text.strip()):
            self._has_bare_rows, self._pieces = True, None
        if self._has_bare_rows:
            rows = (row for row in re.split(self._bare.between, text) if row.strip(_SEPARATORS))
            self.rows += [Row(line, row, self._group) for row in rows]
        elif self._pieces is not None and (content or self._pieces):
            self._pieces.append(text)
            self.is_flat = len(self._closers) == 1
        elif content:
            raise LineError(Message("reading.between-lists", found=quoted(content)))
        elif self._pieces is not None and "," in text:
            self._pieces.append(text)

    def _open(self, bracket: str, line: int) -> None:
        if self._pieces:
            found = quoted("".join(self._pieces).strip())
            raise LineError(Message("reading.between-lists", found=found))
        if len(self._closers) == MAX_NESTING:
            raise LineError(Message("reading.deep-brackets", most=MAX_NESTING))
        self._closers.append(_CLOSERS[bracket])
        self._pieces, self._line = [], line

    def _close(self, bracket: str) -> None:
        if bracket != (wanted := self._closers.pop()):
            raise LineError(Message("reading.wrong-bracket", found=bracket, wanted=wanted))
        self._has_bare_rows = False
        if self._pieces is None:
            self._group += 1
        elif not self._closers:
            self.is_flat = True
        elif not self._pieces:
            raise LineError(Message("reading.empty-list"))
        else:
            self.rows.append(Row(self._line, " ".join(self._pieces), self._group))
        self._pieces = None


def refuse_documents(source: Source) -> None:
    """Raise an error if the next line is part of a JSON object or of XML."""
    line = (source.peek() or b"")[:1000].strip()
    if line == b"{":
        line += (source.peek(1) or b"")[:1000]
    if re.match(rb'[\[{\s]*"[^"]*"\s*:', line) and (b"{" in line or b"[" in line):
        raise source.error(Message("reading.json-object"), source.line + 1)
    if re.match(rb"<(\?xml|!DOCTYPE|[A-Za-z][\w:.-]*(\s+[\w:.-]+=|/?>))", line):
        raise source.error(Message("reading.xml"), source.line + 1)
