"""Copying an attempt into a folder of its own, and finding the programs there."""

from __future__ import annotations

import errno
import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from llk_judge.messages.errors import in_file, of_system
from llk_judge.messages.message import Message, quoted
from llk_judge.teaching.handins.archives import ArchiveError, NoToolError, open_archive
from llk_judge.teaching.handins.names import is_archive, is_build_folder, is_clutter
from llk_judge.teaching.handins.students import Attempt, File, Submission
from llk_judge.testing.toolchains.languages import has_main, is_code
from llk_judge.testing.toolchains.programs import SMALL_FILE
from llk_judge.testing.toolchains.projects import find_programs, project_of

# The limits of a student's archive, with all archives inside it, and less its build folders.
MAX_ENTRIES = 5000
MAX_BYTES = 100 * 2**20
MAX_DEPTH = 3
MAX_FOLDERS = 30  # above one file
MAX_FILES = 2000  # of code in one attempt

_BAD_NAME = (errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG, errno.EILSEQ)
_NOT_READABLE = (errno.EACCES, errno.EPERM, errno.ENOENT, errno.ELOOP, errno.EINVAL)


def submissions_of(attempt: Attempt, folder: Path) -> list[Submission]:
    """Stage an attempt in the empty `folder`, and return at least one row."""
    if attempt.ready:
        return [attempt.ready]
    stage = _Stage(folder)
    stage.add(attempt.files, attempt.main)
    paths = [path for path in stage.shown if path.is_file()]
    if sum(map(is_code, paths)) > MAX_FILES:
        stage.problems, paths = [Message("handins.too-many-files", most=MAX_FILES)], []
    if attempt.main:
        main = place_of(attempt.main, folder)
        projects = [project_of(main, paths)] if main in paths else []
    else:
        outside = [path for path in paths if not _in_build_folder(path.relative_to(folder).parts)]
        projects = find_programs(outside if any(map(has_main, outside)) else paths)
    if not projects:
        return [Submission(name=attempt.name, problems=stage.problems, is_unread=stage.is_unread)]
    # An archive with one program in it is known by its own name.
    archives = [stage.archive_of.get(project.main) for project in projects]
    return [
        Submission(
            name=archive if archive and archives.count(archive) == 1 else stage.shown[project.main],
            path=project.main,
            project=project,
            files=project.files,
            problems=stage.problems,
            is_unread=stage.is_unread,
        )
        for project, archive in zip(projects, archives)
    ]


def is_wanted(file: File) -> bool:
    """Code, archives and small data are, but not reports, nor what a tool left behind."""
    name = file.parts[-1]
    if not name or any(map(is_clutter, file.parts)):
        return False
    is_data = file.size < SMALL_FILE and not _in_build_folder(file.parts)
    return is_data or is_archive(name) or is_code(Path(name))


def _check_name(file: File) -> None:
    name = "/".join(file.parts)
    if ".." in file.parts or re.match("/.|[A-Za-z]:/", name) or len(file.parts) > MAX_FOLDERS:
        raise ArchiveError(Message("handins.escapes", name=quoted(name)))


def place_of(parts: Sequence[str], folder: Path) -> Path:
    """Return where a file goes, under a name that every system allows."""
    names = (re.sub(r'[\x00-\x1f:*?"<>|\\]', "_", part) for part in parts)
    return folder.joinpath(*(n if len(os.fsencode(n)) < 250 else n[:40] + n[-20:] for n in names))


def copy_to(file: File, target: Path) -> None:
    _check_name(file)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("wb") as stream:
            stream.writelines(file.chunks())
    except ArchiveError:
        target.unlink()
        raise
    except OSError as error:
        if error.errno not in _BAD_NAME:
            raise
        raise ArchiveError(Message("handins.bad-name", name=quoted(file.parts[-1]))) from None


class _Stage:
    """What goes wrong with one file or archive is kept in `problems`, and the rest is staged."""

    def __init__(self, folder: Path) -> None:
        self.shown: dict[Path, str] = {}  # each copy, and the name that the teacher knows it by
        self.archive_of: dict[Path, str] = {}  # the outermost one that a copy came from
        self.problems: list[Message] = []
        self.is_unread = False
        self._folder = folder
        self._used: Counter[str] = Counter()  # by the outermost archive that is open

    def add(self, files: Sequence[File], main: tuple[str, ...]) -> None:
        for file in (file for file in files if file.parts == main or is_wanted(file)):
            self._used.clear()
            try:
                self._copy(file, self._folder, [])
            except ArchiveError as error:
                self._note(file, error.message, is_unread=isinstance(error, NoToolError))
            except OSError as error:
                if error.errno not in _NOT_READABLE:
                    raise  # such as a full disk, which would spoil everybody's mark
                self._note(file, of_system(OSError(error.errno, error.strerror)), is_unread=True)

    def _note(self, file: File, what: Message, is_unread: bool) -> None:
        self.problems.append(in_file(file.parts[-1], what))
        self.is_unread |= is_unread

    def _copy(self, file: File, folder: Path, archives: list[str]) -> None:
        """`archives` are those that the file is in. An archive becomes a folder of its name."""
        _check_name(file)
        target = place_of(file.parts, folder)
        if is_archive(target.name):
            self._unpack(file, target, [*archives, file.shown])
            return
        if file.size > MAX_BYTES:
            raise ArchiveError(Message("handins.too-large", most=MAX_BYTES // 2**20))
        copy_to(file, target)
        self.shown[target] = file.shown
        if archives:
            self.archive_of[target] = archives[0]

    def _unpack(self, archive: File, target: Path, archives: list[str]) -> None:
        if len(archives) > MAX_DEPTH:
            raise ArchiveError(Message("handins.too-deep", most=MAX_DEPTH))
        with tempfile.TemporaryDirectory(dir=self._folder, ignore_cleanup_errors=True) as scratch:
            packed = Path(scratch, f"archive{target.suffix}")
            copy_to(archive, packed)
            try:
                with open_archive(packed, archive.shown, Path(scratch), MAX_BYTES) as files:
                    self._check_limits(files)
                    for file in filter(is_wanted, files):
                        self._copy(file, target, archives)
            except ArchiveError as error:
                shutil.rmtree(target, ignore_errors=True)  # half a program would only mislead
                self._note(archive, error.message, is_unread=isinstance(error, NoToolError))

    def _check_limits(self, files: list[File]) -> None:
        """Judge the whole list before anything is written."""
        for file in files:
            _check_name(file)
            is_ignored = any(map(is_clutter, file.parts)) or _in_build_folder(file.parts)
            if is_wanted(file) or not is_ignored:
                self._used.update(entries=1, bytes=file.size)
        if self._used["entries"] > MAX_ENTRIES:
            raise ArchiveError(Message("handins.too-many", most=MAX_ENTRIES))
        if self._used["bytes"] > MAX_BYTES:
            raise ArchiveError(Message("handins.too-large", most=MAX_BYTES // 2**20))


def _in_build_folder(parts: Sequence[str]) -> bool:
    return any(map(is_build_folder, parts[:-1]))
