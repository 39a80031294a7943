"""What the columns of a table mean: in each site's form, or in the teacher's own."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.roster.tables import Row, Table

HEADINGS_WITHIN = 30  # rows

# Headings, as `plain` spells them. "No." and 序号 only count the rows, so they are no numbers.
NUMBER = (
    "(student|user|school|sisuser|sislogin|net|s)?(id|number|idnumber)|student(no|num)"
    "|(github)?username|login|matrikelnummer|idnummer|(学生)?[学學]籍?[号號].*|用户名|账号|学生id"
)
NAME = "(full|student|students)?name|student|(学生)?姓名.*|学生|全名|名字"
LAST_NAME = "lastname|familyname|surname|姓氏?"
FIRST_NAME = "firstname|givenname|name|名字?"
GROUP = ".*(gro?up|groep|групп|[组組]|グループ).*"

AMOUNT = r"\d+(?:[.,]\d+)*"
PARTICIPANT = r"(\D{3,}?)\s*([1-9]\d*)"  # Moodle's identifier: a translated word, and the id


@dataclass(frozen=True, kw_only=True)
class Column:
    """A column that can take marks."""

    index: int
    title: str  # its heading, less what the site adds
    maximum: str = ""  # as the table states it


@dataclass(frozen=True, kw_only=True)
class Form:
    site: str  # empty for the teacher's own table
    headings: Row
    students: list[Row]
    targets: list[Column]
    names: list[int]
    numbers: list[int]
    id: int | None = None
    groups: list[int] = field(default_factory=list)


def plain(text: str) -> str:
    """Keep only the letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def columns(headings: Row, pattern: str) -> list[int]:
    return [at for at, cell in enumerate(headings.cells) if re.fullmatch(pattern, plain(cell))]


def find_form(table: Table) -> Form | None:
    """Whatever stands above the best row of headings is a title."""
    forms = []
    for at, headings in enumerate(table.rows[:HEADINGS_WITHIN]):
        below = table.rows[at + 1 :]
        for read in (_moodle, _canvas, _blackboard, _own):
            if form := read(headings, below):
                forms.append(form)
    return max(forms, key=certainty, default=None)


def certainty(form: Form) -> tuple[bool, int, int]:
    return bool(form.site), len(form.names + form.numbers), len(form.targets)


def _moodle(headings: Row, below: list[Row]) -> Form | None:
    """Its headings are translated, but their order is fixed:

    Identifier, [Full name, ...,] Status, [Group,] [Marker,] Grade, Maximum grade,
    [Workflow state,] Grade can be changed, ..., Last modified (grade), ...
    """
    known = columns(headings, "identifier|标识符")
    id = (known or [at for at, cell in enumerate(headings.cells) if cell.strip()])[0]
    students = [row for row in below if re.fullmatch(PARTICIPANT, row.cell(id))]
    is_student = re.fullmatch(PARTICIPANT, headings.cell(id))
    if not students or is_student or not (known or students[0] is below[0]):
        return None
    maximums = columns(headings, "maximumgrade") or _moodle_maximums(headings, students, id)
    grades = [at - 1 for at in maximums]
    if known:
        grades = columns(headings, "grade|成绩") or grades
        if not grades or columns(headings, "scale|量表"):
            raise UsageError(Message("roster.no-grade"))
    if not grades:
        return None
    grade = grades[-1]
    maximum = (students[0].cell(maximums[-1]) or "0") if maximums else ""
    groups = [at for at in columns(headings, GROUP) if at < grade][-1:]
    # Under blind marking the status follows the identifier, and there are no names.
    is_blind = min([grade, *groups]) <= id + 2 or id + 1 in columns(headings, "status|状态")
    return Form(
        site="moodle",
        headings=headings,
        students=students,
        targets=[Column(index=grade, title=headings.cell(grade), maximum=maximum)],
        names=columns(headings, NAME) or ([] if is_blind else [id + 1]),
        numbers=[at for at in columns(headings, NUMBER) if at != id],
        id=id,
        groups=groups,
    )


def _moodle_maximums(headings: Row, students: list[Row], id: int) -> list[int]:
    """The maximum is one number on all rows. It follows the grades, shortly before a date."""
    is_a_class_name = 2 * len({row.cell(id) for row in students}) <= len(students)
    if is_a_class_name or (id in columns(headings, NUMBER) and id not in columns(headings, "id")):
        return []
    return [
        at
        for at in range(id + 2, len(headings.cells))
        if any(cell.strip().endswith((")", "）")) for cell in headings.cells[at + 1 : at + 4])
        and re.fullmatch(AMOUNT, students[0].cell(at))
        and all(row.cell(at) == students[0].cell(at) for row in students)
        and all(re.fullmatch(f"({AMOUNT})?", row.cell(at - 1)) for row in students)
    ]


def _canvas(headings: Row, below: list[Row]) -> Form | None:
    """An assignment is headed `Title (123)`. Under a total, the maximum is `(read only)`."""
    ids = columns(headings, "id")
    if not ids or not columns(headings, "student|lastname"):
        return None
    points = [row for row in below[:3] if columns(row, "pointspossible")]
    targets = []
    for at, cell in enumerate(headings.cells):
        maximum = points[0].cell(at) if points else ""
        if (match := re.fullmatch(r"(.*)\(\d+\)\s*", cell)) and not maximum.startswith("("):
            targets.append(Column(index=at, title=match[1], maximum=maximum))
    if not (
        points or columns(headings, "sisloginid") or (targets and columns(headings, "section"))
    ):
        return None
    return Form(
        site="canvas",
        headings=headings,
        students=[row for row in below if row.cell(ids[0])],
        targets=targets,
        names=columns(headings, "student"),
        numbers=columns(headings, "sisuserid|sisloginid"),
        id=ids[0],
    )


def _blackboard(headings: Row, below: list[Row]) -> Form | None:
    """A column is headed `Title [Total Pts: 20 Score] |123`, and a total says `up to 20`."""
    matches = [re.fullmatch(r"(.*?)(\[[^[]*\])? ?\|\d+", cell.strip()) for cell in headings.cells]
    # In any language, the user name follows the last name and the first.
    id = (columns(headings, "username|用户名") or [2])[0]
    if not any(matches[id + 1 :]):
        return None
    targets = []
    for at, match in enumerate(matches):
        stated = re.search(rf"[:：]\s*({AMOUNT})", match[2] or "") if match else None
        if match and (stated or not match[2]):
            maximum = re.sub(r"[.,](?=\d{3}\b)", "", stated[1]) if stated else ""
            targets.append(Column(index=at, title=match[1], maximum=maximum))
    return Form(
        site="blackboard",
        headings=headings,
        students=[row for row in below if row.cell(id)],
        targets=targets,
        names=[],
        numbers=sorted({id, *columns(headings, NUMBER)}),
        id=id,
    )


def _own(headings: Row, below: list[Row]) -> Form | None:
    names, numbers = columns(headings, NAME), columns(headings, NUMBER)
    keys = {*names, *numbers}
    if last_names := columns(headings, LAST_NAME):
        keys.update(last_names, columns(headings, FIRST_NAME))
    if not keys:
        return None
    targets = []
    for at, cell in enumerate(headings.cells):
        stated = re.search(
            rf"(?i)(?:满分|out of|max|pts:)\W*({AMOUNT})|[(（]({AMOUNT}) ?(?:分|points|pts)", cell
        )
        if cell.strip() and at not in keys:
            maximum = stated[1] or stated[2] if stated else ""
            targets.append(Column(index=at, title=cell, maximum=maximum))
    # A line such as `Total` or a signature has neither a name nor a digit in its number.
    number = "[!-~]*[0-9][ -~]*" if keys.difference(numbers) else ".+"
    students = [
        row
        for row in below
        if any(re.fullmatch(number if at in numbers else "(?s).+", row.cell(at)) for at in keys)
        and row.cells != headings.cells
    ]
    return Form(
        site="", headings=headings, students=students, targets=targets, names=names, numbers=numbers
    )
