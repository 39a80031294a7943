"""What a language has to tell us: which files make a program, and how to build and run it."""

from __future__ import annotations

import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch
from llk_judge.testing.toolchains.explaining import Failure
from llk_judge.testing.toolchains.programs import Program, is_data
from llk_judge.testing.toolchains.sources import files_named, text_of

if TYPE_CHECKING:
    from llk_judge.testing.toolchains.builder import Builder
    from llk_judge.testing.toolchains.projects import Project

_DATA_NAME = r"""(?i)["'/\\]([\w .-]{1,100}\.(?:txt|json|csv|cfg|ini|toml|dat))["']"""


class Toolchain(ABC):
    suffixes: tuple[str, ...]  # of a source that can be a program
    other_suffixes: tuple[str, ...] = ()  # of code that cannot, such as a header
    tools: tuple[str, ...]  # the first that is installed is used
    right_program: str  # a source that prints "ok"
    if_missing = "building.no-tool"  # the message for when none is
    is_interpreted = False  # so a program may open the files that lie beside its source
    sign_of_main = ""  # a pattern that is in the code of every program, however it starts

    @abstractmethod
    def has_main(self, path: Path, is_imported: bool = False) -> bool:
        """Say whether a source is a program. `is_imported` says that another program uses it."""

    @abstractmethod
    def needs(self, path: Path) -> set[str]:
        """Return a name for each thing that a file asks for, such as a header or a class."""

    @abstractmethod
    def offers(self, path: Path, is_used: bool = False) -> set[str]:
        """Return the needs that a file could meet. `is_used` says that the program has it."""

    @abstractmethod
    def build(self, builder: Builder, project: Project) -> Program:
        """Raise `CompileError` if the project has a mistake."""

    def is_named(self, need: str) -> bool:
        """Say whether a source spells this need out as a file or module. Others are inferred."""
        return True

    def in_library(self, need: str) -> bool:
        """Say whether the language's own library has something of this name."""
        return False

    def can_supply(self, path: Path, need: str, asker: Path) -> bool:
        """Say whether a file that offers something will do for the file that asks for it."""
        return True

    def named_paths(self, source: Path) -> list[Path]:
        """Return the files that a source names by a path from its own folder, wherever they lie."""
        names = re.findall(_DATA_NAME, text_of(source)) if self.is_interpreted else []
        return list(filter(is_data, files_named(names, source.parent)))

    def failure_in(self, log: str) -> Failure:
        """Read the trace that a program has printed as it crashed."""
        return Failure("", [])

    def under_limits(self, launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
        """Tell this language's runtime of the limits. Any command may turn out to start it."""
        return launch, limits

    def find_tool(self) -> str:
        for folders in self.search_paths():
            for name in self.tools:
                if found := shutil.which(name, path=folders):
                    return os.path.abspath(found)
        raise UsageError(Message(self.if_missing, tool=self.tools[0]))

    def search_paths(self) -> list[str | None]:
        """Return where to look for the tool. None stands for PATH."""
        return [None]

    def reads(self, path: Path) -> bool:
        return path.suffix.lower() in self.suffixes + self.other_suffixes

    def suppliers(self, files: Sequence[Path], pool: Pool) -> list[list[Path]]:
        """For each thing that `files` need and lack, return all in the pool that could supply it.

        What nothing in the pool supplies is left out.
        """
        return [suppliers for _, suppliers in self._lacking(files, pool)]

    def used_files(self, starts: Sequence[Path], pool: Pool) -> list[Path]:
        """Return some files, and all that they need of a pool by the same author."""
        used = list(starts)
        while lacking := list(self._lacking(used, pool)):
            for asker, suppliers in lacking:
                if set(used).isdisjoint(suppliers):
                    steps = {path: _distance(asker, path) for path in suppliers}
                    nearest = [path for path in suppliers if steps[path] == min(steps.values())]
                    used += self.choose(nearest, asker)
        return used

    def choose(self, suppliers: list[Path], asker: Path) -> list[Path]:
        """Return which to use of several files that supply the same thing and are equally near."""
        return suppliers

    def _lacking(self, files: Sequence[Path], pool: Pool) -> Iterator[tuple[Path, list[Path]]]:
        offers = {path: self.offers(path, is_used=True) for path in files if self.reads(path)}
        for asker in offers:
            for need in sorted(self.needs(asker)):
                own = (path for path in offers if need in offers[path])
                able = [p for p in pool.offering(self, need) if self.can_supply(p, need, asker)]
                if able and not any(self.can_supply(path, need, asker) for path in own):
                    yield asker, able


class Pool:
    """Files that a program may draw on. Each is read once, however many programs ask."""

    def __init__(self, files: Iterable[Path]) -> None:
        self.files = list(files)
        self._offers: dict[Toolchain, dict[str, list[Path]]] = {}

    def offering(self, toolchain: Toolchain, need: str) -> list[Path]:
        if toolchain not in self._offers:
            self._offers[toolchain] = {}
            for path in filter(toolchain.reads, self.files):
                for offer in toolchain.offers(path):
                    self._offers[toolchain].setdefault(offer, []).append(path)
        return self._offers[toolchain].get(need, [])


def _distance(first: Path, second: Path) -> int:
    """Return how many steps lead from the folder of one file to that of another."""
    return len(set(first.parents) ^ set(second.parents))
