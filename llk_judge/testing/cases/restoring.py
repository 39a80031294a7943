"""Putting back the files of cases that changed while a program ran outside the sandbox."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from llk_judge.core.writing import write_file
from llk_judge.messages.errors import Note, OnNote
from llk_judge.messages.message import Message, also
from llk_judge.testing.cases.case_files import INPUT_FILE, OUTPUT_FILE


@contextmanager
def restoring(paths: Iterable[Path], sandboxed: bool, on_note: OnNote) -> Iterator[None]:
    """Afterwards, put back any of these files that has changed, unless programs are `sandboxed`.

    A program in the sandbox cannot reach them, so a change is the user's own, and stays.
    """
    before = {} if sandboxed else _contents(paths)
    try:
        yield
    finally:
        for path, data in before.items():
            if not path.is_file() or path.read_bytes() != data:
                on_note(Note(_put_back(path, data), "warning"))


def _contents(paths: Iterable[Path]) -> dict[Path, bytes]:
    """Read the files that exist. Many programs open the blog's two names, so those count too."""
    if os.path.exists(INPUT_FILE):
        paths = [*paths, Path(INPUT_FILE), Path(OUTPUT_FILE)]
    readable = [path for path in paths if path.is_file() and os.access(path, os.R_OK)]
    return {path.resolve(): path.read_bytes() for path in readable}


def _put_back(path: Path, data: bytes) -> Message:
    """Restore a file, and say so. The change may be the user's, so a copy of it is kept."""
    message = Message("testing.restored", path=path)
    if path.is_file() and path.stat().st_size > 0:
        handle, copy = tempfile.mkstemp(prefix="llk-judge-changed-", suffix=path.suffix)
        os.close(handle)
        shutil.copyfile(path, copy)
        message = also(message, Message("testing.changed-copy", path=copy))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, data)
    return message
