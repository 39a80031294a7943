"""A table as rows of text, and how a CSV file is read as one."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

from charset_normalizer import from_bytes

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message

MAX_BYTES = 20 * 2**20
MAX_ROWS = 20_000
MAX_CELLS = 1_000_000
HEADINGS_WITHIN = 30  # rows
ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]  # with more, small files are misread


@dataclass(frozen=True)
class Row:
    line: int  # where it starts, from 1
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    def columns(self, pattern: str) -> list[int]:
        """Return the places of the cells that match, once they are spelt `plain`."""
        return [at for at, cell in enumerate(self.cells) if re.fullmatch(pattern, plain(cell))]


@dataclass
class Table:
    sheet: str = ""  # its title, if it is in a workbook
    is_open: bool = True  # when the workbook was saved
    separator: str = ","  # of a CSV file
    encoding: str = "utf_8"  # of a CSV file
    fault: Message | None = None  # why the rows end early
    rows: list[Row] = field(default_factory=list)  # without the empty ones
    cells: int = 0

    def add_row(self, line: int, cells: list[str]) -> None:
        self.cells += len(cells) or 1
        if len(self.rows) >= MAX_ROWS or self.cells > MAX_CELLS:
            raise UsageError(Message("roster.too-many", rows=MAX_ROWS, cells=MAX_CELLS))
        if "".join(cells).strip():
            self.rows.append(Row(line, cells))


def plain(text: str) -> str:
    """Keep only the letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def find_headings(tables: list[Table], known: Callable[[Row], int]) -> tuple[Table, Row] | None:
    """Return the row with the most `known` headings. Whatever stands above it is a title."""
    rows = [(table, row) for table in tables for row in table.rows[:HEADINGS_WITHIN] if known(row)]
    if not rows:
        return None
    table, headings = max(rows, key=lambda each: (known(each[1]), len(each[1].cells)))
    if table.fault:
        raise UsageError(table.fault)
    for row in table.rows if not table.sheet else []:
        if row.line > headings.line and "".join(row.cells[len(headings.cells) :]).strip():
            raise UsageError(Message("roster.long-row", line=row.line))
    return table, headings


def encoding_of(data: bytes, possible: list[str]) -> str:
    """Bytes are hardly ever sound UTF-8 by chance, so that wins wherever it fits."""
    fitting = [each.encoding for each in from_bytes(data, cp_isolation=possible, threshold=1)]
    return "utf_8" if "utf_8" in fitting or not fitting else fitting[0]


def csv_tables(data: bytes) -> list[Table]:
    """Read the file with each separator. Its headings will show which one is meant."""
    encoding = encoding_of(data, ENCODINGS)
    text = data.decode(encoding, "replace").removeprefix("\ufeff")
    if "\0" in text or text.lstrip().startswith("<"):
        raise UsageError(Message("roster.other-format"))
    csv.field_size_limit(MAX_BYTES)  # a cell of Moodle's holds a student's whole online text
    return [_csv_table(text, separator, encoding) for separator in ",;\t"]


def _csv_table(text: str, separator: str, encoding: str) -> Table:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    table, line = Table(separator=separator, encoding=encoding), 1
    try:
        for cells in reader:
            if line > 1 or not text.startswith("sep="):
                table.add_row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        table.fault = Message("roster.bad-quote", line=line)
    return table
