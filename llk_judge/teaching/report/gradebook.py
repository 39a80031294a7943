"""Grades as CSV for Excel, which knows UTF-8 by a byte order mark, and takes 3/5 for a date."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from llk_judge.core.writing import FileKind, free_name, is_stream, write_file
from llk_judge.messages.errors import Note, OnNote
from llk_judge.messages.message import Message, printable
from llk_judge.teaching.grading.grades import Graded
from llk_judge.teaching.grading.standings import Standing, mark_text
from llk_judge.teaching.report.terminal import remark_on

Cells = list[list[str]]

GRADEBOOK = FileKind(
    Message("files.a-gradebook"), re.compile(rb'(\xef\xbb\xbf)?"?submission"?[,;]"?score').match
)


def gradebook(rows: Sequence[Graded], case_names: Iterable[str], language: str) -> Cells:
    table = [["submission", "score", "cases", "verdict", *case_names, "first fault"]]
    for row in rows:
        grade = row.grade
        summary = [
            row.name,
            str(grade.score),
            str(len(grade.outcomes)),
            grade.outcome.code,
        ]
        table.append([*summary, *(each.code for each in grade.outcomes), remark_on(row, language)])
    return table


def marks_table(standings: Sequence[Standing]) -> Cells:
    skills = [score.skill for score in standings[0].scores]
    table = [
        ["student", "mark", "cause", "forgiven", *skills, "submission", "id", "late", "adjusted"]
    ]
    for each in standings:
        table.append(
            [
                each.student.full_name,
                mark_text(each.mark),
                each.cause,
                " ".join(each.best.grade.forgiven),
                *("" if each.earned is None else str(score.points) for score in each.scores),
                each.best.name,
                each.student.id,
                "yes" if each.student.late else "",
                (each.adjustment.reason or "yes") if each.adjustment else "",
            ]
        )
    return table


def as_csv(table: Cells) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([inert(cell) for cell in row] for row in table)
    return text.getvalue().encode("utf-8-sig")


def write_keeping_edits(path: Path, data: bytes, on_note: OnNote) -> None:
    """If the old file says something that the new one does not, keep it under another name."""
    old = path.read_bytes() if not is_stream(path) and path.exists() else b""
    if not set(old.splitlines()) <= set(data.splitlines()):
        kept = free_name(path)
        write_file(kept, old)
        on_note(Note(Message("grading.kept-old", path=path, kept=kept)))
    write_file(path, data)


def inert(text: str) -> str:
    """Keep a spreadsheet from reading a cell as a formula."""
    text = "\n".join(map(printable, text.splitlines()))
    is_formula = text.lstrip().startswith(tuple("=+-@＝＋－＠")) and not re.fullmatch(
        r"-[\d.,]*", text
    )
    return "'" + text if is_formula else text
