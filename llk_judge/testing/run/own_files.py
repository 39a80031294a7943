"""Serving a program that opens files of its own for its input and output, by whatever names."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

MOST_FILES = 40

# Windows ignores the case of a name, so its users do too.
_USUAL = ("input.txt", "in.txt", "Input.txt", "In.txt", "INPUT.TXT", r".\input.txt", r".\in.txt")
_FILE_NAME = r"""(?i)(?<=["'\0])[\w./\\: -]{0,80}\.(?:in|inp|input|txt|dat|data)(?=["'\0])"""
_WORD = r"""["'](\w{1,40})["']"""
_FOR_OUTPUT = r"(?i)out|ans|result"
_OLD = 10**9  # a time of last change that no file has which was just written


def file_names_in(sources: Iterable[str]) -> tuple[str, ...]:
    """Return the strings that look like names of input files, `"link" + ".in"` included."""
    text = "\n".join(sources)
    # A name that starts with a slash is most often added to that of the program's own folder.
    names = [name.replace("\\\\", "\\").lstrip("/\\") for name in re.findall(_FILE_NAME, text)]
    endings = [name for name in names if name.rfind(".") == 0]
    names += [word + ending for ending in endings for word in re.findall(_WORD, text)]
    return tuple(dict.fromkeys(names))[:MOST_FILES]


def lay_out_input(folder: Path, names: Iterable[str], data: bytes) -> None:
    """Write the input under each name that is free and that stays inside the folder."""
    for path in (folder / name for name in (*_USUAL, *names)):
        if path.resolve().is_relative_to(folder.resolve()) and not path.exists():
            with suppress(OSError):  # no file can have that name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
    for path in folder.rglob("*"):
        os.utime(path, (_OLD, _OLD))


def outputs_in(folder: Path, data: bytes, stdout: bytes) -> list[bytes]:
    """Return all that may be the output of a run, the likeliest first."""
    files = filter(os.path.isfile, sorted(folder.rglob("*")))
    written = [path for path in files if path.stat().st_mtime != _OLD]
    likely = [path for path in written if re.search(_FOR_OUTPUT, path.name)]
    others = [path for path in written if path not in likely]
    # A program may have added its output to a file that we had filled with the input.
    first, last = ([contents(p).removeprefix(data) for p in each[:3]] for each in (likely, others))
    return [output for output in (*first, stdout, *last) if output.strip()] or [stdout]


def contents(path: Path) -> bytes:
    """A link is not followed: it could lead to what the program itself may not read."""
    with suppress(OSError):
        return path.read_bytes() if path.is_file() and not path.is_symlink() else b""
    return b""
