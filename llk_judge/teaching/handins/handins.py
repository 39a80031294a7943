"""Finding the programs in what a teacher names, so that no student drops out unnoticed."""

from __future__ import annotations

import errno
import os
import tempfile
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from llk_judge.messages.errors import of_system
from llk_judge.messages.message import Message
from llk_judge.teaching.handins.archives import Unpacker, is_zip
from llk_judge.teaching.handins.borrowing import borrowed
from llk_judge.teaching.handins.folders import (
    MAX_FILES,
    absolute,
    classes_among,
    files_under,
    is_executable,
    is_other_archive,
    projects_among,
)
from llk_judge.teaching.handins.names import (
    REPORT_MARKER,
    entries_at,
    is_build_folder,
    is_clutter,
    is_litter,
    readable,
    student_of,
)
from llk_judge.testing.build.languages import has_main, is_code, source_suffixes, toolchain_of
from llk_judge.testing.build.programs import BuildError, is_data
from llk_judge.testing.build.projects import Project, named_project
from llk_judge.testing.build.sources import files_in
from llk_judge.testing.build.toolchain import Pool


class Handin(NamedTuple):
    """One row of the table. With neither a project nor a problem, `path` is run as it is."""

    name: str
    student: str
    path: Path
    project: Project | None = None
    problem: Message | None = None
    in_place: bool = False  # it has no classmates, so Python may run it where it lies

    def files(self) -> list[Path]:
        """Return every file that decides how it does."""
        if self.project or self.problem:
            return list(self.project.files) if self.project else []
        return sorted(filter(Path.is_file, [self.path, *self.path.rglob("*")]))


def find_handins(
    names: Sequence[str],
    scratch: Path,
    as_named: bool,
    ignored: Sequence[Path] = (),
    in_sandbox: bool = False,
) -> list[Handin]:
    """Return a row for each program. With `as_named`, each name is one, whatever it holds.

    A folder holds a class, unless it is one of several that a wildcard gave. Zips are opened into
    `scratch`. What is `ignored`, such as the cases, is no hand-in.
    """
    first_names = {os.path.abspath(name): name for name in reversed(names)}
    names = [name for name in dict.fromkeys(names) if first_names[os.path.abspath(name)] == name]
    paths, finder, rows = (
        list(map(Path, names)),
        _Finder(scratch, ignored, in_sandbox),
        dict[str, Handin](),
    )
    classes = [] if as_named else classes_among(paths)
    entries = entries_at(paths)
    for name, path, entry in zip(names, paths, entries):
        student = student_of(entry)
        if as_named:
            found = [Handin(readable(name), student, path)]
        elif path in classes:
            prefix = f"{student_of(path)}/" if len(classes) > 1 else ""
            found = [row._replace(student=prefix + row.student) for row in finder.in_class(path)]
        else:
            found = finder.of_student(path, student)
            if len(found) == 1 and not path.is_dir():  # the row keeps the name as it was typed
                found = [found[0]._replace(name=readable(name))]
            if found[0].project and found[0].path == path:
                found = [finder.with_own_files(found[0], entry, entries)]
        for row in found:
            rows.setdefault(os.path.abspath(row.name), row)
    return list(rows.values())


def companions(handin: Handin, everyone: Sequence[Handin], in_sandbox: bool) -> list[Path]:
    """For the user's own commands: the files to copy, or none if it can stay where it is."""
    path = absolute(handin.path)
    others = {absolute(each.path) for each in everyone} - {path}
    if path.is_dir():
        return [absolute(file) for file in handin.files()] if in_sandbox else []
    is_alone = all(other.parent != path.parent for other in others)
    if not path.exists() or (is_alone and not in_sandbox):
        return []
    beside = (each for each in sorted(path.parent.iterdir()) if each not in others)
    files = [
        each
        for each in beside
        if (each.suffix == path.suffix or (is_code(each) and not toolchain_of(each)))
        and each.is_file()
    ]
    return files + borrowed(files, path.parent if in_sandbox else None)


class _Finder:
    def __init__(self, scratch: Path, ignored: Sequence[Path], in_sandbox: bool) -> None:
        self._in_sandbox = in_sandbox
        self._scratch, self._ignored = scratch, {path.resolve() for path in ignored}
        self._helpers: dict[Path, Pool] = {}

    def in_class(self, folder: Path) -> list[Handin]:
        """Each entry is a student's, but for the helpers and the litter of loose sources."""
        entries = [path for path in sorted(folder.iterdir()) if not is_clutter(path.name)]
        entries = [path for path in entries if path.resolve() not in self._ignored]
        entries = [path for path in entries if not os.path.exists(path / REPORT_MARKER)]
        found = {path: self.of_student(path, student_of(path)) for path in entries}
        programs = [row for rows in found.values() for row in rows if row.project]
        problems = {row.problem and row.problem.kind for rows in found.values() for row in rows}
        if problems <= {"grading.no-source", "building.no-program"} and not any(
            map(is_zip, entries)
        ):
            return [_without_source(folder, student_of(folder))]
        loose = [row.project for row in programs if row.project and row.path.parent == folder]
        helpers = {absolute(file) for project in loose for file in project.files[1:]}
        programs = [row for row in programs if absolute(row.path) not in helpers]
        students = {row.student for row in programs}
        is_one_project = len(programs) == 1 and programs[0].path.parent == folder

        def is_nobodys(path: Path) -> bool:
            if is_zip(path) or is_other_archive(path):
                return False
            if path.is_dir():
                return any(absolute(path) in file.parents for file in helpers) or (
                    is_build_folder(path.name) and not found[path][0].project
                )
            if toolchain_of(path) or absolute(path) in helpers:
                return absolute(path) in helpers
            return is_litter(path.name, students, is_one_project)

        return [row for path, rows in found.items() if not is_nobodys(path) for row in rows]

    def of_student(self, path: Path, student: str) -> list[Handin]:
        """Return at least one row."""
        try:
            if is_zip(path) or path.is_dir():
                return self._in_folder(path, student) or [_without_source(path, student)]
            if is_other_archive(path):
                raise BuildError(Message("grading.other-archive"))
            project = self._loose(path) if toolchain_of(path) else None
            if not project and path.exists() and not is_executable(path):
                raise BuildError(
                    Message(
                        "building.no-program", path=readable(path.name), suffixes=source_suffixes()
                    )
                )
            return [Handin(readable(path), student, path, project)]
        except BuildError as error:
            return [Handin(readable(path), student, path, problem=error.message)]
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise
            return [Handin(readable(path), student, path, problem=of_system(error))]

    def with_own_files(self, row: Handin, entry: Path, entries: list[Path]) -> Handin:
        """A named source may use more than a loose one, if what lies around it is its author's."""
        if not entry.is_dir() and (len(entries) > 1 or self._in_sandbox):
            return row
        project = named_project(row.path)
        if not entry.is_dir():  # it is the only hand-in, and runs as it does under `test`
            project = self._with_shared_files(project, entry.parent)
            return row._replace(project=project, in_place=True)
        files = [path for path in project.files if is_code(path) and entry in path.parents]
        holds_ours = any(path.is_relative_to(entry.resolve()) for path in self._ignored)
        if entries.count(entry) == 1 and not holds_ours:
            more = list(islice(files_under(entry, is_build_folder), MAX_FILES))
            files += [p for p in more if len(more) < MAX_FILES and (is_code(p) or is_data(p))]
        project = Project(project.main, tuple(dict.fromkeys(files)))
        return row._replace(project=self._with_shared_files(project, entry))

    def _loose(self, source: Path) -> Project:
        """The other programs in its folder are classmates'. The rest is looked for only once."""
        if source.parent not in self._helpers:
            self._helpers[source.parent] = Pool(
                p for p in files_in(source.parent) if not has_main(p)
            )
        used = Project(source, ()).toolchain.used_files([source], self._helpers[source.parent])
        return self._with_shared_files(Project(source, tuple(used)), source.parent)

    def _with_shared_files(self, project: Project, folder: Path) -> Project:
        """In the sandbox, nothing from outside the hand-in's folder may be brought in."""
        code = [path for path in project.files if is_code(path)]
        more = borrowed(code, folder if self._in_sandbox else None)
        known = set(map(absolute, project.files))
        return Project(project.main, (*project.files, *(p for p in more if p not in known)))

    def _in_folder(self, path: Path, student: str) -> list[Handin]:
        folder = path
        if is_zip(path):
            folder = Path(tempfile.mkdtemp(dir=self._scratch))
            Unpacker().unpack(path, folder)
        files = list(files_under(folder, is_build_folder))
        if not any(map(toolchain_of, files)):  # so `bin` or `out` is no build folder here
            files = list(files_under(folder, is_clutter))
        projects = [self._with_shared_files(each, folder) for each in projects_among(files)]
        if not projects and not any(map(is_zip, files)) and any(map(is_other_archive, files)):
            raise BuildError(Message("grading.other-archive"))
        rows = [
            Handin(readable(path / each.main.relative_to(folder)), student, each.main, each)
            for each in projects
        ]
        if folder != path and len(rows) == 1:
            rows = [rows[0]._replace(name=readable(path))]
        for archive in filter(is_zip, files):
            rows += self.of_student(archive, student)
        return [row for row in rows if row.project] or rows


def _without_source(path: Path, student: str) -> Handin:
    return Handin(readable(path), student, path, problem=Message("grading.no-source"))
