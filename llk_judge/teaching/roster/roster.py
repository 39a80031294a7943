"""Reading a roster: its people, the column for the marks, and what that is out of."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from llk_judge.messages.errors import UsageError, in_file, of_system
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.roster import forms
from llk_judge.teaching.roster.forms import AMOUNT, Form, form_of, known_headings
from llk_judge.teaching.roster.matching import Matcher
from llk_judge.teaching.roster.people import CHARACTERS, Person
from llk_judge.teaching.roster.tables import MAX_BYTES, Row, Table, csv_tables, find_headings, plain

NEW_HEADING = "mark"

_TOTAL = r"(?i)(total|sum|average|mean)\W*|[合总]计.*|平均.*|共.*人"  # such a row is no person
_OF_A_SPREADSHEET = r"\.0$|(?<=\d)[,.\s](?=\d{3}(?:[,.\s]\d{3})*$)"  # in 2,024,001 or 7.0
_LATE = r"(?i)\d.*(\b(late|später|laat|retard|retraso|atrasado)\b|之后)|迟交"  # in Moodle's status
_MAXIMUM = (
    rf"(?i)(?:满分|\b(?:out of|max|maximum|maxpoints|pts(?=:))(?![a-z]))"
    rf"\W*({AMOUNT})\s*([^\W\d]*%?)|[(（]({AMOUNT}) ?(分|points|pts)"
)


@dataclass(frozen=True, kw_only=True)
class Roster:
    workbook: bytes  # empty unless it came as .xlsx
    table: Table
    headings: Row
    form: Form
    people: dict[Person, Row]
    matcher: Matcher
    column: int  # for the marks
    maximum: Fraction

    @property
    def heading(self) -> str:
        return self.headings.cell(self.column) or NEW_HEADING


def read_roster(
    path: Path, column: str | None = None, match: str | None = None, out_of: Fraction | None = None
) -> Roster:
    """`column` and `match` are headings, or the start of one."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        table, headings = _headings_in(data, match)
        form = form_of(headings, [row for row in table.rows if row.line > headings.line])
        people, matcher, keys = _people(headings, form, match)
        at = _column_for_marks(headings, form, keys, column)
        return Roster(
            workbook=data if table.sheet else b"",
            table=table,
            headings=headings,
            form=form,
            people=people,
            matcher=matcher,
            column=at,
            maximum=out_of or _maximum(headings.cell(at), form.targets.get(at, "")),
        )
    except OSError as error:
        raise UsageError(of_system(error)) from None
    except UsageError as error:
        raise UsageError(in_file(path, error.message)) from None


def _headings_in(data: bytes, match: str | None) -> tuple[Table, Row]:
    """Go by the content, since Blackboard calls its text file .xls."""

    def known(row: Row) -> int:
        return known_headings(row) + len(row.columns(re.escape(plain(match))) if match else [])

    if len(data) > MAX_BYTES:
        raise UsageError(Message("roster.too-large", most=MAX_BYTES // 2**20))
    if data.startswith(b"PK\3\4"):
        from llk_judge.teaching.roster.workbooks import sheet_tables

        tables = [table for table in sheet_tables(data) if find_headings([table], known)]
        tables = [table for table in tables if table.is_open] or tables
        if len(tables) > 1:
            raise UsageError(
                Message("roster.which-sheet", sheets=[quoted(t.sheet) for t in tables])
            )
    else:
        tables = csv_tables(data)
    if found := find_headings(tables, known):
        return found
    raise UsageError(Message("roster.no-headings"))


def _people(
    headings: Row, form: Form, match: str | None
) -> tuple[dict[Person, Row], Matcher, list[int]]:
    """Return the people, their matcher, and the columns that say who they are."""
    last = headings.columns(forms.LAST_NAME)[:1]
    parts = last + headings.columns(forms.FIRST_NAME)[:1] if last else []
    names = [at for at in form.names or headings.columns(forms.NAME) if at not in parts]
    numbers = {*headings.columns(forms.NUMBER)} - {form.id}
    if form.site == "blackboard" and form.id is not None:
        numbers.add(form.id)  # a user name is the school's too
    chosen = None
    if match:
        chosen = _named_column(headings, list(range(len(headings.cells))), match, "match")
        if chosen not in names:
            numbers.add(chosen)
    columns = sorted(numbers)
    if len({plain(headings.cell(at)) for at in names + columns}) < len(names + columns):
        raise UsageError(Message("roster.side-by-side", line=headings.line))
    people = {}
    for row in form.students:
        person = _person(row, form, [parts, *([at] for at in names)], columns)
        if not plain(person.label) or re.fullmatch(_TOTAL, person.label):
            continue
        if chosen is not None:
            person = replace(person, match_value=row.cell(chosen).removesuffix(".0"))
        people[person] = row
    if not people:
        raise UsageError(Message("roster.no-students", line=headings.line))
    return people, Matcher(people, form.site if chosen is None else ""), parts + names + columns


def _person(row: Row, form: Form, names: list[list[int]], numbers: list[int]) -> Person:
    """Each of the `names` is one column, or those of a last and a first name."""
    for cell in map(row.cell, numbers + [at for columns in names for at in columns]):
        if re.fullmatch(r"\d[.,]?\d*[Ee]\+\d+", cell):
            raise UsageError(Message("roster.rounded", line=row.line, found=quoted(cell)))
        if re.match(r"=.*[A-Z]\$?\d|=\d", cell):
            raise UsageError(Message("roster.formula", line=row.line, found=quoted(cell)))
    wholes = (", ".join(filter(None, map(row.cell, columns))) for columns in names)
    identifier = "" if form.id is None else row.cell(form.id).removesuffix(".0")
    return Person(
        line=row.line,
        names=tuple(each for name in wholes if name for each in _spellings(name)),
        numbers=tuple(
            re.sub(_OF_A_SPREADSHEET, "", row.cell(at)) for at in numbers if row.cell(at)
        ),
        id=re.sub(r"\D", "", identifier) if form.site == "moodle" else identifier,
        identifier=identifier,
        group="".join(map(row.cell, form.groups)),
        is_late=form.site == "moodle"
        and any(re.search(_LATE, c) for c in row.cells[: min(form.targets)]),
    )


def _spellings(name: str) -> list[str]:
    """`Doe, Jane` is also Jane Doe, and `赵, 敏` is 赵敏."""
    name = " ".join(name.split())
    last, comma, first = name.partition(", ")
    if comma and re.fullmatch(f"{CHARACTERS}+", last + first):
        return [last + first, name]
    return [name, f"{first} {last}"] if comma else [name]


def _column_for_marks(headings: Row, form: Form, keys: list[int], wanted: str | None) -> int:
    """The teacher's own table gains a column, unless one is named or it has gained it before."""
    targets = [at for at in form.targets if at not in keys]
    if form.site or (wanted and plain(wanted) != NEW_HEADING):
        return _named_column(headings, targets, wanted or "", "column")
    rows = [headings, *form.students]
    last = max(at for row in rows for at, cell in enumerate(row.cells) if cell.strip())
    return (headings.columns(NEW_HEADING) or [last + 1])[0]


def _named_column(headings: Row, columns: list[int], wanted: str, option: str) -> int:
    """A whole title wins over the start of a heading, so `Lab 1` is not `Lab 10`."""
    start = " ".join(wanted.casefold().split())
    spelt = {at: " ".join(headings.cell(at).casefold().split()) for at in columns}
    title = re.escape(start) + r"( ?\(\d+\)| ?(\[.*\])? ?\|\d+| points grade <.*)?"
    found = [at for at in columns if re.fullmatch(title, spelt[at])]
    found = found or [at for at in columns if spelt[at].startswith(start)]
    if len(found) == 1:
        return found[0]
    if not columns:
        raise UsageError(Message("roster.no-columns"))
    listed = [quoted(headings.cell(at), 80) for at in found or columns]
    kind = "roster.which-column" if found else "roster.no-column"
    raise UsageError(Message(kind, option=f"--{option}", name=quoted(wanted), headings=listed))


def _maximum(heading: str, stated: str) -> Fraction:
    """`stated` is what a site says. In it, the last point or comma is the decimal sign."""
    if not stated:
        found = {(a or b, unit or other) for a, unit, b, other in re.findall(_MAXIMUM, heading)}
        stated, unit = min(found, default=("100", ""))
        is_points = re.fullmatch("(?i)|points?|pts?|marks?|分|weight|category|_.*", unit)
        if len(dict(found)) > 1 or not is_points or re.search(r"[.,]\d{3}$", stated):
            raise UsageError(Message("roster.which-maximum", heading=quoted(heading, 80)))
    stated = re.sub(r"\s", "", stated)
    if len(stated) > 15 or not re.fullmatch(AMOUNT, stated) or not stated.strip("0.,"):
        fields = {"heading": quoted(heading, 80), "found": quoted(stated)}
        raise UsageError(Message("roster.no-maximum", **fields))
    return Fraction(re.sub(r"[.,](?=.*[.,])", "", stated).replace(",", "."))
