"""What a teacher should see to before the marks go out."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.grading.digests import digest
from llk_judge.teaching.grading.grades import NO_SOURCE, NOT_GRADED
from llk_judge.teaching.grading.standings import Standing
from llk_judge.teaching.report.remarks import loose_code_of
from llk_judge.teaching.report.uploads import Points, holds_a_word, status_to_show
from llk_judge.teaching.roster.roster import Roster
from llk_judge.testing.results.commands import command_line
from llk_judge.testing.toolchains.sources import text_of

_MANY_PROGRAMS = 3  # more in one hand-in may be several students' work
_NUMBER = re.compile(r"-?\d+([.,]\d+)?")  # 17.5, or 17,5


@dataclass(frozen=True)
class Look:
    """One line under "Need a look": some students, and the reason."""

    standings: Sequence[Standing]
    reason: Message


@dataclass(frozen=True, kw_only=True)
class Attention:
    """What the teacher is told of a run, beyond the marks."""

    looks: list[Look]
    changed: list[Message]  # marks that differ from the last run's
    replaced: list[Message]  # numbers in the roster that we write over
    kept: list[Message]  # words in the roster that we leave
    statuses: list[Message]  # Moodle's words on drafts and late hand-ins


def cause_message(cause: str, ending: str = "") -> Message:
    """Return the sentence on a cause, or with an `ending` its `-short` name or its `-advice`."""
    # These two are no faults of a program, so their sentences are among those of the report.
    table = "report" if cause in (NO_SOURCE, NOT_GRADED) else "causes"
    return Message(f"{table}.{cause}{ending}")


def zeros(standings: Sequence[Standing]) -> list[Look]:
    """Return the students with a mark of 0, grouped by cause."""
    by_cause = defaultdict(list)
    for standing in standings:
        if standing.mark == 0:
            by_cause[standing.cause].append(standing)
    looks = []
    for cause in sorted(by_cause):
        why = cause_message(cause, "-short") if cause else ""  # an appeal may set 0 as well
        looks.append(Look(by_cause[cause], Message("report.look-zero", why=why)))
    return looks


def reasons_to_look(standing: Standing, sources: Path) -> Iterator[Message]:
    """Yield what speaks for a look at one hand-in, whose files the folder `sources` holds."""
    decisive = standing.decisive  # the program that left them without a mark, or else their best
    yield from standing.student.doubts
    yield from decisive.staged.no_mark_reasons
    yield from decisive.staged.problems
    yield from loose_code_of(decisive)
    if not decisive.grade.is_judged and decisive.grade.first_fault:
        yield decisive.grade.first_fault
    best = standing.best
    if not best.submission:
        return
    file = best.submission.path.relative_to(best.staged.folder)
    marks = sorted(standing.points.values(), reverse=True)
    if standing.earned is not None and (len(set(marks)) > 1 or len(marks) > _MANY_PROGRAMS):
        yield Message("report.look-programs", marks=marks, file=file.as_posix())
    feedback = best.grade.feedback
    if feedback and feedback.meant_for:  # the start of a command that suits the program better
        command = f"{feedback.meant_for} {command_line([str(sources / file)])}"
        yield Message("report.look-meant-for", command=command)
    elif feedback and feedback.needs_a_look:
        yield feedback.evidence
    elif best.grade.forgivable:  # `--lenient` would have helped
        yield Message("report.look-lenient")


def program_digests(standing: Standing) -> list[str]:
    """Return a digest of each program, which leaves out its white space and its files' names."""
    digests = []
    for program in standing.best.staged.programs:
        files = program.project.used_files() if program.project else program.files
        texts = ["".join(text_of(path).split()) for path in files]
        if any(texts):
            digests.append(digest("\n".join(sorted(texts)).encode()))
    return digests


def same_sources(digests: dict[Standing, list[str]]) -> list[Look]:
    """Return the groups of students who share a program, given their `program_digests`."""
    authors = defaultdict(list)
    for standing, own in digests.items():
        for program in dict.fromkeys(own):
            authors[program].append(standing)
    groups = dict.fromkeys(tuple(group) for group in authors.values() if len(group) > 1)
    return [Look(group, Message("report.look-same")) for group in groups]


def statuses(roster: Roster) -> list[Message]:
    """Return a line for each person whose hand-in has an unusual status on the course site."""
    return [
        Message("report.status", name=person.label, status=status)
        for person, status in status_to_show(roster).items()
    ]


def words_kept(roster: Roster, points: Points) -> list[Message]:
    """Return a line for each cell of the roster whose word stays in place of our mark."""
    lines = []
    for person, mark in points.items():
        if holds_a_word(roster, person):
            word = quoted(roster.people[person].cell(roster.column))
            lines.append(Message("report.word-stays", name=person.label, word=word, mark=mark))
    return lines


def numbers_replaced(roster: Roster, points: Points) -> list[Message]:
    """Return a line for each cell of the roster whose number we change."""
    lines = []
    for person, mark in points.items():
        cell = roster.people[person].cell(roster.column)
        has_number = any(map(str.isdecimal, cell)) and not holds_a_word(roster, person)
        if has_number and not _is_same_mark(cell, mark):
            lines.append(Message("report.change", name=person.label, old=cell, new=mark))
    return lines


def _is_same_mark(cell: str, mark: Decimal) -> bool:
    return bool(_NUMBER.fullmatch(cell)) and float(cell.replace(",", ".")) == float(mark)
