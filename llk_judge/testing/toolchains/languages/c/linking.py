"""Which sources of a project are linked with its main one, and when that choice is in doubt.

A hand-in does not say which of its files make the program, and it may hold drafts and old copies.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from llk_judge.testing.toolchains.languages.c import scanning
from llk_judge.testing.toolchains.languages.c.stand_ins import missed_names
from llk_judge.testing.toolchains.sources import code_of, defines_main, own_names

_DEFINED_TWICE = "multiple definition|duplicate symbol"
_GUARDED_MAIN = r"#\s*if(?:[^#]|#(?!\s*(?:endif|if)))*\bmain\s*\("  # #ifdef TEST ... main(


class Sources(NamedTuple):
    """The sources to compile. Each group is added only if the linker still misses something."""

    main: Path
    asked_for: list[Path]  # a header has their name, or a prototype of one of their functions
    spare: list[Path]  # the others that have no `main`

    def all(self) -> list[Path]:
        return [self.main, *self.asked_for, *self.spare]


def can_be_linked(path: Path) -> bool:
    """Say whether a file is a source with no `main`."""
    return scanning.is_source(path) and not defines_main(path)


def sort_sources(main: Path, used: Sequence[Path], files: Sequence[Path]) -> Sources:
    """Sort a project's sources into groups. One that a `used` file includes is in none."""
    included: set[str] = set()
    for path in used:
        included |= scanning.included_file_names(path)
    sources = Sources(main, asked_for=[], spare=[])
    for path in files:
        if path == main or not can_be_linked(path) or path.name.lower() in included:
            continue
        if path in used:
            sources.asked_for.append(path)
        else:
            sources.spare.append(path)
    return sources


def files_in_doubt(
    log: str,
    sources: Sources,
    compiled: Collection[Path],
    rivals: Collection[Path],
    files: Sequence[Path],
) -> set[Path]:
    """Return the files among which another choice might have mended a failed build.

    `log` has its errors, `compiled` are the sources that were compiled before it failed, and
    `rivals` are files that meet one need equally well.
    """
    headers_of_one_name = {path for path in rivals if not scanning.is_source(path)}
    doubtful = headers_of_one_name | _left_out_for_their_main(log, sources, compiled, files)
    names = own_names(files)
    is_defined_twice = re.search(_DEFINED_TWICE, log)
    for path in compiled:
        has_remark = re.search(rf"(?m)^{re.escape(names[path])}:\d", log)
        if path != sources.main and (has_remark or is_defined_twice):
            doubtful |= _with_its_versions(path, sources, rivals)
    return doubtful


def _with_its_versions(path: Path, sources: Sources, rivals: Collection[Path]) -> set[Path]:
    """Return a failing source and its other versions, or nothing if it surely belongs."""
    versions = [other for other in sources.all() if _is_mostly_in(path, other)]
    if versions or path in rivals or path in sources.spare:
        return {path, *versions}
    return set()


def _left_out_for_their_main(
    log: str, sources: Sources, compiled: Collection[Path], files: Sequence[Path]
) -> set[Path]:
    """Return the sources that we skipped and the linker misses, together with the main one.

    We skip a source that has a `main`. If that stands inside `#ifdef`, it may be a library.
    """
    missed = missed_names([log])
    doubtful = set()
    for path in filter(scanning.is_source, files):
        is_left_out = path not in compiled and re.search(_GUARDED_MAIN, code_of(path))
        if is_left_out and missed & scanning.defined_functions(path):
            doubtful.update([sources.main, path])
    return doubtful


def _is_mostly_in(first: Path, second: Path) -> bool:
    """Say whether two sources lie side by side, and most functions of the first are in both."""
    if first == second or first.parent != second.parent:
        return False
    functions = scanning.defined_functions(first)
    shared = functions & scanning.defined_functions(second)
    return 2 * len(shared) > len(functions)
