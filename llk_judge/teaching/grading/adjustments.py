"""`adjust.csv`: the marks that the teacher gives in place of ours."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from llk_judge.messages.errors import InputError
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.handins.directory import Directory
from llk_judge.teaching.handins.students import Student
from llk_judge.teaching.handins.typed_tables import errors_in, typed_bytes, typed_table
from llk_judge.teaching.roster.people import Person
from llk_judge.teaching.roster.tables import Row

_NUMBER = re.compile(r"\d{1,6}(?:[.,]\d{1,9})?")  # 18, 17.5 or 17,5
# Patterns for headings in lower case, less all but letters and digits: `Mark out of 20` fits.
_HEADINGS = ("student", r"mark(outof\d+)?", "reason")


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    """One row of adjust.csv."""

    line: int
    name: str  # as it was typed
    points: Fraction
    out_of: Fraction
    reason: str

    @property
    def mark(self) -> Fraction:
        """Return the mark out of 100."""
        return 100 * self.points / self.out_of


# A person on the roster stands for themselves if no hand-in is theirs alone.
Adjustments = dict[Student | Person, Adjustment]


def read_adjustments(path: Path, directory: Directory) -> Adjustments:
    """Return each one's adjustment from a file that need not exist.

    Raise `UsageError` for a row that fits nobody, or two, or somebody who has another mark already.
    """
    adjustments = Adjustments()
    with errors_in(path):
        for row in _rows(typed_bytes(path)):
            fitting = directory.find(row.name)
            if len(fitting) != 1:
                kind = "grading.adjust-two" if fitting else "grading.adjust-nobody"
                raise InputError(row.line, Message(kind, name=quoted(row.name)))
            [somebody] = fitting
            first = adjustments.setdefault(somebody, row)
            if first.mark != row.mark:
                raise InputError(row.line, Message("grading.adjust-again", first=first.line))
    return adjustments


def _rows(data: bytes) -> list[Adjustment]:
    """Read the rows. The heading `mark out of 20` gives the scale, and a bare `mark` means 100."""
    found = typed_table(data, _HEADINGS, Message("grading.adjust-headings"))
    if not found:
        return []
    table, headings = found
    name_column, mark_column, reason_column = [headings.columns(name)[0] for name in _HEADINGS]
    stated = _NUMBER.search(headings.cell(mark_column))
    out_of = _as_number(stated[0] if stated else "100")
    return [
        Adjustment(
            line=row.line,
            name=row.cell(name_column),
            points=_points(row, mark_column, out_of),
            out_of=out_of,
            reason=_reason(row, reason_column, headings, table.separator),
        )
        for row in table.rows
    ]


def _points(row: Row, column: int, out_of: Fraction) -> Fraction:
    """Return a row's points. Raise `InputError` unless they are a number up to `out_of`."""
    text = row.cell(column)
    if _NUMBER.fullmatch(text) and out_of > 0 and _as_number(text) <= out_of:
        return _as_number(text)
    message = Message("grading.adjust-mark", found=quoted(text), most=float(out_of))
    raise InputError(row.line, message)


def _reason(row: Row, column: int, headings: Row, separator: str) -> str:
    """Return a row's reason. In the last column, it is the rest of the line."""
    last = max(at for at, heading in enumerate(headings.cells) if heading.strip())
    extra = [cell.strip() for cell in row.cells[last + 1 :] if cell.strip()]
    # In `Eli,17,5` and in `Eli,17,5,late` the mark is likely 17.5.
    may_be_decimals = separator == "," and re.fullmatch(r"\d\d?", row.cell(column))
    if may_be_decimals or (extra and column != last):
        raise InputError(row.line, Message("handins.adjust-long-row"))
    return f"{separator} ".join([row.cell(column), *extra])


def _as_number(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))
