"""Writing files so that nothing is lost: not by a slip of the user, nor by a failure halfway."""

from __future__ import annotations

import os
import re
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.testing.cases.work_folders import abandoned_work_folders, new_work_folder

_STREAM = r"/dev/(stdout|stderr|tty|fd/\d+)|/proc/[^/]+/fd/\d+"
_MOVING = "moving"  # in a work folder: the names that are being moved out of its `new` folder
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
    _tidy_once(target.parent)
    with _errors_naming(path), new_work_folder(target.parent) as work:
        (work / "new").write_bytes(data)
        if target.exists():
            shutil.copymode(target, work / "new")
        (work / "new").replace(target)


def free_name(path: Path) -> Path:
    """Return a name beside a file that nothing has yet: `a.old.csv`, `a.old2.csv` and so on."""
    names = (
        f"{path.stem}.old{number if number > 1 else ''}{path.suffix}" for number in range(1, 10**9)
    )
    return next(other for other in map(path.with_name, names) if not os.path.lexists(other))


def check_new_folder(folder: Path) -> None:
    """Refuse a folder that holds anything but what a killed run has left."""
    if not folder.exists():
        return
    left = {
        path for work in abandoned_work_folders(folder) for path in (work, *_moved_out_of(work))
    }
    if not folder.is_dir() or set(folder.iterdir()) - left:
        raise UsageError(Message("files.exists", path=folder))


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Fill a new or empty folder with text files, all of them or none."""
    check_new_folder(folder)
    target = folder.resolve()
    in_place = target.exists()  # it may be somebody's current folder, so it stays where it is
    with _errors_naming(folder):
        target.parent.mkdir(parents=True, exist_ok=True)
        _tidy(target.parent)
        for work in abandoned_work_folders(target):
            _remove([*_moved_out_of(work), work])
        with new_work_folder(target if in_place else target.parent) as work:
            for name, text in files.items():
                (work / "new" / name).parent.mkdir(parents=True, exist_ok=True)
                (work / "new" / name).write_bytes(text.encode())
            if in_place:
                _move_out_of(work)
            else:
                (work / "new").rename(target)


def _move_out_of(work: Path) -> None:
    """This takes several steps, so a list is kept by which they can be undone."""
    names = os.listdir(work / "new")
    (work / _MOVING).write_text("\n".join(names), "utf-8")
    try:
        for name in names:
            (work / "new" / name).rename(work.parent / name)
    except BaseException:
        _remove(_moved_out_of(work))
        raise
    (work / _MOVING).unlink()


def _moved_out_of(work: Path) -> list[Path]:
    if not (work / _MOVING).is_file():
        return []
    names = set((work / _MOVING).read_text("utf-8").split("\n")) - set(os.listdir(work / "new"))
    return [path for path in work.parent.iterdir() if path.name in names]


def _tidy(folder: Path) -> None:
    """Remove what killed runs left. A folder that is half filled waits for the next filling."""
    _remove([work for work in abandoned_work_folders(folder) if not (work / _MOVING).exists()])


_tidy_once = cache(_tidy)  # a report writes thousands of files into one folder


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    """Make an error of the system name the user's file, and not our work folder."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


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
