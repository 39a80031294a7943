"""A student's result, and the page that shows it. That is one file, and names nobody else."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from llk_judge.core.draw.svg import draw_svg
from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.grades import Grade, Grader
from llk_judge.teaching.grading.marks import Score, demand_of, scores
from llk_judge.teaching.grading.page import Html, Page
from llk_judge.teaching.handins.handins import Handin
from llk_judge.teaching.handins.names import readable
from llk_judge.testing.commands import repeat_command
from llk_judge.testing.diagnose.explanation import scene_of
from llk_judge.testing.diagnose.stress import Finding
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.run.trial import Assignment
from llk_judge.testing.terminal import forgiven_note, needed_note

OUTPUT_LINES = 12
_UNFIT_IN_A_NAME = r"""[^\w .()+,=@-]|^\.|[ .]$|^(?i:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)"""


class Student(NamedTuple):
    name: str
    page: str  # the name of its file
    handin: Handin  # the best of their programs, with
    grade: Grade  # its grade and
    scores: list[Score]
    programs: int

    @property
    def mark(self) -> int:
        return sum(score.points for score in self.scores)


def students_of(graded: Sequence[tuple[Handin, Grade]], grader: Grader) -> list[Student]:
    demands = [demand_of(name, task) for name, task in grader.tasks.items()]
    by_name: dict[str, list[Student]] = {}
    for handin, grade in graded:
        entry = Student(handin.student, "", handin, grade, scores(demands, grade.outcomes), 1)
        by_name.setdefault(handin.student, []).append(entry)
    students, taken = [], set()
    for name, entries in by_name.items():
        page = re.sub(_UNFIT_IN_A_NAME, "_", name[:60]) or "_"
        while page.casefold() in taken:
            page += "_"
        taken.add(page.casefold())
        best = max(
            entries,
            key=lambda each: (each.mark, each.grade.score, each.grade.outcome != Outcome.CE),
        )
        students.append(best._replace(page=f"{page}.html", programs=len(entries)))
    return students


def picture(finding: Finding | None, language: str) -> Html | None:
    scene = scene_of(finding) if finding else None
    return Html(draw_svg(scene, language)) if scene else None


def student_page(student: Student, grader: Grader, language: str) -> bytes:
    page, grade, tag = Page(language), student.grade, Page(language).tag
    handin = student.handin
    file = readable(handin.path.name) if handin.project else os.path.basename(handin.name)
    notes = [Message("report.passed", file=file, passed=grade.score, count=len(grade.outcomes))]
    if student.programs > 1:
        notes.append(Message("report.best-of", count=student.programs, file=file))
    notes += filter(None, (forgiven_note(grade.forgiven), needed_note(grade.needed)))
    rows = [
        (
            Message(f"skills.{each.skill}-long"),
            f"{each.passed}/{each.cases}",
            f"{each.points}/{each.most}",
            page.bar(each.points / each.most),
        )
        for each in student.scores
    ]
    titles = [Message(f"report.{title}") for title in ("skill", "cases", "points")]
    return page.document(
        Message("report.student-title", name=student.name),
        tag("h1", student.name),
        tag("p.mark", student.mark, tag("small", " / 100")),
        *(tag("p.note", note) for note in notes),
        tag("section", *_what_went_wrong(page, student, grader, file)) if grade.cause else None,
        tag(
            "section",
            tag("h2", Message("report.by-skill")),
            page.table([*titles, ""], rows, "bars"),
            tag("p.note", Message("skills.scheme")),
        ),
    )


def _what_went_wrong(page: Page, student: Student, grader: Grader, file: str) -> list[Html | None]:
    tag, cause, finding = page.tag, student.grade.cause, student.grade.finding
    heading = tag("h2", Message(f"causes.{cause}"), " ", tag("code", f"[{cause}]"))
    if finding is None:
        return [
            heading,
            tag("pre.command", student.grade.first_fault),
            None if student.handin.problem else tag("p", Message(f"causes.{cause}-advice")),
        ]
    parts: list[Html | None] = [heading, tag("p", finding.diagnosis.evidence)]
    if advice := finding.diagnosis.advice():
        parts.append(tag("p", advice))
    if other := finding.diagnosis.meant_for:
        command = repeat_command(None, other, [file], grader.recipe)
        parts.append(tag("p", Message("stress.meant-for", command=command)))
    trial, task = finding.trial, finding.task
    title = "smallest" if finding.is_minimal else "failing"
    parts += [tag("h3", Message(f"report.{title}")), picture(finding, page.language)]
    parts.append(tag("p", Message("stress.fault", code=trial.outcome.code, what=trial.message)))
    printed = [decode_line(line[:200]) for line in trial.output.splitlines()[:OUTPUT_LINES]]
    assignment = Assignment(task.settings, replace(grader.runner.conditions, sandbox=False))
    listings = [
        ("output", "pre", "\n".join(printed)),
        ("stderr", "pre", "\n".join(trial.stderr)),
        ("input", "pre.copy", decode_line(task.data).replace("\r\n", "\n").expandtabs()),
        ("repeat", "pre.command", repeat_command("bug.in", assignment, [file], grader.recipe)),
    ]
    for title, element, text in listings:
        if text.strip():
            parts += [tag("h3", Message(f"report.{title}")), tag(element, text)]
    return parts
