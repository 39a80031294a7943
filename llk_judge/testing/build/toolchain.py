"""What a language has to tell us: which files make a program, and how to build and run it."""

from __future__ import annotations

import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.testing.build.explaining import Failure
from llk_judge.testing.build.programs import Program, is_data
from llk_judge.testing.build.sources import files_named, text_of
from llk_judge.testing.limits import Limits
from llk_judge.testing.run.process import Launch

if TYPE_CHECKING:
    from llk_judge.testing.build.builder import Builder
    from llk_judge.testing.build.projects import Project

_DATA_NAME = r"""(?i)["'/\\]([\w .-]{1,100}\.(?:txt|json|csv|cfg|ini|toml|dat))["']"""


class Toolchain(ABC):
    suffixes: tuple[str, ...]  # of a source that can be a program
    other_suffixes: tuple[str, ...] = ()  # of code that cannot, such as a header
    tools: tuple[str, ...]  # the first that is installed is used
    if_missing = "building.no-tool"  # the message for when none is
    is_interpreted = False  # so a program may open the files that lie beside its source

    @abstractmethod
    def has_main(self, path: Path, is_imported: bool = False) -> bool:
        """Say whether a source is a program. `is_imported` says that another program uses it."""

    @abstractmethod
    def needs(self, path: Path) -> set[str]:
        """Return a name for each thing that a file asks for, such as a header or a class."""

    @abstractmethod
    def offers(self, path: Path) -> set[str]:
        """Return the needs that a file of this language could meet."""

    @abstractmethod
    def build(self, builder: Builder, project: Project, in_place: bool) -> Program:
        """Raise `CompileError` if the project has a mistake."""

    def can_supply(self, path: Path, need: str, asker: Path) -> bool:
        """Say whether a file that offers something will do for the file that asks for it."""
        return True

    def is_met_by(self, path: Path, need: str, asker: Path) -> bool:
        """The same for a file that is part of the program already."""
        return self.can_supply(path, need, asker)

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

        The likeliest comes first. What nothing in the pool supplies is left out.
        """
        askers, found = list(filter(self.reads, files)), []
        offers = {path: self.offers(path) for path in askers}
        for asker in askers:
            needs = self.needs(asker)
            for need in sorted(needs):
                able = pool.supplying(self, need, asker)
                own = (path for path in askers if need in offers[path])
                if able and not any(self.is_met_by(path, need, asker) for path in own):
                    able.sort(key=lambda path: (distance(asker, path), path.stem not in needs))
                    found.append(able)
        return found

    def choose(self, suppliers: list[Path]) -> list[Path]:
        """Return which to use of several files by one author that supply the same thing."""
        return suppliers[:1]

    def used_files(self, starts: Sequence[Path], pool: Pool) -> list[Path]:
        """Return some files, and all that they need of a pool by the same author."""
        used = list(starts)
        while lacking := self.suppliers(used, pool):
            for suppliers in lacking:
                if set(used).isdisjoint(suppliers):
                    used += self.choose(suppliers)
        return used


class Pool:
    """Files that a program may draw on. Each is read once, however many programs ask."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._files = list(files)
        self._offers: dict[Toolchain, dict[str, list[Path]]] = {}

    def supplying(self, toolchain: Toolchain, need: str, asker: Path) -> list[Path]:
        if toolchain not in self._offers:
            self._offers[toolchain] = {}
            for path in filter(toolchain.reads, self._files):
                for offer in toolchain.offers(path):
                    self._offers[toolchain].setdefault(offer, []).append(path)
        offering = self._offers[toolchain].get(need, [])
        return [path for path in offering if toolchain.can_supply(path, need, asker)]


def distance(first: Path, second: Path) -> int:
    """Return how many steps lead from the folder of one file to that of another."""
    return len(set(first.parents) ^ set(second.parents))
