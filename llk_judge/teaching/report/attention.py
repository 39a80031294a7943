"""What a teacher should see to before the marks go out."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.grading.standings import Standing
from llk_judge.teaching.grading.store import digest
from llk_judge.teaching.report.uploads import Points, holds_a_word
from llk_judge.teaching.roster.roster import Roster
from llk_judge.testing.results.commands import command_line
from llk_judge.testing.toolchains.sources import text_of

MANY_PROGRAMS = 3


def reasons_to_look(standing: Standing, sources: Path) -> Iterator[Message]:
    """Yield what speaks for a look at one hand-in, whose files the folder `sources` holds."""
    row, feedback, staged = standing.best, standing.best.grade.feedback, standing.best.staged
    yield from staged.problems
    if staged.attempt.lacks and standing.cause == "not-graded":
        yield Message("handins.lacks", files=staged.attempt.lacks)
    if not row.submission:
        return
    file = row.submission.path.relative_to(staged.folder)
    if len(set(standing.points.values())) > 1 or len(standing.points) > MANY_PROGRAMS:
        marks = sorted(standing.points.values(), reverse=True)
        yield Message("report.look-programs", marks=marks, file=file.as_posix())
    if feedback and feedback.meant_for:
        command = f"{feedback.meant_for} {command_line([str(sources / file)])}"
        yield Message("report.look-meant-for", command=command)
    elif feedback and feedback.needs_a_look:
        yield feedback.evidence
    elif row.grade.forgivable:
        yield Message("report.look-lenient")


def same_sources(standings: Sequence[Standing]) -> list[list[Standing]]:
    """Return the groups that share a program, apart from its white space and its files' names."""
    authors: dict[str, dict[Standing, None]] = defaultdict(dict)
    for standing in standings:
        for program in standing.best.staged.programs:
            files = program.project.used_files() if program.project else program.files
            code = "\n".join(sorted(re.sub(r"\s+", "", text_of(path)) for path in files))
            if code.strip():
                authors[digest(code.encode())][standing] = None
    return list(map(list, dict.fromkeys(tuple(each) for each in authors.values() if len(each) > 1)))


def roster_remarks(roster: Roster, points: Points) -> tuple[list[Message], list[Message]]:
    """Return a line for each cell whose word stays, and one for each whose number we change."""
    kept, changed = [], []
    for person, mark in points.items():
        cell = roster.people[person].cell(roster.column)
        number = re.fullmatch(r"-?\d+([.,]\d+)?", cell)
        if holds_a_word(roster, person):
            kept.append(
                Message("report.word-stays", name=person.label, word=quoted(cell), mark=mark)
            )
        elif re.search(r"\d", cell) and not (
            number and float(cell.replace(",", ".")) == float(mark)
        ):
            changed.append(Message("report.change", name=person.label, old=cell, new=mark))
    return kept, changed
