"""The options of `llk-judge test`, which the command and pytest's `llk_options` share."""

from __future__ import annotations

import argparse
from collections.abc import Mapping
from typing import Any

from llk_judge.core.options import parse_words, settings_and_printing
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, Option, quoted

GOLDEN_ONLY = ("update", "route", "prefer", "compat")
SWITCHES = ("exact", "file_io", "lenient", "sandbox")
_NUMBERS = {"time_limit": float, "memory_limit": int, "jobs": int}
_PYTESTS_OWN = {"--update": "--llk-update", "--junit": "--junitxml"}


def check_options(given: Mapping[str, object], has_program: bool) -> None:
    """Refuse options that contradict each other, or that suit only the other kind of test."""
    for name, value in given.items():
        if has_program and name in GOLDEN_ONLY and value != "none":
            raise UsageError(Message("testing.for-golden", option=Option(name)))
        if not has_program and name in (*SWITCHES, *_NUMBERS):
            raise UsageError(Message("testing.for-programs", option=Option(name)))
    settings_and_printing(given)


def read_options(words: list[str]) -> dict[str, Any]:
    """Return the options that some words give. argparse picks out those that `judge` lacks."""
    for word in words:
        if own := _PYTESTS_OWN.get(word.partition("=")[0]):
            raise UsageError(Message("testing.pytests-own", found=word, own=own))
    parser = argparse.ArgumentParser(
        argument_default=argparse.SUPPRESS, add_help=False, allow_abbrev=False, exit_on_error=False
    )
    for name in SWITCHES:
        parser.add_argument(*Option(name).words(), action="store_true")
    for name, kind in _NUMBERS.items():
        parser.add_argument(*Option(name).words(), type=kind)
    try:
        picked, rest = parser.parse_known_args(words)
    except argparse.ArgumentError as error:
        raise UsageError(Message("testing.bad-value", option=error.argument_name)) from None
    options, others = parse_words(rest)
    if others:
        raise UsageError(Message("options.unknown", found=quoted(others[0])))
    for name, value in vars(picked).items():
        if not 0 < value <= 2**30 and (name, value) != ("memory_limit", 0):
            raise UsageError(Message("testing.bad-value", option=Option(name)))
    return {**options, **vars(picked)}
