"""Reading the state of a report of format 1, which releases 1.1.0 to 2.0.0 wrote.

All of them kept the marks only in `marks.csv`. Release 2.0.0 put digests of files and of hand-ins
into the marker. The two before it kept nothing there, and a copy of `marks.csv` under `results/`.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

from llk_judge.messages.errors import UsageError
from llk_judge.teaching.grading.digests import file_digest
from llk_judge.teaching.grading.marks import WEIGHTS
from llk_judge.teaching.report.files import MARKS, RESULTS
from llk_judge.teaching.roster.tables import csv_tables, find_headings


def from_format_1(old: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Return what the marker would hold in today's format."""
    files = {name: [digest] for name, digest in old.get("files", {}).items()}
    marks = folder / MARKS
    copy = folder / RESULTS / MARKS
    if not files and copy.is_file():
        files[MARKS] = [file_digest(copy)]
        marks = copy

    students = {}
    for row in _rows_in(marks):
        name = row["student"].removeprefix("'")  # a quote keeps it from being a formula
        id = row.get("id", "")
        label = name if id in ("", name) else f"{name} ({id})"
        points = [int(row[skill]) for skill in WEIGHTS if row.get(skill, "").isdecimal()]
        students[label] = {
            "name": name,
            "id": id,
            "mark": row.get("mark", ""),
            "earned": str(sum(points)) if points else "",
            "handin": old.get("handins", {}).get(label, ""),
        }
    return {"files": files, "students": students, "appeals": old.get("adjusted", {})}


def _rows_in(path: Path) -> list[dict[str, str]]:
    """Return the students' rows of a `marks.csv`, or none if the teacher has made it unreadable."""
    try:
        tables = csv_tables(path.read_bytes())
        found = find_headings(tables, lambda row: len(row.columns("student|mark")))
    except (OSError, UsageError):
        return []
    if not found:
        return []
    table, headings = found
    rows = [dict(zip(headings.cells, row.cells)) for row in table.rows if row.line > headings.line]
    return [row for row in rows if row.get("student")]
