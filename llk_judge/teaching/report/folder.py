"""The report's folder: what may be written there, and which of its files are ours."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from llk_judge.core.writing import FileKind, check_target, is_new_or_empty, write_file
from llk_judge.messages.errors import Note, OnNote, UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.store import digest
from llk_judge.teaching.handins.names import REPORT_MARKER
from llk_judge.teaching.report.gradebook import write_keeping_edits

FORMAT_VERSION = 1
INDEX, MARKS, ADJUST = "index.html", "marks.csv", "adjust.csv"
UPLOAD, FEEDBACK, ROSTERS = "upload.csv", "feedback.zip", ("roster.csv", "roster.xlsx")
STUDENTS, SOURCES, RESULTS = "students", "sources", "results"

_ANY = FileKind(Message("files.a-report"), bool)  # whatever has its name in a report's folder


class Folder:
    """Its marker holds a digest of each file as we wrote it. Any other file is the teacher's."""

    def __init__(self, path: Path, inputs: Sequence[Path], on_note: OnNote) -> None:
        """Refuse, before any grading, a folder that is no report or whose files must stay."""
        self.path, self._on_note = path, on_note
        self.marker = _marker_in(path)
        self._ours: dict[str, str] = self.marker.get("files", {})
        self._written: dict[str, str] = {}
        for name in (MARKS, INDEX, UPLOAD, FEEDBACK, *ROSTERS) if path.exists() else ():
            check_target(path / name, _ANY, inputs)
        for page in path.glob(f"{STUDENTS}/*.html"):
            check_target(page, _ANY)

    def start(self) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        self._write_marker()
        (self.path / RESULTS).mkdir(exist_ok=True)

    def write(self, name: str, data: bytes, keeps_edits: bool = True) -> None:
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if keeps_edits and not self._is_ours(name):
            write_keeping_edits(path, data, self._on_note)
        else:
            write_file(path, data)
        self._written[name] = digest(data)

    def disown(self, name: str) -> None:
        """Treat a file as the teacher's, so that whatever it alone says is kept."""
        self._ours.pop(name, None)

    def finish(self) -> None:
        """Remove what an earlier run wrote and this one has not, unless it may still be wanted."""
        for name in self._ours.keys() - {*self._written, *ROSTERS}:
            if self._is_ours(name):
                (self.path / name).unlink()
                with suppress(OSError):
                    for folder in Path(name).parents[:-1]:
                        (self.path / folder).rmdir()
        for name in (UPLOAD, FEEDBACK, *ROSTERS):
            if name not in self._written and (self.path / name).exists():
                self._on_note(Note(Message("grading.stale", path=self.path / name), "warning"))
        self.marker["files"] = self._written
        self._write_marker()

    def _is_ours(self, name: str) -> bool:
        path = self.path / name
        return path.is_file() and digest(path.read_bytes()) == self._ours.get(name)

    def _write_marker(self) -> None:
        write_file(self.path / REPORT_MARKER, json.dumps(self.marker, indent=1).encode() + b"\n")


def _marker_in(folder: Path) -> dict[str, Any]:
    if is_new_or_empty(folder):
        return {"format": FORMAT_VERSION}
    try:
        marker: dict[str, Any] = json.loads((folder / REPORT_MARKER).read_bytes())
        version = marker["format"]
    except (OSError, ValueError, KeyError, TypeError):
        raise UsageError(Message("grading.not-a-report", path=folder)) from None
    if version != FORMAT_VERSION:
        raise UsageError(Message("grading.newer-report", path=folder, version=version))
    return marker
