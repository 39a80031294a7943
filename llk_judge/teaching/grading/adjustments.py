"""`adjust.csv`: the marks that the teacher gives in place of ours."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from llk_judge.messages.errors import InputError, UsageError, in_file
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.handins.reading import Handins
from llk_judge.teaching.handins.students import Student
from llk_judge.teaching.roster.matching import Person
from llk_judge.teaching.roster.tables import Row, csv_tables, find_headings

_NUMBER = r"\d{1,6}(?:[.,]\d{1,9})?"
_HEADINGS = ("student", r"mark(outof\d+)?", "reason")


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    line: int
    name: str  # as it was typed
    points: Fraction
    out_of: Fraction
    reason: str

    @property
    def mark(self) -> Fraction:
        return 100 * self.points / self.out_of


# A person on the roster stands for themselves if no hand-in is theirs alone.
Adjustments = dict[Student | Person, Adjustment]


class Directory:
    """All the names by which a teacher may mean somebody."""

    def __init__(self, handins: Handins) -> None:
        self._usual, self._other = (defaultdict[str, set[Student | Person]](set) for _ in range(2))
        for student in handins.staged:
            for name in (student.name, student.full_name, student.id):
                self._usual[_key(name)].add(student)
            for entry in student.entries:
                label = entry.label
                for name in (label.student, label.id, f"{entry.folder}/{label.student}"):
                    self._other[_key(name)].add(student)
        student_for = handins.student_for()
        for person in handins.roster.people if handins.roster else ():
            own = student_for.get(person)
            both = [f"{number} {name}" for number in person.numbers for name in person.names[:1]]
            for name in (person.id, person.identifier, *person.numbers, *person.names, *both):
                self._usual[_key(name)].add(own if own and len(own.people) == 1 else person)

    def find(self, name: str) -> set[Student | Person]:
        return (self._usual[_key(name)] or self._other[_key(name)]) if name else set()


def read_adjustments(path: Path, directory: Directory) -> Adjustments:
    adjustments = Adjustments()
    try:
        for each in _rows(path.read_bytes() if path.exists() else b""):
            fitting = directory.find(each.name)
            if len(fitting) != 1:
                kind = "grading.adjust-two" if fitting else "grading.adjust-nobody"
                raise InputError(each.line, Message(kind, name=quoted(each.name)))
            [who] = fitting
            if who in adjustments:
                first = adjustments[who].line
                raise InputError(each.line, Message("grading.adjust-again", first=first))
            adjustments[who] = each
    except (InputError, UsageError) as error:
        raise UsageError(in_file(path, error.message)) from None
    return adjustments


def _rows(data: bytes) -> list[Adjustment]:
    """The heading `mark out of 20` gives the scale. A bare `mark` is out of 100."""
    tables = csv_tables(data)
    if not any(table.rows for table in tables):
        return []
    found = find_headings(tables, lambda row: all(map(row.columns, _HEADINGS)))
    if not found:
        raise InputError(1, Message("grading.adjust-headings"))
    table, headings = found
    name, mark, reason = (headings.columns(each)[0] for each in _HEADINGS)
    stated = re.search(_NUMBER, headings.cell(mark))
    out_of = _as_number(stated[0] if stated else "100")
    return [
        Adjustment(
            line=row.line,
            name=row.cell(name),
            points=_points(row, mark, out_of),
            out_of=out_of,
            reason=row.cell(reason),
        )
        for row in table.rows
        if row.line > headings.line
    ]


def _as_number(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))


def _points(row: Row, column: int, out_of: Fraction) -> Fraction:
    text = row.cell(column)
    if re.fullmatch(_NUMBER, text) and out_of and (points := _as_number(text)) <= out_of:
        return points
    raise InputError(
        row.line, Message("grading.adjust-mark", found=quoted(text), most=float(out_of))
    )


def _key(name: str) -> str:
    """`marks.csv` puts a quote before a formula, and Excel drops the zeros before a number."""
    return " ".join(re.sub(r"^'|^0+(?=\d+$)", "", name).casefold().split())
