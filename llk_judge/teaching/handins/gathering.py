"""Gathering entries into students, once their owners are as well known as they can be."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from llk_judge.teaching.handins import loose_files
from llk_judge.teaching.handins.students import Attempt, Entry, Student
from llk_judge.teaching.roster.matching import Fit
from llk_judge.teaching.roster.people import Person


class Author(NamedTuple):
    """Who an entry's label says that it is from."""

    name: str
    id: str
    site: str
    folder: str  # of their class, if the teacher named several


# Entries with the same owner are one student's. With a roster, a sure owner is a set of its rows.
# Any other is the author on the label.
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

    programs = _programs_among(answers, fits)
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
    return Author(somebody.name, somebody.id, somebody.site, somebody.folder)


def _programs_among(answers: Mapping[Entry, list[Owner]], fits: Mapping[Entry, Fit]) -> set[Entry]:
    """Return the answered entries that are programs. One that its owner imports is a module."""
    entries_by_member = defaultdict(list)
    for entry, fit in fits.items():
        for member in _members_of([fit.owners or _author_of(entry)]):
            entries_by_member[member].append(entry)
    for entry, owners in answers.items():
        for member in _members_of(owners):
            entries_by_member[member].append(entry)
    programs = set()
    for entry, owners in answers.items():
        theirs = [other for member in _members_of(owners) for other in entries_by_member[member]]
        if loose_files.has_program(entry) and not loose_files.is_imported(entry, by=theirs):
            programs.add(entry)
    return programs


def _assign(students: dict[Owner, Student], owners: list[Owner], entry: Entry) -> None:
    """Make an entry a hand-in of its owners. Several rows of the roster become one group."""
    people = frozenset(member for member in _members_of(owners) if isinstance(member, Person))
    if people:  # with a roster, every answer names its rows
        owners = [people]
    for owner in owners:
        is_new = owner not in students
        _add(students, owner, entry)
        if is_new:
            students[owner].is_assigned = True


def _join_attempts(students: dict[Owner, Student], answers: Mapping[Entry, list[Owner]]) -> None:
    """Give entries that hold no program, such as a header, to the attempts of their owners.

    An entry whose owners have all handed in nothing else becomes their hand-in.
    """
    students_by_member = defaultdict(list)
    for owner, student in students.items():
        for member in _members_of([owner]):
            students_by_member[member].append(student)
    for entry, owners in answers.items():
        takers = {
            student for member in _members_of(owners) for student in students_by_member[member]
        }
        if not takers:
            _assign(students, owners, entry)
        for student in takers:
            for attempt in _attempts_that_may_count(student):
                attempt.loose.append(entry)


def _attempts_that_may_count(student: Student) -> list[Attempt]:
    """Return each attempt that has a program, or else the last one."""
    with_program = []
    for attempt in student.attempts:
        if any(loose_files.has_program(entry) for entry in attempt.entries):
            with_program.append(attempt)
    return with_program or student.attempts[-1:]


def _add(students: dict[Owner, Student], owner: Owner, entry: Entry) -> None:
    """Add an entry to its owner's student, who is made with their first entry."""
    if owner not in students:
        if isinstance(owner, frozenset):
            students[owner] = Student(*_author_of(entry), people=owner)
        else:
            students[owner] = Student(*owner, people=frozenset())
    students[owner].entries.append(entry)


def _author_of(entry: Entry) -> Author:
    return Author(entry.label.student, entry.label.id, entry.site, entry.folder)


def _members_of(owners: list[Owner]) -> list[Person | Author]:
    """Return the owners one by one: each person of a set of rows, and each author."""
    members: list[Person | Author] = []
    for owner in owners:
        if isinstance(owner, Author):
            members.append(owner)
        else:
            members.extend(owner)
    return members
