"""The sheets of an .xlsx file as tables. Only this module imports openpyxl."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Mapping

import openpyxl
from openpyxl.cell import MergedCell

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.roster.tables import MAX_BYTES, Table

# openpyxl warns of each feature of Excel that it does not know.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def sheet_tables(data: bytes) -> list[Table]:
    """Return the visible sheets."""
    try:
        return _read_sheets(_unpacked(data))
    except UsageError:
        raise
    except Exception:  # a damaged file makes openpyxl raise almost anything
        raise UsageError(Message("roster.other-format")) from None


def with_cells(data: bytes, title: str, column: int, cells: Mapping[int, float | str]) -> bytes:
    """Return the workbook with new cells, given by their line, in one column of a sheet."""
    book, file = openpyxl.load_workbook(io.BytesIO(_unpacked(data))), io.BytesIO()
    for line, value in cells.items():
        cell = book[title].cell(line, column + 1)
        if isinstance(cell, MergedCell):
            raise UsageError(Message("roster.merged", cell=cell.coordinate))
        cell.value = value
    book.save(file)
    return file.getvalue()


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
    """A formula stands for the value that was stored with it, or else for its own text."""
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
    tables = []
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            tables.append(Table(sheet=sheet.title, is_open=sheet is book.active))
            typed = formulas[sheet.title]
            for each in (sheet, typed):
                each.reset_dimensions()  # some programs state a wrong size
            for line, rows in enumerate(zip(sheet.iter_rows(), typed.iter_rows()), 1):
                cells = [raw if cell.value is None else cell for cell, raw in zip(*rows)]
                tables[-1].add_row(line, [_shown(each.value, each.number_format) for each in cells])
    return tables


def _shown(value: object, number_format: str | None) -> str:
    """Return a cell as Excel shows it: 123 under the format 00000 is 00123."""
    if isinstance(value, int | float) and value % 1 == 0:
        zeros = re.match("0*", number_format or "")
        return str(int(value)).zfill(zeros.end() if zeros else 0)
    return "" if value is None else str(value)
