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

from llk_judge.teaching.grading.adjustments import Adjustments
from llk_judge.teaching.grading.standings import Standing
from llk_judge.teaching.handins.reading import Handins
from llk_judge.teaching.report.gradebook import as_csv, escape_formula
from llk_judge.teaching.roster.people import Person
from llk_judge.teaching.roster.roster import Roster

Points = Mapping[Person, Decimal]  # out of the roster's maximum

# Blackboard's words for an attempt that waits for its mark. Any other word is somebody's decision.
_WAITING = r"(?i)(needs (grading|marking)|in progress|需要评分|正在进行).*"


def points_of(handins: Handins, standings: Sequence[Standing], adjustments: Adjustments) -> Points:
    """Return each person's mark, to a hundredth of a point and never above the maximum."""
    most = handins.roster.maximum if handins.roster else Fraction(100)
    earned = {each.student: each.mark for each in standings}
    marks = {person: earned[student] for person, student in handins.student_for().items()}
    marks |= {who: each.mark for who, each in adjustments.items() if isinstance(who, Person)}
    return {
        person: Decimal(floor(min(mark * most + Fraction(1, 2), 100 * most))) / 100
        for person, mark in marks.items()
        if mark is not None
    }


def holds_a_word(roster: Roster, person: Person) -> bool:
    """Such a cell, as Canvas's `EX` for "excused", stays as it is."""
    cell = roster.people[person].cell(roster.column)
    return any(map(str.isalpha, cell)) and not re.fullmatch(_WAITING, cell)


def full_copy(roster: Roster, points: Points) -> tuple[str, bytes]:
    """Return the name and the content of the whole roster, with the marks."""
    heading = {} if roster.headings.cell(roster.column) else {roster.headings.line: roster.heading}
    if roster.workbook:
        from llk_judge.teaching.roster.workbooks import with_cells

        cells: dict[int, float | str] = {who.line: float(mark) for who, mark in points.items()}
        cells.update(heading)
        return "roster.xlsx", with_cells(roster.workbook, roster.table.sheet, roster.column, cells)
    texts = heading | {person.line: _text(roster, mark) for person, mark in points.items()}
    table = []
    for row in roster.table.rows:
        table.append(row.cells + [""] * (roster.column + 1 - len(row.cells)))
        table[-1][roster.column] = texts.get(row.line, table[-1][roster.column])
    return "roster.csv", as_csv(table)


def upload(roster: Roster, points: Points) -> bytes:
    """A site takes every cell of an upload as new, so this has no mark but ours."""
    columns = sorted({*roster.form.needed, roster.column})
    table = [[roster.headings.cell(at) for at in columns]]
    for person, row in roster.people.items():
        if person in points:
            mark = _text(roster, points[person])
            cells = {at: escape_formula(row.cell(at)) for at in columns}
            table.append(list({**cells, roster.column: mark}.values()))
    text, wants_quotes = io.StringIO(), roster.form.site == "blackboard"
    csv.writer(text, quoting=csv.QUOTE_ALL if wants_quotes else csv.QUOTE_MINIMAL).writerows(table)
    return text.getvalue().encode()


def feedback_zip(handins: Handins, pages: Mapping[Standing, bytes]) -> bytes:
    """Return the pages for Moodle, or nothing. It goes by ids, and a group's is unknown."""
    roster, file = handins.roster, io.BytesIO()
    if not roster or roster.form.site != "moodle":
        return b""
    page_of = {each.student: page for each, page in pages.items() if each.mark is not None}
    with zipfile.ZipFile(file, "w") as archive:
        for person, student in sorted(handins.student_for().items(), key=lambda each: each[0].line):
            has_own_id = not person.group or roster.matcher.by_id(student.name, student.id)
            if student in page_of and has_own_id:
                name = re.sub(r"[_/\\:\x00-\x1f]", " ", [*person.names, "Participant"][0])
                # Up to Moodle 4.0 the last underscore is needed. The entry gets a fixed date.
                entry = zipfile.ZipInfo(f"{name}_{person.id}_assignsubmission_file_/feedback.html")
                archive.writestr(entry, page_of[student], zipfile.ZIP_DEFLATED)
    return file.getvalue() if archive.namelist() else b""


def _text(roster: Roster, mark: Decimal) -> str:
    """A site whose maximum is `20,00` reads a comma as the decimal sign."""
    has_commas = re.search(r",\d+$", roster.form.targets.get(roster.column, ""))
    return str(mark).replace(".", "," if has_commas and roster.form.site != "canvas" else ".")
