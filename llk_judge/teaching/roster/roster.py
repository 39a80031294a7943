"""Reading a roster: its people, the column for the marks, and what that is out of."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from llk_judge.messages.errors import UsageError, in_file, of_system
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.roster.columns import NEW_HEADING, column_for_marks, maximum_of
from llk_judge.teaching.roster.forms import Form, blackboard, canvas, moodle, own_form
from llk_judge.teaching.roster.headings import count_known
from llk_judge.teaching.roster.matching import Matcher
from llk_judge.teaching.roster.people import Person, key_columns, people_in
from llk_judge.teaching.roster.tables import MAX_BYTES, Row, Table, csv_tables, find_headings, plain

_SITES = (moodle, canvas, blackboard)
_WORKBOOK_START = b"PK\3\4"  # of any zip, and so of an .xlsx file


@dataclass(frozen=True, kw_only=True)
class Roster:
    """The class list, with all that is needed to write marks into it."""

    workbook: bytes  # empty unless it came as .xlsx
    table: Table
    headings: Row
    form: Form
    people: dict[Person, Row]
    matcher: Matcher
    column: int  # for the marks
    maximum: Fraction

    @property
    def heading(self) -> str:
        """Return the heading of the column for the marks."""
        return self.headings.cell(self.column) or NEW_HEADING


def read_roster(
    path: Path, column: str | None = None, match: str | None = None, out_of: Fraction | None = None
) -> Roster:
    """Read a CSV or .xlsx file, or raise a `UsageError` that names it.

    `column` and `match` are headings, or whole words of one.
    """
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        table, headings = _table_in(data, match)
        form = _form_of(headings, [row for row in table.rows if row.line > headings.line])
        keys = key_columns(headings, form, match)
        people = people_in(headings, form, keys)
        marks = column_for_marks(headings, form, keys.all(), column)
        return Roster(
            workbook=data if table.sheet else b"",
            table=table,
            headings=headings,
            form=form,
            people=people,
            matcher=Matcher(people, "" if match else form.site),
            column=marks,
            maximum=out_of or maximum_of(headings.cell(marks), form.targets.get(marks, "")),
        )
    except OSError as error:
        raise UsageError(of_system(error)) from None
    except UsageError as error:
        raise UsageError(in_file(path, error.message)) from None


def _table_in(data: bytes, match: str | None) -> tuple[Table, Row]:
    """Return the table that lists the students, with its row of headings."""
    if len(data) > MAX_BYTES:
        raise UsageError(Message("roster.too-large", most=MAX_BYTES // 2**20))
    # The content tells the kind of file, since Blackboard calls its text file .xls.
    tables = [_sheet_in(data, match)] if data.startswith(_WORKBOOK_START) else csv_tables(data)
    found = _headings_among(tables, match)
    if not found:
        raise UsageError(Message("roster.no-headings"))
    return found


def _sheet_in(workbook: bytes, match: str | None) -> Table:
    """Return the sheet that lists students. Of several, it is the one that was open."""
    from llk_judge.teaching.roster.workbooks import sheet_tables

    sheets = [sheet for sheet in sheet_tables(workbook) if _headings_among([sheet], match)]
    if not sheets:
        raise UsageError(Message("roster.no-headings"))
    sheets = [sheet for sheet in sheets if sheet.is_open] or sheets
    if len(sheets) > 1:
        titles = [quoted(sheet.sheet) for sheet in sheets]
        raise UsageError(Message("roster.which-sheet", sheets=titles))
    return sheets[0]


def _headings_among(tables: list[Table], match: str | None) -> tuple[Table, Row] | None:
    """Return a Moodle worksheet with its headings, or else the row with the most known ones."""

    def known(row: Row) -> int:
        named = row.columns(re.escape(plain(match))) if match else []
        return count_known(row) + blackboard.count_known(row) + len(named)

    for table in tables:
        if headings := moodle.find_headings(table):
            table.check(headings)
            return table, headings
    return find_headings(tables, known)


def _form_of(headings: Row, below: list[Row]) -> Form:
    """Return the form of the site whose table this is, or else that of the teacher's own."""
    for site in _SITES:
        form: Form | None = site.form_of(headings, below)
        if form:
            return form
    return own_form(headings, below)
