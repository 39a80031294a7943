"""Sentences about one program or attempt, which the terminal, the tables and the pages share."""

from __future__ import annotations

from functools import reduce

from llk_judge.messages.message import Message, also, quoted
from llk_judge.teaching.grading.grades import NO_SOURCE, NOT_GRADED, Grade, Graded
from llk_judge.teaching.roster.roster import Roster
from llk_judge.testing.results.terminal import forgiven_note, needed_note
from llk_judge.testing.toolchains.languages import source_suffixes


def remark_on(row: Graded, language: str) -> str:
    """Return one line: what the attempt lacks, the first fault, and what had to be allowed for."""
    remarks = [*loose_code_of(row), *problems_of(row)]
    if row.grade.first_fault:
        remarks.append(row.grade.first_fault)
    remarks += allowances_of(row.grade)
    return reduce(also, remarks).text(language) if remarks else ""


def problems_of(row: Graded) -> list[Message]:
    """Return what is wrong with the attempt's files, whoever is to blame."""
    if row.cause == NO_SOURCE:
        return [no_source()]
    return [*row.staged.no_mark_reasons, *row.staged.problems]


def loose_code_of(row: Graded) -> list[Message]:
    """Name the loose files that keep a program from its mark. They are for the teacher's eyes."""
    if row.cause == NOT_GRADED and row.may_need_loose_code:
        return [Message("handins.lacks", files=row.staged.attempt.lacks)]
    return []


def allowances_of(grade: Grade) -> list[Message]:
    """Return what `--lenient` forgave, and what the program needed to build."""
    notes = [forgiven_note(grade.forgiven), needed_note(grade.needed)]
    return [note for note in notes if note]


def no_source() -> Message:
    return Message("handins.no-source", suffixes=source_suffixes())


def column_line(roster: Roster) -> Message:
    """Say which column of the roster gets the marks, and on what scale."""
    return Message("grading.column", heading=quoted(roster.heading, 80), most=float(roster.maximum))
