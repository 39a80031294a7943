"""Writing files so that a failure halfway loses nothing and leaves nothing behind."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from llk_judge.formats.messages import UsageError


def check_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any long work, a file that cannot be written or that is being read."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder, expected the name of a file")
    if not path.parent.is_dir():
        raise UsageError(f"cannot write {path}: there is no folder {path.parent}")
    if path.is_file() and any(each.is_file() and path.samefile(each) for each in inputs):
        raise UsageError(f"{path} is also an input, and would be overwritten")


def write_file(path: Path, data: bytes) -> None:
    """Replace a file all at once."""
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        path.write_bytes(data)
        return
    target = path.resolve()
    draft = _beside(target)
    try:
        draft.write_bytes(data)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def check_new_folder(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} exists already, and is not overwritten; name a new folder")


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Fill a new or empty folder with text files, all of them or none."""
    check_new_folder(folder)
    target = folder.resolve()
    draft = _beside(target / "new" if target.exists() else target)
    try:
        for name, text in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(text.encode())
        if target.exists():  # it may be somebody's current folder, so it stays where it is
            for entry in list(draft.iterdir()):
                entry.rename(target / entry.name)
        else:
            draft.rename(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name[:50]}.{os.urandom(6).hex()}.tmp")
