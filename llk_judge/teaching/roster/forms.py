"""What the columns of a table mean: in each site's form, or in the teacher's own."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.roster.tables import Row

# Headings, as `plain` spells them. "No." and 序号 only count the rows, so they are no numbers.
IDENTIFIER = "id|identifier|identifiant|identificador|识别码|标识符"
NUMBER = (
    "(student|user|school|sisuser|sislogin|net|s|orgdefined)?(id|number|idnumber)|student(no|num)"
    "|(github)?username|login|identifier|matrikelnummer|idnummer|email(address)?|(电子)?邮[件箱]"
    "|(学生)?[学學]籍?[号號].*|用户名|账号|学生id"
)
NAME = "(full|student|students|vollständiger)?name|student|(学生)?姓名.*|学生|全名|名字"
LAST_NAME = "lastname|familyname|surname|姓氏?"
FIRST_NAME = "firstname|givenname|name|名字?"
GROUP = ".*(gro?up|groep|групп|[组組]|グループ).*"

AMOUNT = r"\d+(?:[.,]\d+)*"
PARTICIPANT = r"\D{3,}?\s*[1-9]\d*"  # Moodle's identifier: a translated word, and the id
_BLACKBOARD_COLUMN = r"(.*?)(\[[^[]*\])? ?\|\d+"


@dataclass(frozen=True, kw_only=True)
class Form:
    site: str = ""  # empty for the teacher's own table
    students: list[Row]
    targets: dict[int, str]  # the columns that can take marks, with the maximum if it is stated
    id: int | None = None
    names: list[int] = field(default_factory=list)  # besides those with a known heading
    groups: list[int] = field(default_factory=list)
    needed: list[int] = field(default_factory=list)  # by the site's importer, besides the marks


def known_headings(row: Row) -> int:
    ours = row.columns("|".join([IDENTIFIER, NUMBER, NAME, LAST_NAME]))
    return len(ours) + sum(bool(re.fullmatch(_BLACKBOARD_COLUMN, cell)) for cell in row.cells)


def form_of(headings: Row, below: list[Row]) -> Form:
    site = _moodle(headings, below) or _canvas(headings, below) or _blackboard(headings, below)
    return site or Form(
        students=[row for row in below if row.cells != headings.cells],
        targets={at: "" for at, cell in enumerate(headings.cells) if cell.strip()},
    )


def _moodle(headings: Row, below: list[Row]) -> Form | None:
    """Its headings are translated, but their order is fixed:

    Identifier, [Full name, ...,] Status, [Group,] [Marker,] Grade, Maximum grade,
    [Workflow state,] Grade can be changed, ..., Last modified (grade), ...
    """
    id = (headings.columns(IDENTIFIER) or [0])[0]
    students = [row for row in below if re.fullmatch(PARTICIPANT, row.cell(id))]
    if not students or not headings.columns(IDENTIFIER):
        return None
    if headings.columns("scale|量表"):
        raise UsageError(Message("roster.no-grade"))
    dates = [at for at, cell in enumerate(headings.cells) if cell.strip().endswith((")", "）"))]
    maximums = headings.columns("maximumgrade|最高分") or [
        at
        for at in range(id + 2, max(dates, default=0) - 1)
        if re.fullmatch(AMOUNT, students[0].cell(at))
        and len({row.cell(at) for row in students}) == 1
    ]
    if not maximums:
        return None
    maximum = maximums[-1]
    grade = (headings.columns("grade|成绩") or [maximum - 1])[-1]
    groups = [at for at in headings.columns(GROUP) if at < grade][-1:]
    # Under blind marking the status follows the identifier, and there are no names.
    is_blind = min([grade, *groups]) <= id + 2 or id + 1 in headings.columns("status|状态")
    names = headings.columns(NAME) or ([] if is_blind else [id + 1])
    return Form(
        site="moodle",
        students=students,
        targets={grade: students[0].cell(maximum) or "0"},
        id=id,
        names=names,
        groups=groups,
        needed=[id, *names, *dates[-1:]],
    )


def _canvas(headings: Row, below: list[Row]) -> Form | None:
    """An assignment is headed `Title (123)`. Under a total, the maximum is `(read only)`."""
    ids, section = headings.columns("id"), headings.columns("section")
    points = [row for row in below[:3] if row.columns("pointspossible")]
    stated = {
        at: points[0].cell(at) if points else ""
        for at, cell in enumerate(headings.cells)
        if re.fullmatch(r".*\(\d+\)\s*", cell)
    }
    is_canvas = points or headings.columns("sisloginid") or (stated and section)
    if not (ids and headings.columns("student|lastname") and is_canvas):
        return None
    return Form(
        site="canvas",
        students=[row for row in below if row.cell(ids[0])],
        targets={at: text for at, text in stated.items() if not text.startswith("(")},
        id=ids[0],
        needed=list(range((section or ids)[0] + 1)),
    )


def _blackboard(headings: Row, below: list[Row]) -> Form | None:
    """A column is headed `Title [Total Pts: 20 Score] |123`, and a total says `up to 20`."""
    matches = [re.fullmatch(_BLACKBOARD_COLUMN, cell.strip()) for cell in headings.cells]
    # In any language, the user name follows the last name and the first.
    id = (headings.columns("username|用户名") or [2])[0]
    if not any(matches[id + 1 :]):
        return None
    targets = {}
    for at, match in enumerate(matches):
        if match and not match[2]:
            targets[at] = ""
        elif match and (stated := re.search(rf"[:：]\s*({AMOUNT})", match[2])):
            is_percentage = re.search("(?i)p[eo]rcent|prozent|百分", match[2])
            targets[at] = "100" if is_percentage else re.sub(r"[.,](?=\d{3}\b)", "", stated[1])
    students = [row for row in below if row.cell(id)]
    return Form(
        site="blackboard", students=students, targets=targets, id=id, needed=list(range(id + 1))
    )
