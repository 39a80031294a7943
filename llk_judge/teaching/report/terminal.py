"""What the terminal shows: the table of grades, or for a dry run the fate of every file."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from llk_judge.core.draw.terminal import Look
from llk_judge.messages.errors import in_file
from llk_judge.messages.message import Message, also, printable, quoted
from llk_judge.messages.width import columns, padded, shortened
from llk_judge.teaching.grading.grades import Graded
from llk_judge.teaching.handins.reading import Handins
from llk_judge.teaching.roster.roster import Roster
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
                printable(row.name),
                f"{grade.score}/{len(grade.outcomes)}",
                look.paint(padded(grade.outcome.code, 7), grade.outcome.colour),
                remark
                if row.cause == "not-graded" or not row.submission
                else shortened(remark, FAULT_WIDTH),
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
    grade, lacks = row.grade, row.staged.attempt.lacks
    remarks = [
        Message("handins.lacks", files=lacks) if lacks and row.cause == "not-graded" else None,
        *problems_of(row),
        grade.first_fault,
        forgiven_note(grade.forgiven),
        needed_note(grade.needed),
    ]
    return reduce(also, filter(None, remarks)).text(language) if any(remarks) else ""


def problems_of(row: Graded) -> Sequence[Message]:
    if row.cause == "no-source":
        return [Message("handins.no-source", suffixes=source_suffixes())]
    return row.staged.problems


def fates(handins: Handins, language: str) -> str:
    """Return who would be graded on which files, and what would be passed over."""
    lines: list[tuple[int, object]] = []  # each with its depth
    matched = set(handins.student_for().values())
    for student, staged in handins.staged.items():
        rows = [
            Message("grading.row", line=each.line, name=each.label)
            for each in sorted(student.people, key=lambda each: each.line)
        ]
        if handins.roster and student not in matched:
            rows = [Message("grading.no-row")]
        programs = {program.path for program in staged.programs}
        lines.append((0, student.label))
        lines += [(1, row) for row in rows]
        lines.append((1, Message("grading.counts", name=staged.attempt.name)))
        for path, shown in staged.files.items():
            lines.append(
                (2, Message("grading.a-program", name=shown) if path in programs else shown)
            )
        lines += [(2, shown) for shown in staged.unused]
        lines += [(1, problem) for problem in staged.problems]
        if staged.attempt.lacks:
            lines.append((1, Message("handins.lacks", files=staged.attempt.lacks)))
        elif not programs and not staged.problems:
            lines.append((1, Message("handins.no-source", suffixes=source_suffixes())))
        lines += [(1, Message("grading.does-not-count", name=name)) for name in staged.others]
    lists: dict[str, Sequence[object]] = {
        "passed-over": [in_file(shown, why) for shown, why in handins.passed_over],
        "missing": [person.label for person in handins.missing()],
    }
    for title, items in lists.items():
        if items:
            lines += [(0, Message(f"report.{title}")), *((1, item) for item in items)]
    if handins.roster:
        lines.append((0, column_line(handins.roster)))
    return "".join(
        "  " * depth
        + (text.text(language) if isinstance(text, Message) else printable(str(text)))
        + "\n"
        for depth, text in lines
    )


def column_line(roster: Roster) -> Message:
    return Message("grading.column", heading=quoted(roster.heading, 80), most=float(roster.maximum))
