"""Files that a hand-in names, that lie outside it, and that are no classmate's."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from llk_judge.teaching.handins.archives import SMALL_FILE
from llk_judge.testing.build.languages import PYTHON, is_code, language_of
from llk_judge.testing.build.programs import INPUT_FILES, OUTPUT_FILES
from llk_judge.testing.build.projects import has_main, included_by, text_of

LARGEST_BRANCH = 2000  # entries of a folder that shared headers may lie in

_DATA_NAME = r"""(?i)["'/\\]([\w .-]{1,100}\.(?:txt|json|csv|cfg|ini|toml|dat))["']"""


def is_data(path: Path) -> bool:
    """What is left of a student's own trials is not: it would pass for our input or an answer."""
    is_leftover = path.name.lower() in (*INPUT_FILES, *OUTPUT_FILES)
    return not is_code(path) and not is_leftover and path.stat().st_size < SMALL_FILE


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
    if is_code(path) and language_of(path) is not PYTHON:
        yield from filter(is_code, included_by(path))
    else:
        named = (path.parent / name for name in re.findall(_DATA_NAME, text_of(path)))
        yield from (each for each in named if os.path.isfile(each) and is_data(each))


def _is_beside_a_program(path: Path, asker: Path) -> bool:
    """Search the whole branch that leads away from the asker: it may be a student's folder."""
    branch = next((each for each in path.parents[::-1] if each not in asker.parents), path)
    entries = [branch, *islice(branch.rglob("*"), LARGEST_BRANCH)]
    return len(entries) > LARGEST_BRANCH or any(
        each.is_file() and has_main(each) for each in entries
    )
