"""The headings that say who a row is.

A pattern sees only a heading's letters and digits, in lower case: `Student ID` is `studentid`.
"""

from __future__ import annotations

from llk_judge.teaching.roster.tables import Row

# "No." and 序号 only count the rows, so they are not student numbers.
NUMBER = "|".join(
    [
        "(student|user|school|sisuser|sislogin|net|s|orgdefined)?(id|number|idnumber)",
        "student(no|num)|identifier|identifiant|identificador|matrikelnummer|idnummer",
        "(github)?username|login|email(address)?",
        "(学生)?[学學]籍?[号號].*|学生id|用户名|账号|(电子)?邮[件箱]",
    ]
)
NAME = "|".join(
    [
        "(full|student|students|vollständiger)?name|student|(name)?lastfirst",
        "(学生)?姓名.*|学生|全名|名字",
    ]
)
_LAST_NAME = "lastname|familyname|surname|nachname|姓氏?"
_FIRST_NAME = "(first|given|fore)names?|vorname|名"


def count_known(row: Row) -> int:
    """Return how many cells of a row are headings of names or numbers."""
    return len({*row.columns(NUMBER), *row.columns(NAME), *name_parts(row)})


def name_parts(headings: Row) -> list[int]:
    """Return the columns of the last name and of the first name, as far as they are there.

    A bare `Last` or `First` counts only with the other. `Name` beside `Surname` is the first name.
    """
    last = headings.columns(_LAST_NAME) or headings.columns("last|family")
    first = headings.columns(_FIRST_NAME) or headings.columns("first|given")
    if last and first:
        return [last[0], first[0]]
    if headings.columns(_LAST_NAME):
        return last[:1] + headings.columns("name|名字")[:1]
    if headings.columns(NAME):  # a whole name is better than a first name alone
        return []
    return headings.columns(_FIRST_NAME)[:1]
