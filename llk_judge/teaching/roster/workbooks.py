"""The sheets of an .xlsx file as tables. Only this module imports openpyxl."""

from __future__ import annotations

import io
import re
import warnings
import zipfile

import openpyxl
from openpyxl.cell import MergedCell

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.roster.tables import MAX_BYTES, Changes, Table

# openpyxl warns of each feature of Excel that it does not know.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


class Sheet(Table):
    suffix = ".xlsx"

    def __init__(self, data: bytes, title: str, is_in_front: bool) -> None:
        super().__init__()
        self._data, self.title, self.is_in_front = data, title, is_in_front

    def changed(self, column: int, changes: Changes, site: str, decimal_sign: str) -> bytes:
        book = openpyxl.load_workbook(io.BytesIO(self._data), rich_text=True)
        sheet = book[self.title]
        for line, value in changes.items():
            cell = sheet.cell(line, column + 1)
            if isinstance(cell, MergedCell):
                raise UsageError(Message("roster.merged", cell=cell.coordinate))
            if value != "":
                cell.value = value
        file = io.BytesIO()
        book.save(file)
        return file.getvalue()


def sheet_tables(data: bytes) -> list[Table]:
    try:
        return _read_sheets(_unpacked(data))
    except UsageError:
        raise
    except Exception:  # a damaged file makes openpyxl raise almost anything
        raise UsageError(Message("roster.other-format")) from None


def _unpacked(data: bytes) -> bytes:
    """Return the zip without compression, so that no entry is larger than it says."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(file, "w") as unpacked:
        if sum(entry.file_size for entry in packed.infolist()) > MAX_BYTES:
            raise UsageError(Message("roster.too-large", most=MAX_BYTES // 2**20))
        for entry in packed.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise UsageError(Message("roster.other-format"))
            unpacked.writestr(entry.filename, packed.open(entry).read(entry.file_size))
    return file.getvalue()


def _read_sheets(data: bytes) -> list[Table]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    tables: list[Table] = []
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            table = Sheet(data, sheet.title, is_in_front=sheet is book.active)
            sheet.reset_dimensions()  # some programs state a wrong size
            for line, cells in enumerate(sheet.iter_rows(), 1):
                table.add_row(line, [_shown(cell.value, cell.number_format) for cell in cells])
            tables.append(table)
    return tables


def _shown(value: object, number_format: str | None) -> str:
    """Return a cell as Excel shows it: 123 under the format 00000 is 00123."""
    if isinstance(value, int | float) and value % 1 == 0:
        zeros = re.match("0*", number_format or "")
        return str(int(value)).zfill(zeros.end() if zeros else 0)
    return "" if value is None else str(value)
