"""Writing a report's files, under one rule: what differs from what we wrote is the teacher's.

The marker has a digest of each file as we wrote it. A file with any other content is never
removed, and before it is replaced it is kept as `NAME.old.csv` or the like.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from llk_judge.core.writing import (
    FileKind,
    check_target,
    free_name,
    is_stream,
    is_writable,
    write_file,
)
from llk_judge.messages.errors import SHOWN_PER_KIND, Note, OnNote, of_system
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.digests import digest, file_digest
from llk_judge.teaching.report.files import (
    FEEDBACK,
    INDEX,
    MARKS,
    RESULTS,
    ROSTERS,
    UPLOAD,
)
from llk_judge.teaching.report.marker import read_marker, write_marker

Content = bytes | Path  # of a file: its bytes, or the file to copy

_ROSTER_FILES = (UPLOAD, FEEDBACK, *ROSTERS)
_CLASS_FILES = (MARKS, INDEX, *_ROSTER_FILES)
_ANY_CONTENT = FileKind(Message("files.a-report"), lambda content: True)


class Folder:
    """The folder of `--report`."""

    def __init__(self, path: Path, inputs: Sequence[Path], on_note: OnNote) -> None:
        """Read the marker. Raises UsageError if it is no report, or a file must stay as it is."""
        self.path = path
        self.marker = read_marker(path)
        self._on_note = on_note
        self._kept: list[tuple[Path, Path]] = []  # each of the teacher's files, and its new name
        if path.exists():
            for name in _CLASS_FILES:
                check_target(path / name, _ANY_CONTENT, inputs)

    def create(self) -> None:
        """Make the folder a report, unless it is one."""
        self.path.mkdir(parents=True, exist_ok=True)
        self.save_marker()
        (self.path / RESULTS).mkdir(exist_ok=True)

    def save_marker(self) -> None:
        write_marker(self.path, self.marker)

    def disown(self, name: str) -> None:
        """Treat a file as the teacher's, so that it is kept."""
        self.marker.files.pop(name, None)

    def update(self, files: Mapping[str, Content]) -> None:
        """Write `files`, and remove our others. Raises OSError, but not for one student's file."""
        digests = {name: _digest_of(content) for name, content in files.items()}
        # The marker learns of each file first, so after an interruption we still know our own.
        for name, new in digests.items():
            self.marker.files.setdefault(name, []).append(new)
        self.save_marker()

        self._remove_all_but({*files, *ROSTERS})  # a filled roster may still be wanted
        try:
            for name, content in files.items():
                if file_digest(self.path / name) != digests[name]:
                    self._write(name, content)
        finally:
            self._say_what_was_kept()
        for name in _ROSTER_FILES:
            if name not in files and (self.path / name).exists():
                self._on_note(Note(Message("grading.stale", path=self.path / name), "warning"))

        known = self.marker.files
        self.marker.files = {name: known[name] for name in ROSTERS if name in known}
        self.marker.files |= {name: [new] for name, new in digests.items()}
        self.save_marker()

    def _remove_all_but(self, wanted: Collection[str]) -> None:
        """Remove the other files that we wrote, and each folder that this leaves empty."""
        for name, ours in self.marker.files.items():
            if name not in wanted and file_digest(self.path / name) in ours:
                (self.path / name).unlink(missing_ok=True)
                with suppress(OSError):  # the folder is not empty
                    for folder in Path(name).parents[:-1]:
                        (self.path / folder).rmdir()

    def _write(self, name: str, content: Content) -> None:
        """Write one file. If it is one student's and cannot be written, warn and go on."""
        path = self.path / name
        try:
            self._make_room(name)
            if path.is_file() and not is_writable(path):
                self._on_note(Note(Message("files.read-only", path=path), "warning"))
                return
            if kept := keep_if_edited(path, self.marker.files[name]):
                self._kept.append((path, kept))
            if isinstance(content, Path):
                write_file(path, content.read_bytes())
                path.chmod(content.stat().st_mode & 0o777 | 0o600)  # the owner may read and write
            else:
                write_file(path, content)
        except OSError as error:
            if name in _CLASS_FILES:
                raise
            why = of_system(OSError(error.errno, error.strerror))
            self._on_note(Note(Message("grading.unwritten", path=path, why=why), "warning"))

    def _make_room(self, name: str) -> None:
        """Make the folders for a file, and rename whatever of the teacher's is in the way."""
        path = self.path / name
        folders = [self.path / folder for folder in Path(name).parents]
        in_the_way = [
            folder for folder in folders if os.path.lexists(folder) and not os.path.isdir(folder)
        ]
        if os.path.isdir(path):
            in_the_way.append(path)
        for old in in_the_way:
            self._kept.append((old, old.rename(free_name(old))))
        path.parent.mkdir(parents=True, exist_ok=True)

    def _say_what_was_kept(self) -> None:
        for path, kept in self._kept[:SHOWN_PER_KIND]:
            self._on_note(Note(Message("grading.kept-old", path=path, kept=kept)))
        if others := self._kept[SHOWN_PER_KIND:]:
            self._on_note(Note(Message("grading.kept-more", count=len(others), path=self.path)))


def keep_if_edited(path: Path, ours: Collection[str]) -> Path | None:
    """Copy a file to a free name, unless its digest is one of `ours`. Return the copy, if any."""
    if is_stream(path) or not path.exists() or path.stat().st_size == 0:
        return None
    if file_digest(path) in ours:
        return None
    kept = free_name(path)
    shutil.copy2(path, kept)
    return kept


def _digest_of(content: Content) -> str:
    if isinstance(content, Path):
        return file_digest(content) or "unreadable"  # which no file of the teacher's must match
    return digest(content)
