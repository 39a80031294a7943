"""Reading a roster, and what goes back to the site: the marks and Moodle's feedback."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from math import floor
from pathlib import Path

from llk_judge.messages.errors import UsageError, in_file, of_system
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.roster import forms
from llk_judge.teaching.roster.forms import Column, Form, columns, plain
from llk_judge.teaching.roster.matching import CHARACTERS, Matcher, Person
from llk_judge.teaching.roster.tables import MAX_BYTES, Row, Table, csv_tables

NEW_HEADING = "mark"


class Roster:
    def __init__(self, table: Table, form: Form, column: str | None) -> None:
        self._table, self._form = table, form
        self.file_name = "roster" + table.suffix
        self.people = _people(form)
        self._column = _choose_column(table, form, column)
        self._maximum = _maximum(form, self._column)
        self._matcher = Matcher(self.people, form.site)

    def match(self, name: str, id: str, site: str) -> list[Person]:
        """Return whose hand-in this is: one person, the members of a Moodle group, or nobody."""
        return self._matcher.match(name, id, site)

    def filled(self, marks: Mapping[Person, Fraction]) -> bytes:
        """Return the teacher's file with these marks, which are out of 100."""
        form, column = self._form, self._column
        changes: dict[int, Decimal | str] = {}
        if not form.headings.cell(column.index):
            changes = {person.line: "" for person in self.people}
            changes[form.headings.line] = column.title
        for person, mark in marks.items():
            hundredths = floor(min(mark * self._maximum + Fraction(1, 2), 100 * self._maximum))
            changes[person.line] = Decimal(hundredths) / 100
        # Excel separates with semicolons where the comma is the decimal sign.
        has_commas = re.search(r",\d+$", column.maximum) or (
            not form.site and self._table.separator == ";"
        )
        return self._table.changed(column.index, changes, form.site, "," if has_commas else ".")

    def feedback_zip(self, pages: Mapping[tuple[str, str], bytes]) -> bytes | None:
        """Pack the pages, given by name and id. Moodle looks at the id alone, even a group's."""
        if self._form.site != "moodle":
            return None
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for (name, id), page in sorted(pages.items()):
                if self._matcher.by_id(name, id):
                    folder = re.sub(r"[_/\\:\x00-\x1f]", " ", name) + f"_{id}_assignsubmission_file"
                    entry = zipfile.ZipInfo(f"{folder}/feedback.html")  # with a fixed date
                    archive.writestr(entry, page, zipfile.ZIP_DEFLATED)
        return file.getvalue()


def read_roster(path: Path, column: str | None) -> Roster:
    """`column` is the heading of the column for the marks, or the start of it."""
    try:
        with path.open("rb") as file:
            tables = _tables(file.read(MAX_BYTES + 1))
        roster = Roster(*_choose_table(tables), column)
        roster.filled(dict.fromkeys(roster.people, Fraction(0)))  # fail now, not after grading
    except OSError as error:
        raise UsageError(of_system(error)) from None
    except UsageError as error:
        raise UsageError(in_file(path, error.message)) from None
    return roster


def _tables(data: bytes) -> list[Table]:
    """Go by the content, since Blackboard calls its text file .xls."""
    if len(data) > MAX_BYTES:
        raise UsageError(Message("roster.too-large", most=MAX_BYTES // 2**20))
    if data.startswith(b"PK\3\4"):
        from llk_judge.teaching.roster.workbooks import sheet_tables

        return sheet_tables(data)
    if re.match(rb"(\xef\xbb\xbf)?\s*<", data):  # a web page that is named .xls
        raise UsageError(Message("roster.other-format"))
    return csv_tables(data)


def _choose_table(tables: list[Table]) -> tuple[Table, Form]:
    found = [(table, form) for table in tables if (form := forms.find_form(table))]
    if not found:
        raise UsageError(Message("roster.no-headings"))
    in_front = [(table, form) for table, form in found if table.is_in_front]
    if not in_front and len(found) > 1:
        titles = [quoted(table.title) for table, _ in found]
        raise UsageError(Message("roster.which-sheet", sheets=titles))
    table, form = max(in_front or found, key=lambda each: forms.certainty(each[1]))
    if table.fault:
        raise UsageError(table.fault)
    for row in form.students if table.separator else []:
        if "".join(row.cells[len(form.headings.cells) :]).strip():
            raise UsageError(Message("roster.long-row", line=row.line))
    return table, form


def _people(form: Form) -> list[Person]:
    if not form.students:
        raise UsageError(Message("roster.no-students", line=form.headings.line))
    headings = [plain(form.headings.cell(at)) for at in form.names + form.numbers]
    if len(set(headings)) < len(headings):
        raise UsageError(Message("roster.side-by-side", line=form.headings.line))
    last, first = columns(form.headings, forms.LAST_NAME), columns(form.headings, forms.FIRST_NAME)
    return [_person(form, row, last[:1] + first[:1] if last else []) for row in form.students]


def _person(form: Form, row: Row, name_parts: list[int]) -> Person:
    numbers = [row.cell(at).removesuffix(".0") for at in form.numbers if row.cell(at)]
    for number in numbers:
        if re.fullmatch(r"\d[.,]?\d*[Ee]\+\d+", number):
            raise UsageError(Message("roster.rounded", line=row.line, found=quoted(number)))
    whole = ", ".join(filter(None, map(row.cell, name_parts)))
    names = [whole, *(row.cell(at) for at in form.names if at not in name_parts)]
    identifier = id = "" if form.id is None else row.cell(form.id).removesuffix(".0")
    if form.site == "moodle":
        id = re.sub(r"\D", "", identifier)
    return Person(
        line=row.line,
        names=tuple(each for name in names if name for each in _spellings(name)),
        numbers=tuple(numbers),
        id=id,
        identifier=identifier,
        group="".join(map(row.cell, form.groups)),
    )


def _spellings(name: str) -> list[str]:
    """`Doe, Jane` is also Jane Doe, and `赵, 敏` is 赵敏."""
    name = " ".join(name.split())
    last, comma, first = name.partition(", ")
    if comma and re.fullmatch(f"{CHARACTERS}+", last + first):
        return [last + first, name]
    return [name, f"{first} {last}"] if comma else [name]


def _choose_column(table: Table, form: Form, wanted: str | None) -> Column:
    if not form.site and _spelt(wanted or NEW_HEADING) == NEW_HEADING:
        found = [each for each in form.targets if _spelt(each.title) == NEW_HEADING]
        if not found:
            rows = [row for row in table.rows if row.line >= form.headings.line]
            last = max(at for row in rows for at, cell in enumerate(row.cells) if cell.strip())
            return Column(index=last + 1, title=NEW_HEADING)
    else:
        start = _spelt(wanted or "")
        found = [each for each in form.targets if _spelt(each.title) == start] or [
            each
            for each in form.targets
            if _spelt(form.headings.cell(each.index)).startswith(start)
        ]
    if len(found) == 1:
        return found[0]
    headings = [quoted(form.headings.cell(each.index), 80) for each in found or form.targets]
    if found:
        raise UsageError(Message("roster.which-column", headings=headings))
    if not headings:
        raise UsageError(Message("roster.no-columns"))
    raise UsageError(Message("roster.no-column", name=quoted(wanted or ""), headings=headings))


def _spelt(heading: str) -> str:
    return " ".join(heading.casefold().split())


def _maximum(form: Form, column: Column) -> Fraction:
    """The last point or comma is the decimal sign, and any other groups thousands."""
    stated = re.sub(r"\s", "", column.maximum) or "100"
    if len(stated) > 15 or not re.fullmatch(forms.AMOUNT, stated) or not stated.strip("0.,"):
        heading = quoted(form.headings.cell(column.index), 80)
        raise UsageError(Message("roster.no-maximum", heading=heading, found=quoted(stated)))
    return Fraction(re.sub(r"[.,](?=.*[.,])", "", stated).replace(",", "."))
