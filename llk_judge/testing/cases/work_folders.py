"""Hidden folders in which a file or a folder is made, before it is renamed into place.

A process holds a lock in its work folder for as long as it works there. The system frees the lock
when the process dies, so a later run can tell what a killed run left from what a live run is using.
"""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

_LOCK = "llk-judge.lock"


@contextmanager
def new_work_folder(parent: Path) -> Iterator[Path]:
    """Yield a new work folder, and remove it afterwards."""
    work = parent / f".llk-judge.{os.urandom(6).hex()}.tmp"
    work.mkdir()
    try:
        with (work / _LOCK).open("wb", buffering=0) as file:
            with suppress(OSError):  # where files cannot be locked, it never counts as abandoned
                _lock(file)
                file.write(b"locked")
            yield work
    finally:
        shutil.rmtree(work, ignore_errors=True)


def is_work_folder(path: Path) -> bool:
    """Say whether a path has the name of a work folder, of this release or an earlier one."""
    return bool(re.fullmatch(r"\..*\.[0-9a-f]{12}\.tmp", path.name))


def abandoned_work_folders(parent: Path) -> list[Path]:
    """Return the work folders in `parent` whose process has died."""
    with suppress(OSError):
        return [path for path in parent.iterdir() if is_work_folder(path) and _is_abandoned(path)]
    return []


def _is_abandoned(work: Path) -> bool:
    """An empty lock file has not been locked yet, so its process may be about to do that."""
    with suppress(OSError), (work / _LOCK).open("r+b") as file:
        if os.fstat(file.fileno()).st_size:
            _lock(file)
            return True
    return False


def _lock(file: IO[bytes]) -> None:
    """Lock a file until it is closed, or raise OSError at once."""
    if sys.platform == "win32":
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
