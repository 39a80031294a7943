"""What the columns of a table mean. Each course site's file here knows that site's table."""

from __future__ import annotations

from dataclasses import dataclass, field

from llk_judge.teaching.roster.tables import Row

AMOUNT = r"\d+(?:[.,]\d+)*"  # 20, 7.5, 20,00 or 1,000.00


@dataclass(frozen=True, kw_only=True)
class Status:
    """What a site says of one student's hand-in."""

    text: str = ""  # in the site's own words and language
    is_late: bool = False  # it is false where we cannot tell
    is_unusual: bool = False  # late, a draft, or otherwise unlike most hand-ins


@dataclass(frozen=True, kw_only=True)
class Form:
    """The rows of a table that may be students, and the meaning of its columns."""

    site: str = ""  # empty for the teacher's own table
    students: list[Row]
    targets: dict[int, str]  # the columns that can take marks, with the maximum if it is stated
    id: int | None = None
    group: int | None = None
    names: list[int] = field(default_factory=list)  # if their headings need not be known ones
    numbers: list[int] = field(default_factory=list)  # besides those with a known heading
    needed: list[int] = field(default_factory=list)  # by the site's importer, besides the marks
    statuses: dict[int, Status] = field(default_factory=dict)  # by the line of the row


def own_form(headings: Row, below: list[Row]) -> Form:
    """Return the form of the teacher's own table, where any column can take the marks."""
    return Form(
        students=[row for row in below if row.cells != headings.cells],
        targets={column: "" for column, cell in enumerate(headings.cells) if cell.strip()},
    )
