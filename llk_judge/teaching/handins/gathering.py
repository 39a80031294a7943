"""Gathering entries into students, once their owners are as well known as they can be."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from llk_judge.teaching.handins import loose_files
from llk_judge.teaching.handins.students import Entry, Student
from llk_judge.teaching.roster.matching import Fit
from llk_judge.teaching.roster.people import Person

Author = tuple[str, str, str, str]  # a name, an id, a site and a class, as `Student` starts

# Entries with the same owner are one student's. It is some rows of the roster, if those are known.
Owner = frozenset[Person] | Author


def gather(
    fits: Mapping[Entry, Fit], answers: Mapping[Entry, list[Owner]]
) -> tuple[list[Student], list[Student]]:
    """Gather entries into students: some by how their names fit, and some by the teacher's answers.

    Return the students whom the roster or the teacher knows, and the others.
    """
    students: dict[Owner, Student] = {}
    for entry, fit in fits.items():
        _add(students, fit.owners or _author_of(entry), entry)

    programs = {entry for entry in answers if loose_files.has_program(entry)}
    for entry, owners in answers.items():
        if entry in programs:
            _assign(students, owners, entry)
    _join_attempts(students, {entry: answers[entry] for entry in answers if entry not in programs})

    named = {owner for owners in answers.values() for owner in owners}
    known, others = [], []
    for owner, student in students.items():
        if student.people or owner in named:
            known.append(student)
        else:
            others.append(student)
    return known, others


def as_owner(somebody: Student | Person) -> Owner:
    """Return the owner under whom the entries of a student or a person are gathered."""
    if isinstance(somebody, Person):
        return frozenset([somebody])
    if somebody.people:
        return somebody.people
    return (somebody.name, somebody.id, somebody.site, somebody.folder)


def _assign(students: dict[Owner, Student], owners: list[Owner], entry: Entry) -> None:
    """Make an entry a hand-in of its owners. Several rows of the roster become one group."""
    groups = [owner for owner in owners if isinstance(owner, frozenset)]
    if groups:
        owners = [frozenset[Person]().union(*groups)]
    for owner in owners:
        is_new = owner not in students
        _add(students, owner, entry)
        if is_new:
            students[owner].is_assigned = True


def _join_attempts(students: dict[Owner, Student], answers: Mapping[Entry, list[Owner]]) -> None:
    """Give entries that hold no program to the attempts of their owners.

    An entry whose owners have handed in nothing else becomes their hand-in.
    """
    students_with = defaultdict(list)  # by each member, or by the whole owner without a roster
    for owner, student in students.items():
        for member in _members_of(owner):
            students_with[member].append(student)
    for entry, owners in answers.items():
        members = [member for owner in owners for member in _members_of(owner)]
        takers = {student for member in members for student in students_with[member]}
        if not takers:
            _assign(students, owners, entry)
        for student in takers:
            with_program = [
                attempt
                for attempt in student.attempts
                if any(map(loose_files.has_program, attempt.entries))
            ]
            for attempt in with_program or student.attempts[-1:]:
                attempt.loose.append(entry)


def _add(students: dict[Owner, Student], owner: Owner, entry: Entry) -> None:
    """Add an entry to its owner's student, who is made with their first entry."""
    if owner not in students:
        if isinstance(owner, frozenset):
            students[owner] = Student(*_author_of(entry), people=owner)
        else:
            students[owner] = Student(*owner, people=frozenset())
    students[owner].entries.append(entry)


def _author_of(entry: Entry) -> Author:
    """Return who an entry's label says that it is from."""
    return entry.label.student, entry.label.id, entry.site, entry.folder


def _members_of(owner: Owner) -> list[object]:
    """Return each person of a group, or else the one author."""
    return list(owner) if isinstance(owner, frozenset) else [owner]
