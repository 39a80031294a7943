"""The options of `judge` as a table. The command line and `NAME.args` are both read by it.

A row gives an option its flag and its help. The value arrives in the field of the same name, in
`Settings`, its `Rules`, or `Printing`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, get_args

from llk_judge.core.formats.format import Settings
from llk_judge.core.formats.listing import Listing
from llk_judge.core.output import Compat, Printing
from llk_judge.core.reader.sizes import Size
from llk_judge.core.rules.route import Prefer
from llk_judge.core.rules.rule import Gravity, check_choice
from llk_judge.core.settings import FORMATS, make_settings
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import LANGUAGES, Message, Option, quoted

_SIZE = r"(\d{1,9})[xX×](\d{1,9})"  # 14x10


class OptionSpec(NamedTuple):
    """An option: a row of the table. With no `metavar` and no `choices` it is a switch."""

    name: str
    help: str
    metavar: str = ""
    choices: tuple[str, ...] = ()
    parse: Callable[[str], object] = str

    @property
    def flag(self) -> str:
        return Option(self.name).words()[0]

    @property
    def is_switch(self) -> bool:
        return not self.metavar and not self.choices

    def value_of(self, text: str) -> object:
        """Return the value that the user's text gives, or raise UsageError."""
        if self.choices:
            check_choice(self.name, text, self.choices)
        return self.parse(text)


class UnknownOptionError(UsageError):
    """A word is none of the options that may stand in its place."""

    def __init__(self, word: str) -> None:
        super().__init__(Message("options.unknown", found=quoted(word)))
        self.word = word


def _size(text: str) -> Size:
    sides = re.fullmatch(_SIZE, text)
    if not sides:
        raise UsageError(Message("options.bad-size", found=quoted(text)))
    return int(sides[1]), int(sides[2])


def _turns(text: str) -> int | str:
    """Return a number as an int. Other text stays, for `Rules` to take or refuse."""
    return int(text) if re.fullmatch("[0-9]{1,18}", text) else text


_WAYS = get_args(Gravity)
BOARD_OPTIONS = (
    OptionSpec("size", "The size of the matrix, border included.", "ROWSxCOLUMNS", parse=_size),
    OptionSpec("outside", "Let routes use a ring around the matrix."),
    OptionSpec("one_based", "Count cells from 1."),
    OptionSpec("format", f"{', '.join(FORMATS)}. The default is blog.", "NAME", tuple(FORMATS)),
)
RULE_OPTIONS = (
    OptionSpec("turns", "The most turns in a route. The default is 2.", "N|any", parse=_turns),
    OptionSpec("empty", "The value of an empty cell. The default is 0.", "VALUE"),
    OptionSpec("wall", "Cells with this value block routes, and never match or move.", "VALUE"),
    OptionSpec("keep_tiles", "Matched tiles stay."),
    OptionSpec("gravity", f"Tiles slide after a move: {', '.join(_WAYS)}.", "WAY", _WAYS),
    OptionSpec("border", "The outermost ring of the matrix is empty, and stays so."),
)
FORM_OPTIONS = (
    OptionSpec("size_line", "The input starts with ROWS COLUMNS."),
    OptionSpec("count_line", "The number of queries stands before them."),
    OptionSpec("letters", "A cell is one character, and . is empty."),
    OptionSpec("words", "The verdicts, in place of Succeed! and Failed!", "YES,NO"),
)
ROUTE_OPTIONS = (
    OptionSpec(
        "route",
        "The cells to list: auto (the default: all, but only the ends of a straight route), "
        "cells, corners or none.",
        "WHICH",
        get_args(Listing),
    ),
    OptionSpec(
        "prefer",
        "Pick the route with the fewest steps (the default) or turns.",
        "",
        get_args(Prefer),
    ),
    OptionSpec(
        "compat", "Answer as the blog's program does, faults included.", "", get_args(Compat)
    ),
)
JUDGE_OPTIONS = (
    OptionSpec("json", "Print one JSON object for each query."),
    OptionSpec("strict", "Accept only input that any scanf can read."),
)
EXACT_OPTION = OptionSpec("exact", "Demand our own route and listing, not just a legal one.")
LANGUAGE_OPTION = OptionSpec(
    "lang", "The language of messages. LLK_JUDGE_LANG sets it too.", "", LANGUAGES
)

GAME_OPTIONS = (*BOARD_OPTIONS, *RULE_OPTIONS, *FORM_OPTIONS)
OPTIONS = (*GAME_OPTIONS, *ROUTE_OPTIONS, *JUDGE_OPTIONS)
SETTINGS_NAMES = (*(row.name for row in GAME_OPTIONS), "route")  # what `make_settings` takes
JUDGE_ROWS = (*OPTIONS, LANGUAGE_OPTION)


def parse_words(
    words: list[str], rows: Iterable[OptionSpec] = JUDGE_ROWS
) -> tuple[dict[str, Any], list[str]]:
    """Return the options that some words give, by name, and the words that are no options.

    This is the small parser, which spares the main job the import of click. It raises UsageError
    for a bad value, and for an option that is not among the `rows`.
    """
    by_flag = {row.flag: row for row in rows}
    options: dict[str, Any] = {}
    others: list[str] = []
    rest = iter(words)
    for word in rest:
        flag, equals, text = word.partition("=")
        row = by_flag.get(flag)
        if word == "--":
            others += rest
        elif word == "-" or not word.startswith("-"):
            others.append(word)
        elif row and not row.is_switch:
            value = text if equals else next(rest, None)
            if value is None:
                raise UsageError(Message("options.no-value", option=Option(row.name)))
            options[row.name] = row.value_of(value)
        elif row and not equals:
            options[row.name] = True
        else:
            raise UnknownOptionError(word)
    return options, others


def parse_options(words: list[str], rows: Iterable[OptionSpec] = JUDGE_ROWS) -> dict[str, Any]:
    """Return the options that some words give. Any other word raises UnknownOptionError."""
    options, others = parse_words(words, rows)
    if others:
        raise UnknownOptionError(others[0])
    return options


def settings_from(options: Mapping[str, Any]) -> Settings:
    """Return the settings that some options describe. Options of other kinds are ignored."""
    return make_settings(**_picked(options, SETTINGS_NAMES))


def settings_and_printing(options: Mapping[str, Any]) -> tuple[Settings, Printing]:
    """Return the same, and how `judge` is to print. Raise UsageError if options contradict."""
    settings = settings_from(options)
    return settings, Printing(**_picked(options, Printing._fields)).checked(settings)


def _picked(options: Mapping[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: options[name] for name in names if options.get(name) is not None}
