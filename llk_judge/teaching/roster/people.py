"""The students of a roster, as its rows describe them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.roster.columns import named_column
from llk_judge.teaching.roster.forms import Form, Status
from llk_judge.teaching.roster.headings import NAME, NUMBER, name_parts
from llk_judge.teaching.roster.tables import Row, plain

CHARACTERS = "[々\u3040-\ufaff\U00020000-\U0003ffff]"  # Chinese, Japanese, Korean

# The label of a row that is no person: `Total:` or `共30人`.
_SUMMARY = re.compile(r"(?i)(total|sum|average|mean|points possible)\W*|[合总]计.*|平均.*|共.*人")
_THOUSANDS_SIGN = re.compile(r"(?<=\d)[,.\s](?=\d{3}(?:[,.\s]\d{3})*$)")  # each one in 2,024,001
_ROUNDED = re.compile(r"\d[.,]?\d*[Ee]\+\d+")  # 2.02411E+11
_FORMULA = re.compile(r"=.*[A-Z]\$?\d|=\d")  # starts =A2+1


@dataclass(frozen=True, kw_only=True)
class Person:
    """One row of the roster that is a student."""

    line: int  # of the table; it tells namesakes apart
    names: tuple[str, ...]  # the table's spelling first
    numbers: tuple[str, ...]  # what the school calls them: 学号, logins and email addresses
    id: str = ""  # on the course site
    identifier: str = ""  # the cell that holds the id: Moodle writes `Participant 123`
    group: str = ""  # in Moodle's worksheet
    match_value: str | None = None  # their cell in the column that `--match` names, if any
    status: str = ""  # Moodle's words on their hand-in, in the site's language
    is_late: bool = False  # it is false where we cannot tell

    @property
    def label(self) -> str:
        """Return their number and name, such as `101 Ann Lee`, as far as the table has them."""
        if not self.names:
            return self.numbers[0] if self.numbers else self.identifier
        for number in self.numbers:
            if "@" not in number:
                return f"{number} {self.names[0]}"
        return self.names[0]


@dataclass(frozen=True, kw_only=True)
class Keys:
    """The columns that say who a row is."""

    name_parts: list[int]  # the last name, and the first
    names: list[int]  # each holds a whole name
    numbers: list[int]
    match: int | None  # the one that `--match` names

    def all(self) -> list[int]:
        columns = self.name_parts + self.names + self.numbers
        return columns if self.match is None else [*columns, self.match]


def key_columns(headings: Row, form: Form, match: str | None) -> Keys:
    """Find the columns that say who a row is. Raise `UsageError` if one stands twice."""
    parts = name_parts(headings)
    names = [column for column in form.names or headings.columns(NAME) if column not in parts]
    numbers = {column for column in headings.columns(NUMBER) if column != form.id}
    numbers.update(form.numbers)
    chosen = None
    if match:
        chosen = named_column(headings, range(len(headings.cells)), match, "--match")
        has_other_keys = bool(parts or names or numbers)
        names_a_team = has_other_keys and _is_shared(form, chosen)
        if chosen not in parts + names and not names_a_team:
            numbers.add(chosen)  # such as a GitHub login
    titles = [plain(headings.cell(column)) for column in [*names, *numbers]]
    if len(set(titles)) < len(titles):
        raise UsageError(Message("roster.side-by-side", line=headings.line))
    return Keys(name_parts=parts, names=names, numbers=sorted(numbers), match=chosen)


def _is_shared(form: Form, column: int) -> bool:
    """Say whether two rows have the same cell in a column, as the members of a team do."""
    cells = [row.cell(column) for row in form.students if row.cell(column)]
    return len(set(cells)) < len(cells)


def people_in(headings: Row, form: Form, keys: Keys) -> dict[Person, Row]:
    """Return each student with their row. Raise `UsageError` if there is none, or one is spoilt."""
    people = {}
    for row in form.students:
        _check_cells(row, keys)
        person = _person(row, form, keys)
        if plain(person.label) and not _SUMMARY.fullmatch(person.label):
            people[person] = row
    if not people:
        raise UsageError(Message("roster.no-students", line=headings.line))
    return people


def _check_cells(row: Row, keys: Keys) -> None:
    """Raise `UsageError` if a spreadsheet has lost a name or a number."""
    for column in keys.all():
        cell = row.cell(column)
        if _ROUNDED.fullmatch(cell):
            raise UsageError(Message("roster.rounded", line=row.line, found=quoted(cell)))
        if _FORMULA.match(cell):
            raise UsageError(Message("roster.formula", line=row.line, found=quoted(cell)))


def _person(row: Row, form: Form, keys: Keys) -> Person:
    joined = ", ".join(row.cell(column) for column in keys.name_parts if row.cell(column))
    names = [joined, *(row.cell(column) for column in keys.names)]
    identifier = _as_typed(row.cell(form.id))
    status = form.statuses.get(row.line, Status())
    return Person(
        line=row.line,
        names=tuple(spelling for name in names if name for spelling in _spellings(name)),
        numbers=tuple(_as_typed(row.cell(column)) for column in keys.numbers if row.cell(column)),
        id=re.sub(r"\D", "", identifier) if form.site == "moodle" else identifier,
        identifier=identifier,
        group=row.cell(form.group),
        match_value=None if keys.match is None else _as_typed(row.cell(keys.match)),
        status=status.text,
        is_late=status.is_late,
    )


def _as_typed(number: str) -> str:
    """Undo what a spreadsheet does to a number: `7.0` is 7, and `2,024,001` is 2024001."""
    return _THOUSANDS_SIGN.sub("", number).removesuffix(".0")


def _spellings(name: str) -> list[str]:
    """Return the ways to write a name. `Doe, Jane` is also Jane Doe, and `赵, 敏` is 赵敏."""
    name = " ".join(name.split())
    last, comma, first = name.partition(", ")
    if not comma:
        return [name]
    if re.fullmatch(f"{CHARACTERS}+", last + first):
        return [last + first, name]
    return [name, f"{first} {last}"]
