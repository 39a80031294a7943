"""The table of grades that the terminal shows."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from llk_judge.core.draw.terminal import Look
from llk_judge.messages.message import Message, also, printable
from llk_judge.messages.width import columns, padded, shortened
from llk_judge.teaching.grading.grades import Graded
from llk_judge.testing.results.terminal import forgiven_note, needed_note
from llk_judge.testing.toolchains.languages import source_suffixes

FAULT_WIDTH = 100  # the gradebook has the whole text


def grade_table(rows: Sequence[Graded], look: Look) -> str:
    submission, passed, verdict, fault = (
        Message(f"grading.{title}").text(look.language)
        for title in ("submission", "passed", "verdict", "first-fault")
    )
    cells = [(submission, passed, padded(verdict, 7), fault)]
    for row in rows:
        grade, remark = row.grade, remark_on(row, look.language)
        cells.append(
            (
                printable(row.submission.name),
                f"{grade.score}/{len(grade.outcomes)}",
                look.paint(padded(grade.outcome.code, 7), grade.outcome.colour),
                shortened(remark, FAULT_WIDTH) if row.submission.path else remark,
            )
        )
    width = max(columns(name) for name, *_ in cells)
    lines = (
        f"{padded(name, width)}  {padded(score, 9, right=True)}  {code}  {remark}".rstrip()
        for name, score, code, remark in cells
    )
    return "".join(line + "\n" for line in lines)


def remark_on(row: Graded, language: str) -> str:
    """Return what was left out of an attempt, the first fault, and what had to be allowed for."""
    grade, doubtful = row.grade, list(row.attempt.doubtful)
    remarks = [
        Message("handins.doubtful", files=doubtful) if doubtful else None,
        *problems_of(row),
        grade.first_fault,
        forgiven_note(grade.forgiven),
        needed_note(grade.needed),
    ]
    return reduce(also, filter(None, remarks)).text(language) if any(remarks) else ""


def problems_of(row: Graded) -> Sequence[Message]:
    if row.cause == "no-source":
        return [Message("handins.no-source", suffixes=source_suffixes())]
    return row.submission.problems
