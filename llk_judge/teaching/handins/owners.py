"""owners.csv: our questions about whose an entry is, and the teacher's answers.

Version 1 of the format is known by its headings. Rows are only ever added.

    hand-in,student,suggestion
    王芳补交.c,,2024001 王芳
"""

from __future__ import annotations

import csv
import io
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from llk_judge.core.writing import write_file
from llk_judge.messages.errors import InputError, UsageError
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.handins.students import Entry, Question
from llk_judge.teaching.handins.typed_tables import errors_in, typed_bytes, typed_table
from llk_judge.teaching.roster.cells import cell_key, escape_formula
from llk_judge.teaching.roster.tables import Row, Table, plain

OWNERS_FILE = "owners.csv"

_HEADINGS = ["hand-in", "student", "suggestion"]
_BYTE_ORDER_MARK = "\ufeff"  # Excel knows UTF-8 by it


@dataclass(frozen=True)
class OwnerRow:
    """One row of owners.csv."""

    line: int
    entry: str  # its name, or the end of its path
    student: str  # empty while the row is open

    @property
    def says_nobody(self) -> bool:
        return cell_key(self.student) == "nobody"


def read_owners(path: Path) -> list[OwnerRow]:
    """Return the rows of a file that need not exist. Raise `UsageError` for a bad line."""
    with errors_in(path):
        found = _table_in(typed_bytes(path))
        if not found:
            return []
        table, headings = found
        return [_owner_row(row, headings) for row in table.rows]


def _owner_row(row: Row, headings: Row) -> OwnerRow:
    entry = row.cell(headings.columns("handin")[0])
    student = row.cell(headings.columns("student")[0])
    if not entry:
        raise InputError(row.line, Message("handins.owners-no-entry"))
    if row.is_longer_than(headings):
        raise UsageError(Message("roster.long-row", line=row.line))
    return OwnerRow(row.line, entry, student)


def add_questions(path: Path, questions: Sequence[Question]) -> None:
    """Add a row for each new question, or one for each of its suggestions.

    A new file gets its headings. An old one keeps its text, its columns and its separator.
    """
    data = typed_bytes(path)
    with errors_in(path):
        found = _table_in(data)
    if found:
        table, headings = found
        text = data.decode(table.encoding)
    else:
        table, headings = Table(), Row(1, _HEADINGS)
        text = _BYTE_ORDER_MARK + ",".join(_HEADINGS) + "\r\n"

    rows = []
    for question in questions:
        if not question.rows_written:
            for suggestion in question.suggestions.values() or [""]:
                cells = {
                    "handin": escape_formula(question.name),
                    "suggestion": escape_formula(suggestion),
                }
                rows.append([cells.get(plain(heading), "") for heading in headings.cells])
    if rows or not found:
        write_file(path, _encoded(_with_rows(text, rows, table.separator), table.encoding, data))


def _table_in(data: bytes) -> tuple[Table, Row] | None:
    return typed_table(data, ["handin", "student"], Message("handins.owners-headings"))


def _with_rows(text: str, rows: list[list[str]], separator: str) -> str:
    """Return CSV text with more rows at its end."""
    line_end = "\r\n" if "\r\n" in text else "\n"
    if not text.endswith(("\r", "\n")):
        text += line_end
    added = io.StringIO()
    csv.writer(added, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text + added.getvalue()


def _encoded(text: str, encoding: str, old: bytes) -> bytes:
    """Encode text as the old file was, or as UTF-8 if that had no way to write the new names."""
    # An old file in pure ASCII shows no encoding, so new names beyond ASCII go into UTF-8.
    if text.isascii() or not old.isascii():
        try:
            return text.encode(encoding)
        except UnicodeEncodeError:
            pass
    return text.removeprefix(_BYTE_ORDER_MARK).encode("utf-8-sig")


class EntryNames:
    """The names by which a row may mean an entry: its own, and each longer end of its path."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        self._by_student: dict[str, list[Entry]] = defaultdict(list)  # as our tables call them
        for entry in entries:
            self._by_student[_key(entry.label.student)].append(entry)
            for name in _ends_of(entry.shown):
                self._entries[_key(name)].append(entry)

    def find(self, name: str) -> list[Entry]:
        """Return the entries that a row may mean.

        A match of the whole path wins, then an exact end of it, and last one that only `_key` sees.
        """
        found = self._entries.get(_key(name), [])
        name = _as_path(name)
        by_whole_path = [entry for entry in found if _as_path(entry.shown) == name]
        by_exact_end = [entry for entry in found if name in _ends_of(entry.shown)]
        return by_whole_path or by_exact_end or found or self._shown_as(name)

    def _shown_as(self, name: str) -> list[Entry]:
        """Return the entries that our tables show by this name: of a student, or of a program."""
        if by_student := self._by_student.get(_key(name)):
            return by_student
        parts = name.split("/")
        for length in range(len(parts) - 1, 0, -1):
            outer = self._entries.get(_key("/".join(parts[:length])), [])
            holders = [entry for entry in outer if _may_hold(entry, parts[length:])]
            if holders:
                return holders
        return []

    def name_for(self, entry: Entry) -> str:
        """Return the shortest name that means this entry, and no other."""
        ends = _ends_of(entry.shown)
        name = next((end for end in ends if len(self._entries[_key(end)]) == 1), ends[-1])
        if entry.path.is_dir() and not any(map(str.isalpha, name)):
            return name + "/"  # a spreadsheet would round it as a number, or make it a date
        return name


def rows_by_entry(
    rows: Sequence[OwnerRow], names: EntryNames
) -> tuple[dict[Entry, list[OwnerRow]], list[str]]:
    """Return the rows of each entry, and the names in rows whose entry is gone.

    Raise `InputError` for an answer that may be about two entries.
    """
    by_entry, gone = defaultdict(list), []
    for row in rows:
        entries = names.find(row.entry)
        if not entries:
            gone.append(row.entry)
        elif len(entries) == 1:
            by_entry[entries[0]].append(row)
        elif row.student:
            paths = [entry.shown for entry in entries]
            message = Message("handins.owners-two-entries", name=quoted(row.entry), paths=paths)
            raise InputError(row.line, message)
    return dict(by_entry), list(dict.fromkeys(gone))


def answered_in(rows: Sequence[OwnerRow]) -> Callable[[Entry], bool]:
    """Return a test of whether some row answers for an entry."""
    answered = {_key(row.entry) for row in rows if row.student}

    def is_answered(entry: Entry) -> bool:
        return any(_key(name) in answered for name in _ends_of(entry.shown))

    return is_answered


def _may_hold(entry: Entry, parts: list[str]) -> bool:
    """Say whether an entry is a folder that holds a path, or an archive, which may."""
    if entry.path.is_dir():
        return os.path.exists(entry.path.joinpath(*parts))
    return entry.is_bundle


def _ends_of(path: str) -> list[str]:
    """Return each end of a path: `a.c`, `late/a.c` and so on."""
    parts = _as_path(path).split("/")
    return ["/".join(parts[start:]) for start in reversed(range(len(parts)))]


def _as_path(text: str) -> str:
    """Spell a path with forward slashes, and with none at its end."""
    return text.replace("\\", "/").removeprefix("./").rstrip("/")


def _key(name: str) -> str:
    """Return a key that is the same for an entry's name and for its cell in owners.csv."""
    return cell_key(_as_path(escape_formula(name.strip())))
