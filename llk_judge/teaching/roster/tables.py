"""A table as rows of text, and how a CSV file is read as one."""

from __future__ import annotations

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import chardet

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message

MAX_BYTES = 20 * 2**20
MAX_ROWS = 20_000
MAX_CELLS = 1_000_000
HEADINGS_WITHIN = 30  # rows
# With more encodings to choose from, small files are misread.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030", "big5"]

# What no class list holds, but text in a wrong encoding does.
_GARBLED = re.compile(
    r"""  [\xa1-\xff]{3} | [¤¦¨¬¯†‡‰‹›]                 # Chinese or Russian read as Western: ³¯¤j¤å
        | [\u3040-\u30ff\ue000-\uf8ff\ufe30-\ufe6f]    # Big5 read as GBK: kana, or no character
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Row:
    """One row of a table. Its columns count from 0."""

    line: int  # where it starts, from 1
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """Return a cell without the spaces around it, or "" if there is no such column."""
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column].strip()

    def columns(self, pattern: str) -> list[int]:
        """Return the places of the cells that match, once they are spelt `plain`."""
        return [column for column, cell in enumerate(self._plain) if re.fullmatch(pattern, cell)]

    def column(self, pattern: str) -> int | None:
        """Return the first of the `columns` that match, if there is one."""
        found = self.columns(pattern)
        return found[0] if found else None

    def is_longer_than(self, headings: Row) -> bool:
        """Say whether some cell beyond the last heading is filled, as after a stray comma."""
        return any(cell.strip() for cell in self.cells[len(headings.cells) :])

    @cached_property
    def _plain(self) -> list[str]:
        return [plain(cell) for cell in self.cells]


@dataclass
class Table:
    """A sheet of a workbook, or a CSV file as one separator divides it."""

    sheet: str = ""  # its title, if it is in a workbook
    is_open: bool = True  # when the workbook was saved
    separator: str = ","  # of a CSV file
    encoding: str = "utf-8"  # of a CSV file
    fault: Message | None = None  # why the rows end early
    rows: list[Row] = field(default_factory=list)  # without the empty ones
    cells: int = 0  # how many have been read

    def add_row(self, line: int, cells: list[str]) -> None:
        """Add a row unless it is empty. Raise `UsageError` if the table grows too large."""
        self.cells += max(len(cells), 1)
        if len(self.rows) >= MAX_ROWS or self.cells > MAX_CELLS:
            raise UsageError(Message("roster.too-many", rows=MAX_ROWS, cells=MAX_CELLS))
        if "".join(cells).strip():
            self.rows.append(Row(line, cells))

    def check(self, headings: Row) -> None:
        """Raise `UsageError` if a stray comma or quotation mark has spoilt a row of a CSV file."""
        if self.fault:
            raise UsageError(self.fault)
        if self.sheet:
            return
        for row in self.rows:
            if row.line > headings.line and row.is_longer_than(headings):
                raise UsageError(Message("roster.long-row", line=row.line))


def plain(text: str) -> str:
    """Keep only the letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def find_headings(tables: list[Table], known: Callable[[Row], int]) -> tuple[Table, Row] | None:
    """Return the row with the most `known` headings, and its table, which is then checked.

    Whatever stands above that row is a title.
    """

    def quality(candidate: tuple[Table, Row]) -> tuple[int, int]:
        _, row = candidate
        return known(row), len(row.cells)

    candidates = [
        (table, row) for table in tables for row in table.rows[:HEADINGS_WITHIN] if known(row)
    ]
    if not candidates:
        return None
    table, headings = max(candidates, key=quality)
    table.check(headings)
    return table, headings


def encoding_of(data: bytes, possible: list[str]) -> str:
    """Return which of the `possible` encodings a text is in. Cells in ASCII say nothing of it."""
    cells = re.split(rb"[,;\t\n]", data)
    telling = b"\n".join(cell for cell in cells if not cell.isascii())
    found = chardet.detect(telling, include_encodings=possible)["encoding"]
    return codecs.lookup(found or "utf-8").name


def csv_tables(data: bytes) -> list[Table]:
    """Read the file with each separator. Its headings will show which one is meant.

    Raise `UsageError` if it is no text, or is in an encoding that we do not read.
    """
    encoding = encoding_of(data, ENCODINGS)
    text = _decoded(data, encoding)
    csv.field_size_limit(MAX_BYTES)  # a cell of Moodle's holds a student's whole online text
    return [_csv_table(text, separator, encoding) for separator in ",;\t"]


def _decoded(data: bytes, encoding: str) -> str:
    """Return the text of a file, or raise `UsageError` where that would be a misreading."""
    text = data.decode(encoding, "replace").removeprefix("\ufeff")
    if "\0" in text or text.lstrip().startswith("<"):
        raise UsageError(Message("roster.other-format"))
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        raise _encoding_error(text, text.index("\ufffd")) from None
    garbled = None if encoding.startswith("utf") else _GARBLED.search(text)
    if garbled:
        raise _encoding_error(text, garbled.start())
    return text


def _encoding_error(text: str, place: int) -> UsageError:
    return UsageError(Message("roster.other-encoding", line=text.count("\n", 0, place) + 1))


def _csv_table(text: str, separator: str, encoding: str) -> Table:
    """Divide a text by one separator. Excel's first line `sep=;` is no row."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    table = Table(separator=separator, encoding=encoding)
    line = 1
    try:
        for cells in reader:
            if line > 1 or not text.startswith("sep="):
                table.add_row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        table.fault = Message("roster.bad-quote", line=line)
    return table
