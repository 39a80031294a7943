"""Writing files so that nothing is lost: not by a slip of the user, nor by a failure halfway."""

from __future__ import annotations

import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message

_STREAM = r"/dev/(stdout|stderr|tty|fd/\d+)|/proc/[^/]+/fd/\d+"
_WORK = ".llk-judge."  # starts the name of a hidden folder, where things are made and then moved
_LOOKED_AT = 2**26  # bytes


@dataclass(frozen=True)
class FileKind:
    """A kind of file that an option writes, and so may replace."""

    name: Message
    recognises: Callable[[bytes], object]


def _xml_with_root(tag: bytes) -> Callable[[bytes], object]:
    return re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!][^<]*>\s*){0,9}<" + tag).match


SVG = FileKind(Message("files.an-svg"), _xml_with_root(b"svg"))
JUNIT = FileKind(Message("files.a-junit"), _xml_with_root(b"testsuite"))


def check_target(path: Path, kind: FileKind, inputs: Iterable[Path] = ()) -> None:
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
    with _made_in(target.parent, path) as new:
        new.write_bytes(data)
        if target.exists():
            shutil.copymode(target, new)
        new.replace(target)


def free_name(path: Path) -> Path:
    """Return a name beside a file that nothing has yet: `a.old.csv`, `a.old2.csv` and so on."""
    names = (
        f"{path.stem}.old{number if number > 1 else ''}{path.suffix}" for number in range(1, 10**9)
    )
    return next(other for other in map(path.with_name, names) if not os.path.lexists(other))


def is_new_or_empty(folder: Path) -> bool:
    """A work folder that a killed run has left does not count."""
    if not folder.is_dir():
        return not folder.exists()
    return all(name.startswith(_WORK) for name in os.listdir(folder))


def check_new_folder(folder: Path) -> None:
    if not is_new_or_empty(folder):
        raise UsageError(Message("files.exists", path=folder))


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Fill a new or empty folder with text files. None appears until all are written."""
    check_new_folder(folder)
    target = folder.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with _made_in(target if target.exists() else target.parent, folder) as new:
        for name, text in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(text.encode())
        if target.exists():  # it may be somebody's current folder, so it stays where it is
            for name in os.listdir(new):
                (new / name).rename(target / name)
        else:
            new.rename(target)


@contextmanager
def _made_in(parent: Path, shown: Path) -> Iterator[Path]:
    """Yield a free path in a new work folder. An error names the user's path, and not this one."""
    try:
        with tempfile.TemporaryDirectory(prefix=_WORK, dir=parent) as work:
            yield Path(work, "new")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(shown)) from None


def _is_source(path: Path) -> bool:
    """An empty source is still somebody's hand-in. It is rare, so the languages load only now."""
    from llk_judge.testing.toolchains.languages import is_code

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
