"""Moodle's grading worksheet, in any language.

Its words are translated, so we know it by what its columns hold. Their order is fixed:

    identifier              a word and a number: `Participant 12`, `参与人12`
    [name, email, ...]      unless the marking is blind
    status
    [group] [marker]
    grade
    maximum                 the same in each row; or else the items of a scale, one a line
    [state of the workflow]
    grade can be changed    yes or no
    [date of the hand-in]   a date in words, or `-`
    [online text]
    date of the grade
    [comments]
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.roster.forms import AMOUNT, Form, moodle_status
from llk_judge.teaching.roster.forms.moodle_status import WORDS
from llk_judge.teaching.roster.headings import NAME
from llk_judge.teaching.roster.tables import HEADINGS_WITHIN, Row, Table

_IDENTIFIER = re.compile(r"(?P<word>\D{2,40}?)\s*[1-9]\d*")  # Participant 12
_DATE = re.compile(r"(?=.{,80}$)(?=.*[^\W\d]).*\d{4}.*")  # a word and a year: `7 October 2024`
_TIME = re.compile(r"\d[:.]\d\d")  # 9:00
_GROUP = ".*(gro?up|groep|групп|[组組]|グループ).*"  # a heading, spelt plain


@dataclass(frozen=True, kw_only=True)
class _Columns:
    """Where the columns are that we use."""

    id: int
    grade: int
    maximum: int
    names: list[int]
    numbers: list[int]
    status: int | None
    group: int | None
    handed_in: int | None  # the date of the hand-in
    graded: int | None  # the date of the grade


def find_headings(table: Table) -> Row | None:
    """Return the row of headings, if the table is a worksheet."""
    for place, row in enumerate(table.rows[:HEADINGS_WITHIN]):
        id = _first_column(row)
        below = table.rows[place + 1 :]
        starts_here = below and _word(below[0], id) and not _word(row, id)
        if starts_here and _by_order(row, _participants(below, id)):
            return row
    return None


def form_of(headings: Row, below: list[Row]) -> Form | None:
    """Return the form, or None if this is no worksheet. Raise `UsageError` if it has a scale."""
    in_order = _participants(below, _first_column(headings))
    columns = _by_headings(headings, below) or _by_order(headings, in_order)
    if not columns:
        return None
    students = _participants(below, columns.id)
    maximum = students[0].cell(columns.maximum)
    if _is_scale(maximum):
        raise UsageError(Message("roster.no-grade"))
    needed = [columns.id, *columns.names, columns.graded]
    return Form(
        site="moodle",
        students=students,
        targets={columns.grade: maximum or "0"},
        id=columns.id,
        group=columns.group,
        names=columns.names,
        numbers=columns.numbers,
        needed=[column for column in needed if column is not None],
        statuses=moodle_status.statuses(students, columns.status, columns.handed_in),
    )


def _first_column(row: Row) -> int:
    """Return the first column that is not empty in a row."""
    return next(column for column, cell in enumerate(row.cells) if cell.strip())


def _word(row: Row, id: int) -> str:
    """Return the word of a row's identifier, or "" if the cell is no identifier."""
    match = _IDENTIFIER.fullmatch(row.cell(id))
    if not match or match["word"].isupper():  # STU1001 is a school's number
        return ""
    return match["word"]


def _participants(rows: list[Row], id: int) -> list[Row]:
    """Return the rows that have an identifier."""
    return [row for row in rows if _word(row, id)]


def _cells(rows: list[Row], column: int) -> list[str]:
    return [row.cell(column) for row in rows]


def _by_headings(headings: Row, below: list[Row]) -> _Columns | None:
    """Find the columns by Moodle's English headings, as a teacher may have moved some."""
    ids = headings.columns("identifier")
    grades = headings.columns("grade")
    maximums = headings.columns("maximumgrade|scale")
    if not (ids and grades and maximums):
        return None
    if not any(_word(row, ids[0]) == "Participant" for row in below):
        return None
    return _Columns(
        id=ids[0],
        grade=grades[-1],
        maximum=maximums[-1],
        names=headings.columns(NAME)[:1],
        numbers=[],
        status=headings.column("status"),
        group=headings.column("group"),
        handed_in=headings.column("lastmodifiedsubmission"),
        graded=headings.column("lastmodifiedgrade"),
    )


def _by_order(headings: Row, students: list[Row]) -> _Columns | None:
    """Find the columns by what they hold and by their order, or return None."""
    id = _first_column(headings)
    if len({_word(row, id) for row in students}) != 1:
        return None
    after_grade = range(id + 3, len(headings.cells))  # past the id, the status and the grade
    maximums = [column for column in after_grade if _is_maximum(students, column)]
    if not maximums:
        return None
    maximum = maximums[-1]
    dates = _date_columns(headings, students, maximum)
    if not dates:
        return None
    handed_in = dates[0] if len(dates) > 1 else None

    status, group = _status_and_group(headings, students, maximum, handed_in)
    about_person = range(id + 1, status)
    names = [column for column in about_person[:1] if "@" not in students[0].cell(column)]
    others = [column for column in about_person if column not in names]
    return _Columns(
        id=id,
        grade=maximum - 1,
        maximum=maximum,
        names=names,
        numbers=[column for column in others if _holds_numbers(students, column)],
        status=status,
        group=group,
        handed_in=handed_in,
        graded=dates[-1],
    )


def _date_columns(headings: Row, students: list[Row], maximum: int) -> list[int]:
    """Return the columns of the two dates, or of the grade's alone, or none.

    In most languages these two headings end with a bracket, as `Last modified (grade)` does.
    One column of dates without it is too little to go by.
    """
    after_changeable = range(maximum + 2, len(headings.cells))
    dates = [column for column in after_changeable if _holds_dates(students, column)]
    bracketed = [column for column in dates if headings.cell(column).endswith((")", "）"))]
    if len(dates) < 2 or len(bracketed) > 1:
        return bracketed
    return dates[:2]  # any later one holds comments


def _is_maximum(students: list[Row], column: int) -> bool:
    """Say whether a column holds one maximum or scale, between the grades and a column of words."""
    first = students[0].cell(column)
    if not _is_scale(first) and not re.fullmatch(AMOUNT, first):
        return False
    if any(row.cell(column) != first for row in students):
        return False
    if _holds_words(students, column - 1) and not _is_scale(first):
        return False
    return _holds_words(students, column + 1)


def _is_scale(cell: str) -> bool:
    """Say whether a cell lists the items of a scale, which stand on a line each."""
    return len(cell.splitlines()) > 1


def _holds_words(students: list[Row], column: int) -> bool:
    return all(WORDS.fullmatch(cell) for cell in _cells(students, column))


def _holds_dates(students: list[Row], column: int) -> bool:
    return all(cell == "-" or _DATE.fullmatch(cell) for cell in _cells(students, column))


def _holds_numbers(students: list[Row], column: int) -> bool:
    """Say whether a column holds ids or email addresses, of which no two are equal."""
    cells = [cell for cell in _cells(students, column) if cell]
    return len(set(cells)) == len(cells) and not any(WORDS.fullmatch(cell) for cell in cells)


def _status_and_group(
    headings: Row, students: list[Row], maximum: int, handed_in: int | None
) -> tuple[int, int | None]:
    """Return the columns of the status and of the group, which lie between the id and the grade."""
    between = range(_first_column(headings) + 1, maximum - 1)
    columns = [column for column in between if _says_something(students, column)]
    if _holds_words(students, maximum + 2):  # one column more than usual: there is a workflow
        columns = _without_marker(headings, students, columns, handed_in)
    if len(columns) > 1:
        before, last = columns[-2:]
        cells = _cells(students, before)
        is_group = last in headings.columns(_GROUP)
        if not is_group and moodle_status.states_repeat(cells):  # the language may be unknown
            is_group = _hand_in_together(students, last, handed_in)
        if is_group and moodle_status.may_be_statuses(cells):
            return before, last
    if columns and moodle_status.may_be_statuses(_cells(students, columns[-1])):
        return columns[-1], None
    return between[-1], None  # an assignment that takes no hand-ins has an empty status


def _without_marker(
    headings: Row, students: list[Row], columns: list[int], handed_in: int | None
) -> list[int]:
    """Drop the last column if it is neither the status nor the group, and so names the marker.

    The marker is the teacher who marks that student. Only a workflow has markers, and it adds
    its state to every status as a remark.
    """
    if len(columns) < 2:
        return columns
    last = columns[-1]
    is_status = any(moodle_status.remarks(cell) for cell in _cells(students, last))
    is_group = last in headings.columns(_GROUP) or _hand_in_together(students, last, handed_in)
    has_status_before = any(
        moodle_status.may_be_statuses(_cells(students, column)) for column in columns[-3:-1]
    )
    return columns[:-1] if has_status_before and not (is_status or is_group) else columns


def _says_something(students: list[Row], column: int) -> bool:
    """Say whether a column holds more than due dates, which Moodle lists where they differ."""
    for cell in _cells(students, column):
        start = moodle_status.state(cell)  # the rest of a status may hold a date
        is_due_date = _DATE.fullmatch(start) and _TIME.search(start)
        if start not in ("", "-") and not is_due_date:
            return True
    return False


def _hand_in_together(students: list[Row], column: int, handed_in: int | None) -> bool:
    """Say whether rows with the same cell have the same date of hand-in, as a group's do."""
    if handed_in is None:
        return False
    pairs = {(row.cell(column), row.cell(handed_in)) for row in students}
    return len(pairs) == len(set(_cells(students, column)))
