"""`adjust.csv`: the marks that the teacher gives in place of ours."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from llk_judge.messages.errors import InputError, UsageError, in_file
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.handins.enrolment import Enrolment
from llk_judge.teaching.handins.students import Student
from llk_judge.teaching.roster import Person
from llk_judge.teaching.roster.tables import csv_tables

HEADINGS = ["student", "mark", "reason"]


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    line: int
    mark: Fraction
    reason: str


# A person on the roster stands for themselves if no hand-in is theirs alone.
Adjustments = dict[Student | Person, Adjustment]


def read_adjustments(path: Path, enrolment: Enrolment) -> Adjustments:
    known, adjustments = _by_name(enrolment), Adjustments()
    try:
        for line, name, mark, reason in _rows(path.read_bytes() if path.exists() else b""):
            fitting = known[_key(name)]
            if len(fitting) != 1:
                kind = "grading.adjust-two" if fitting else "grading.adjust-nobody"
                raise InputError(line, Message(kind, name=quoted(name)))
            [who] = fitting
            if who in adjustments:
                first = adjustments[who].line
                raise InputError(line, Message("grading.adjust-again", first=first))
            adjustments[who] = Adjustment(line=line, mark=_mark(line, mark), reason=reason)
    except (InputError, UsageError) as error:
        raise UsageError(in_file(path, error.message)) from None
    return adjustments


def _rows(data: bytes) -> list[tuple[int, str, str, str]]:
    """Return the line and the three cells of each row below the headings."""
    tables = csv_tables(data)
    for table in tables:
        for at, headings in enumerate(table.rows):
            titles = [cell.strip().casefold() for cell in headings.cells]
            if not set(HEADINGS) <= set(titles):
                continue
            if table.fault:
                raise UsageError(table.fault)
            name, mark, reason = map(titles.index, HEADINGS)
            rows = table.rows[at + 1 :]
            for row in (row for row in rows if "".join(row.cells[len(titles) :]).strip()):
                raise InputError(row.line, Message("grading.adjust-cells"))
            return [(row.line, row.cell(name), row.cell(mark), row.cell(reason)) for row in rows]
    if any(table.rows for table in tables):
        raise InputError(1, Message("grading.adjust-headings"))
    return []


def _mark(line: int, text: str) -> Fraction:
    if re.fullmatch(r"\d{1,3}([.,]\d{1,9})?", text):
        mark = Fraction(text.replace(",", "."))
        if mark <= 100:
            return mark
    raise InputError(line, Message("grading.adjust-mark", found=quoted(text)))


def _by_name(enrolment: Enrolment) -> dict[str, set[Student | Person]]:
    known: dict[str, set[Student | Person]] = defaultdict(set)
    for student in enrolment.students:
        for name in filter(None, (student.name, student.full_name, student.id)):
            known[_key(name)].add(student)
    members = Counter(enrolment.student_for.values())
    for person in enrolment.roster.people if enrolment.roster else ():
        own = enrolment.student_for.get(person)
        for name in person.keys:
            known[_key(name)].add(own if own and members[own] == 1 else person)
    return known


def _key(name: str) -> str:
    """`marks.csv` puts a quote before a formula, and Excel drops the zeros before a number."""
    return " ".join(re.sub(r"^'|^0+(?=\d+$)", "", name).casefold().split())
