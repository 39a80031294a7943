"""Copying a student's attempt into a folder of its own, and finding the programs there."""

from __future__ import annotations

import errno
import os
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from llk_judge.messages.errors import in_file, of_system
from llk_judge.messages.message import Message
from llk_judge.teaching.handins import names
from llk_judge.teaching.handins.archives import Allowance, ArchiveError, NoToolError, unpack
from llk_judge.teaching.handins.students import Attempt, Entry, PassedOver, Student
from llk_judge.testing.toolchains.languages import has_main, is_code, toolchain_of
from llk_judge.testing.toolchains.projects import Project, find_programs, project_of

# The limits of a student's archive, with all archives inside it.
MAX_ENTRIES = 5000
MAX_BYTES = 100 * 2**20
MAX_DEPTH = 3
MAX_FILES = 2000  # of code in one attempt

_OUR_FOLDERS = ("llk_judge", "tests", "testdata", "docs")  # of llk-judge's source
_NOT_READABLE = (errno.EACCES, errno.EPERM, errno.ENOENT, errno.ELOOP, errno.EINVAL)


@dataclass(frozen=True)
class Submission:
    """One program: a project to build, or what runs as it is or by the teacher's commands."""

    name: str
    folder: Path  # of its attempt
    path: Path
    files: Sequence[Path]  # those that affect the grade
    project: Project | None = None


@dataclass(eq=False)
class Staged:
    """A copy of one attempt."""

    attempt: Attempt
    folder: Path
    others: list[str]  # the entries of the student's other attempts
    files: dict[Path, str] = field(default_factory=dict)  # each copy, and how the teacher knows it
    unused: list[str] = field(default_factory=list)  # the student's, but of no use to a program
    passed_over: PassedOver = field(default_factory=list)
    problems: list[Message] = field(default_factory=list)  # what could not be copied
    is_incomplete: bool = False  # through no fault of the student
    programs: list[Submission] = field(default_factory=list)


def stage(student: Student, scratch: Path, ignored: frozenset[Path], as_one: bool) -> Staged:
    """Stage the latest attempt that has a program. With `as_one`, any attempt is one program."""
    tried: list[Staged] = []
    for attempt in reversed(student.attempts):
        others = [e.shown for each in student.attempts if each is not attempt for e in each.entries]
        staged = Staged(attempt, Path(tempfile.mkdtemp(dir=scratch), "files"), others)
        places = _Copier(staged, ignored).copy_attempt()
        staged.programs = _as_one(staged, places) if as_one else _programs(staged, places)
        if staged.programs or staged.is_incomplete:
            staged.problems += [problem for later in tried for problem in later.problems]
            return staged
        tried.append(staged)
    return tried[0]


def _as_one(staged: Staged, places: dict[Entry, Path]) -> list[Submission]:
    """The teacher's commands get the file that was named, or else the attempt's folder."""
    paths = _named_programs(places) or list(places.values())
    path = paths[0] if len(paths) == 1 else staged.folder
    name = staged.files.get(path, staged.attempt.name)
    return [Submission(name, staged.folder, path, list(staged.files))] if staged.files else []


def _programs(staged: Staged, places: dict[Entry, Path]) -> list[Submission]:
    paths = list(staged.files)
    if sum(map(is_code, paths)) > MAX_FILES:
        staged.problems.append(Message("handins.too-many-files", most=MAX_FILES))
        return []
    if named := _named_programs(places):
        projects = [
            project_of(main, paths) for main in named if main in paths and toolchain_of(main)
        ]
    else:
        outside = [path for path in paths if not _in_build_folder(path, staged.folder)]
        has_own = outside == paths or any(map(has_main, outside))
        projects = find_programs(outside if has_own else paths)
    programs = [
        Submission(staged.files[each.main], staged.folder, each.main, each.files, each)
        for each in projects
    ]
    for entry, path in places.items():
        inside = [each for each in programs if each.path.is_relative_to(path)]
        if len(inside) == 1 and names.is_archive(entry.path.name):  # it goes by the archive's name
            programs[programs.index(inside[0])] = replace(inside[0], name=entry.shown)
        elif not projects and not entry.site and _is_executable(entry.path):
            programs.append(Submission(entry.shown, staged.folder, path, [path]))
    return programs


def _named_programs(places: dict[Entry, Path]) -> list[Path]:
    return [
        place / entry.label.program.relative_to(entry.path)
        for entry, place in places.items()
        if entry.label.program
    ]


def _in_build_folder(path: Path, folder: Path) -> bool:
    return any(map(names.is_build_folder, path.relative_to(folder).parts[:-1]))


def _is_executable(path: Path) -> bool:
    may_run = path.suffix.lower() == ".exe" if os.name == "nt" else os.access(path, os.X_OK)
    return may_run and path.is_file() and names.may_be_executable(path.name)


class _Copier:
    """What goes wrong with one file or archive is kept as a problem, and the rest is copied."""

    def __init__(self, staged: Staged, ignored: frozenset[Path]) -> None:
        self._staged, self._ignored = staged, ignored
        self._allowance, self._depth = Allowance(MAX_ENTRIES, MAX_BYTES), 0

    def copy_attempt(self) -> dict[Entry, Path]:
        """Return where each entry went. A lone folder or archive becomes the whole folder."""
        staged, attempt, places = self._staged, self._staged.attempt, {}
        staged.folder.mkdir()
        for entry in attempt.entries:
            name = entry.label.own_name
            is_bundle = entry.path.is_dir() or names.is_archive(entry.path.name)
            if is_bundle and len(attempt.entries) == 1 and not attempt.borrowed:
                name = ""
            while name and (staged.folder / name).exists():
                name = f"_{name}"
            places[entry] = staged.folder / name
            if entry.fault:
                self._note(entry.shown, entry.fault, is_ours=True)
            elif is_bundle or name:
                self._copy(entry.path, places[entry], entry.shown, entry.path.resolve())
            else:
                staged.unused.append(entry.shown)  # a site's receipt
        for path in attempt.borrowed:
            name = names.readable(path.relative_to(attempt.folder))
            shown = os.path.join(os.path.dirname(attempt.name), name)
            self._copy(path, staged.folder / name, shown, path.resolve())
        return places

    def _copy(self, source: Path, target: Path, shown: str, inside: Path) -> None:
        """`inside` is the entry or archive that it comes from. No link may lead out of that."""
        staged = self._staged
        try:
            real = Path(os.path.realpath(source))
            is_a_detour = source.is_symlink() and source.is_dir() and real != inside
            if real in self._ignored or not real.is_relative_to(inside) or is_a_detour:
                staged.passed_over.append((shown, Message("handins.not-theirs")))
            elif source.is_dir():
                self._copy_folder(source, target, shown, inside)
            elif names.is_archive(source.name):
                self._unpack(source, target, shown)
            elif self._is_wanted(source, target, is_entry=real == inside):
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(source, target)
                staged.files[target] = shown
            elif not _in_build_folder(target, staged.folder):
                staged.unused.append(shown)
        except ArchiveError as error:
            self._note(shown, error.message, is_ours=isinstance(error, NoToolError))
        except OSError as error:
            if error.errno not in _NOT_READABLE:
                raise  # such as a full disk, which would spoil everybody's mark
            self._note(shown, of_system(OSError(error.errno, error.strerror)), is_ours=True)

    def _is_wanted(self, source: Path, target: Path, is_entry: bool) -> bool:
        parts, size = target.relative_to(self._staged.folder).parts, source.stat().st_size
        if not source.is_file() or not (
            names.is_wanted(parts, size) or (is_entry and _is_executable(source))
        ):
            return False
        if size > MAX_BYTES:
            raise ArchiveError(Message("handins.too-large", most=MAX_BYTES // 2**20))
        return True

    def _copy_folder(self, source: Path, target: Path, shown: str, inside: Path) -> None:
        found = sorted(os.listdir(source))
        for name in found:
            own = names.readable(name)
            path, within = source / name, os.path.join(shown, own)
            if "llk_judge" in found and name in _OUR_FOLDERS:
                self._staged.passed_over.append((within, Message("handins.our-folder")))
            elif names.is_clutter(name):
                self._staged.passed_over.append((within, Message("handins.clutter")))
            else:
                self._copy(path, target / own, within, inside)
                if names.is_build_folder(name) and path.is_dir() and not (target / own).exists():
                    self._staged.passed_over.append((within, Message("handins.clutter")))

    def _unpack(self, archive: Path, target: Path, shown: str) -> None:
        """Half a program would only mislead, so an archive is copied whole or not at all."""
        if self._depth == MAX_DEPTH:
            raise ArchiveError(Message("handins.too-deep", most=MAX_DEPTH))
        if not self._depth:
            self._allowance = Allowance(MAX_ENTRIES, MAX_BYTES)
        with tempfile.TemporaryDirectory(dir=self._staged.folder.parent) as scratch:
            folder = Path(scratch, "unpacked").resolve()
            for fault in unpack(archive, folder, self._allowance).values():
                raise ArchiveError(fault)
            self._depth += 1
            try:
                self._copy_folder(folder, target, shown, folder)
            finally:
                self._depth -= 1

    def _note(self, shown: str, what: Message, is_ours: bool) -> None:
        self._staged.problems.append(in_file(os.path.basename(shown), what))
        self._staged.is_incomplete |= is_ours
