"""Short digests of data, files and folders, which tell whether something has changed."""

from __future__ import annotations

import os
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

_LENGTH = 32  # hexadecimal digits
_BLOCK = 2**20  # bytes that are read at a time


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:_LENGTH]


def file_digest(path: Path) -> str:
    """Return the digest of a file's content, or "" if it is no file that we can read."""
    if not os.path.isfile(path):
        return ""
    hashed = sha256()
    try:
        with path.open("rb") as file:
            while block := file.read(_BLOCK):
                hashed.update(block)
    except OSError:
        return ""
    return hashed.hexdigest()[:_LENGTH]


def tree_digests(paths: Iterable[Path], skipped: Iterable[Path]) -> dict[str, str]:
    """Map each file among or below `paths` to its digest. Links are followed, but not in circles.

    The files and folders in `skipped` are left out.
    """
    digests = {}
    seen = {os.path.realpath(path) for path in skipped}
    waiting = list(paths)
    while waiting:
        path = waiting.pop()
        real = os.path.realpath(path)
        if real in seen:
            continue
        if not os.path.isdir(path):
            digests[str(path)] = file_digest(path)
        elif os.access(path, os.R_OK):
            seen.add(real)
            waiting += sorted(path.iterdir())
    return digests
