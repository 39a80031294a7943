"""Reading source files, to learn what they ask for and define."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from pathlib import Path

from llk_judge.core.reader.decoding import decode_line, normalised

LARGEST_SOURCE = 4 * 2**20  # bytes that are read of a file

_COMMENT_OR_STRING = re.compile(
    r"""
      //[^\n]*                                  # a comment to the end of the line
    | /\*.*?(?:\*/|\Z)                          # /* a comment, perhaps never closed */
    | (?<!include[ ])"(?:\\.|[^"\\\n])*"?       # "a string", even unclosed; not a header's name
    | '(?:\\.|[^'\\\n])'                        # 'c'
    """,
    re.VERBOSE | re.DOTALL,
)
# `main(String[] a) throws IOException {`. A file with `mian` is somebody's attempt, and no helper.
_MAIN = r"(?<![\w.:>])(?:main|_tmain|mian)\s*\([^;{}()]*\)[\w\s,.>:-]{0,200}\{"


def text_of(path: Path) -> str:
    """Return the text of a source, with LF line ends."""
    with path.open("rb") as file:
        return _decoded(file.read(LARGEST_SOURCE))


def code_of(path: Path) -> str:
    """Return a source in the style of C without its comments and strings."""
    return _without_comments(text_of(path))


def defines_main(path: Path) -> bool:
    """Say whether a source in the style of C has a function `main`."""
    return bool(re.search(_MAIN, code_of(path)))


def files_in(folder: Path) -> list[Path]:
    """Return the readable files of a folder in order, or none if it cannot be listed."""
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        return []
    return [path for path in entries if os.path.isfile(path) and os.access(path, os.R_OK)]


def files_named(names: Iterable[str], folder: Path) -> list[Path]:
    """Return the files that some paths lead to from a folder, with either kind of slash.

    A name may be any string of a source, such as one that is too long for a file.
    """
    paths = [os.path.abspath(folder / name.replace("\\", "/")) for name in names]
    return [Path(path) for path in dict.fromkeys(paths) if os.path.isfile(path)]


def own_names(files: Collection[Path]) -> dict[Path, str]:
    """Return the path of each file from the folder that holds them all."""
    if not files:
        return {}
    root = os.path.commonpath([os.path.abspath(path.parent) for path in files])
    return {path: Path(os.path.relpath(path, root)).as_posix() for path in files}


@lru_cache(maxsize=256)
def _decoded(data: bytes) -> str:
    return decode_line(b"".join(normalised([data])))


@lru_cache(maxsize=256)
def _without_comments(text: str) -> str:
    return _COMMENT_OR_STRING.sub(" ", text)
