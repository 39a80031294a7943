"""Copying a student's attempt into a folder of its own, and finding the programs there."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from llk_judge.messages.errors import in_file
from llk_judge.messages.message import Message
from llk_judge.teaching.handins import names
from llk_judge.teaching.handins.archives import Allowance
from llk_judge.teaching.handins.copying import Copier, Copy, describe, is_executable
from llk_judge.teaching.handins.loose_files import is_loose_code
from llk_judge.teaching.handins.students import Attempt, Entry, Student
from llk_judge.testing.cases.accepting import is_accepted
from llk_judge.testing.toolchains.languages import is_code, toolchain_of
from llk_judge.testing.toolchains.programs import SMALL_FILE
from llk_judge.testing.toolchains.projects import Project, find_programs, project_of

# The limits of one attempt.
MAX_ENTRIES = 5000  # in all its archives
MAX_BYTES = 100 * 2**20  # of code, archives and small data
MAX_FILES = 2000  # of code


@dataclass(frozen=True)
class Submission:
    """One program: a project to build, or what runs as it is or by the teacher's commands."""

    name: str
    folder: Path  # of its attempt
    path: Path
    files: Sequence[Path]  # those that affect the grade
    project: Project | None = None


@dataclass(kw_only=True, eq=False)
class Staged(Copy):
    """The copy of one attempt, with the programs in it."""

    attempt: Attempt
    others: list[str]  # the entries of the student's other attempts
    programs: list[Submission] = field(default_factory=list)


def stage(
    student: Student,
    scratch: Path,
    ignored: frozenset[Path],
    as_one: bool,
    accept: Sequence[str] | None = None,
) -> Staged:
    """Copy the latest attempt that has a program, or that may have one which we cannot see.

    With `as_one`, any attempt is one program. With `accept`, only sources with those suffixes
    are programs. Nothing is raised but a fault of the machine, such as a full disk.
    """
    later: list[Staged] = []  # the attempts tried so far, which had no program; the latest first
    for attempt in _in_order_of_trial(student.attempts):
        staged = Staged(
            folder=Path(tempfile.mkdtemp(dir=scratch), "files"),
            attempt=attempt,
            others=_other_entries(student, attempt),
        )
        try:
            places = _copy_attempt(staged, ignored)
            programs = _as_one(staged, places) if as_one else _programs(staged, places)
            staged.programs = [program for program in programs if _counts(program, accept)]
        except Exception as error:  # whatever it is, it is this student's trouble alone
            staged.no_mark_reasons.append(describe(error))
        if staged.programs or staged.no_mark_reasons:
            staged.problems += [problem for other in later for problem in other.problems]
            return staged
        later.append(staged)
    latest = later[0]
    if accept:
        latest.no_mark_reasons.append(Message("staging.not-accepted", suffixes=list(accept)))
    return latest


def _in_order_of_trial(attempts: list[Attempt]) -> list[Attempt]:
    """Return the latest attempt first. One of code with no `main` comes after all the others."""
    if len(attempts) == 1:
        return attempts
    latest_first = attempts[::-1]
    return sorted(latest_first, key=lambda attempt: is_loose_code(attempt.entries))


def _other_entries(student: Student, attempt: Attempt) -> list[str]:
    """Return the names of the entries in the student's other attempts."""
    others = [other for other in student.attempts if other is not attempt]
    return [entry.shown for other in others for entry in other.entries]


def _copy_attempt(staged: Staged, ignored: frozenset[Path]) -> dict[Entry, Path]:
    """Copy each entry, and return where it went. A lone folder or archive becomes the whole."""
    attempt = staged.attempt
    copier = Copier(staged, ignored, Allowance(MAX_ENTRIES, MAX_BYTES))
    staged.folder.mkdir()
    places = {}
    for entry in attempt.entries:
        is_bundle = os.path.isdir(entry.path) or names.is_archive(entry.path.name)
        is_alone = len(attempt.entries) == 1
        name = "" if is_bundle and is_alone else entry.label.own_name
        while name and os.path.lexists(staged.folder / name):
            name = f"_{name}"
        places[entry] = staged.folder / name
        if entry.fault:  # it was spoilt in the class's archive, which is not the student's work
            staged.no_mark_reasons.append(in_file(os.path.basename(entry.shown), entry.fault))
        elif is_bundle or name:
            copier.add(entry.path, places[entry], entry.shown)
        else:
            staged.unused.append(entry.shown)  # a site's receipt
    for entry in attempt.loose:
        place = staged.folder / entry.label.own_name
        if entry.fault:
            staged.no_mark_reasons.append(in_file(os.path.basename(entry.shown), entry.fault))
        elif not os.path.lexists(place):  # the student's own file of that name comes first
            copier.add(entry.path, place, entry.shown)
    return places


def _as_one(staged: Staged, places: dict[Entry, Path]) -> list[Submission]:
    """Return the one program for the teacher's commands: the file named, or else the folder.

    Those commands may need a large file that was not copied. If it could be an executable, that
    is a reason for no mark.
    """
    missed = [shown for shown in staged.unused if names.may_be_executable(os.path.basename(shown))]
    if missed:
        too_large = Message("staging.left-out", most=SMALL_FILE // 2**20)
        staged.no_mark_reasons.append(in_file(os.path.basename(missed[0]), too_large))
    if not staged.files:
        return []
    paths = _named_programs(places) or list(places.values())
    path = paths[0] if len(paths) == 1 else staged.folder
    name = staged.files.get(path, staged.attempt.name)
    return [Submission(name, staged.folder, path, list(staged.files))]


def _programs(staged: Staged, places: dict[Entry, Path]) -> list[Submission]:
    """Return the projects among the files. If there is none, an entry may be an executable."""
    files = list(staged.files)
    if sum(1 for path in files if is_code(path)) > MAX_FILES:
        staged.no_mark_reasons.append(Message("staging.too-many-files", most=MAX_FILES))
        return []
    if named := _named_programs(places):
        mains = [main for main in named if main in staged.files and toolchain_of(main)]
        projects = [project_of(main, files) for main in mains]
    else:
        projects = find_programs(files)
    if not projects:
        return _executables(staged, places)
    programs = [
        Submission(staged.files[project.main], staged.folder, project.main, project.files, project)
        for project in projects
    ]
    for entry, place in places.items():
        inside = [program for program in programs if program.path.is_relative_to(place)]
        if len(inside) == 1 and names.is_archive(entry.path.name):  # it goes by the archive's name
            programs[programs.index(inside[0])] = replace(inside[0], name=entry.shown)
    return programs


def _executables(staged: Staged, places: dict[Entry, Path]) -> list[Submission]:
    """Return the entries that run as they are. A site's download keeps no such permission."""
    return [
        Submission(entry.shown, staged.folder, place, [place])
        for entry, place in places.items()
        if not entry.site and place in staged.files and is_executable(entry.path)
    ]


def _named_programs(places: dict[Entry, Path]) -> list[Path]:
    """Return the copies of the sources that the teacher named inside students' folders."""
    return [
        place / entry.label.program.relative_to(entry.path)
        for entry, place in places.items()
        if entry.label.program
    ]


def _counts(program: Submission, accept: Sequence[str] | None) -> bool:
    """Say whether a program is of a kind that counts. A folder is if some file in it is."""
    if program.path.is_dir():
        return any(is_accepted(path, accept) for path in program.files)
    return is_accepted(program.path, accept)
