"""Giving each entry to its owner: by the teacher's answer, or else by its name if that is sure.

Every other entry is passed over for a reason, or is left open.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from llk_judge.messages.errors import InputError
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.handins import loose_files
from llk_judge.teaching.handins.directory import Directory
from llk_judge.teaching.handins.owners import EntryNames, OwnerRow
from llk_judge.teaching.handins.students import Entry, PassedOver, Question, Student
from llk_judge.teaching.roster.matching import Fit
from llk_judge.teaching.roster.people import Person
from llk_judge.teaching.roster.roster import Roster

# Entries with the same owner are one student's. An owner is some rows of the roster, or else
# what the entry's name says: the student, their id, the site and the class.
Owner = frozenset[Person] | tuple[str, str, str, str]


def assign(
    entries: Sequence[Entry],
    rows_of: Mapping[Entry, list[OwnerRow]],
    names: EntryNames,
    roster: Roster | None,
) -> tuple[list[Student], list[Question], PassedOver]:
    """Return the students in the order of their entries, the questions, and what is passed over.

    Raise `InputError` for a row of owners.csv whose student is nobody, or may be two people.
    """
    passed_over, kept = [], []
    for entry in entries:
        if reason := _why_passed_over(entry, rows_of.get(entry, [])):
            passed_over.append((entry.shown, reason))
        else:
            kept.append(entry)

    fits = _fits_of(kept, roster)
    directory = _directory_for_answers(fits, roster)
    answers = {}
    for entry in kept:
        if owners := _owners_named_in(rows_of.get(entry, []), directory):
            answers[entry] = owners
    known, others = _gather(fits, answers)
    unknown, loose, no_handins = _sort_out(others, known, has_roster=roster is not None)

    place = {entry: at for at, entry in enumerate(entries)}
    students = sorted(known + unknown, key=lambda student: place[student.entries[0]])
    loose_entries = [entry for student in loose for entry in student.entries]
    loose_files.note_what_they_lack(students, loose_entries)

    open_students = [student for student in unknown + loose if student.is_open]
    student_of = {entry: student for student in open_students for entry in student.entries}
    questions = []
    for entry in sorted(student_of, key=lambda entry: place[entry]):
        suggested = sorted(fits[entry].suggested, key=lambda person: person.line)
        question = Question(
            shown=entry.shown,
            name=names.name_for(entry),
            why=_why_open(entry, is_loose=student_of[entry] in loose),
            suggestions={person: directory.name_for(person) for person in suggested},
            student=student_of[entry],
            rows_written=len(rows_of.get(entry, [])),
        )
        questions.append(question)
    return students, questions, passed_over + no_handins


def _why_passed_over(entry: Entry, rows: list[OwnerRow]) -> Message | None:
    """Return why an entry is nobody's. The teacher's word comes before ours."""
    answers = [row for row in rows if row.student]
    if not answers:
        return entry.passed_over
    if all(row.says_nobody for row in answers):
        return Message("handins.nobodys", line=answers[0].line)
    return None


def _why_open(entry: Entry, is_loose: bool) -> Message:
    if is_loose:
        return Message("handins.why-loose")
    if entry.is_bundle and not entry.site and not entry.is_named:
        return Message("handins.why-folder")
    return Message("handins.why-unsure")


def _fits_of(entries: Sequence[Entry], roster: Roster | None) -> dict[Entry, Fit]:
    """Return what the roster says of each entry's name."""
    if not roster:
        return dict.fromkeys(entries, Fit())
    fits, by_name = {}, []
    for entry in entries:
        if fit := roster.matcher.match_download(entry.label.student, entry.label.id, entry.site):
            fits[entry] = fit
        else:
            by_name.append(entry)
    fit_of_name = roster.matcher.match_names({entry.label.student for entry in by_name})
    for entry in by_name:
        fits[entry] = fit_of_name[entry.label.student]

    # Two ids on one site are two people, so their names cannot both be sure to fit one row.
    ids = defaultdict(set)
    for entry in by_name:
        ids[fits[entry].owners, entry.site].add(entry.label.id)
    for entry in by_name:
        owners = fits[entry].owners
        if owners and len(ids[owners, entry.site]) > 1:
            fits[entry] = Fit(suggested=owners)
    return {entry: fits[entry] for entry in entries}


def _directory_for_answers(fits: Mapping[Entry, Fit], roster: Roster | None) -> Directory:
    """Return everybody whom an answer may name: the roster's people, or else any entry's author."""
    students: dict[Owner, Student] = {}
    for entry, fit in fits.items():
        if fit.owners or not roster:
            _add(students, fit.owners or _author_of(entry), entry)
    people = roster.people if roster else ()
    return Directory(students.values(), {person: person for person in people})


def _owners_named_in(rows: Sequence[OwnerRow], directory: Directory) -> list[Owner]:
    """Return whom an entry's rows name. Raise `InputError` if one fits nobody, or two."""
    owners = []
    for row in rows:
        if row.student and not row.says_nobody:
            fitting = {_as_owner(somebody) for somebody in directory.find(row.student)}
            if len(fitting) != 1:
                kind = "handins.owners-two" if fitting else "handins.owners-nobody"
                raise InputError(row.line, Message(kind, name=quoted(row.student)))
            owners.append(fitting.pop())
    return list(dict.fromkeys(owners))


def _gather(
    fits: Mapping[Entry, Fit], answers: Mapping[Entry, list[Owner]]
) -> tuple[list[Student], list[Student]]:
    """Gather entries into students. Return those whose owner is known, and the others."""
    students: dict[Owner, Student] = {}
    for entry, fit in fits.items():
        if entry not in answers:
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


def _sort_out(
    others: Sequence[Student], known: Sequence[Student], has_roster: bool
) -> tuple[list[Student], list[Student], PassedOver]:
    """Sort those whom neither roster nor teacher knows: into students, loose code, and the rest.

    Loose code is open. With a roster, so are the students.
    """
    authors = {student.name for student in known}
    for student in others:
        if any(map(loose_files.has_program, student.entries)):
            authors.add(student.name)
    students, loose, passed_over = [], [], []
    for student in others:
        entries = student.entries
        is_a_student = bool(student.site) or any(entry.is_named for entry in entries)
        if not is_a_student and all(loose_files.is_no_handin(entry, authors) for entry in entries):
            passed_over += [(entry.shown, Message("handins.no-handin")) for entry in entries]
        elif not is_a_student and _is_loose(entries, has_roster):
            student.is_open = True
            loose.append(student)
        else:
            student.is_open = has_roster
            students.append(student)
    return students, loose, passed_over


def _is_loose(entries: list[Entry], has_roster: bool) -> bool:
    """Say whether entries are loose code. Without a roster, a folder with a source is a student."""
    if not has_roster and any(map(loose_files.holds_a_source, entries)):
        return False
    return loose_files.is_loose_code(entries)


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


def _author_of(entry: Entry) -> tuple[str, str, str, str]:
    return entry.label.student, entry.label.id, entry.site, entry.folder


def _as_owner(somebody: Student | Person) -> Owner:
    if isinstance(somebody, Person):
        return frozenset([somebody])
    return somebody.people or (somebody.name, somebody.id, somebody.site, somebody.folder)


def _members_of(owner: Owner) -> list[object]:
    return list(owner) if isinstance(owner, frozenset) else [owner]
