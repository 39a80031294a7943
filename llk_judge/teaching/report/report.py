"""Writing a whole report, and saying what the teacher should know of it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from llk_judge.core.writing import write_file
from llk_judge.messages.errors import Note, OnNote
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.adjustments import Adjustments, Directory, read_adjustments
from llk_judge.teaching.grading.standings import Standing, mark_text
from llk_judge.teaching.handins.reading import Handins
from llk_judge.teaching.report import attention, uploads
from llk_judge.teaching.report.folder import (
    ADJUST,
    FEEDBACK,
    INDEX,
    MARKS,
    SOURCES,
    STUDENTS,
    UPLOAD,
    Folder,
)
from llk_judge.teaching.report.gradebook import as_csv, marks_table
from llk_judge.teaching.report.history import History
from llk_judge.teaching.report.pages import class_page, student_page


class Report:
    def __init__(self, folder: Folder, handins: Handins, language: str, on_note: OnNote) -> None:
        """Read what the last run left. A bad row of `adjust.csv` stops us before any grading."""
        self._folder, self._handins = folder, handins
        self._language, self._on_note = language, on_note
        directory = Directory(handins)
        self.adjustments: Adjustments = read_adjustments(folder.path / ADJUST, directory)
        self._history = History(folder.path / MARKS, directory, folder.marker)
        if handins.roster:  # a workbook with merged cells fails now, and not after the grading
            uploads.full_copy(handins.roster, dict.fromkeys(handins.roster.people, Decimal(0)))
        folder.start()
        most = mark_text(handins.roster.maximum if handins.roster else 100)
        path = folder.path / ADJUST
        headings = as_csv([["student", f"mark out of {most}", "reason"]])
        typed = path.read_bytes() if path.exists() else b""
        if typed != headings and len(typed.strip().splitlines()) < 2:  # it has no row yet
            write_file(path, headings)

    def write(self, standings: Sequence[Standing], isolation: str) -> Message | None:
        """Return the line that says what to do with the marks, if there is a roster."""
        folder, handins, roster = self._folder, self._handins, self._handins.roster
        pages = {each: student_page(each, self._language) for each in standings}
        looks = []
        for each, page in pages.items():
            folder.write(f"{STUDENTS}/{each.file_name}.html", page, keeps_edits=False)
            sources = self._write_sources(each)
            looks += [(each, reason) for reason in attention.reasons_to_look(each, sources)]
        for each in self._history.outdated(standings, self.adjustments):
            looks.insert(0, (each, Message("report.look-adjusted")))
        points = uploads.points_of(handins, standings, self.adjustments)
        kept, replaced = attention.roster_remarks(roster, points) if roster else ([], [])
        lists = {
            "changed": self._history.changed_marks(standings),
            "replaced": replaced,
            "kept": kept,
        }
        index = class_page(
            standings, handins, self.adjustments, looks, lists, isolation, self._language
        )
        folder.write(INDEX, index, keeps_edits=False)
        if self._history.has_lost_a_student:
            folder.disown(MARKS)  # it is the only record of their mark
        folder.write(MARKS, as_csv(marks_table(standings)))
        advice = self._write_roster(points, pages)
        folder.finish()
        self._say_who_needs_a_look(standings, lists)
        return advice

    def _write_sources(self, standing: Standing) -> Path:
        """Return the folder by its whole path, so that a command with it works from anywhere."""
        staged, name = standing.best.staged, f"{SOURCES}/{standing.file_name}"
        for path in staged.files:
            copy = f"{name}/{path.relative_to(staged.folder).as_posix()}"
            self._folder.write(copy, path.read_bytes())
            (self._folder.path / copy).chmod(path.stat().st_mode & 0o777 | 0o600)
        return Path(os.path.abspath(self._folder.path / name))

    def _write_roster(self, points: uploads.Points, pages: dict[Standing, bytes]) -> Message | None:
        folder, roster = self._folder, self._handins.roster
        if not roster:
            return None
        points = {
            who: mark for who, mark in points.items() if not uploads.holds_a_word(roster, who)
        }
        name, data = uploads.full_copy(roster, points)
        folder.write(name, data)
        if not points:
            return Message("grading.no-marks", path=folder.path / name)
        if not roster.form.site:
            return Message("grading.filled", path=folder.path / name, count=len(points))
        folder.write(UPLOAD, uploads.upload(roster, points))
        how = Message(f"grading.upload-to-{roster.form.site}")
        if feedback := uploads.feedback_zip(self._handins, pages):
            folder.write(FEEDBACK, feedback, keeps_edits=False)
            how = Message("grading.then-feedback", how=how, path=folder.path / FEEDBACK)
        return Message("grading.upload", path=folder.path / UPLOAD, count=len(points), how=how)

    def _say_who_needs_a_look(
        self, standings: Sequence[Standing], lists: dict[str, list[Message]]
    ) -> None:
        everything: dict[str, Sequence[object]] = {
            "missing": [person.label for person in self._handins.missing()],
            "unmatched": [student.label for student in self._handins.unmatched()],
            "not-graded": [each.student.label for each in standings if each.mark is None],
            **lists,
        }
        for kind, names in everything.items():
            if names:
                message = Message(f"grading.{kind}", count=len(names), names=names)
                self._on_note(Note(message, "note" if kind in lists else "warning"))
