"""What the paths that a teacher names stand for: classes, students, or single programs."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from llk_judge.teaching.handins.classes import ClassReader, is_a_handin
from llk_judge.teaching.handins.helpers import helpers_among, loose_attempt, shared_files
from llk_judge.teaching.handins.names import (
    absolute,
    is_archive,
    is_build_folder,
    readable,
    student_of,
)
from llk_judge.teaching.handins.plain import attempt_at, plain_students, students_from
from llk_judge.teaching.handins.staging import MAX_FILES
from llk_judge.teaching.handins.students import Attempt, Student, Submission, paths_under
from llk_judge.testing.toolchains.languages import is_code, toolchain_of
from llk_judge.testing.toolchains.projects import named_project


def find_students(paths: Sequence[Path], reader: ClassReader) -> list[Student]:
    """Return at least one student, in the order of the paths."""
    paths = _each_once(paths)
    are_neighbours = len(paths) > 1 and len({absolute(path).parent for path in paths}) == 1
    if are_neighbours and (students := reader.site_in(paths)):
        return students  # a wildcard named the entries of a download
    classes = _classes_among(paths, reader)
    has_namesakes = len(set(map(student_of, classes))) < len(classes)
    name_of = readable if has_namesakes else student_of
    students = [
        replace(student, folder=name_of(path)) if len(classes) > 1 else student
        for path, own in classes.items()
        for student in own
    ]
    folders = {absolute(path) for path, own in classes.items() if own}
    others = [
        path for path in paths if folders.isdisjoint([absolute(path), *absolute(path).parents])
    ]
    others = [path for path in others if path not in classes or not students]
    named = {each.name: each for each in _named_students(others, reader, len(paths) == 1)}
    for at, student in enumerate(students):  # `handins ann.zip` gives one Ann
        if not student.site and (more := named.pop(student.full_name, None)):
            students[at] = replace(student, attempts=[*student.attempts, *more.attempts])
    return students + list(named.values())


def for_own_commands(paths: Sequence[Path], in_sandbox: bool) -> list[Student]:
    """With `--build` or `--run`, each path is one program, whatever it holds.

    A file comes with the headers and the files of its kind that lie beside it and are not named.
    """
    paths = _each_once(paths)
    named, attempts = set(map(absolute, paths)), []
    programs_in = Counter(path.parent for path in named)

    @cache
    def unnamed_in(folder: Path) -> list[Path]:
        return [path for path in sorted(folder.iterdir()) if path not in named and path.is_file()]

    for typed, entry in zip(paths, _entries_of(paths)):
        path = absolute(typed)
        files = sorted(filter(Path.is_file, [path, *path.rglob("*")]))
        if path.is_file():
            files += [each for each in unnamed_in(path.parent) if _may_serve(each, path)]
            files += shared_files(files, path.parent if in_sandbox else None)
        in_place = not in_sandbox and (path.is_dir() or programs_in[path.parent] == 1)
        ready = Submission(name=readable(typed), path=typed, files=files, in_place=in_place)
        attempts.append((student_of(entry), Attempt(name=ready.name, ready=ready)))
    return students_from(attempts)


def _classes_among(paths: list[Path], reader: ClassReader) -> dict[Path, list[Student]]:
    """An archive in the plain layout is a class only if all other paths are folders."""
    classes, plain = {}, {}
    is_a_wildcard = len(paths) > 1 and _are_all_in_their_folder(paths)
    may_be_plain = not is_a_wildcard and sum(not path.is_dir() for path in paths) == 1
    for path in paths:
        if path.is_dir():
            plain[path] = reader.entries_in(path)
            classes[path] = reader.site_in(plain[path])
        elif is_archive(path.name) and path.is_file():
            classes[path] = reader.in_archive(path, may_be_plain=may_be_plain)
    classes = {path: students for path, students in classes.items() if students}
    if len(paths) > 1 and all(
        len(own) == 1 and own[0].site == "canvas" for own in classes.values()
    ):
        classes = {}  # more likely a student's own files are named like `llk_2026_10_main.c`
    if classes or len(paths) == 1 or (not is_a_wildcard and _are_classes(plain)):
        for path in plain.keys() - classes.keys():
            classes[path] = plain_students(plain[path], reader.in_sandbox)
    return {path: classes[path] for path in paths if path in classes}


def _are_all_in_their_folder(paths: list[Path]) -> bool:
    around = absolute(paths[0]).parent.glob("[!.]*")
    return set(around) == set(map(absolute, paths))


def _are_classes(folders: dict[Path, list[Path]]) -> bool:
    """Several folders are all classes, or all students if most hand-ins are alone in theirs."""
    counts = [
        sum(is_a_handin(entry) and not is_build_folder(entry.name) for entry in entries)
        for entries in folders.values()
    ]
    return sum(count for count in counts if count > 1) >= max(1, counts.count(1))


def _named_students(paths: list[Path], reader: ClassReader, is_alone: bool) -> list[Student]:
    entries, attempts = _entries_of(paths), []
    named_in = Counter(entries)
    pool_in = cache(lambda folder: helpers_among(sorted(folder.iterdir())))
    for path, entry in zip(paths, entries):
        holds_ours = any(each.is_relative_to(entry.resolve()) for each in reader.ignored)
        if not (toolchain_of(path) and path.is_file()):
            attempt = attempt_at(path, reader.in_sandbox)
        elif is_alone and not reader.in_sandbox:
            attempt = _as_under_test(path)
        else:
            has_a_folder = entry.is_dir() and named_in[entry] == 1 and not holds_ours
            whole = _with_its_folder(path, entry, reader.in_sandbox) if has_a_folder else None
            attempt = whole or loose_attempt(path, pool_in(path.parent), reader.in_sandbox)[0]
        attempts.append((student_of(entry), attempt))
    return students_from(attempts)


def _as_under_test(path: Path) -> Attempt:
    project, name = named_project(path), readable(path)
    ready = Submission(name=name, path=path, project=project, files=project.files, in_place=True)
    return Attempt(name=name, ready=ready)


def _with_its_folder(source: Path, entry: Path, in_sandbox: bool) -> Attempt | None:
    folder = source.parents[len(absolute(source).relative_to(entry).parts) - 1]  # as it was typed
    if any(islice(paths_under(folder), MAX_FILES, None)):
        return None  # the paths part so high up that this is no student's folder
    attempt = attempt_at(folder, in_sandbox)
    mains = (file for file in attempt.files if file.shown == readable(source))
    return next((replace(attempt, name=file.shown, main=file.parts) for file in mains), None)


def _each_once(paths: Sequence[Path]) -> list[Path]:
    first: dict[Path, Path] = {}
    for path in paths:
        first.setdefault(absolute(path), path)
    return list(first.values())


def _entries_of(paths: Sequence[Path]) -> list[Path]:
    """A student's own entry is the first in which the paths differ."""
    paths = list(map(absolute, paths))
    try:
        common = Path(os.path.commonpath([path.parent for path in paths]))
    except ValueError:  # there are none, or they are on different drives
        return paths
    return [common.joinpath(*path.relative_to(common).parts[:1]) for path in paths]


def _may_serve(other: Path, source: Path) -> bool:
    is_header = is_code(other) and not toolchain_of(other)
    return is_header or other.suffix == source.suffix
