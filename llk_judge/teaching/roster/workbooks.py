"""The sheets of an .xlsx file as tables. Only this module imports openpyxl."""

from __future__ import annotations

import io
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
    """Return the visible sheets, or raise `UsageError`."""
    try:
        return _read_sheets(_unpacked(data))
    except UsageError:
        raise
    except Exception:  # a damaged file makes openpyxl raise almost anything
        raise UsageError(Message("roster.other-format")) from None


def with_cells(data: bytes, title: str, column: int, cells: Mapping[int, float | str]) -> bytes:
    """Return the workbook with new cells, given by their line, in one column of a sheet.

    Raise `UsageError` if one of those cells is merged with another.
    """
    book = openpyxl.load_workbook(io.BytesIO(_unpacked(data)))
    for line, value in cells.items():
        cell = book[title].cell(line, column + 1)
        if isinstance(cell, MergedCell):
            raise UsageError(Message("roster.merged", cell=cell.coordinate))
        cell.value = value
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _unpacked(data: bytes) -> bytes:
    """Return the zip without compression. Raise `UsageError` if it would unpack to too much.

    Each entry is cut at its stated size, so that a small file cannot fill the memory.
    """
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
    """Read the visible sheets. A formula stands for its stored value, or else for its own text."""
    with_values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    with_formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
    tables = []
    for values in with_values.worksheets:
        if values.sheet_state != "visible":
            continue
        formulas = with_formulas[values.title]
        for sheet in (values, formulas):
            sheet.reset_dimensions()  # some programs state a wrong size
        table = Table(sheet=values.title, is_open=values is with_values.active)
        rows = zip(values.iter_rows(), formulas.iter_rows())
        for line, (value_row, formula_row) in enumerate(rows, 1):
            cells = [
                formula if value.value is None else value
                for value, formula in zip(value_row, formula_row)
            ]
            table.add_row(line, [_shown(cell.value, cell.number_format) for cell in cells])
        tables.append(table)
    return tables


def _shown(value: object, number_format: str | None) -> str:
    """Return a cell as Excel shows it: 123 under the format 00000 is 00123."""
    if isinstance(value, int | float) and value % 1 == 0:
        pattern = number_format or ""
        leading_zeros = len(pattern) - len(pattern.lstrip("0"))
        return str(int(value)).zfill(leading_zeros)
    return "" if value is None else str(value)
