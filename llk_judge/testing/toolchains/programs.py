"""A program that is ready to run, the user's own commands, and the errors of a build."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.testing.cases.case_files import split_words
from llk_judge.testing.run.process import Run
from llk_judge.testing.run.view import Needs
from llk_judge.testing.toolchains.arguments import split_at_paths

SMALL_FILE = 2**20  # bytes; a larger file is not taken for a program's data
SOURCES = Path("source")  # where a workbench puts its copies

_LEFT_FROM_A_TRIAL = r"(?i)(in|out)(put)?\.txt|.*\.(in|out|ans)"  # Input.txt, link.out

RunAgain = Callable[[str | None], Run]  # on the same input, with another executable if one is given


class BuildError(UsageError):
    """A program cannot be made ready to run."""


class CompileError(BuildError):
    """Its build was tried, and failed. Its `log` holds the compiler's first errors whole."""


class UnsureBuildError(CompileError):
    """It does not build, but our choice of files or one of our limits may be why."""


class MachineError(UsageError):
    """A right program of our own does not work here, so no program can be blamed."""


@dataclass(frozen=True, kw_only=True)
class Program:
    """A command that is ready to run, and what we learnt as we built it."""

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
        """Copy a script's files into a folder, so that it may open files beside itself.

        Return the command that runs the copy, and the folder to run it in.
        """
        if self.script is None or self.home is None:
            return self.command, folder
        shutil.copytree(self.home / SOURCES, folder, dirs_exist_ok=True)
        script = folder / self.script.relative_to(self.home / SOURCES)
        return self.command_for(script), script.parent

    def command_for(self, script: Path) -> list[str]:
        """Return the command, with another copy of the main file in it."""
        names = [Path(word).name for word in self.command]
        command = list(self.command)
        command[names.index(script.name)] = str(script)
        return command


@dataclass(frozen=True)
class Recipe:
    """The user's two commands, with {source} and {exe} in them. An empty `build` is skipped."""

    build: Sequence[str]
    run: Sequence[str]

    def paths(self) -> list[Path]:
        """Return every file and folder that the commands name, each once, as absolute paths."""
        return list(dict.fromkeys(_paths_among(self.build) + _paths_among(self.run)))


def make_recipe(build: str | None, run: str | None) -> Recipe | None:
    """Return the recipe of `--build` and `--run`, or None without them.

    Raise `UsageError` if it lacks {source}, or starts a tool that is not there.
    """
    if build is None and run is None:
        return None
    recipe = Recipe(split_words(build or ""), split_words(run or "{exe}"))
    first_command = recipe.build or recipe.run
    if not recipe.run or "{source}" not in " ".join(first_command):
        raise UsageError(Message("building.no-source-in-template", source="{source}"))
    for command in (recipe.build, recipe.run):
        if command and "{" not in command[0]:
            find_executable(command[0])  # a mistyped compiler is no student's fault
    return recipe


def anchored(command: Sequence[str]) -> list[str]:
    """Make the paths in a command absolute, so that it can run from another folder."""
    words = []
    for pieces in split_at_paths(command):
        texts = [os.path.abspath(text) if is_path else text for text, is_path in pieces]
        words.append("".join(texts))
    return words


def paths_in(command: Sequence[str]) -> list[Path]:
    """Return the files and folders that the arguments of a command name, as absolute paths."""
    return _paths_among(command[1:])


def find_executable(name: str) -> str:
    """Return the path of a program on the PATH or in the current folder, or raise `BuildError`."""
    found = shutil.which(name) or shutil.which(os.path.join(os.curdir, name))
    if found:
        return os.path.abspath(found)
    kind = "building.not-executable" if os.path.exists(name) else "building.absent"
    raise BuildError(Message(kind, path=name))


def is_data(path: Path) -> bool:
    """Say whether a file that is no code may come along with a program.

    A large file may not. Nor may a student's own input.txt or link.out, which would pass for our
    input or for an answer.
    """
    return not re.fullmatch(_LEFT_FROM_A_TRIAL, path.name) and path.stat().st_size < SMALL_FILE


def _paths_among(words: Sequence[str]) -> list[Path]:
    pieces = [piece for word in split_at_paths(words) for piece in word]
    return [Path(os.path.abspath(piece.text)) for piece in pieces if piece.is_path]
