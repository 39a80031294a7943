"""The tables that a teacher types into, and that a spreadsheet may have saved in any way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from llk_judge.messages.errors import InputError, UsageError, in_file
from llk_judge.messages.message import Message
from llk_judge.teaching.roster.tables import Row, Table, csv_tables


def typed_bytes(path: Path) -> bytes:
    """Return the content of a table's file. One that does not exist yet is empty."""
    return path.read_bytes() if path.exists() else b""


def typed_table(data: bytes, wanted: Sequence[str], if_absent: Message) -> tuple[Table, Row] | None:
    """Return a CSV file's table with the rows below its headings, and the row of headings.

    Return None if the file is empty. Raise `InputError` with `if_absent` unless some row has a cell
    for each of the patterns `wanted`. Whatever stands above that row is a title.
    """
    try:
        tables = csv_tables(data)
    except UsageError as error:
        if error.message.kind in ("roster.other-format", "roster.other-encoding"):
            raise UsageError(Message("handins.no-csv")) from None  # those would advise .xlsx
        raise
    if not any(table.rows or table.fault for table in tables):
        return None
    for table in tables:
        for at, row in enumerate(table.rows):
            if all(row.columns(pattern) for pattern in wanted):
                if table.fault:
                    raise UsageError(table.fault)
                table.rows = table.rows[at + 1 :]
                return table, row
    raise InputError(1, if_absent)


@contextmanager
def errors_in(path: Path | None) -> Iterator[None]:
    """Turn an error about a table into a `UsageError` that names its file."""
    try:
        yield
    except (InputError, UsageError) as error:
        raise UsageError(in_file(path, error.message)) from None
