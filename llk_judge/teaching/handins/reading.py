"""From the paths that a teacher names to the students, with a copy of each one's attempt."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from llk_judge.messages.errors import UsageError, in_file
from llk_judge.messages.message import Message
from llk_judge.teaching.handins.assigning import assign
from llk_judge.teaching.handins.directory import Directory
from llk_judge.teaching.handins.layouts.choosing import Chooser
from llk_judge.teaching.handins.loose_files import with_their_neighbours
from llk_judge.teaching.handins.names import readable
from llk_judge.teaching.handins.opening import Opener
from llk_judge.teaching.handins.owners import EntryNames, answered_in, read_owners, rows_by_entry
from llk_judge.teaching.handins.staging import Staged, stage
from llk_judge.teaching.handins.students import Entry, PassedOver, Question, Student
from llk_judge.teaching.handins.typed_tables import errors_in
from llk_judge.teaching.roster.people import Person
from llk_judge.teaching.roster.roster import Roster


@dataclass(frozen=True, kw_only=True)
class Handins:
    """What has become of every entry: it is a student's, a question, or passed over."""

    staged: dict[Student, Staged]  # an open student is here only if they have a program
    questions: list[Question]
    passed_over: PassedOver
    gone: list[str]  # the entries that owners.csv has rows for, and that are there no more
    roster: Roster | None

    @property
    def maximum(self) -> Fraction:
        """Return what marks are out of: the maximum of the roster's column, or else 100."""
        return self.roster.maximum if self.roster else Fraction(100)

    def student_for(self) -> dict[Person, Student]:
        """Map each row of the roster to the hand-in that counts. On a tie, leave it out.

        A row has several if a group's member also handed in alone.
        """
        claims = defaultdict(list)
        for student in sorted(self.staged, key=self._priority, reverse=True):
            for person in student.people:
                claims[person].append(student)
        counting = {}
        for person, (first, *others) in claims.items():
            if not others or self._priority(first) > self._priority(others[0]):
                counting[person] = first
        return counting

    def missing(self) -> list[Person]:
        """Return the people who have no hand-in, and are not suggested for an open one."""
        if not self.roster:
            return []
        present = {person for student in self.staged for person in student.people}
        suggested = {person for question in self.questions for person in question.suggestions}
        accounted_for = present | suggested
        return [person for person in self.roster.people if person not in accounted_for]

    def unmatched(self) -> list[Student]:
        """Return the students whose rows of the roster all take another hand-in's mark, or none."""
        counting = set(self.student_for().values())
        return [student for student in self.staged if student.people and student not in counting]

    def directory(self) -> Directory:
        """Return whom adjust.csv may name. A person's name means a hand-in that is theirs alone."""
        alone = {
            person: student
            for person, student in self.student_for().items()
            if len(student.people) == 1
        }
        open_students = [question.student for question in self.questions]
        return Directory({*self.staged, *open_students}, self.roster, alone)

    def _priority(self, student: Student) -> tuple[bool, int, bool]:
        """Rank a person's hand-ins: one with a program, then the later, then the teacher's word."""
        staged = self.staged[student]
        return bool(staged.programs), staged.attempt.entries[0].rank, student.is_assigned


def read_handins(
    paths: Sequence[Path],
    scratch: Path,
    *,
    layout: str | None = None,
    roster: Roster | None = None,
    ignored: Iterable[Path] = (),
    as_one: bool = False,
    accept: Sequence[str] | None = None,
    owners_file: Path | None = None,
) -> Handins:
    """Find whose each entry is, and copy each student's attempt into `scratch`.

    `ignored` are paths such as the cases and the report. With `as_one`, an attempt is one program.
    `accept` lists the suffixes of the sources that count, unless all do.
    Raise `UsageError` if the paths hold no hand-in, or if `owners_file` has a mistake.
    """
    named: dict[Path, Entry] = {}
    for path in paths:
        path.stat()  # a mistyped name is an error, and no student
        absolute = Path(os.path.abspath(path))
        named.setdefault(absolute, Entry(absolute, readable(path)))
    nobodys = frozenset(path.resolve() for path in ignored)

    rows = read_owners(owners_file) if owners_file else []
    chooser = Chooser(
        layout=layout,
        as_one=as_one,
        roster=roster,
        entries_in=Opener(scratch, nobodys, named).entries_in,
        is_answered=answered_in(rows),
    )
    entries = with_their_neighbours(chooser.entries_of(list(named.values())))
    names = EntryNames(entries)
    with errors_in(owners_file):
        rows_of, gone = rows_by_entry(rows, names)
        students, questions, passed_over = assign(entries, rows_of, names, roster)

    staged = {}
    for student in students:
        copy = stage(student, scratch, nobodys, as_one, accept)
        if copy.programs or not student.is_open:
            staged[student] = copy
            passed_over += copy.passed_over
    if not staged:
        raise UsageError(Message("handins.none", paths=[entry.shown for entry in named.values()]))
    if not layout and not roster and not rows:
        _refuse_a_class_as_one_student(staged)
    return Handins(
        staged=staged,
        questions=questions,
        passed_over=sorted(dict(passed_over).items()),
        gone=gone,
        roster=roster,
    )


def _refuse_a_class_as_one_student(staged: dict[Student, Staged]) -> None:
    """Raise `UsageError` if a plain class has one entry, and that holds several programs."""
    if len(staged) > 1:
        return
    [(student, copy)] = staged.items()
    entry = copy.attempt.entries[0]
    if len(copy.programs) > 1 and not student.site and not entry.is_named:
        message = Message("handins.one-student", name=student.name, count=len(copy.programs))
        raise UsageError(in_file(os.path.dirname(entry.shown) or os.curdir, message))
