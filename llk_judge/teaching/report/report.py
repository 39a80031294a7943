"""Writing a whole report, and saying what the teacher should know of it."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from llk_judge.core.writing import write_file
from llk_judge.messages.errors import Note, OnNote, in_file
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.adjustments import read_adjustments
from llk_judge.teaching.grading.digests import digest, file_digest
from llk_judge.teaching.grading.grader import Describe
from llk_judge.teaching.grading.standings import Standing, mark_text
from llk_judge.teaching.handins.owners import OWNERS_FILE, add_questions
from llk_judge.teaching.handins.reading import Handins
from llk_judge.teaching.handins.typed_tables import typed_bytes
from llk_judge.teaching.report import attention, uploads
from llk_judge.teaching.report.attention import Attention, Look
from llk_judge.teaching.report.files import (
    ADJUST,
    FEEDBACK,
    INDEX,
    MARKS,
    SOURCES,
    STUDENTS,
    UPLOAD,
)
from llk_judge.teaching.report.folder import Content, Folder
from llk_judge.teaching.report.gradebook import as_csv, marks_table
from llk_judge.teaching.report.history import History
from llk_judge.teaching.report.pages import class_page, student_page
from llk_judge.teaching.report.questions import question_warnings
from llk_judge.teaching.report.remarks import column_line
from llk_judge.teaching.roster.roster import Roster


class Report:
    """One run's report. It is opened before the grading, and written after it."""

    def __init__(
        self, folder: Folder, handins: Handins, language: str, describe: Describe, on_note: OnNote
    ) -> None:
        """Read `adjust.csv`, and create the folder. Raises UsageError for a bad row or roster."""
        self.folder = folder
        self._handins = handins
        self._language = language
        self._describe = describe
        self._on_note = on_note
        self._directory = handins.directory()
        self.adjustments = read_adjustments(folder.path / ADJUST, self._directory)
        roster = handins.roster
        if roster:  # a workbook with merged cells fails now, and not after the grading
            uploads.full_copy(roster, dict.fromkeys(roster.people, Decimal(0)))

        folder.create()
        self._start_appeals()
        add_questions(folder.path / OWNERS_FILE, handins.questions)
        # The teacher's answers, as the digests of the two files that they fill in.
        self._answers = " ".join(file_digest(folder.path / name) for name in (OWNERS_FILE, ADJUST))

        # These are filled by `write`.
        self._files: dict[str, Content] = {}
        self._pages: dict[Standing, bytes] = {}

    @property
    def has_new_answers(self) -> bool:
        """Whether `owners.csv` or `adjust.csv` has changed since the last run."""
        return self._answers != self.folder.marker.answers

    def write(self, standings: Sequence[Standing], facts: Sequence[Message]) -> Message | None:
        """Write every file. With a roster, return the line that says what to do with the marks."""
        handins = self._handins
        roster = handins.roster
        history = History(self.folder.marker, standings, self.adjustments, self._directory)
        points = uploads.points_of(handins, standings, self.adjustments)
        notices = Attention(
            looks=self._add_students(standings, history),
            changed=history.changed_marks(),
            replaced=attention.numbers_replaced(roster, points) if roster else [],
            kept=attention.words_kept(roster, points) if roster else [],
            statuses=attention.statuses(roster) if roster else [],
        )
        self._files[MARKS] = as_csv(marks_table(standings, has_roster=bool(roster)))
        advice = None
        if roster:
            advice = self._add_roster(roster, points)
            facts = [*facts, column_line(roster), advice]
        self._files[INDEX] = class_page(
            standings, handins, self.adjustments, notices, facts, self._language
        )
        if history.has_lost_a_student:
            self.folder.disown(MARKS)  # keep the old file: it alone has that student's mark
        self.folder.update(self._files)

        history.remember()
        self.folder.marker.answers = self._answers
        self.folder.save_marker()
        self._tell_the_teacher(standings, notices)
        return advice

    def _start_appeals(self) -> None:
        """Give `adjust.csv` its headings, on today's scale, unless the teacher has edited it."""
        path = self.folder.path / ADJUST
        marker = self.folder.marker
        most = mark_text(self._handins.maximum)
        headings = as_csv([["student", f"mark out of {most}", "reason"]])
        typed = typed_bytes(path)
        is_ours = not typed.strip() or digest(typed) == marker.blank_adjust
        if is_ours and typed != headings:
            write_file(path, headings)
            marker.blank_adjust = digest(headings)
            self.folder.save_marker()

    def _add_students(self, standings: Sequence[Standing], history: History) -> list[Look]:
        """Add each student's page and sources, and return who needs a look."""
        looks = []
        digests = {}
        for standing in standings:
            try:
                self._add_page(standing)
                sources = self._add_sources(standing)
                digests[standing] = attention.program_digests(standing)
                reasons = list(attention.reasons_to_look(standing, sources))
            except Exception as error:  # their mark stands, and the others still get their pages
                why = self._describe(error)
                reasons = [Message("report.look-incomplete", why=why)]
                name = standing.student.label
                self._warn(in_file(name, reasons[0]))
            if history.is_outdated(standing):
                reasons.insert(0, Message("report.look-adjusted"))
            looks += [Look([standing], reason) for reason in reasons]
        return [*attention.zeros(standings), *attention.same_sources(digests), *looks]

    def _add_page(self, standing: Standing) -> None:
        page = student_page(standing, self._handins.maximum, self._language)
        self._pages[standing] = page
        self._files[f"{STUDENTS}/{standing.file_name}.html"] = page

    def _add_sources(self, standing: Standing) -> Path:
        """Add the attempt that counted. Return its folder's whole path, for use in a command."""
        staged = standing.best.staged
        folder = f"{SOURCES}/{standing.file_name}"
        for path in staged.files:
            self._files[f"{folder}/{path.relative_to(staged.folder).as_posix()}"] = path
        return Path(os.path.abspath(self.folder.path / folder))

    def _add_roster(self, roster: Roster, points: uploads.Points) -> Message:
        """Add the filled roster and the files for the course site. Say what to do with them."""
        folder = self.folder.path
        points = {
            person: mark
            for person, mark in points.items()
            if not uploads.holds_a_word(roster, person)
        }
        name, data = uploads.full_copy(roster, points)
        self._files[name] = data
        if not points:
            return Message("grading.no-marks", path=folder / name)
        if not roster.form.site:
            return Message("grading.filled", path=folder / name, count=len(points))
        self._files[UPLOAD] = uploads.upload(roster, points)
        feedback = uploads.feedback_zip(self._handins, self._pages)
        if feedback:
            self._files[FEEDBACK] = feedback
        if self._handins.questions:
            return Message("grading.wait", path=folder / UPLOAD, count=len(points))
        how = uploads.upload_advice(roster.form.site, folder / FEEDBACK if feedback else None)
        return Message("grading.upload", path=folder / UPLOAD, count=len(points), how=how)

    def _tell_the_teacher(self, standings: Sequence[Standing], notices: Attention) -> None:
        """Repeat on the terminal what stands at the top of the class page."""
        unmarked = [standing.student.label for standing in standings if standing.mark is None]
        warnings = {
            "missing": [person.label for person in self._handins.missing()],
            "unmatched": [student.label for student in self._handins.unmatched()],
            "not-graded": unmarked,
        }
        notes = {
            "changed": notices.changed,
            "replaced": notices.replaced,
            "kept": notices.kept,
            "statuses": notices.statuses,
        }
        questions = question_warnings(self._handins, self.folder.path / OWNERS_FILE)
        for message in [*questions, *_counted(warnings)]:
            self._warn(message)
        for message in _counted(notes):
            self._on_note(Note(message))

    def _warn(self, message: Message) -> None:
        self._on_note(Note(message, "warning"))


def _counted(lists: Mapping[str, Sequence[object]]) -> list[Message]:
    """Return a line for each list that is not empty. Its key names the line's sentence."""
    return [
        Message(f"grading.{kind}", count=len(names), names=names)
        for kind, names in lists.items()
        if names
    ]
