"""Which files make one program, among files that are all by one author."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.testing.toolchains.languages import (
    has_main,
    is_code,
    source_suffixes,
    toolchain_of,
    toolchains,
)
from llk_judge.testing.toolchains.programs import BuildError, find_executable, is_data
from llk_judge.testing.toolchains.sources import code_of, files_in
from llk_judge.testing.toolchains.toolchain import Pool, Toolchain


@dataclass(frozen=True)
class Project:
    """The source that a program starts in, and the files that it may use."""

    main: Path
    files: tuple[Path, ...]  # with `main` first

    @property
    def toolchain(self) -> Toolchain:
        return _toolchain_for(self.main)

    def used_files(self) -> list[Path]:
        """Return the code that it asks for. The other files may be broken drafts."""
        return self.toolchain.used_files([self.main], Pool(self.files))


def find_programs(files: Sequence[Path]) -> list[Project]:
    """Return a project for each program among one author's files.

    A source is a program if we recognise its `main`, or if nothing else needs it. If none is, one
    is taken for the program, a compiled one if possible: its build will say what is missing.
    """
    sources = [path for path in files if toolchain_of(path)]
    if len(sources) == 1:  # as in most hand-ins, and then none need be read
        return [project_of(sources[0], files)]
    needed = _needed_by_others(files)
    mains = [path for path in sources if _is_program(path, is_needed=path in needed)]
    if not mains:
        mains = [path for path in sources if has_main(path)]
    if sources and not mains:
        compiled = [path for path in sources if not _toolchain_for(path).is_interpreted]
        mains = [compiled[0] if compiled else sources[0]]
    return [project_of(main, files) for main in mains]


def project_of(main: Path, files: Iterable[Path]) -> Project:
    """Return the project that starts at `main`, with its author's other code and data."""
    toolchain = _toolchain_for(main)
    others = [path for path in files if path != main]
    not_code = [path for path in others if not is_code(path)]
    if toolchain.is_interpreted:
        data = {path for path in not_code if is_data(path)}
    elif not_code:  # as in `#include "levels.txt"`
        named = _named_by([main, *others], toolchain)
        data = {path for path in not_code if Path(os.path.abspath(path)) in named}
    else:
        data = set()
    kept = [path for path in others if is_code(path) or path in data]
    return Project(main, (main, *kept))


def named_project(main: Path) -> Project:
    """Return the project of a source that the user names: it, and all that it asks for.

    The user vouches for this source, so the paths in it are followed wherever they lead.
    """
    main = Path(os.path.abspath(main))
    toolchain = _toolchain_for(main)
    neighbours = Pool(files_in(main.parent))
    files: list[Path] = []
    new = [main]
    while new:
        files = toolchain.used_files(files + new, neighbours)
        new = [path for path in _named_by(files, toolchain) if path not in files]
    return Project(main, tuple(files))


def find_program(name: str) -> str:
    """Return the path of the executable that the user names, or raise `BuildError`.

    If the name is some other file or a folder, the error lists the kinds of source that we build.
    """
    try:
        return find_executable(name)
    except BuildError:
        if not os.path.exists(name):
            raise
    kind = "building.no-source" if os.path.isdir(name) else "building.no-program"
    raise BuildError(Message(kind, path=name, suffixes=source_suffixes()))


def _toolchain_for(source: Path) -> Toolchain:
    """Return the toolchain of a file that is known to be a source."""
    toolchain = toolchain_of(source)
    assert toolchain
    return toolchain


def _named_by(files: Sequence[Path], toolchain: Toolchain) -> list[Path]:
    """Return the files that the code among `files` names by a path, each once."""
    named = []
    for source in filter(toolchain.reads, files):
        named += toolchain.named_paths(source)
    return list(dict.fromkeys(named))


def _needed_by_others(files: Sequence[Path]) -> set[Path]:
    """Return the files that could supply something that another of them lacks."""
    pool = Pool(files)
    needed: set[Path] = set()
    for toolchain in toolchains():
        for asker in filter(toolchain.reads, files):
            for suppliers in toolchain.suppliers([asker], pool):
                needed.update(suppliers)
    return needed


def _is_program(source: Path, is_needed: bool) -> bool:
    """Say whether a source has a `main`, or may have one in a form that we do not recognise."""
    toolchain = _toolchain_for(source)
    if toolchain.has_main(source, is_needed):
        return True
    if is_needed or source.stem == "__init__":
        return False
    return bool(re.search(toolchain.sign_of_main, code_of(source)))
