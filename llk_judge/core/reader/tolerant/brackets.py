"""A list in brackets, as JSON, MATLAB and most languages write it, cut into its rows."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from llk_judge.core.reader.source import Source
from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message, quoted

MAX_NESTING = 8
MAX_LISTS = 1_000_000

# What may stand before the first bracket.
_ASSIGNMENT = r"[^=]{0,200}="  # board =
_NEW_ARRAY = r"new \w+(?:\[\w*\])+"  # new int[][]
_CALL = r"[A-Za-z_][\w.]{0,99}\("  # np.array(
_LEAD_IN = rf"(?:{_ASSIGNMENT})?\s*(?:{_NEW_ARRAY}|{_CALL})?\s*(?=[\[({{])"

BRACKET = r"([\[\](){}])"
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_SEPARATORS = " \t,;\xa0\u3000\ufeff"

Decoder = Callable[[bytes], str]


class Row(NamedTuple):
    """The text of a row, and the line in which it starts."""

    line: int
    text: str
    group: int = 0  # rows in the same list of lists have the same


class Nest(NamedTuple):
    """What stands inside the outermost brackets, and what follows them in their last line."""

    rows: list[Row]
    rest: str


class BareRows(NamedTuple):
    """Patterns for rows without brackets: how the first starts, and what parts them."""

    start: str
    between: str


MATLAB_ROWS = BareRows(r"[^\s,;]+[\s,]+[^\s,;][^;]*;", ";")  # [1 0; 0 1]
STRING_ROWS = BareRows(r"""["'][^"']{2}""", r"""(?<=["'])\s*,""")  # ["A.", ".A"]


def lead_in(text: str) -> str | None:
    """Return what stands before the list that starts in a line, or None if none starts."""
    match = re.match(_LEAD_IN, text)
    return match[0] if match else None


def take_nest(source: Source, lead: str, decode: Decoder, bare: BareRows) -> Nest | None:
    """Take the list of rows that starts after `lead` in the next line.

    If it is a flat list of cells, take nothing and return None. Raises `InputError` if it is bad.
    """
    follower = _Follower(bare)
    ahead = 0
    try:
        while True:
            text = _text_ahead(source, ahead, lead, decode)
            rest = follower.read(text, source.line + ahead + 1)
            if follower.is_flat:
                return None
            if rest is not None:
                break
            ahead += 1
    except LineError as error:
        raise source.error(error.message, source.line + ahead + 1) from None
    source.skip(ahead + 1)
    if lead.endswith("("):
        rest = rest.partition(")")[2]  # past the call's other arguments, such as `dtype=int`
    return Nest(follower.rows, rest.lstrip(_SEPARATORS))


def take_flat_list(source: Source, lead: str, decode: Decoder) -> Nest:
    """Take the cells between braces that start after `lead`. Each line of them comes as a row."""
    rows: list[Row] = []
    while True:
        number = source.line + len(rows) + 1
        try:
            text = _text_ahead(source, len(rows), lead, decode)
        except LineError as error:
            raise source.error(error.message, number) from None
        if not rows:
            text = text.removeprefix("{")
        cells, brace, rest = text.partition("}")
        if "{" in cells:
            found = quoted(text.strip())
            raise source.error(Message("reading.between-lists", found=found), number)
        rows.append(Row(number, cells.strip(_SEPARATORS)))
        if brace:
            source.skip(len(rows))
            return Nest(rows, rest.lstrip(_SEPARATORS))


def _text_ahead(source: Source, ahead: int, lead: str, decode: Decoder) -> str:
    """Return a line of the list that starts in the next line. Raises `InputError` past the end."""
    raw = source.peek(ahead)
    if raw is None:
        message = Message("reading.open-bracket", start=source.line + 1)
        raise source.error(message, source.line + ahead)
    return decode(raw) if ahead else decode(raw).removeprefix(lead)


class _Follower:
    """Follows the brackets a line at a time, and gathers the rows. Raises `LineError`."""

    def __init__(self, bare: BareRows) -> None:
        self.rows: list[Row] = []
        self.is_flat = False  # the outermost list holds cells, so it is no list of lists
        self._bare = bare
        self._has_bare_rows = False
        self._closers: list[str] = []  # of the lists that are open
        self._pieces: list[str] | None = None  # of the innermost list; None once it holds rows
        self._line = 0  # in which the innermost list starts
        self._group = 0

    def read(self, text: str, line: int) -> str | None:
        """Return what follows the last bracket, or None if that is yet to come."""
        parts = re.split(BRACKET, text)
        for place, part in enumerate(parts):
            if len(self.rows) > MAX_LISTS:
                raise LineError(Message("reading.many-lists"))
            if part in _CLOSERS:
                self._open(part, line)
            elif part in _CLOSERS.values():
                self._close(part)
                if not self._closers:
                    return "".join(parts[place + 1 :])
            else:
                self._between(part, line)
            if self.is_flat:
                break
        return None

    def _between(self, text: str, line: int) -> None:
        """Deal with what stands between two brackets, or between one and an end of the line."""
        content = text.strip(_SEPARATORS)
        if self._pieces == [] and re.match(self._bare.start, text.strip()):
            self._has_bare_rows = True
            self._pieces = None
        if self._has_bare_rows:
            for row in re.split(self._bare.between, text):
                if row.strip(_SEPARATORS):
                    self.rows.append(Row(line, row, self._group))
        elif self._pieces is None:
            if content:
                raise LineError(Message("reading.between-lists", found=quoted(content)))
        elif content or self._pieces:
            self._pieces.append(text)
            self.is_flat = len(self._closers) == 1
        elif "," in text:
            self._pieces.append(text)  # so that the row has its empty field

    def _open(self, bracket: str, line: int) -> None:
        if self._pieces:
            found = quoted("".join(self._pieces).strip())
            raise LineError(Message("reading.between-lists", found=found))
        if len(self._closers) == MAX_NESTING:
            raise LineError(Message("reading.deep-brackets", most=MAX_NESTING))
        self._closers.append(_CLOSERS[bracket])
        self._pieces = []
        self._line = line

    def _close(self, bracket: str) -> None:
        wanted = self._closers.pop()
        if bracket != wanted:
            raise LineError(Message("reading.wrong-bracket", found=bracket, wanted=wanted))
        if self._pieces is None:
            self._group += 1
        elif not self._closers:
            self.is_flat = True
        elif self._pieces:
            self.rows.append(Row(self._line, " ".join(self._pieces), self._group))
        elif self._group == 0:  # after the board, it is a list of no queries
            raise LineError(Message("reading.empty-list"))
        self._has_bare_rows = False
        self._pieces = None
