"""A table, and how a CSV file is read as one and written back."""

from __future__ import annotations

import csv
import io
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message

MAX_BYTES = 20 * 2**20
MAX_ROWS = 20_000
MAX_CELLS = 1_000_000
BYTE_ORDER_MARK = "\ufeff"
# These sites import UTF-8 alone, with one of these separators.
SITE_SEPARATORS = {"moodle": ",", "canvas": ",;"}

Changes = Mapping[int, Decimal | str]  # the new cells of one column, by line


@dataclass(frozen=True, kw_only=True)
class Row:
    line: int  # where it starts, from 1
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


class Table(ABC):
    suffix: str
    title = ""  # of a sheet
    is_in_front = True  # false for a sheet that was not open when the workbook was saved
    separator = ""
    fault: Message | None = None  # why the rows end early

    def __init__(self) -> None:
        self.rows: list[Row] = []  # without the empty ones
        self._cells = 0

    def add_row(self, line: int, cells: list[str]) -> None:
        self._cells += len(cells) or 1
        if len(self.rows) >= MAX_ROWS or self._cells > MAX_CELLS:
            raise UsageError(Message("roster.too-many", rows=MAX_ROWS, cells=MAX_CELLS))
        if "".join(cells).strip():
            self.rows.append(Row(line=line, cells=cells))

    @abstractmethod
    def changed(self, column: int, changes: Changes, site: str, decimal_sign: str) -> bytes:
        """Return the file with new cells in one column."""


class CsvTable(Table):
    """Keeps the text of each record, so that a change leaves all other bytes as they are."""

    suffix = ".csv"

    def __init__(self, text: str, encoding: str, separator: str) -> None:
        super().__init__()
        self.separator, self._encoding = separator, encoding
        self._start = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
        self._records: dict[int, str] = {}
        lines = io.StringIO(text.removeprefix(self._start), newline="").readlines()
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        csv.field_size_limit(MAX_BYTES)  # a cell of Moodle's holds a student's whole online text
        done = 0
        try:
            for cells in reader:
                self.add_row(done + 1, cells)
                self._records[done + 1] = "".join(lines[done : reader.line_num])
                done = reader.line_num
        except csv.Error:
            self.fault = Message("roster.bad-quote", line=done + 1)

    def changed(self, column: int, changes: Changes, site: str, decimal_sign: str) -> bytes:
        records = dict(self._records)
        for line, value in changes.items():
            cell = str(value).replace(".", decimal_sign)
            records[line] = self._with_cell(records[line], column, cell)
        accepted = SITE_SEPARATORS.get(site)
        if not accepted or (self._encoding == "utf-8" and self.separator in accepted):
            return (self._start + "".join(records.values())).encode(self._encoding)
        kept = [record for record in records.values() if not record.startswith("sep=")]
        text = io.StringIO()
        csv.writer(text).writerows(csv.reader(kept, delimiter=self.separator))
        return text.getvalue().encode("utf-8-sig")

    def _with_cell(self, record: str, column: int, cell: str) -> str:
        body, separator = record.rstrip("\r\n"), self.separator
        fields = re.findall(f'( *(?:"[^"]*")+|[^{separator}]*){separator}', body + separator)
        fields += [""] * (column + 1 - len(fields))
        needs_quotes = separator in cell or fields[column].startswith('"')
        fields[column] = f'"{cell}"' if needs_quotes else cell
        return separator.join(fields) + record[len(body) :]


def csv_tables(data: bytes) -> list[Table]:
    """Read the file with each separator. Its headings will show which one is meant."""
    text = decode_line(data, likely_chinese=True)
    for encoding in ("utf-16-le", "utf-16-be"):
        if data.startswith(BYTE_ORDER_MARK.encode(encoding)):
            text = data.decode(encoding, "replace")
    for encoding in ("utf-8", "gbk", "cp1252", "utf-16-le", "utf-16-be"):
        if text.encode(encoding, "replace") == data and "\0" not in text:
            return [CsvTable(text, encoding, separator) for separator in ",;\t"]
    raise UsageError(Message("roster.other-format"))
