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
from llk_judge.teaching.handins.gathering import Owner, as_owner, gather
from llk_judge.teaching.handins.owners import EntryNames, OwnerRow
from llk_judge.teaching.handins.students import Entry, PassedOver, Question, Student
from llk_judge.teaching.roster.cells import cell_key
from llk_judge.teaching.roster.matching import Fit
from llk_judge.teaching.roster.people import Person
from llk_judge.teaching.roster.roster import Roster


def assign(
    entries: Sequence[Entry],
    rows_of: Mapping[Entry, list[OwnerRow]],
    names: EntryNames,
    roster: Roster | None,
) -> tuple[list[Student], list[Question], PassedOver]:
    """Return the students in the order of their entries, the questions, and what is passed over.

    Raise `InputError` for a row of owners.csv whose student is nobody, or may be two people.
    """
    # An entry that the teacher passes over is matched too, so that its answer changes no other's.
    fits = _fits_of([entry for entry in entries if not entry.passed_over], roster)
    directory = _directory_for_answers(fits, roster)
    teams = _teams_of(roster)
    answers, unanswered, passed_over = {}, {}, []
    for entry in entries:
        rows = rows_of.get(entry, [])
        if owners := _owners_named_in(rows, directory, teams):
            answers[entry] = owners
        elif reason := _why_passed_over(entry, rows):
            passed_over.append((entry.shown, reason))
        else:
            unanswered[entry] = fits[entry]

    known, others = gather(unanswered, answers)
    unknown, loose, no_handins = _sort_out(others, known, has_roster=roster is not None)
    place = {entry: at for at, entry in enumerate(entries)}
    students = sorted(known + unknown, key=lambda student: place[student.entries[0]])
    loose_entries = {entry for student in loose for entry in student.entries}
    loose_files.note_what_they_lack(students, sorted(loose_entries, key=lambda entry: place[entry]))

    open_students = [student for student in unknown + loose if student.is_open]
    student_of = {entry: student for student in open_students for entry in student.entries}
    questions = []
    for entry in sorted(student_of, key=lambda entry: place[entry]):
        suggested = sorted(fits[entry].suggested, key=lambda person: person.line)
        question = Question(
            shown=entry.shown,
            name=names.name_for(entry),
            why=_why_open(entry, is_loose=entry in loose_entries),
            suggestions={person: directory.name_for(person) for person in suggested},
            student=student_of[entry],
            rows_written=len(rows_of.get(entry, [])),
        )
        questions.append(question)
    return students, questions, passed_over + no_handins


def _why_passed_over(entry: Entry, rows: list[OwnerRow]) -> Message | None:
    """Return why an entry is nobody's: by the teacher's word, or else by ours."""
    for row in rows:
        if row.says_nobody:
            return Message("handins.nobodys", line=row.line)
    return entry.passed_over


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
    ids = defaultdict(set)  # by rows of the roster and site: the ids whose names fit those rows
    for entry in by_name:
        ids[fits[entry].owners, entry.site].add(entry.label.id)
    for entry in by_name:
        owners = fits[entry].owners
        if owners and len(ids[owners, entry.site]) > 1:
            fits[entry] = Fit(suggested=owners)
    return {entry: fits[entry] for entry in entries}


def _directory_for_answers(fits: Mapping[Entry, Fit], roster: Roster | None) -> Directory:
    """Return everybody whom an answer may name: the roster's people, or else any entry's author."""
    on_the_roster, others = gather(fits, {})
    return Directory(on_the_roster if roster else others, roster, {})


def _teams_of(roster: Roster | None) -> dict[str, set[Person]]:
    """Return the people who have each value in the column of `--match`."""
    teams = defaultdict(set)
    for person in roster.people if roster else ():
        if person.match_value and person.match_value not in person.names:
            teams[cell_key(person.match_value)].add(person)
    return teams


def _owners_named_in(
    rows: Sequence[OwnerRow], directory: Directory, teams: Mapping[str, set[Person]]
) -> list[Owner]:
    """Return whom an entry's rows name. Raise `InputError` if one fits nobody, or two."""
    owners: list[Owner] = []
    for row in rows:
        if team := teams.get(cell_key(row.student)):
            owners.append(frozenset(team))
        elif row.student and not row.says_nobody:
            fitting = {as_owner(somebody) for somebody in directory.find(row.student)}
            if len(fitting) != 1:
                kind = "handins.owners-two" if fitting else "handins.owners-nobody"
                raise InputError(row.line, Message(kind, name=quoted(row.student)))
            owners.append(fitting.pop())
    return list(dict.fromkeys(owners))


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
