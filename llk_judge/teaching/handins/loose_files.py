"""Files that lie among the hand-ins and are nobody's: helpers, reports and other litter.

A loose file serves a source only if that source names it, and no other student's does.
"""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.teaching.handins.names import is_archive, is_build_folder, is_litter, readable
from llk_judge.teaching.handins.students import Attempt, PassedOver, Student
from llk_judge.testing.toolchains.languages import has_main, is_code, toolchain_of, toolchains
from llk_judge.testing.toolchains.sources import files_in
from llk_judge.testing.toolchains.toolchain import Pool

LARGEST_FOLDER = 2000  # entries that are looked at


def settle_loose_files(students: list[Student], are_firm: bool) -> tuple[list[Student], PassedOver]:
    """Return those who are students indeed, and the entries of the others.

    With `are_firm`, the teacher has said that all are.
    """
    owner = {e.path: student for student in students for a in student.attempts for e in a.entries}
    code_in = cache(_code_in)
    pool_in = cache(lambda folder: Pool(filter(is_code, files_in(folder))))

    @cache
    def is_sure(student: Student) -> bool:
        paths = [entry.path for attempt in student.attempts for entry in attempt.entries]
        has_program = any(is_archive(p.name) or any(map(has_main, code_in(p))) for p in paths)
        return bool(are_firm or student.site or student.people or has_program)

    def may_take(student: Student, path: Path) -> bool:
        other = _owner_of(path, owner)
        return other is student or not (other and is_sure(other))

    wants = {
        (student, attempt): _wants(attempt, code_in, pool_in, partial(may_take, student))
        for student in students
        for attempt in student.attempts
    }
    needed = {
        other
        for (student, _), paths in wants.items()
        for path in paths
        if (other := _owner_of(path, owner)) is not student
    }
    authors = {each.name for each in students if is_sure(each)}
    kept = [
        each
        for each in students
        if is_sure(each) or not (each in needed or _is_litter(each, authors, code_in))
    ]
    kept_set = set(kept)
    wants = {key: paths for key, paths in wants.items() if key[0] in kept_set}
    named = {(student, p) for (student, _), paths in wants.items() for p in paths if paths[p]}
    users = Counter(path for _, path in named)
    served = set()
    for (_, attempt), paths in wants.items():
        folder = attempt.entries[0].path.parent
        for path, is_named in paths.items():
            if is_named and users[path] == 1 and path.resolve().is_relative_to(folder.resolve()):
                attempt.borrowed.append(path)
                served.add(_owner_of(path, owner))
            else:
                attempt.lacks.append(readable(os.path.relpath(path, folder)))
    passed_over = [
        (entry.shown, Message("handins.unclaimed" if each in needed else "handins.litter"))
        for each in students
        if each not in kept_set and each not in served
        for attempt in each.attempts
        for entry in attempt.entries
    ]
    return kept, passed_over


def _wants(
    attempt: Attempt,
    code_in: Callable[[Path], list[Path]],
    pool_in: Callable[[Path], Pool],
    may_take: Callable[[Path], bool],
) -> dict[Path, bool]:
    """Return the loose files that an attempt may need, and for each whether a source names it."""
    own = [entry.path for entry in attempt.entries if not entry.site]
    askers = [path for entry in own for path in code_in(entry)]
    wants: dict[Path, bool] = {}
    for asker in askers:  # it grows
        loose = [path for path in askers if path in own or path in wants]
        for path, is_named in _asked_by(asker, loose, pool_in(own[0].parent)):
            if not any(map(path.is_relative_to, own)) and not wants.get(path) and may_take(path):
                wants[path] = is_named and not has_main(path)  # a program is somebody's own
                askers += [path] if wants[path] else []
    return wants


def _asked_by(asker: Path, loose: Sequence[Path], pool: Pool) -> Iterator[tuple[Path, bool]]:
    """Only a source that is `loose` itself can ask for a neighbour other than by its path."""
    for toolchain in [each for each in toolchains() if each.reads(asker)][:1]:
        for path in toolchain.named_paths(asker):
            yield path, not toolchain.in_library(f"file {path.name}")
        if asker in loose:
            needs = [each for each in toolchain.needs(asker) if toolchain.is_named(each)]
            needs = [each for each in needs if not toolchain.in_library(each)]
            named = {path for need in needs for path in pool.offering(toolchain, need)}
            for suppliers in toolchain.suppliers(loose, pool):
                yield from ((path, path in named) for path in suppliers)


def _code_in(entry: Path) -> list[Path]:
    paths = sorted(islice(entry.rglob("*"), LARGEST_FOLDER)) if entry.is_dir() else [entry]
    return [p for p in paths if is_code(p) and os.path.isfile(p) and os.access(p, os.R_OK)]


def _owner_of(path: Path, owner: dict[Path, Student]) -> Student | None:
    return next((owner[each] for each in (path, *path.parents) if each in owner), None)


def _is_litter(student: Student, authors: set[str], code_in: Callable[[Path], list[Path]]) -> bool:
    """Any source is a program, since nothing needs it. A lone report is a student too."""
    for path in (entry.path for attempt in student.attempts for entry in attempt.entries):
        if any(map(toolchain_of, code_in(path))):
            return False
        name = readable(path.name)
        if not (
            is_build_folder(name) if path.is_dir() else is_code(path) or is_litter(name, authors)
        ):
            return False
    return True
