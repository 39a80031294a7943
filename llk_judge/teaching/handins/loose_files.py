"""Files that lie among the hand-ins and are nobody's: helpers, reports and other litter.

A loose file serves a source only if that source names it, and no other student's does.
"""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import filterfalse, islice
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.teaching.handins.names import is_archive, is_build_folder, is_litter, readable
from llk_judge.teaching.handins.students import Attempt, PassedOver, Student
from llk_judge.testing.toolchains.languages import has_main, is_code, toolchain_of, toolchains
from llk_judge.testing.toolchains.sources import files_in
from llk_judge.testing.toolchains.toolchain import Pool

LARGEST_FOLDER = 2000  # entries that are looked at

Wants = dict[Path, bool]  # the files that an attempt may need, and whether its sources name each


def settle_loose_files(students: list[Student], are_firm: bool) -> tuple[list[Student], PassedOver]:
    """Return those who are students indeed, and the entries of the others.

    With `are_firm`, the teacher has said that all are.
    """
    sure = {each for each in students if are_firm or each.site or each.people or _has_program(each)}
    owners = {entry.path: each for each in students for entry in each.entries}
    pool_in = cache(lambda folder: Pool(filter(is_code, files_in(folder))))

    def owner_of(path: Path) -> Student | None:
        return next((owners[each] for each in (path, *path.parents) if each in owners), None)

    def is_free(student: Student, path: Path) -> bool:
        """A script that fits no row may be a module with a test at its end."""
        owner, toolchain = owner_of(path), toolchain_of(path)
        if owner is student or owner not in sure:
            return True
        return bool(toolchain and toolchain.is_interpreted and not (owner.people or are_firm))

    wants = {
        (student, attempt): _wants(attempt, pool_in(attempt.folder), partial(is_free, student))
        for student in students
        for attempt in student.attempts
    }
    helpers = {
        owner_of(p) for (who, _), paths in wants.items() for p in paths if owner_of(p) is not who
    }
    authors = {each.name for each in sure}
    others = [each for each in students if each not in sure]
    nobody = {each for each in others if each in helpers or _is_litter(each, authors)}
    lent = _lend({key: paths for key, paths in wants.items() if key[0] not in nobody})
    passed_over = [
        (entry.shown, Message("handins.unclaimed" if each in helpers else "handins.litter"))
        for each in nobody - set(map(owner_of, lent))
        for entry in each.entries
    ]
    return [each for each in students if each not in nobody], passed_over


def _lend(wants: dict[tuple[Student, Attempt], Wants]) -> list[Path]:
    """Tell each attempt what it gets and what it lacks. Return the files that somebody gets."""
    named = {(who, path) for (who, _), paths in wants.items() for path in paths if paths[path]}
    users = Counter(path for _, path in named)
    for (_, attempt), paths in wants.items():
        for path, is_named in paths.items():
            if is_named and users[path] == 1 and attempt.folder.resolve() in path.resolve().parents:
                attempt.borrowed.append(path)
            else:
                attempt.lacks.append(readable(os.path.relpath(path, attempt.folder)))
    return [path for _, attempt in wants for path in attempt.borrowed]


def _wants(attempt: Attempt, pool: Pool, is_free: Callable[[Path], bool]) -> Wants:
    own = [entry.path for entry in attempt.entries if not entry.site]
    askers = [path for entry in own for path in _code_in(entry)]
    wants = Wants()
    for asker in askers:  # it grows
        is_loose = asker in own or asker in wants
        for path, is_named in _asked_by(asker, askers, pool, is_loose):
            is_new = not any(map(path.is_relative_to, own)) and not wants.get(path)
            if is_new and (is_code(path) or attempt.folder in path.parents) and is_free(path):
                wants[path] = is_named and not _is_with_a_program(path, attempt.folder)
                askers += [path] if wants[path] else []
    return wants


def _is_with_a_program(path: Path, folder: Path) -> bool:
    """A program is somebody's own, and so is all of a folder that holds one."""
    entry = next((each for each in path.parents if each.parent == folder), path)
    return any(map(has_main, _code_in(entry)))


def _asked_by(
    asker: Path, known: Sequence[Path], pool: Pool, is_loose: bool
) -> Iterator[tuple[Path, bool]]:
    """A source in a folder of its own reaches a loose file only by its path."""
    for toolchain in [each for each in toolchains() if each.reads(asker)][:1]:
        for path in toolchain.named_paths(asker):
            yield path, not toolchain.in_library(f"file {path.name}")
        if not pool.files:
            return
        needs = filterfalse(
            toolchain.in_library, filter(toolchain.is_named, toolchain.needs(asker))
        )
        named = {path for need in needs for path in pool.offering(toolchain, need)}
        for suppliers in toolchain.suppliers(known, pool) if is_loose or named else ():
            yield from ((p, is_loose and p in named) for p in suppliers if is_loose or p in named)


def _code_in(entry: Path) -> list[Path]:
    paths = sorted(islice(entry.rglob("*"), LARGEST_FOLDER)) if entry.is_dir() else [entry]
    return [p for p in paths if is_code(p) and os.path.isfile(p) and os.access(p, os.R_OK)]


def _has_program(student: Student) -> bool:
    paths = [entry.path for entry in student.entries]
    return any(is_archive(path.name) or any(map(has_main, _code_in(path))) for path in paths)


def _is_litter(student: Student, authors: set[str]) -> bool:
    """A source that nothing needs is a program, and a lone report is a student too."""
    for path in (entry.path for entry in student.entries):
        name = readable(path.name)
        is_idle = (
            is_build_folder(name) if path.is_dir() else is_code(path) or is_litter(name, authors)
        )
        if not is_idle or any(map(toolchain_of, _code_in(path))):
            return False
    return True
