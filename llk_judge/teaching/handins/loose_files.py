"""Entries that hold no program: loose code, such as `board.h`, and files such as `README.txt`.

No file serves a student because a source names it: only the teacher can give it to them. What a
source names is read just to see that a mark would be in doubt without that file.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from llk_judge.teaching.handins import names
from llk_judge.teaching.handins.layouts import Label
from llk_judge.teaching.handins.students import Attempt, Entry, Student
from llk_judge.testing.toolchains.languages import has_main, is_code, toolchain_of
from llk_judge.testing.toolchains.sources import files_in
from llk_judge.testing.toolchains.toolchain import Pool

LARGEST_FOLDER = 2000  # files and folders that are looked at


def is_loose_code(entries: Sequence[Entry]) -> bool:
    """Say whether some entries hold code, and yet no `main`."""
    if any(entry.fault or names.is_archive(entry.name) for entry in entries):
        return False  # we cannot see what they hold
    code = [path for entry in entries for path in _code_in(entry.path)]
    return bool(code) and not any(map(has_main, code))


def has_program(entry: Entry) -> bool:
    """Say whether an entry may hold a program, as a source or an executable."""
    if is_loose_code([entry]):
        return False
    return entry.is_bundle or is_code(entry.path) or names.may_be_executable(entry.name)


def is_a_source(entry: Entry) -> bool:
    """Say whether an entry is a file that could be a program, as a header cannot."""
    return toolchain_of(entry.path) is not None and _is_readable(entry.path)


def holds_a_source(entry: Entry) -> bool:
    """Say whether an entry is a folder with a source, and not with headers alone."""
    return entry.path.is_dir() and any(map(toolchain_of, _code_in(entry.path)))


def is_no_handin(entry: Entry, authors: Container[str]) -> bool:
    """Say whether an entry is data, a build's folder, or the report of one of the `authors`."""
    if entry.path.is_dir():
        return names.is_build_folder(entry.name) and not _code_in(entry.path)
    if is_code(entry.path) or has_program(entry):
        return False
    return names.is_no_handin(entry.name, authors)


def is_imported(script: Entry, by: Iterable[Entry]) -> bool:
    """Say whether an entry is a script that one of some others imports."""
    if not _is_a_script(script):
        return False
    pool = Pool([script.path])
    return any(_asked_for(entry.path, pool) for entry in filter(_is_a_script, by))


def with_their_neighbours(entries: Sequence[Entry]) -> list[Entry]:
    """Add the loose code that lies beside the sources that the teacher named, if they ask for it.

    So `handins/*.c` brings a question about `board.h`. And `board.c`, which the wildcard happens
    to name, no longer counts as named.
    """
    sources_in = defaultdict(list)  # by folder
    for entry in entries:
        if entry.is_named and is_a_source(entry):
            sources_in[entry.path.parent].append(entry)
    by_path = {entry.path: entry for entry in entries}
    for folder, sources in sources_in.items():
        loose = Pool(path for path in files_in(folder) if is_code(path) and not has_main(path))
        for source in sources:
            for path in _asked_for(source.path, loose):
                if path in by_path:
                    by_path[path] = replace(by_path[path], is_named=False)
                else:
                    by_path[path] = _neighbour(path, source)
    return list(by_path.values())


def note_what_they_lack(students: Sequence[Student], loose: Sequence[Entry]) -> None:
    """Tell each attempt of the code that it may need, and has not been given.

    That is all `loose` code of its class, and that of other classes which it asks for. It is also
    a script that it imports and that fits no row of the roster, since a module with a test at its
    end looks like somebody's program.
    """
    loose_in = defaultdict(list)  # names, by the rank of their class
    for entry in loose:
        loose_in[entry.rank].append(entry.name)
    nobodys = [entry.path for entry in loose if is_code(entry.path) and _is_readable(entry.path)]
    for student in students:
        if not student.people and not student.site:
            nobodys += [entry.path for entry in student.entries if _is_a_script(entry)]
    pool = Pool(nobodys)

    for student in students:
        for attempt in student.attempts:
            of_its_class = loose_in[attempt.entries[0].rank]
            attempt.lacks = list(dict.fromkeys(_wanted_by(attempt, pool) + of_its_class))


def _wanted_by(attempt: Attempt, pool: Pool) -> list[str]:
    """Return the names of the files in a pool that an attempt asks for, but for its own."""
    own = [entry.path for entry in attempt.entries + attempt.loose]
    wanted = []
    for entry in filter(is_a_source, attempt.entries):
        wanted += _asked_for(entry.path, pool)
    return [names.readable(path.name) for path in wanted if path not in own]


def _asked_for(source: Path, pool: Pool) -> list[Path]:
    """Return the files of a pool that a source needs, itself or through one of them."""
    toolchain = toolchain_of(source)
    if toolchain is None or not pool.files:
        return []
    return [path for path in toolchain.used_files([source], pool) if path != source]


def _neighbour(path: Path, source: Entry) -> Entry:
    """Return an entry for a file that lies beside a source."""
    name = names.readable(path.name)
    shown = os.path.join(os.path.dirname(source.shown), name)
    folder, slash, _ = source.label.student.rpartition("/")
    label = Label(student=folder + slash + names.stem_of(path), own_name=name)
    return Entry(path, shown, label=label, rank=source.rank)


def _is_a_script(entry: Entry) -> bool:
    """Say whether an entry is one source in a language such as Python."""
    toolchain = toolchain_of(entry.path)
    return toolchain is not None and toolchain.is_interpreted and _is_readable(entry.path)


def _code_in(entry: Path) -> list[Path]:
    """Return the sources and headers in a folder, or the file itself if it is one."""
    paths = [entry]
    for path in paths:  # it grows, level by level
        is_a_folder = os.path.isdir(path) and (path == entry or not os.path.islink(path))
        if is_a_folder and len(paths) < LARGEST_FOLDER and not names.is_generated(path.name):
            with suppress(OSError):  # staging reports it
                paths += path.iterdir()
    return [path for path in paths if is_code(path) and _is_readable(path)]


def _is_readable(path: Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)
