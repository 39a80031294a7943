"""The plain layout: each entry is a student's, and is named for them."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.teaching.handins.helpers import helpers_among, loose_attempt, shared_files
from llk_judge.teaching.handins.names import (
    absolute,
    is_archive,
    is_build_folder,
    is_litter,
    is_project_file,
    readable,
    student_of,
)
from llk_judge.teaching.handins.students import Attempt, Student, Submission, files_at, paths_under
from llk_judge.testing.toolchains.languages import has_main, toolchain_of


def plain_students(entries: Sequence[Path], in_sandbox: bool) -> list[Student]:
    """Pass over only the helpers of loose sources, and the litter around them."""
    pool, served, attempts = helpers_among(entries), set[Path](), dict[Path, Attempt]()
    for entry in entries:
        if toolchain_of(entry) and entry.is_file():
            attempts[entry], helpers = loose_attempt(entry, pool, in_sandbox)
            served.update(map(absolute, helpers if helpers and has_main(entry) else ()))
        else:
            attempts[entry] = attempt_at(entry, in_sandbox)
    served |= {folder for path in served for folder in path.parents}
    attempts = {entry: each for entry, each in attempts.items() if absolute(entry) not in served}
    authors = {student_of(entry) for entry, each in attempts.items() if each.may_have_source}
    is_one_project = len(authors) == 1 and any(each.main for each in attempts.values())

    def is_nobodys(entry: Path) -> bool:
        if entry.is_dir():
            return is_build_folder(entry.name)
        return is_litter(entry.name, authors) or (is_one_project and is_project_file(entry.name))

    return students_from(
        [
            (student_of(entry), attempt)
            for entry, attempt in attempts.items()
            if attempt.may_have_source or not is_nobodys(entry)
        ]
    )


def attempt_at(entry: Path, in_sandbox: bool) -> Attempt:
    """Return the attempt that a folder, an archive or an executable is."""
    name = readable(entry)
    if entry.is_dir():
        paths = list(paths_under(entry))
        shared = shared_files(paths, entry if in_sandbox else None)
        return Attempt(name=name, files=files_at([*paths, *shared], None if shared else entry))
    if is_archive(entry.name) and entry.is_file():
        return Attempt(name=name, files=files_at([entry]))
    if not entry.exists():
        problem = Message("building.no-file", path=name)
        return Attempt(name=name, ready=Submission(name=name, problems=[problem]))
    if entry.suffix.lower() == ".exe" if os.name == "nt" else os.access(entry, os.X_OK):
        return Attempt(name=name, ready=Submission(name=name, path=entry, files=[entry]))
    return Attempt(name=name)


def students_from(attempts: Sequence[tuple[str, Attempt]]) -> list[Student]:
    """Gather attempts under their names. `NAME(1)` is a later one of `NAME`, if that is there."""
    names = {name for name, _ in attempts}
    by_name: dict[str, list[Attempt]] = {}
    for name, attempt in attempts:
        again = re.fullmatch(r"(.+?) ?[(（](\d\d?)[)）]", name)
        if again and again[1] in names:
            is_a_report = not attempt.may_have_source and not attempt.ready
            name, attempt = again[1], replace(attempt, order=0 if is_a_report else int(again[2]))
        by_name.setdefault(name, []).append(attempt)
    return [Student(name=name, attempts=own) for name, own in by_name.items()]
