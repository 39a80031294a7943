"""Grades as CSV for Excel, which knows UTF-8 by a byte order mark, and takes 3/5 for a date."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.errors import Note, OnNote
from llk_judge.messages.message import Message, printable
from llk_judge.teaching.grading.grades import Grade
from llk_judge.teaching.grading.table import remark_on
from llk_judge.testing.files import Kind, free_name, is_stream, write_file

Table = list[list[str]]

GRADEBOOK = Kind(
    Message("files.a-gradebook"), re.compile(rb'(\xef\xbb\xbf)?"?submission"?[,;]"?score').match
)


def gradebook(
    grades: Sequence[tuple[str, Grade]], case_names: Iterable[str], language: str
) -> Table:
    table = [["submission", "score", "cases", "verdict", *case_names, "first fault"]]
    for name, grade in grades:
        summary = [name, str(grade.score), str(len(grade.outcomes)), grade.outcome.code]
        table.append(
            [*summary, *(each.code for each in grade.outcomes), remark_on(grade, language)]
        )
    return table


def write_table(path: Path, table: Table, on_note: OnNote, was_edited: bool = False) -> None:
    """If the file has a row or a column that the table lacks, it is kept under another name."""
    table = [[_inert(cell) for cell in row] for row in table]
    if (
        not is_stream(path)
        and path.exists()
        and (was_edited or _would_lose(path.read_bytes(), table))
    ):
        kept = free_name(path)
        write_file(kept, path.read_bytes())
        on_note(Note(Message("grading.kept-old", path=path, kept=kept)))
    text = io.StringIO()
    csv.writer(text).writerows(table)
    write_file(path, text.getvalue().encode("utf-8-sig"))


def _would_lose(old: bytes, table: Table) -> bool:
    try:
        rows = list(filter(None, csv.reader(decode_line(old).lstrip("\ufeff").splitlines())))
    except csv.Error:
        return True
    names, titles = {row[0] for row in table}, set(table[0])
    return bool(rows) and not (
        names.issuperset(row[0] for row in rows) and titles.issuperset(rows[0])
    )


def _inert(text: str) -> str:
    """Keep a spreadsheet from reading a cell as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
