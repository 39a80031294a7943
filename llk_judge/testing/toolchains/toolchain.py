"""What we must know of a language: which files make a program, and how to build and run it."""

from __future__ import annotations

import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch
from llk_judge.testing.toolchains.explaining import Failure
from llk_judge.testing.toolchains.programs import MachineError, Program, is_data
from llk_judge.testing.toolchains.sources import files_named, text_of
from llk_judge.testing.toolchains.workbench import Workbench

# The end of a string that names a file of data: "words.txt", 'data/levels.json'
_DATA_NAME = r"""(?i)["'/\\]([\w .-]{1,100}\.(?:txt|json|csv|cfg|ini|toml|dat))["']"""


class Toolchain(ABC):
    """One language. A file *needs* things, such as a header or a class, which others *offer*."""

    suffixes: tuple[str, ...]  # of a source that can be a program
    other_suffixes: tuple[str, ...] = ()  # of code that cannot, such as a header
    tools: tuple[str, ...]  # the first that is installed is used
    if_missing = "building.no-tool"  # the message for when none is
    right_program: str  # a source that prints "ok"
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
        """Return the needs that a file could meet. `is_used` says it is in the program already."""

    @abstractmethod
    def build(self, bench: Workbench, main: Path, files: Sequence[Path]) -> Program:
        """Build the program that starts in `main`, or raise `CompileError`.

        `files` are all that it may use, `main` included. Some may be broken drafts.
        """

    def can_supply(self, path: Path, need: str, asker: Path) -> bool:
        """Say whether a file that offers something will do for the file that asks for it."""
        return True

    def choose(self, suppliers: list[Path], asker: Path) -> list[Path]:
        """Return which to use of several files that supply the same thing and are equally near."""
        return suppliers

    def named_paths(self, source: Path) -> list[Path]:
        """Return the files that a source names by a path from its own folder, wherever they lie."""
        if not self.is_interpreted:
            return []
        names = re.findall(_DATA_NAME, text_of(source))
        return [path for path in files_named(names, source.parent) if is_data(path)]

    def failure_in(self, log: str) -> Failure:
        """Read the trace that a program has printed as it crashed."""
        return Failure("", [])

    def under_limits(self, launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
        """Tell this language's runtime of the limits. Any command may turn out to start it."""
        return launch, limits

    def search_paths(self) -> list[str | None]:
        """Return where to look for the tool. None stands for PATH."""
        return [None]

    def find_tool(self) -> str:
        """Return the path of the compiler or interpreter, or raise `MachineError`."""
        for folders in self.search_paths():
            for name in self.tools:
                if found := shutil.which(name, path=folders):
                    return os.path.abspath(found)
        raise MachineError(Message(self.if_missing, tool=self.tools[0]))

    def reads(self, path: Path) -> bool:
        """Say whether a file is code in this language."""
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
                    used += self.choose(_nearest(suppliers, asker), asker)
        return used

    def rivals(self, used: Sequence[Path], pool: Pool) -> list[Path]:
        """Return the files among which we had to guess, since they meet one need equally well."""
        rivals: set[Path] = set()
        for asker in filter(self.reads, used):
            for need in self.needs(asker):
                nearest = _nearest(self._able(pool.offering(self, need), need, asker), asker)
                if len(nearest) > 1:
                    rivals.update(nearest)
        return sorted(rivals)

    def _lacking(self, files: Sequence[Path], pool: Pool) -> Iterator[tuple[Path, list[Path]]]:
        """Yield each need that only the pool can meet: the file that asks, and the suppliers."""
        offers = {path: self.offers(path, is_used=True) for path in files if self.reads(path)}
        for asker in offers:
            for need in sorted(self.needs(asker)):
                suppliers = self._able(pool.offering(self, need), need, asker)
                if not suppliers:
                    continue
                at_hand = [path for path in offers if need in offers[path]]
                if not self._able(at_hand, need, asker):
                    yield asker, suppliers

    def _able(self, files: list[Path], need: str, asker: Path) -> list[Path]:
        return [path for path in files if self.can_supply(path, need, asker)]


class Pool:
    """Files that a program may draw on. Each is read once, however many programs ask."""

    def __init__(self, files: Iterable[Path]) -> None:
        self.files = list(files)
        self._by_offer: dict[Toolchain, dict[str, list[Path]]] = {}

    def offering(self, toolchain: Toolchain, need: str) -> list[Path]:
        """Return the files that offer something."""
        if toolchain not in self._by_offer:
            by_offer: dict[str, list[Path]] = {}
            for path in filter(toolchain.reads, self.files):
                for offer in toolchain.offers(path):
                    by_offer.setdefault(offer, []).append(path)
            self._by_offer[toolchain] = by_offer
        return self._by_offer[toolchain].get(need, [])


def _nearest(files: list[Path], asker: Path) -> list[Path]:
    """Return the files whose folders are the fewest steps from that of `asker`."""
    # A folder that lies above only one of the two files is one step, up or down.
    steps = {path: len(set(path.parents) ^ set(asker.parents)) for path in files}
    fewest = min(steps.values(), default=0)
    return [path for path in files if steps[path] == fewest]
