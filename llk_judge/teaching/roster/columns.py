"""The column that an option names, the one that takes the marks, and what that is out of."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.roster.forms import AMOUNT, Form
from llk_judge.teaching.roster.tables import Row, plain

NEW_HEADING = "mark"

_WORD = re.compile(
    r"""  \d+ (?: [.,]\d+ )* [a-z]*       # 10, 1.5 or 1b
        | [零一二三四五六七八九十]+        # 十一
        | [a-z\u00df-\u1fff]+             # lab
        | \S                              # any other Chinese character, or a sign
    """,
    re.VERBOSE,
)
_SITES_ADDITION = re.compile(
    r"""( \(\d+\)                         # Canvas: Lab 1 (901)
        | (\[[^[]*\]\s?)? \|\d+           # Blackboard: Lab 1 [Total Pts: 20 Score] |701
        | points\ grade\ <.*              # Brightspace: Lab 1 Points Grade <Numeric MaxPoints:20>
        )$
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Two ways in which a heading states a maximum: `out of 20 points`, and `(20 points)`.
_OUT_OF = r"满分|\b(?:out of|max|maximum|maxpoints|pts(?=:))(?![a-z])"
_AFTER_OUT_OF = re.compile(rf"(?i)(?:{_OUT_OF})\W*(?P<amount>{AMOUNT})\s*(?P<unit>[^\W\d]*%?)")
_IN_BRACKETS = re.compile(rf"(?i)[(（](?P<amount>{AMOUNT}) ?(?P<unit>分|points|pts)")
# What may follow a maximum in points: nothing, or a unit. The last three choices start the next
# field of Brightspace's heading.
_UNIT_OF_POINTS = re.compile("(?i)|points?|pts?|marks?|分|weight|category|_.*")
_THREE_DECIMALS = re.compile(r"[.,]\d{3}$")  # 1,000 may be one or a thousand
_THOUSANDS_SIGN = re.compile(r"[.,](?=.*[.,])")  # any point or comma but the last


def column_for_marks(headings: Row, form: Form, taken: Sequence[int], wanted: str | None) -> int:
    """Return the column for the marks, which is none of those `taken` by names and numbers.

    The teacher's own table gets a new column `mark`, unless it has one or another is `wanted`.
    """
    wants_a_new_one = not wanted or plain(wanted) == NEW_HEADING
    if form.site or not wants_a_new_one:
        targets = [column for column in form.targets if column not in taken]
        return named_column(headings, targets, wanted or "", "--column")
    gained = headings.column(NEW_HEADING)
    if gained is not None:
        return gained
    rows = [headings, *form.students]
    return 1 + max(column for row in rows for column, cell in enumerate(row.cells) if cell.strip())


def named_column(headings: Row, columns: Sequence[int], wanted: str, option: str) -> int:
    """Return the column whose heading is `wanted`, or has its words. Raise if not just one does.

    A word is never cut, so `Lab 1` is not `Lab 10`. An empty `wanted` fits every heading.
    """
    if not columns:
        raise UsageError(Message("roster.no-columns"))
    words = _words(wanted)
    spelt = {column: _words(headings.cell(column)) for column in columns}
    titles = {column: _words(_SITES_ADDITION.sub("", headings.cell(column))) for column in columns}
    whole = [column for column in columns if words in (spelt[column], titles[column])]
    at_the_start = [column for column in columns if spelt[column].startswith(words)]
    anywhere = [column for column in columns if words in titles[column]]
    found = whole or at_the_start or anywhere
    if len(found) == 1:
        return found[0]
    listed = [quoted(headings.cell(column), 80) for column in found or columns]
    kind = "roster.which-column" if found else "roster.no-column"
    raise UsageError(Message(kind, option=option, name=quoted(wanted), headings=listed))


def _words(heading: str) -> str:
    """Return a heading with a space on either side of each word: `Lab1` gives ` lab 1 `."""
    return " " + "".join(f"{word} " for word in _WORD.findall(heading.casefold()))


def maximum_of(heading: str, stated: str) -> Fraction:
    """Return what a site has `stated`, or else what the heading says. Raise if that is no number.

    The last point or comma is the decimal sign.
    """
    amount = "".join((stated or _maximum_in(heading)).split())
    if len(amount) > 15 or not re.fullmatch(AMOUNT, amount) or not amount.strip("0.,"):
        raise UsageError(
            Message("roster.no-maximum", heading=quoted(heading, 80), found=quoted(amount))
        )
    return Fraction(_THOUSANDS_SIGN.sub("", amount).replace(",", "."))


def _maximum_in(heading: str) -> str:
    """Return the maximum that a heading states, or 100. Raise if it can be read in two ways."""
    matches = [*_AFTER_OUT_OF.finditer(heading), *_IN_BRACKETS.finditer(heading)]
    if not matches:
        return "100"
    amount = matches[0]["amount"]
    agree = all(match["amount"] == amount for match in matches)
    is_in_points = any(_UNIT_OF_POINTS.fullmatch(match["unit"]) for match in matches)
    if not agree or not is_in_points or _THREE_DECIMALS.search(amount):
        raise UsageError(Message("roster.which-maximum", heading=quoted(heading, 80)))
    return amount
