"""Serving a program that opens files of its own for its input and output, by whatever names."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from llk_judge.testing.run.folders import entries_in

MOST_FILES = 40  # that we write the input into, beside the usual ones
MOST_OUTPUTS = 3  # that we try among the likely files, and again among the others

# Windows ignores the case of a name, so its users do too.
_USUAL = ("input.txt", "in.txt", "Input.txt", "In.txt", "INPUT.TXT", r".\input.txt", r".\in.txt")
# A string such as "data/link.in" or ".txt". In an executable, zero bytes stand for the quotes.
_FILE_NAME = r"""(?i)(?<=["'\0])[\w./\\: -]{0,80}\.(?:in|inp|input|txt|dat|data)(?=["'\0])"""
_WORD = r"""["'](\w{1,40})["']"""  # "link"
_FOR_OUTPUT = r"(?i)out|ans|result"  # in a name such as answer.txt
_OLD = 10**9  # a time of last change, in 2001, that marks a file as not written by the run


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
    for name in (*_USUAL, *names):
        path = folder / name
        with suppress(OSError):  # no file can have that name
            if path.resolve().is_relative_to(folder.resolve()) and not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
    for entry in entries_in(folder):
        os.utime(entry, (_OLD, _OLD))


def outputs_in(folder: Path, data: bytes, stdout: bytes) -> list[bytes]:
    """Return all that may be the output of a run on `data`, the likeliest first."""

    def written_into(paths: list[Path]) -> list[bytes]:
        # A program may have added its output to a file that we had filled with the input.
        return [contents(path).removeprefix(data) for path in paths[:MOST_OUTPUTS]]

    written = _written_files(folder)
    likely = [path for path in written if re.search(_FOR_OUTPUT, path.name)]
    others = [path for path in written if not re.search(_FOR_OUTPUT, path.name)]
    outputs = [*written_into(likely), stdout, *written_into(others)]
    if not any(output.strip() for output in outputs):
        return [stdout]
    return [output for output in outputs if output.strip()]


def contents(path: Path) -> bytes:
    """Return the bytes of a file, or none if it is no plain file that we can read.

    A link is not followed: it could lead to what the program itself may not read.
    """
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            return path.read_bytes()
    return b""


def _written_files(folder: Path) -> list[Path]:
    """Return the files that are new or changed since `lay_out_input`."""
    written = []
    for entry in entries_in(folder):
        with suppress(OSError):  # its path is too long, or its folder is shut
            if entry.is_file(follow_symlinks=False) and os.lstat(entry).st_mtime != _OLD:
                written.append(Path(entry))
    return sorted(written)
