"""A program that is ready to run, and the words of a command."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.testing.cases.case_files import INPUT_FILE, OUTPUT_FILE, split_words
from llk_judge.testing.run.process import Run
from llk_judge.testing.run.view import Needs
from llk_judge.testing.toolchains.languages import source_suffixes

_LEFTOVER = r"(?i)(in|out)(put)?\.txt|.*\.(in|out|ans)"
SMALL_FILE = 2**20  # bytes; a larger file is not taken for a program's data
SOURCES = Path("source")  # where a builder puts its copies

RunAgain = Callable[[str | None], Run]  # on the same input, with another executable if one is given


@dataclass(frozen=True, kw_only=True)
class Program:
    command: list[str]
    in_scratch: bool = False  # it has no need of the user's current folder, so it runs elsewhere
    home: Path | None = None  # the folder that it was built in
    needs: Needs = field(default_factory=Needs)  # of a sandbox
    needed: tuple[str, ...] = ()  # the remedies without which it would not build
    own_files: bool = False  # it wants files where it should use its streams, or the reverse
    script: Path | None = None  # the copy of its main file, if an interpreter reads that
    needs_copy: bool = False  # the original of that file would not run as well where it lies
    file_names: tuple[str, ...] = ()  # that its sources spell out, and that it may want input in
    explain: Callable[[RunAgain], tuple[Message, ...]] | None = None  # says where it fails

    def copy_into(self, folder: Path) -> tuple[list[str], Path]:
        """Return a command, and the folder to run it in, where it may open files beside itself."""
        if not (self.script and self.home):
            return self.command, folder
        shutil.copytree(self.home / SOURCES, folder, dirs_exist_ok=True)
        script = folder / self.script.relative_to(self.home / SOURCES)
        return self.command_for(script), script.parent

    def command_for(self, script: Path) -> list[str]:
        """Return the command, with another copy of the main file in it."""
        at = [Path(word).name for word in self.command].index(script.name)
        return [*self.command[:at], str(script), *self.command[at + 1 :]]


@dataclass(frozen=True)
class Recipe:
    """The user's two commands, with {source} and {exe} in them. An empty `build` is skipped."""

    build: Sequence[str]
    run: Sequence[str]


class BuildError(UsageError):
    """A program cannot be made ready to run, and that is its own fault."""


class CompileError(BuildError):
    """Its build was tried, and failed. Its `log` holds the compiler's first errors whole."""


def is_data(path: Path) -> bool:
    """What is left of a student's own trials is not: it would pass for our input or an answer."""
    return not re.fullmatch(_LEFTOVER, path.name) and path.stat().st_size < SMALL_FILE


def make_recipe(build: str | None, run: str | None) -> Recipe | None:
    if build is None and run is None:
        return None
    recipe = Recipe(split_words(build or ""), split_words(run or "{exe}"))
    if not recipe.run or "{source}" not in " ".join(recipe.build or recipe.run):
        raise UsageError(Message("building.no-source-in-template", source="{source}"))
    for command in (recipe.build, recipe.run):
        if command and "{" not in command[0]:
            find_executable(command[0])  # a mistyped compiler is no student's fault
    return recipe


def anchored(command: Sequence[str]) -> list[str]:
    """Make the arguments that name files absolute, so that a command runs from another folder."""
    return [
        os.path.abspath(word)
        if word not in (INPUT_FILE, OUTPUT_FILE) and _looks_like_path(word) and os.path.exists(word)
        else word
        for word in command
    ]


def paths_in(command: Sequence[str]) -> list[Path]:
    """Return the files and folders that the arguments of an anchored command name."""
    return [Path(word) for word in command[1:] if os.path.isabs(word) and os.path.exists(word)]


def find_executable(name: str) -> str:
    found = shutil.which(name) or shutil.which(os.path.join(os.curdir, name))
    if found:
        return os.path.abspath(found)
    kind = (
        "no-source" if os.path.isdir(name) else "no-program" if os.path.exists(name) else "absent"
    )
    raise BuildError(Message(f"building.{kind}", path=name, suffixes=source_suffixes()))


def _looks_like_path(word: str) -> bool:
    """A bare word that names a folder is more likely a subcommand or a class, as in `go build`."""
    return os.path.isfile(word) or "." in word or "/" in word or os.sep in word
