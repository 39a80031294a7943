"""A class has students, a student has attempts, and an attempt has files."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.teaching.handins.names import is_archive, is_clutter, readable
from llk_judge.testing.toolchains.languages import toolchain_of
from llk_judge.testing.toolchains.projects import Project

CHUNK = 2**20  # bytes that are copied at a time


@dataclass(frozen=True, kw_only=True)
class File:
    """A file on a disk or in an archive. It is read only when somebody asks for its chunks."""

    parts: tuple[str, ...]  # its folders and its name, as its author had them
    shown: str  # the path that the teacher knows it by
    size: int
    chunks: Callable[[], Iterator[bytes]]


@dataclass(frozen=True, kw_only=True)
class Submission:
    """One row of the table: a project to build, a file to run as it is, or only a problem."""

    name: str
    path: Path | None = None  # the main file, or what the teacher's own commands get
    project: Project | None = None
    files: Sequence[Path] = ()  # all that decide how it does
    in_place: bool = False  # no classmate's file lies beside it, so it need not be copied
    problems: Sequence[Message] = ()  # files and archives that could not be staged
    is_unread: bool = False  # this machine could not open some part of the attempt

    @property
    def file_name(self) -> str:
        return readable(self.path.name) if self.path else os.path.basename(self.name)


@dataclass(frozen=True, kw_only=True)
class Attempt:
    name: str
    order: int = 0  # a later attempt has a higher number
    files: Sequence[File] = ()
    main: tuple[str, ...] = ()  # the parts of the file that is the program, if that is known
    ready: Submission | None = None  # if there is nothing to stage or to find
    doubtful: Sequence[str] = ()  # loose files that it needs one of, and that may be a classmate's

    @property
    def may_have_source(self) -> bool:
        names = (file.parts[-1] for file in self.files)
        return any(is_archive(name) or toolchain_of(Path(name)) for name in names)


@dataclass(frozen=True, kw_only=True, eq=False)  # namesakes are two students
class Student:
    name: str
    attempts: Sequence[Attempt]
    id: str = ""  # on the site
    site: str = ""
    late: bool = False
    folder: str = ""  # the class that they are in, if the teacher named several

    @property
    def full_name(self) -> str:
        return f"{self.folder}/{self.name}" if self.folder else self.name

    @property
    def label(self) -> str:
        """Enough to tell namesakes apart."""
        return self.full_name if self.id in ("", self.name) else f"{self.full_name} ({self.id})"

    @property
    def earlier(self) -> list[str]:
        """The names of the attempts that do not count."""
        latest = self.latest()
        return [attempt.name for attempt in self.attempts if attempt not in latest]

    def latest(self) -> list[Attempt]:
        """Return what counts. That is several only if none is later, as with a.c and a.zip."""
        last = max(attempt.order for attempt in self.attempts)
        return [attempt for attempt in self.attempts if attempt.order == last]


def paths_under(entry: Path) -> Iterator[Path]:
    """Yield the files of an entry. A link that leads out of a student's folder is not theirs.

    What we may not look at is yielded too, so that staging reports it.
    """
    if not entry.is_dir():
        yield entry
        return
    inside, errors = entry.resolve(), list[OSError]()
    for folder, subfolders, names in os.walk(entry, onerror=errors.append):
        subfolders[:] = sorted(name for name in subfolders if not is_clutter(name))
        for path in (Path(folder, name) for name in sorted(names) if not is_clutter(name)):
            if os.path.islink(path) and inside not in Path(os.path.realpath(path)).parents:
                continue
            if os.path.isfile(path) or not os.path.lexists(path):
                yield path
    yield from (Path(error.filename, "*") for error in errors)


def files_at(paths: Iterable[Path], root: Path | None = None) -> list[File]:
    """Their parts count from `root`, or else from the nearest folder that holds them all."""
    paths = list(paths)
    if not paths:
        return []
    start = root or os.path.commonpath([os.path.abspath(path.parent) for path in paths])
    return [
        File(
            parts=tuple(readable(os.path.relpath(path, start)).split(os.sep)),
            shown=readable(path),
            size=os.path.getsize(path) if os.path.isfile(path) else 0,
            chunks=partial(_chunks_of, path),
        )
        for path in paths
    ]


def _chunks_of(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(lambda: file.read(CHUNK), b"")
