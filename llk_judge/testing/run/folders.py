"""Folders that programs write in. They may be of any depth, so nothing here uses recursion."""

from __future__ import annotations

import os
import stat
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ENTRY_OVERHEAD = 4096  # bytes that even an empty file counts for


@contextmanager
def temporary_folder(parent: Path | None = None) -> Iterator[Path]:
    """Yield a new folder, and then remove it with whatever a program has left there."""
    folder = Path(tempfile.mkdtemp(prefix="llk-judge-", dir=parent)).resolve()
    try:
        yield folder
    finally:
        remove_folder(folder)


def remove_folder(top: Path) -> None:
    """Remove as much of a folder as we can. Never raise, and never follow a link.

    Each folder inside is first moved out, beside `top`. So no path grows too long for the system,
    and a sandboxed process that still runs cannot swap a link in while we empty the folder.
    """
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        if _unlink(folder):
            continue  # it was a link after all, or a read-only file of Windows
        with suppress(OSError):
            folder.chmod(stat.S_IRWXU)
            for entry in folder.iterdir():
                if _unlink(entry):
                    continue
                with suppress(OSError):
                    entry.chmod(stat.S_IRWXU)
                    waiting.append(entry.rename(top.with_name(f"llk-judge-{uuid.uuid4().hex}")))
            folder.rmdir()


def _unlink(path: Path) -> bool:
    """Remove a file or a link, and say whether that worked."""
    try:
        path.unlink()
    except OSError:
        return False
    return True


def entries_in(top: Path) -> Iterator[os.DirEntry[str]]:
    """Yield all that can be listed in a folder, at any depth. Links are not followed."""
    waiting = [str(top)]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                yield entry
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)


def size_of(folder: Path, enough: int) -> int:
    """Return the bytes in a folder, or stop counting once they are more than `enough`."""
    size = 0
    for entry in entries_in(folder):
        with suppress(OSError):  # the program has just removed it
            size += _ENTRY_OVERHEAD + os.lstat(entry).st_size
        if size > enough:
            break
    return size
