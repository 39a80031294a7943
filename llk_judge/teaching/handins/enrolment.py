"""Which hand-in gives each person on the roster their mark."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from llk_judge.teaching.handins.students import Student
from llk_judge.teaching.roster import Person, Roster


@dataclass(frozen=True, kw_only=True)
class Enrolment:
    students: Sequence[Student]
    roster: Roster | None = None
    student_for: dict[Person, Student] = field(default_factory=dict)
    missing: Sequence[Person] = ()  # no hand-in fits them
    unmatched: Sequence[Student] = ()  # they fit no row, or two, or one that another fits too


def enrol(students: Sequence[Student], roster: Roster | None) -> Enrolment:
    """Of two hand-ins for one person, that in the folder named last counts. In one folder, none."""
    if roster is None:
        return Enrolment(students=students)
    claims: dict[Person, list[Student]] = {}
    for student in students:
        for person in roster.match(student.name, student.id, student.site):
            claims.setdefault(person, []).append(student)
    counted = {}
    for person, own in claims.items():
        # A report or a picture that is named for a person takes nothing from their program.
        *rivals, last = [each for each in own if each.site or _has_source(each)] or own
        if not any(_are_two_people(rival, last) for rival in rivals):
            counted[person] = last
    # An earlier hand-in becomes an attempt of the later one, unless others of a group need it.
    matched, replaced = set(counted.values()), set[Student]()
    merged = {student: student for student in students}
    for person, last in counted.items():
        for earlier in set(claims[person]) - matched - replaced:
            replaced.add(earlier)
            attempts = [replace(attempt, order=-1) for attempt in earlier.attempts]
            merged[last] = replace(last, attempts=[*attempts, *merged[last].attempts])
    remaining = [student for student in students if student not in replaced]
    return Enrolment(
        students=[merged[student] for student in remaining],
        roster=roster,
        student_for={person: merged[student] for person, student in counted.items()},
        missing=[person for person in roster.people if person not in claims],
        unmatched=[student for student in remaining if student not in matched],
    )


def _are_two_people(first: Student, second: Student) -> bool:
    has_two_ids = bool(first.site) and first.site == second.site and first.id != second.id
    return has_two_ids or first.folder == second.folder


def _has_source(student: Student) -> bool:
    return any(attempt.may_have_source for attempt in student.attempts)
