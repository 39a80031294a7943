"""Reading sources, only for what they ask for and define."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from llk_judge.core.reader.decoding import decode_line, normalised

LARGEST_SOURCE = 4 * 2**20  # bytes that are read of a file

_COMMENT_OR_TEXT = (
    r"""(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|(?<!include )"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"""
)
# A file with the usual misspelling is somebody's attempt, and no helper of another.
_MAIN = r"(?<![\w.:>])(?:main|_tmain|mian)\s*\([^;{}()]*\)[\w\s,.>:-]{0,200}\{"


def text_of(path: Path) -> str:
    with path.open("rb") as file:
        return _decoded(file.read(LARGEST_SOURCE))


def code_of(path: Path) -> str:
    """Return a source in the style of C without its comments and strings."""
    return _bare(text_of(path))


def defines_main(path: Path) -> bool:
    return bool(re.search(_MAIN, code_of(path)))


def files_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        entries = sorted(folder.iterdir())
        return [path for path in entries if os.path.isfile(path) and os.access(path, os.R_OK)]
    return []


def files_named(names: Iterable[str], folder: Path) -> list[Path]:
    """Return the files that some paths lead to from a folder, with either kind of slash."""
    paths = (os.path.abspath(folder / name.replace("\\", "/")) for name in names)
    return [Path(path) for path in dict.fromkeys(paths) if os.path.isfile(path)]


@lru_cache(maxsize=256)
def _decoded(data: bytes) -> str:
    return decode_line(b"".join(normalised([data])))


@lru_cache(maxsize=256)
def _bare(text: str) -> str:
    return re.sub(_COMMENT_OR_TEXT, " ", text)
