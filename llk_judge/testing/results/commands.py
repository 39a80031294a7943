"""Command lines that a user can paste, to see a result again."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import asdict

from llk_judge.core.settings import arguments_for
from llk_judge.messages.message import Option, printable
from llk_judge.testing.run.trial import Assignment, Conditions
from llk_judge.testing.toolchains.programs import Recipe


def command_line(words: Sequence[str], for_windows: bool = os.name == "nt") -> str:
    """A Chinese name gets no quotes, so that it can be pasted into any system's shell."""

    def quoted(word: str) -> str:
        if re.fullmatch(r"[\w,./:\\-]+" if for_windows else r"[\w,./-]+", word):
            return word
        return '"' + word.replace('"', '\\"') + '"' if for_windows else shlex.quote(word)

    return printable(" ".join(map(quoted, words)))


def repeat_command(
    input_file: str | None,
    assignment: Assignment,
    program: Sequence[str],
    recipe: Recipe | None = None,
) -> str:
    """Return the command that tests a program on one input, or without one stresses it."""
    options = arguments_for(assignment.settings) + condition_arguments(assignment.conditions)
    for name, template in asdict(recipe).items() if recipe else ():
        options += [f"--{name}", command_line(template)] if template else []
    if input_file is None:
        words = ["stress", "--settled"] if assignment.settled else ["stress"]
    else:
        path = f"./{input_file}" if input_file[0] == "-" else input_file
        words = ["grade", path, "--no-sandbox"] if recipe else ["test", path]  # it is their own
    return command_line(["llk-judge", *words, *options, "--", *program])


def condition_arguments(conditions: Conditions) -> list[str]:
    def options(each: Conditions) -> dict[str, object]:
        limits = {"time_limit": f"{each.limits.seconds:g}", "memory_limit": each.limits.megabytes}
        switches = {name: value for name, value in asdict(each).items() if name != "limits"}
        return {**limits, **switches}

    usual = options(Conditions())
    given = [
        Option(name, value) for name, value in options(conditions).items() if value != usual[name]
    ]
    return [word for option in given for word in option.words()]
