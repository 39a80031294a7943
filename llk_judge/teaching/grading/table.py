"""The table of grades that the terminal shows."""

from __future__ import annotations

from collections.abc import Sequence

from llk_judge.core.draw.terminal import Look
from llk_judge.messages.message import Message, also, printable
from llk_judge.messages.width import columns, padded, shortened
from llk_judge.teaching.grading.grades import Grade
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.terminal import (
    forgiven_note,
    needed_note,
)

FAULT_WIDTH = 100  # in the table of grades; the gradebook has the whole text


def grade_table(grades: Sequence[tuple[str, Grade]], look: Look) -> str:
    titles = ("submission", "passed", "verdict", "first-fault")
    rows = [[Message(f"grading.{title}").text(look.language) for title in titles]]
    for name, grade in grades:
        rows.append(
            [
                printable(name),
                f"{grade.score}/{len(grade.outcomes)}",
                grade.outcome.code,
                remark_on(grade, look.language),
            ]
        )
    width, lines = max(columns(row[0]) for row in rows), []
    for number, (name, score, code, remark) in enumerate(rows):
        painted = look.paint(padded(code, 7), Outcome[code].colour) if number else padded(code, 7)
        cells = (
            padded(name, width),
            padded(score, 9, right=True),
            painted,
            shortened(remark, FAULT_WIDTH),
        )
        lines.append("  ".join(cells).rstrip() + "\n")
    return "".join(lines)


def remark_on(grade: Grade, language: str) -> str:
    """Return the first fault, and then what was forgiven and what the build needed."""
    message = None
    for more in filter(
        None, (grade.first_fault, forgiven_note(grade.forgiven), needed_note(grade.needed))
    ):
        message = also(message, more) if message else more
    return message.text(language) if message else ""
