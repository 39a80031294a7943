"""Canvas's gradebook.

Student,          ID,    SIS Login ID,  Section,  Lab 1 (901),  Current Score
Points Possible,    ,                ,         ,  20.00,        (read only)
"Doe, Jane",      5520,  jdoe,          CS 1,     ,
"""

from __future__ import annotations

import re

from llk_judge.teaching.roster.forms import Form
from llk_judge.teaching.roster.tables import Row

_ASSIGNMENT = re.compile(r".*\(\d+\)\s*")  # Lab 1 (901)


def form_of(headings: Row, below: list[Row]) -> Form | None:
    """Return the form, or None if this is not Canvas's table."""
    ids = headings.columns("id")
    section = headings.columns("section")
    points = [row for row in below[:3] if row.columns("pointspossible")]
    if not ids or not headings.columns("student|lastname"):
        return None
    # A teacher's own table may have a student, an id and a section too.
    if not headings.columns("sisloginid") and not (section and points):
        return None
    targets = {}
    for column, heading in enumerate(headings.cells):
        maximum = points[0].cell(column) if points else ""
        is_read_only = maximum.startswith("(")
        if _ASSIGNMENT.fullmatch(heading) and not is_read_only:
            targets[column] = maximum
    last_needed = section[0] if section else ids[0]
    return Form(
        site="canvas",
        students=[row for row in below if row.cell(ids[0])],
        targets=targets,
        id=ids[0],
        needed=list(range(last_needed + 1)),
    )
