"""Writing files so that nothing is lost: not by a slip of the user, nor by a failure halfway."""

from __future__ import annotations

import json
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

# The names under which a process sees its own open files, such as /dev/stdout and /dev/fd/3.
_STREAM = r"/dev/(stdout|stderr|tty|fd/\d+)|/proc/[^/]+/fd/\d+"
# The start of an XML file, up to its root: a byte order mark, `<?xml ...?>` and comments.
_XML_PROLOGUE = rb"(\xef\xbb\xbf)?\s*(<[?!][^<]*>\s*){0,9}"
_WORK = ".llk-judge."  # starts the name of a hidden folder, where things are made and then moved
_MOVING = "moving.json"  # in a work folder: the files that are being moved out of it
_LOOKED_AT = 2**26  # bytes of an old file that are read to tell its kind
_MOST_LINKS = 10  # that are followed on the way to a stream

# Even an empty file with one of these suffixes is somebody's source, and is never replaced.
CODE_SUFFIXES = (
    *(".c", ".cpp", ".cc", ".cxx", ".h", ".hpp", ".hh", ".hxx"),
    *(".inc", ".inl", ".ipp", ".tpp", ".tcc"),
    *(".java", ".py", ".js", ".mjs", ".cjs"),
)


@dataclass(frozen=True)
class FileKind:
    """A kind of file that an option writes, and so may replace."""

    name: Message
    recognises: Callable[[bytes], object]


SVG = FileKind(Message("files.an-svg"), re.compile(_XML_PROLOGUE + b"<svg").match)
JUNIT = FileKind(Message("files.a-junit"), re.compile(_XML_PROLOGUE + b"<testsuite").match)


def check_target(path: Path, kind: FileKind, inputs: Iterable[Path] = ()) -> None:
    """Raise UsageError if a file cannot be written, or must not be. Call it before any long work.

    A file must not be written if it is one of the `inputs`, or holds something of another `kind`.
    """
    if path.is_dir():
        raise UsageError(Message("files.is-a-folder", path=path))
    if is_stream(path):
        return
    folder = path.resolve().parent
    if not folder.is_dir():
        raise UsageError(Message("files.no-folder", path=path, folder=path.parent))
    if any(_is_same(path, other) for other in inputs):
        raise UsageError(Message("files.is-an-input", path=path))
    if not is_writable(folder) or (path.exists() and not is_writable(path)):
        raise UsageError(Message("files.read-only", path=path))
    if path.exists() and not _may_be_replaced(path, kind):
        raise UsageError(Message("files.other-kind", path=path, kind=kind.name))


def is_stream(path: Path) -> bool:
    """Say whether a path is a device, a pipe, or another name for an open file such as stdout."""
    for _ in range(_MOST_LINKS):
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
    other, number = path.with_name(f"{path.stem}.old{path.suffix}"), 1
    while os.path.lexists(other):
        number += 1
        other = path.with_name(f"{path.stem}.old{number}{path.suffix}")
    return other


def is_new_or_empty(folder: Path) -> bool:
    """Say whether a folder is missing, or holds nothing but what a stopped run has left there."""
    if not folder.is_dir():
        return not folder.exists()
    left = _left_by_stopped_runs(folder)
    return all(_holds_only(path, left) for path in folder.iterdir())


def check_new_folder(folder: Path) -> None:
    """Raise UsageError unless `write_folder` may fill this folder."""
    if not is_new_or_empty(folder):
        raise UsageError(Message("files.exists", path=folder))


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Fill a new or empty folder with text files. If this is stopped, it can be called again."""
    check_new_folder(folder)
    target = folder.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    for path in _left_by_stopped_runs(target):
        path.unlink()
    with _made_in(target if target.exists() else target.parent, folder) as new:
        for name, text in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(text.encode())
        if target.exists():  # it may be somebody's current folder, so it stays where it is
            _move_files(files, new, target)
        else:
            new.rename(target)


def _move_files(names: Iterable[str], source: Path, target: Path) -> None:
    """Move files one by one. An error takes them back, and after a kill their list remains."""
    stamps = {name: _stamp(source / name) for name in names}
    (source.parent / _MOVING).write_text(json.dumps(stamps), "ascii")
    try:
        for name in stamps:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).rename(target / name)
    except BaseException:
        for path in _left_by_stopped_runs(target):
            path.unlink()
        raise
    (source.parent / _MOVING).unlink()


def _left_by_stopped_runs(folder: Path) -> set[Path]:
    """Return the files that `_move_files` has put here without finishing, unless they changed."""
    stamps: dict[str, list[int]] = {}
    for listing in folder.glob(f"{_WORK}*/{_MOVING}"):
        with suppress(ValueError):  # half a list: then no file has been moved yet
            stamps.update(json.loads(listing.read_bytes()))
    if not stamps:
        return set()
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {
        path for path in files if stamps.get(path.relative_to(folder).as_posix()) == _stamp(path)
    }


def _holds_only(path: Path, files: set[Path]) -> bool:
    """Say whether a path is our work folder, one of these files, or a folder with no others."""
    if path.name.startswith(_WORK) or path in files:
        return True
    if path.is_symlink() or not path.is_dir():
        return False
    return all(_holds_only(inner, files) for inner in path.iterdir())


def _stamp(path: Path) -> list[int]:
    """Return a file's size and time, which a move keeps and an edit changes."""
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


@contextmanager
def _made_in(parent: Path, shown: Path) -> Iterator[Path]:
    """Yield a free path in a new work folder. An error names the user's path, and not this one."""
    try:
        with tempfile.TemporaryDirectory(prefix=_WORK, dir=parent) as work:
            yield Path(work, "new")
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(shown)) from None


def _may_be_replaced(path: Path, kind: FileKind) -> bool:
    """Say whether an old file is of this kind, or else is blank and not named like a source."""
    with path.open("rb") as file:
        content = file.read(_LOOKED_AT)
    if content.strip():
        return bool(kind.recognises(content))
    return path.suffix.lower() not in CODE_SUFFIXES


def _is_same(path: Path, other: Path) -> bool:
    """Say whether two names are of one file. The name `-` stands for standard input."""
    with suppress(OSError, ValueError):
        status = os.fstat(0) if str(other) == "-" else other.stat()
        return os.path.samestat(path.stat(), status)
    return os.path.abspath(path) == os.path.abspath(other)


def is_writable(path: Path) -> bool:
    """Say whether we may write a path. A file marked read-only stays, even for root."""
    if not os.access(path, os.W_OK):
        return False
    return path.is_dir() or bool(path.stat().st_mode & stat.S_IWUSR)


def _write_stream(path: Path, data: bytes) -> None:
    """Add to a stream. Our own standard streams are used as they are, to keep the order."""
    for stream in (sys.stdout, sys.stderr):
        if os.path.samestat(path.stat(), os.fstat(stream.fileno())):
            stream.flush()
            stream.buffer.write(data)
            return
    with path.open("ab") as file:
        file.write(data)
