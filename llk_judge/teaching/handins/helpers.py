"""A program's files from outside its author's folder: loose helpers and shared headers."""

from __future__ import annotations

import os
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from llk_judge.teaching.handins.names import absolute, readable
from llk_judge.teaching.handins.students import Attempt, files_at
from llk_judge.testing.toolchains.languages import has_main, is_code, toolchain_of, toolchains
from llk_judge.testing.toolchains.toolchain import Pool

LARGEST_BRANCH = 2000  # entries of a folder that shared headers may lie in


def helpers_among(paths: Sequence[Path]) -> Pool:
    """Return the code that is no program. A program is always its author's alone."""
    code = (path for path in paths if is_code(path) and os.access(path, os.R_OK))
    return Pool(path for path in code if path.is_file() and not has_main(path))


def loose_attempt(main: Path, pool: Pool, in_sandbox: bool) -> tuple[Attempt, list[Path]]:
    """Give a source each helper that no other file of the pool could be meant for.

    Also return the files that it takes or that it could have meant.
    """
    toolchain, paths, doubtful = toolchain_of(main), [main], list[Path]()
    within = main.parent if in_sandbox else None
    assert toolchain
    while os.access(main, os.R_OK):
        choices = toolchain.suppliers(paths, pool)
        doubtful = list(dict.fromkeys(path for each in choices if len(each) > 1 for path in each))
        stems = {path.stem for path in paths}  # there is no doubt about the source of a header
        certain = [each[0] for each in choices if len(each) == 1]
        certain = [path for path in certain if path not in doubtful or path.stem in stems]
        more = list(dict.fromkeys(certain)) or shared_files(paths, within)
        if not more:
            break
        paths += more
    files = files_at(paths)
    names = [readable(path.name) for path in doubtful]
    attempt = Attempt(name=readable(main), files=files, main=files[0].parts, doubtful=names)
    return attempt, paths[1:] + doubtful


def shared_files(own: Sequence[Path], within: Path | None) -> list[Path]:
    """Return what some files name by its path, unless its folder holds somebody's program."""
    found = [absolute(path) for path in own]
    known = set(found)
    for asker in found:  # it grows
        for path in _named_by(asker):
            is_allowed = not within or path.resolve().is_relative_to(within.resolve())
            if path not in known and is_allowed and not _is_beside_a_program(path, asker):
                known.add(path)
                found.append(path)
    return found[len(own) :]


def holds_a_program(entry: Path) -> bool:
    paths = [entry, *islice(entry.rglob("*"), LARGEST_BRANCH)]
    return any(os.access(path, os.R_OK) and path.is_file() and has_main(path) for path in paths)


def _named_by(path: Path) -> list[Path]:
    readers = (each for each in toolchains() if each.reads(path) and os.access(path, os.R_OK))
    return next((each.named_paths(path) for each in readers), [])


def _is_beside_a_program(path: Path, asker: Path) -> bool:
    """Search the whole branch that leads away from the asker: it may be a student's folder."""
    branch = next((each for each in path.parents[::-1] if each not in asker.parents), path)
    is_too_large = any(islice(branch.rglob("*"), LARGEST_BRANCH, None))
    return is_too_large or holds_a_program(branch)
