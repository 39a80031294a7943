"""The options that say how a program is tested, as rows like those of `core/options.py`.

click reads them on the command line. The small parser reads them in pytest's `llk_options` and in
the terms of an exercise. An option that was not given is None, or False if it is a switch.
"""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from llk_judge.core.options import (
    EXACT_OPTION,
    JUDGE_ROWS,
    OptionSpec,
    parse_options,
    settings_and_printing,
)
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, Option, quoted
from llk_judge.testing.run.limits import Limits

_SUFFIX = r"\*?\.?([\w+]{1,20})"  # .cpp, cpp or *.cpp
_COMMA = "[,，、;；]"


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = 0
    if not 0 < seconds < math.inf:
        raise UsageError(Message("testing.bad-seconds", found=quoted(text)))
    return seconds


def _whole_number(name: str, least: int, most: int, text: str) -> int:
    if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
        fields = {"option": Option(name), "found": quoted(text), "least": least, "most": most}
        raise UsageError(Message("testing.bad-count", **fields))
    return int(text)


def _suffixes(text: str) -> tuple[str, ...]:
    """Turn a list such as `C, .cpp` into (".c", ".cpp")."""
    items = [item.strip() for item in re.split(_COMMA, text.lower())]
    matches = [re.fullmatch(_SUFFIX, item) for item in items if item]
    if not matches or None in matches:
        raise UsageError(Message("testing.bad-suffixes", found=quoted(text)))
    return tuple(dict.fromkeys(f".{match[1]}" for match in matches if match))


LIMITS = (
    OptionSpec(
        "time_limit",
        f"Time for each run. The default is {Limits().seconds:g}.",
        "SECONDS",
        parse=_seconds,
    ),
    OptionSpec(
        "memory_limit",
        f"Memory for each run; 0 for no limit. The default is {Limits().megabytes}.",
        "MB",
        parse=partial(_whole_number, "memory_limit", 0, 2**30),
    ),
    OptionSpec("file_io", "Run on input.txt in a scratch folder, and read output.txt."),
)
LENIENT = OptionSpec("lenient", "Forgive prompts, pauses and other faults of form.")
ACCEPT = OptionSpec(
    "accept", "The kinds of source that count, such as .c,.cpp.", "SUFFIXES", parse=_suffixes
)
SANDBOX = OptionSpec("sandbox", "Isolate the program (Linux).")
JOBS = OptionSpec(
    "jobs",
    "How many run side by side. The default is one for each core.",
    "N",
    parse=partial(_whole_number, "jobs", 1, 1024),
)

_FOR_PROGRAMS = (*LIMITS, LENIENT, EXACT_OPTION, SANDBOX, JOBS)
_FOR_GOLDEN_FILES = ("update", "route", "prefer", "compat")
_PYTESTS_OWN = {"--update": "--llk-update", "--junit": "--junitxml"}


def check_options(given: Mapping[str, object], has_program: bool) -> None:
    """Refuse options that contradict each other, or that suit only the other kind of test."""
    for_programs = [row.name for row in _FOR_PROGRAMS]
    for name, value in given.items():
        # `--route none` is a part of the assignment, so it suits a program too.
        if has_program and name in _FOR_GOLDEN_FILES and value != "none":
            raise UsageError(Message("testing.for-golden", option=Option(name)))
        if not has_program and name in for_programs:
            raise UsageError(Message("testing.for-programs", option=Option(name)))
    settings_and_printing(given)


def read_options(words: list[str]) -> dict[str, Any]:
    """Return the options that the words of pytest's `llk_options` give, or raise UsageError."""
    for word in words:
        flag = word.partition("=")[0]
        if flag in _PYTESTS_OWN:
            raise UsageError(Message("testing.pytests-own", found=word, own=_PYTESTS_OWN[flag]))
    return parse_options(words, (*JUDGE_ROWS, *_FOR_PROGRAMS))
