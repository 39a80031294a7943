"""Writing files so that nothing is lost: not by a slip of the user, nor by a failure halfway."""

from __future__ import annotations

import os
import re
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message

_STREAM = r"/dev/(stdout|stderr|tty|fd/\d+)|/proc/[^/]+/fd/\d+"
_DRAFT = r"\..*\.[0-9a-f]{12}\.tmp"
_MOVING = ".moving"  # in a draft folder: the names that are being moved out of it
_LOOKED_AT = 2**26  # bytes


class Kind(NamedTuple):
    """A kind of file that an option writes, and so may replace."""

    name: Message
    recognises: Callable[[bytes], object]


def _xml_with_root(tag: bytes) -> Callable[[bytes], object]:
    return re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!][^<]*>\s*){0,9}<" + tag).match


SVG = Kind(Message("files.an-svg"), _xml_with_root(b"svg"))
JUNIT = Kind(Message("files.a-junit"), _xml_with_root(b"testsuite"))


def check_target(path: Path, kind: Kind, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any long work, a file that cannot be written or that must not be."""
    if path.is_dir():
        raise UsageError(Message("files.is-a-folder", path=path))
    if is_stream(path):
        return
    folder = path.resolve().parent
    if not folder.is_dir():
        raise UsageError(Message("files.no-folder", path=path, folder=path.parent))
    if any(_is_same(path, each) for each in inputs):
        raise UsageError(Message("files.is-an-input", path=path))
    if not _is_writable(folder) or (path.exists() and not _is_writable(path)):
        raise UsageError(Message("files.read-only", path=path))
    if path.exists():
        with path.open("rb") as file:
            content = file.read(_LOOKED_AT)
        is_ours = kind.recognises(content) if content.strip() else not _is_source(path)
        if not is_ours:
            raise UsageError(Message("files.other-kind", path=path, kind=kind.name))


def is_stream(path: Path) -> bool:
    """Say whether a path is a device, a pipe, or another name for an open file such as stdout."""
    for _ in range(10):
        if re.fullmatch(_STREAM, os.path.abspath(path)):
            return True
        if path.is_symlink():
            path = path.parent / path.readlink()
    return path.exists() and not path.is_file()


def write_file(path: Path, data: bytes) -> None:
    """Replace a file all at once, or add to a stream."""
    if is_stream(path):
        _write_stream(path, data)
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


def free_name(path: Path) -> Path:
    """Return a name beside a file that nothing has yet: `a.old.csv`, `a.old2.csv` and so on."""
    names = (
        f"{path.stem}.old{number if number > 1 else ''}{path.suffix}" for number in range(1, 10**9)
    )
    return next(other for other in map(path.with_name, names) if not os.path.lexists(other))


def check_new_folder(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or set(folder.iterdir()) - _leftovers(folder)):
        raise UsageError(Message("files.exists", path=folder))


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Fill a new or empty folder with text files, all of them or none."""
    check_new_folder(folder)
    target = folder.resolve()
    in_place = target.exists()  # it may be somebody's current folder, so it stays where it is
    draft = _beside(target / "new" if in_place else target)
    try:
        _remove_leftovers(target)
        for name, text in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(text.encode())
        if in_place:
            names = os.listdir(draft)
            (draft / _MOVING).write_text("\n".join(names), "utf-8")
            for name in names:
                (draft / name).rename(target / name)
            (draft / _MOVING).unlink()
        else:
            draft.rename(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from None
    finally:
        _remove_leftovers(target)
        shutil.rmtree(draft, ignore_errors=True)


def is_draft(path: Path) -> bool:
    """Say whether a path is what an interrupted write of ours left behind."""
    return bool(re.fullmatch(_DRAFT, path.name))


def _leftovers(folder: Path) -> set[Path]:
    entries = set(folder.iterdir()) if folder.is_dir() else set()
    drafts = set(filter(is_draft, entries))
    lists = [draft / _MOVING for draft in drafts if (draft / _MOVING).is_file()]
    moved = {name for each in lists for name in each.read_text("utf-8").split("\n")}
    return drafts | {entry for entry in entries if entry.name in moved}


def _remove_leftovers(folder: Path) -> None:
    for path in sorted(_leftovers(folder), key=is_draft):
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()


def _is_source(path: Path) -> bool:
    """An empty source is still somebody's hand-in. It is rare, so the languages load only now."""
    from llk_judge.testing.build.languages import is_code

    return is_code(path)


def _is_same(path: Path, other: Path) -> bool:
    """The name `-` stands for standard input, which may be a file too."""
    with suppress(OSError, ValueError):
        return os.path.samestat(path.stat(), os.fstat(0) if str(other) == "-" else other.stat())
    return os.path.abspath(path) == os.path.abspath(other)


def _is_writable(path: Path) -> bool:
    """The administrator may write anything, but a file marked read-only is meant to stay."""
    return os.access(path, os.W_OK) and (path.is_dir() or bool(path.stat().st_mode & stat.S_IWUSR))


def _write_stream(path: Path, data: bytes) -> None:
    for stream in (sys.stdout, sys.stderr):
        if os.path.samestat(path.stat(), os.fstat(stream.fileno())):
            stream.flush()
            stream.buffer.write(data)
            return
    with path.open("ab") as file:
        file.write(data)


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name[:50]}.{os.urandom(6).hex()}.tmp")
