"""Moodle's status of a hand-in, in any language: a state, and then some remarks.

Submitted for grading - 1 day 2 hours late - Graded
No submission - Assignment is overdue by: 3 days
Draft (not submitted) - Extension granted until: Monday, 7 October 2024, 9:00 AM
"""

from __future__ import annotations

import re
from collections import Counter

from llk_judge.teaching.roster.forms import Status
from llk_judge.teaching.roster.tables import Row

WORDS = re.compile(r"(?=.*[^\W\d])[^\d@]+")  # `Ready for release`: no number or address

_DASH = re.compile(" [-–] ")  # between the parts
_STATES = 4  # nothing yet, a draft, submitted, and reopened
_DURATION = re.compile(r"(?!.*\d{4}).*\d.*")  # `迟1 天`: it has a number, and no year
_BRACKET = re.compile("[(（]")  # of a draft, which languages explain as `(not submitted)`


def state(status: str) -> str:
    """Return the first part of a status."""
    return _DASH.split(status)[0]


def remarks(status: str) -> list[str]:
    """Return the other parts of a status."""
    return _DASH.split(status)[1:]


def may_be_statuses(cells: list[str]) -> bool:
    """Say whether a column's cells start with a few different phrases, as statuses do."""
    states = {state(cell) for cell in cells}
    return len(states) <= _STATES and all(WORDS.fullmatch(phrase) for phrase in states)


def states_repeat(cells: list[str]) -> bool:
    """Say whether the cells start alike too often to be the names of a small class."""
    return 2 * len({state(cell) for cell in cells}) <= len(cells)


def statuses(students: list[Row], status: int | None, handed_in: int | None) -> dict[int, Status]:
    """Return each row's status by its line, given the columns of status and date of hand-in."""
    present = [row for row in students if row.cell(handed_in) not in ("", "-")]
    usual = _usual_state([state(row.cell(status)) for row in present])
    found = {}
    for row in students:
        text = row.cell(status)
        is_draft = bool(_BRACKET.search(state(text)))
        if row.cell(handed_in) in ("", "-"):  # a duration then says how long it is overdue
            found[row.line] = Status(text=text, is_unusual=is_draft)
        else:
            is_late = any(_DURATION.fullmatch(remark) for remark in remarks(text))
            is_unusual = is_late or is_draft or state(text) != usual
            found[row.line] = Status(text=text, is_late=is_late, is_unusual=is_unusual)
    return found


def _usual_state(states: list[str]) -> str:
    """Return the commonest state that is no draft, or "" if there is none."""
    counts = Counter(phrase for phrase in states if not _BRACKET.search(phrase))
    return max(counts, key=counts.__getitem__, default="")
