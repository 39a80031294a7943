"""The table of results on the terminal: a row for each student, or for each program of one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from llk_judge.core.draw.terminal import Look
from llk_judge.messages.message import Message, printable
from llk_judge.messages.width import columns, padded, shortened
from llk_judge.teaching.grading.grades import NOT_GRADED, Graded
from llk_judge.teaching.grading.standings import Standing, mark_text
from llk_judge.teaching.report.remarks import remark_on
from llk_judge.teaching.roster.roster import Roster

_REMARK_WIDTH = 100  # the gradebook has the whole text
_NAME_WIDTH = 40  # a longer name pushes only its own row to the right
_VERDICT_WIDTH = 7
_NONE = "-"


@dataclass(frozen=True)
class _Column:
    """One column of the table. An empty cell is shown as a dash."""

    title: Message
    cells: list[str]
    is_numeric: bool = False


def student_table(standings: Sequence[Standing], roster: Roster | None, look: Look) -> str:
    """Return a row for each student, with the mark and the program that decides it."""
    names = [standing.student.label for standing in standings]
    marks = [mark_text(standing.mark) for standing in standings]
    table = [_Column(Message("grading.student"), names)]
    if roster:
        listed = [standing.roster_name or "?" for standing in standings]
        table.append(_Column(Message("grading.on-roster"), listed))
    table.append(_Column(Message("grading.mark"), marks, is_numeric=True))
    if roster and roster.maximum != 100:
        scaled = [mark_text(standing.mark_out_of(roster.maximum)) for standing in standings]
        title = Message("grading.out-of", most=mark_text(roster.maximum))
        table.append(_Column(title, scaled, is_numeric=True))
    return _with_results(table, [standing.decisive for standing in standings], look)


def program_table(rows: Sequence[Graded], look: Look) -> str:
    """Return a row for each program."""
    names = _Column(Message("grading.submission"), [row.name for row in rows])
    return _with_results([names], rows, look)


def _with_results(table: list[_Column], rows: Sequence[Graded], look: Look) -> str:
    """Lay out the columns of `table`, and after them the result of each program."""
    language = look.language
    passed = _Column(Message("grading.passed"), list(map(_passed, rows)), is_numeric=True)
    verdicts = [padded(Message("grading.verdict").text(language), _VERDICT_WIDTH)]
    remarks = [Message("grading.first-fault").text(language)]
    for row in rows:
        outcome = row.grade.outcome
        code = _NONE if row.cause == NOT_GRADED else outcome.code
        verdicts.append(look.paint(padded(code, _VERDICT_WIDTH), outcome.colour))
        remarks.append(_remark(row, language))
    aligned = [_aligned(column, language) for column in [*table, passed]]
    lines = ["  ".join(cells).rstrip() for cells in zip(*aligned, verdicts, remarks)]
    return "".join(line + "\n" for line in lines)


def _aligned(column: _Column, language: str) -> list[str]:
    """Return a column's title and cells, all of one width."""
    texts = [column.title.text(language), *(printable(cell or _NONE) for cell in column.cells)]
    width = min(max(map(columns, texts)), _NAME_WIDTH)
    return [padded(text, width, right=column.is_numeric) for text in texts]


def _passed(row: Graded) -> str:
    return "" if row.cause == NOT_GRADED else f"{row.grade.score}/{len(row.grade.outcomes)}"


def _remark(row: Graded, language: str) -> str:
    """Return the remark on a program. It is cut short, unless it tells the teacher what to do."""
    remark = remark_on(row, language)
    if row.cause == NOT_GRADED or not row.submission:
        return remark
    return shortened(remark, _REMARK_WIDTH)
