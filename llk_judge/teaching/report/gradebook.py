"""Grades as CSV for Excel, which knows UTF-8 by a byte order mark, and takes 3/5 for a date."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from llk_judge.core.writing import FileKind, write_file
from llk_judge.messages.errors import Note, OnNote
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.digests import digest
from llk_judge.teaching.grading.grades import NOT_GRADED, Graded
from llk_judge.teaching.grading.standings import Standing, mark_text
from llk_judge.teaching.report.folder import Folder, keep_if_edited
from llk_judge.teaching.report.remarks import remark_on
from llk_judge.teaching.roster.cells import escape_formula

Cells = list[list[str]]

# How a gradebook starts, also after a spreadsheet has saved it: `"submission";"score"`.
_GRADEBOOK_START = re.compile(rb'(\xef\xbb\xbf)?"?submission"?[,;]"?score')

GRADEBOOK = FileKind(Message("files.a-gradebook"), _GRADEBOOK_START.match)


def gradebook(rows: Sequence[Graded], case_names: Iterable[str], language: str) -> Cells:
    """Return the table of `--csv`, with a row for each program."""
    table = [["submission", "score", "cases", "verdict", *case_names, "first fault"]]
    for row in rows:
        grade = row.grade
        score = "" if row.cause == NOT_GRADED else str(grade.score)
        summary = [row.name, score, str(len(grade.outcomes)), grade.outcome.code]
        codes = [outcome.code for outcome in grade.outcomes]
        table.append([*summary, *codes, remark_on(row, language)])
    return table


def write_gradebook(path: Path, table: Cells, report: Folder | None, on_note: OnNote) -> None:
    """Write the file of `--csv`. An old one is kept, unless the report knows it as ours."""
    data = as_csv(table)
    ours = [digest(data)]
    if report:
        ours.append(report.marker.gradebook)
    if kept := keep_if_edited(path, ours):
        on_note(Note(Message("grading.kept-old", path=path, kept=kept)))
    write_file(path, data)
    if report:
        report.marker.gradebook = digest(data)
        report.save_marker()


def marks_table(standings: Sequence[Standing], has_roster: bool) -> Cells:
    """Return the table of `marks.csv`, with a row for each student."""
    rows = [_marks_of(standing, has_roster) for standing in standings]
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def _marks_of(standing: Standing, has_roster: bool) -> dict[str, str]:
    """Return one student's cells, each under its heading."""
    student = standing.student
    row = {
        "student": student.full_name,
        "mark": mark_text(standing.mark),
        "cause": standing.cause,
        "forgiven": " ".join(standing.best.grade.forgiven),
    }
    for score in standing.scores:
        row[score.skill] = "" if standing.earned is None else str(score.points)
    row["submission"] = standing.best.name
    row["id"] = student.id
    row["late"] = "yes" if student.late else ""
    row["adjusted"] = ""
    if standing.adjustment:
        row["adjusted"] = standing.adjustment.reason or "yes"
    if has_roster:
        row["roster"] = standing.roster_name
    return row


def as_csv(table: Cells) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([escape_formula(cell) for cell in row] for row in table)
    return text.getvalue().encode("utf-8-sig")
