"""A folder or an archive that holds a whole class."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from llk_judge.messages.errors import UsageError, in_file
from llk_judge.messages.message import Message
from llk_judge.teaching.handins.archives import ArchiveError, open_archive
from llk_judge.teaching.handins.helpers import holds_a_program
from llk_judge.teaching.handins.layouts import Entries
from llk_judge.teaching.handins.layouts.downloads import site_students
from llk_judge.teaching.handins.names import REPORT_MARKER, is_archive, is_clutter, readable
from llk_judge.teaching.handins.plain import plain_students
from llk_judge.teaching.handins.staging import (
    MAX_BYTES,
    copy_to,
    is_wanted,
    place_of,
    submissions_of,
)
from llk_judge.teaching.handins.students import Attempt, File, Student, files_at, paths_under

# The limits of a class's archive. They leave 2,000 students 250 entries and 10 MiB each.
MAX_CLASS_ENTRIES = 500_000
MAX_CLASS_BYTES = 20 * 2**30  # of what has to be unpacked at once


@dataclass(frozen=True, kw_only=True)
class ClassReader:
    scratch: Path
    archives: ExitStack  # they stay open until the class is graded
    ignored: Collection[Path] = ()  # such as the cases and the report, resolved
    in_sandbox: bool = False

    def entries_in(self, folder: Path) -> list[Path]:
        entries = (path for path in sorted(folder.iterdir()) if not is_clutter(path.name))
        return [
            path
            for path in entries
            if Path(os.path.realpath(path)) not in self.ignored
            and not os.path.exists(path / REPORT_MARKER)
        ]

    def site_in(self, entries: Sequence[Path]) -> list[Student]:
        """Return nobody unless the entries follow a site, be they in one folder or archive."""
        by_name = {readable(entry.name): entry for entry in entries}
        students, others = self._site_students(
            {name: files_at(paths_under(entry), entry.parent) for name, entry in by_name.items()}
        )
        if students:
            return students + plain_students([by_name[name] for name in others], self.in_sandbox)
        if len(entries) != 1 or entries[0].is_symlink() or not os.access(entries[0], os.R_OK):
            return []
        [only] = entries
        if only.is_dir():
            return self.site_in(self.entries_in(only))
        return self.in_archive(only, may_be_plain=False) if is_archive(only.name) else []

    def in_archive(self, path: Path, may_be_plain: bool) -> list[Student]:
        """Return nobody if it is one student's. One that cannot be opened is taken for that."""
        try:
            opened = open_archive(path, readable(path), self.scratch, MAX_CLASS_BYTES)
            files = self.archives.enter_context(opened)
        except (ArchiveError, PermissionError):
            return []
        if len(files) > MAX_CLASS_ENTRIES:
            raise UsageError(in_file(path, Message("handins.too-many", most=MAX_CLASS_ENTRIES)))
        entries, shown = _by_entry(files), readable(path)
        students, others = self._site_students(entries)
        if not students and len(entries) == 1:  # a folder is wrapped around them
            (wrapper, files), *_ = entries.items()
            entries = _by_entry([replace(file, parts=file.parts[1:]) for file in files])
            (students, others), shown = self._site_students(entries), os.path.join(shown, wrapper)
        if not students and not (may_be_plain and sum(map(_is_a_bundle, entries.values())) > 1):
            return []
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        failed = _unpack([file for name in others for file in entries[name]], folder, path)
        rest = self.entries_in(folder)
        bundles = (each for each in rest if each.is_dir() or is_archive(each.name))
        if not students and sum(each in failed or is_a_handin(each) for each in bundles) < 2:
            return []

        def as_in_the_archive(attempt: Attempt) -> Attempt:
            """Staging reports the files that failed, as it does any other student's."""
            own = [replace(f, shown=f.shown.replace(str(folder), shown)) for f in attempt.files]
            name = attempt.name.replace(str(folder), shown)
            return replace(attempt, name=name, files=own + failed.get(Path(attempt.name), []))

        return students + [
            replace(student, attempts=list(map(as_in_the_archive, student.attempts)))
            for student in plain_students(rest, self.in_sandbox)
        ]

    def _site_students(self, entries: Entries) -> tuple[list[Student], list[str]]:
        """Plain names such as `lab_3_2024001_ann.c` fit Canvas too, which makes `lab` a student.

        So the layout is believed only if it gives somebody fewer than three programs.
        """
        students, others = site_students(entries)
        for student in students:
            with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
                is_canvas = student.site == "canvas"
                if not is_canvas or len(submissions_of(student.attempts[0], Path(folder))) < 3:
                    return students, others
        return [], list(entries)


def _unpack(files: list[File], folder: Path, archive: Path) -> dict[Path, list[File]]:
    """Return the files of each entry that failed. No entry is left out, though it may be empty."""
    wanted = {f for f in filter(is_wanted, files) if is_archive(f.parts[-1]) or f.size <= MAX_BYTES}
    if sum(file.size for file in wanted) > MAX_CLASS_BYTES:
        too_large = Message("handins.too-large", most=MAX_CLASS_BYTES // 2**20)
        raise UsageError(in_file(archive, too_large))
    failed: dict[Path, list[File]] = {}
    for file in files:
        entry = place_of(file.parts[:1], folder)
        try:
            if file in wanted:
                copy_to(file, place_of(file.parts, folder))
        except ArchiveError:
            failed.setdefault(entry, []).append(file)
        if not entry.exists() and len(file.parts) > 1:
            entry.mkdir()
        entry.touch()
    return failed


def is_a_handin(entry: Path) -> bool:
    return is_archive(entry.name) or holds_a_program(entry)


def _by_entry(files: Sequence[File]) -> dict[str, list[File]]:
    entries: dict[str, list[File]] = {}
    for file in files:
        if any(file.parts) and not is_clutter(file.parts[0]):
            entries.setdefault(file.parts[0], []).append(file)
    return entries


def _is_a_bundle(files: list[File]) -> bool:
    """Say whether the files of an entry are those of a folder, or are one archive."""
    return len(files[0].parts) > 1 or is_archive(files[0].parts[0])
