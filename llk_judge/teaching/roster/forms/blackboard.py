"""Blackboard's gradebook. In any language, the user name follows the last name and the first.

Last Name,  First Name,  Username,  Lab 1 [Total Pts: 20 Score] |701
Doe,        Jane,        jdoe,
"""

from __future__ import annotations

import re

from llk_judge.teaching.roster.forms import AMOUNT, Form
from llk_judge.teaching.roster.tables import Row

_COLUMN = re.compile(r".*?(?P<details>\[[^[]*\])? ?\|\d+")  # Lab 1 [Total Pts: 20 Score] |701
_POINTS = re.compile(rf"[:：]\s*({AMOUNT})")  # `: 20`, but not the `: up to 20` of a total
_PERCENTAGE = re.compile("(?i)p(e|o|ou)rcent|prozent|百分")
_THOUSANDS_SIGN = re.compile(r"[.,](?=\d{3}\b)")  # the comma of 1,000


def count_known(row: Row) -> int:
    """Return how many cells of a row are headings of Blackboard's columns of marks."""
    return sum(1 for cell in row.cells if _COLUMN.fullmatch(cell.strip()))


def form_of(headings: Row, below: list[Row]) -> Form | None:
    """Return the form, or None if this is not Blackboard's table."""
    user_names = headings.columns("username|用户名")
    id_column = user_names[0] if user_names else 2
    matches = [_COLUMN.fullmatch(cell.strip()) for cell in headings.cells]
    if not any(matches[id_column + 1 :]):
        return None
    targets = {}
    for column, match in enumerate(matches):
        maximum = _maximum(match["details"]) if match else None
        if maximum is not None:
            targets[column] = maximum
    return Form(
        site="blackboard",
        students=[row for row in below if row.cell(id_column)],
        targets=targets,
        id=id_column,
        numbers=[id_column],  # a user name is the school's too
        needed=list(range(id_column + 1)),
    )


def _maximum(details: str | None) -> str | None:
    """Return the maximum that a heading states, "" if it states none, and None for a total."""
    if not details:
        return ""
    points = _POINTS.search(details)
    if not points:
        return None
    if _PERCENTAGE.search(details):
        return "100"
    return _THOUSANDS_SIGN.sub("", points[1])
