"""Files that a hand-in names, that lie outside it, and that are no classmate's."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from llk_judge.testing.build.languages import has_main, is_code, toolchains

LARGEST_BRANCH = 2000  # entries of a folder that shared headers may lie in


def borrowed(files: Sequence[Path], within: Path | None) -> list[Path]:
    """Return the shared headers and data that some files ask for, if they lie `within` a folder."""
    found = [Path(os.path.abspath(path)) for path in files]
    for path in found:  # it grows
        for each in _asked_for(path):
            if each not in found and (
                not within or each.resolve().is_relative_to(within.resolve())
            ):
                found += [] if _is_beside_a_program(each, path) else [each]
    return found[len(files) :]


def _asked_for(path: Path) -> Iterator[Path]:
    for toolchain in (each for each in toolchains() if each.reads(path)):
        yield from (
            p for p in toolchain.named_paths(path) if toolchain.is_interpreted or is_code(p)
        )


def _is_beside_a_program(path: Path, asker: Path) -> bool:
    """Search the whole branch that leads away from the asker: it may be a student's folder."""
    branch = next((each for each in path.parents[::-1] if each not in asker.parents), path)
    entries = [branch, *islice(branch.rglob("*"), LARGEST_BRANCH)]
    return len(entries) > LARGEST_BRANCH or any(
        each.is_file() and has_main(each) for each in entries
    )
