"""Command lines that a user can paste, to see a result again."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Collection, Sequence
from dataclasses import asdict

from llk_judge.core.settings import arguments_for
from llk_judge.messages.message import Option, printable
from llk_judge.testing.run.trial import Assignment, Conditions
from llk_judge.testing.toolchains.programs import Recipe

# Words that need no quotes. A Chinese name is one, so it can be pasted into any system's shell.
_PLAIN_WORD = r"[\w,./-]+"  # cases/01.in
_PLAIN_WORD_ON_WINDOWS = r"[\w,./:\\-]+"  # C:\cases\01.in


def command_line(words: Sequence[str], for_windows: bool = os.name == "nt") -> str:
    """Join words into one line, with the quotes that a shell needs."""
    return printable(" ".join(_quoted(word, for_windows) for word in words))


def student_command(words: Sequence[str], language: str) -> str:
    """Return a command of ours as the handout and a student's page give it.

    `words` start with its name, such as "stress". The line is for Windows, where `llk-judge` is
    often not on the PATH.
    """
    words = list(words)
    if language != "en":
        end_of_options = words.index("--") if "--" in words else len(words)
        words[end_of_options:end_of_options] = ["--lang", language]
    return command_line(["py", "-m", "llk_judge", *words], for_windows=True)


def repeat_command(
    input_file: str | None,
    assignment: Assignment,
    program: Sequence[str],
    recipe: Recipe | None = None,
    stated: Collection[str] = (),
) -> str:
    """Return the command that tests a program on one input, or without one stresses it."""
    words = repeat_words(input_file, assignment, program, recipe, stated)
    return command_line(["llk-judge", *words])


def repeat_words(
    input_file: str | None,
    assignment: Assignment,
    program: Sequence[str],
    recipe: Recipe | None = None,
    stated: Collection[str] = (),
) -> list[str]:
    """Return the words of that command which follow `llk-judge`."""
    options = arguments_for(assignment.settings) + condition_arguments(
        assignment.conditions, stated
    )
    if recipe:
        for name, template in asdict(recipe).items():
            if template:
                options += [f"--{name}", command_line(template)]
    if input_file is None:
        start = ["stress", "--settled"] if assignment.settled else ["stress"]
    else:
        path = f"./{input_file}" if input_file.startswith("-") else input_file
        # Only `grade` takes a recipe. The program is the user's own, so it needs no sandbox.
        start = ["grade", path, "--no-sandbox"] if recipe else ["test", path]
    return [*start, *options, "--", *program]


def condition_arguments(conditions: Conditions, stated: Collection[str] = ()) -> list[str]:
    """Return the options that give these conditions. A default is left out, unless `stated`."""
    defaults = _as_options(Conditions())
    words = []
    for name, value in _as_options(conditions).items():
        if value != defaults[name] or name in stated:
            words += Option(name, value).words()
    return words


def _as_options(conditions: Conditions) -> dict[str, object]:
    return {
        "time_limit": f"{conditions.limits.seconds:g}",
        "memory_limit": conditions.limits.megabytes,
        "file_io": conditions.file_io,
        "exact": conditions.exact,
        "lenient": conditions.lenient,
        "sandbox": conditions.sandbox,
    }


def _quoted(word: str, for_windows: bool) -> str:
    if re.fullmatch(_PLAIN_WORD_ON_WINDOWS if for_windows else _PLAIN_WORD, word):
        return word
    if for_windows:
        return '"' + word.replace('"', '\\"') + '"'
    return shlex.quote(word)
