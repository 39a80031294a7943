"""The roster with the marks in it: the teacher's full copy, and what the course site imports."""

from __future__ import annotations

import csv
import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.teaching.grading.adjustments import Adjustments
from llk_judge.teaching.grading.standings import Standing
from llk_judge.teaching.handins.reading import Handins
from llk_judge.teaching.report.gradebook import as_csv
from llk_judge.teaching.roster.cells import escape_formula
from llk_judge.teaching.roster.people import Person
from llk_judge.teaching.roster.roster import Roster

Points = Mapping[Person, Decimal]  # out of the roster's maximum

# Blackboard's words for an attempt that waits for its mark. Any other word is somebody's decision.
_WAITING = re.compile(r"(?i)(needs (grading|marking)|in progress|需要评分|正在进行).*")
_DECIMAL_COMMA = re.compile(r",\d+$")  # ends 20,00
_UNFIT_IN_A_NAME = re.compile(r"[_/\\:\x00-\x1f]")  # of a folder that Moodle cuts at each `_`


def points_of(handins: Handins, standings: Sequence[Standing], adjustments: Adjustments) -> Points:
    """Return the mark of each person who has one, out of the roster's maximum."""
    maximum = handins.maximum
    mark_of = {standing.student: standing.mark for standing in standings}
    marks = {person: mark_of[student] for person, student in handins.student_for().items()}
    for who, adjustment in adjustments.items():
        if isinstance(who, Person):
            marks[who] = adjustment.mark
    return {person: _scaled(mark, maximum) for person, mark in marks.items() if mark is not None}


def _scaled(mark: Fraction | int, maximum: Fraction) -> Decimal:
    """Turn a mark out of 100 into points, rounded to hundredths and never above the maximum."""
    # The points are mark / 100 * maximum, so mark * maximum counts hundredths. A half rounds up.
    hundredths = floor(mark * maximum + Fraction(1, 2))
    return Decimal(min(hundredths, floor(100 * maximum))) / 100


def holds_a_word(roster: Roster, person: Person) -> bool:
    """Say whether a person's cell holds a word that must stay, as Canvas's `EX` for "excused"."""
    cell = roster.people[person].cell(roster.column)
    return any(character.isalpha() for character in cell) and not _WAITING.fullmatch(cell)


def status_to_show(roster: Roster) -> dict[Person, str]:
    """Return Moodle's own words on each hand-in that is late, a draft, or otherwise unusual."""
    unusual = {line for line, status in roster.form.statuses.items() if status.is_unusual}
    return {person: person.status for person in roster.people if person.line in unusual}


def full_copy(roster: Roster, points: Points) -> tuple[str, bytes]:
    """Return the name and the content of the whole roster, with the marks."""
    if roster.workbook:
        return "roster.xlsx", _workbook_copy(roster, points)
    return "roster.csv", _csv_copy(roster, points)


def _workbook_copy(roster: Roster, points: Points) -> bytes:
    from llk_judge.teaching.roster.workbooks import with_cells

    cells: dict[int, float | str] = {person.line: float(mark) for person, mark in points.items()}
    cells.update(_new_heading(roster))
    return with_cells(roster.workbook, roster.table.sheet, roster.column, cells)


def _csv_copy(roster: Roster, points: Points) -> bytes:
    new_cells = {person.line: _text(roster, mark) for person, mark in points.items()}
    new_cells.update(_new_heading(roster))
    table = []
    for row in roster.table.rows:
        cells = row.cells + [""] * (roster.column + 1 - len(row.cells))
        if row.line in new_cells:
            cells[roster.column] = new_cells[row.line]
        table.append(cells)
    return as_csv(table)


def _new_heading(roster: Roster) -> dict[int, str]:
    """Return the heading of the marks by its line, if their column is new."""
    return {} if roster.headings.cell(roster.column) else {roster.headings.line: roster.heading}


def upload(roster: Roster, points: Points) -> bytes:
    """Return the CSV file that the site imports, with a row for each person who has a mark.

    Other columns of marks are left out, since a site takes every cell as a new mark.
    """
    columns = sorted({*roster.form.needed, roster.column})
    wants_quotes = roster.form.site == "blackboard"
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if wants_quotes else csv.QUOTE_MINIMAL)
    writer.writerow(roster.headings.cell(column) for column in columns)
    for person, row in roster.people.items():
        if person in points:
            cells = {column: escape_formula(row.cell(column)) for column in columns}
            cells[roster.column] = _text(roster, points[person])
            writer.writerow(cells.values())
    return text.getvalue().encode()


def upload_advice(site: str, feedback: Path | None) -> Message:
    """Say how to upload the marks to a site, and after them the zip of `feedback`, if any."""
    how = Message(f"uploads.to-{site}")
    return Message("uploads.then-feedback", how=how, path=feedback) if feedback else how


def feedback_zip(handins: Handins, pages: Mapping[Standing, bytes]) -> bytes:
    """Return the students' pages as Moodle imports them, or no bytes if there are none.

    Moodle finds a student by the id in a folder's name. A group's id is not in the worksheet.
    """
    roster = handins.roster
    if not roster or roster.form.site != "moodle":
        return b""
    page_of = {
        standing.student: page for standing, page in pages.items() if standing.mark is not None
    }
    student_for = handins.student_for()
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for person in roster.people:
            student = student_for.get(person)
            if student is None or student not in page_of:
                continue
            if not person.group or roster.matcher.by_id(student.name, student.id):
                archive.writestr(_feedback_entry(person), page_of[student], zipfile.ZIP_DEFLATED)
    return file.getvalue() if archive.namelist() else b""


def _feedback_entry(person: Person) -> zipfile.ZipInfo:
    """Return the entry for a person's page. Its date is fixed, so equal pages give equal zips."""
    name = _UNFIT_IN_A_NAME.sub(" ", person.names[0]) if person.names else "Participant"
    # Up to Moodle 4.0 the last underscore is needed.
    return zipfile.ZipInfo(f"{name}_{person.id}_assignsubmission_file_/feedback.html")


def _text(roster: Roster, mark: Decimal) -> str:
    """Write a mark with a decimal comma if the site's maximum has one. Canvas takes a point."""
    stated_maximum = roster.form.targets.get(roster.column, "")
    if _DECIMAL_COMMA.search(stated_maximum) and roster.form.site != "canvas":
        return str(mark).replace(".", ",")
    return str(mark)
