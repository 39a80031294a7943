"""Which files make one program, among files that are all by one author."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from llk_judge.testing.toolchains.languages import has_main, is_code, toolchain_of
from llk_judge.testing.toolchains.programs import is_data
from llk_judge.testing.toolchains.sources import files_in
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
    """If no source is a program, a compiled one is taken for it: its build says what is missing."""
    sources = list(filter(toolchain_of, files))
    mains = list(filter(has_main, sources)) or sorted(sources, key=_is_interpreted)[:1]
    projects = [Project(main, (main,)) for main in mains]
    pool = Pool(mains)
    imported = {
        path
        for project in projects
        for suppliers in project.toolchain.suppliers(project.files, pool)
        for path in suppliers
    }
    programs = [
        each.main for each in projects if each.toolchain.has_main(each.main, each.main in imported)
    ]
    return [project_of(main, files) for main in programs or mains]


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
