"""Which files make one program, among files that are all by one author."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from llk_judge.testing.toolchains.languages import has_main, is_code, toolchain_of, toolchains
from llk_judge.testing.toolchains.programs import is_data
from llk_judge.testing.toolchains.sources import code_of, files_in
from llk_judge.testing.toolchains.toolchain import Pool, Toolchain


@dataclass(frozen=True)
class Project:
    main: Path
    files: tuple[Path, ...]  # all that it may read, with `main` first

    @property
    def toolchain(self) -> Toolchain:
        toolchain = toolchain_of(self.main)
        assert toolchain
        return toolchain

    def used_files(self) -> list[Path]:
        """Return the code that it asks for. The other files may be broken drafts."""
        return self.toolchain.used_files([self.main], Pool(self.files))


def find_programs(files: Sequence[Path]) -> list[Project]:
    """A source is a program if we recognise its `main`, or if nothing else needs it.

    If none is, a compiled one is taken for the program: its build says what is missing.
    """
    sources = list(filter(toolchain_of, files))
    if len(sources) == 1:  # as most hand-ins are, and then none need be read
        return [project_of(sources[0], files)]
    pool = Pool(files)
    needed = {
        path
        for toolchain in toolchains()
        for asker in filter(toolchain.reads, files)
        for suppliers in toolchain.suppliers([asker], pool)
        for path in suppliers
    }
    mains = [path for path in sources if _is_program(path, path in needed)]
    mains = mains or list(filter(has_main, sources)) or sorted(sources, key=_is_interpreted)[:1]
    return [project_of(main, files) for main in mains]


def _is_program(source: Path, is_needed: bool) -> bool:
    """Without the word `main`, a source in C is at best something that the linker will want."""
    toolchain = Project(source, ()).toolchain
    if toolchain.has_main(source, is_needed):
        return True
    may_start = re.search(toolchain.sign_of_main, code_of(source)) and source.stem != "__init__"
    return bool(may_start) and not is_needed


def project_of(main: Path, files: Iterable[Path]) -> Project:
    """Return the project that starts at `main`, with its author's other code and data."""
    takes_data = _is_interpreted(main)
    others = (path for path in files if is_code(path) or (takes_data and is_data(path)))
    return Project(main, (main, *(path for path in others if path != main)))


def named_project(main: Path) -> Project:
    """Return the project of a file that the user names, who vouches for what it asks for."""
    main = Path(os.path.abspath(main))
    toolchain, pool = Project(main, ()).toolchain, Pool(files_in(main.parent))
    files: list[Path] = []
    new = [main]
    while new:
        files = toolchain.used_files(files + new, pool)
        sources = filter(toolchain.reads, files)
        named = dict.fromkeys(path for each in sources for path in toolchain.named_paths(each))
        new = [path for path in named if path not in files]
    return Project(main, tuple(files))


def _is_interpreted(source: Path) -> bool:
    toolchain = toolchain_of(source)
    return bool(toolchain and toolchain.is_interpreted)
