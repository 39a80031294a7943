"""The report's folder: what may be written there, and writing it."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from llk_judge.messages.errors import Note, OnNote, UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.adjustments import HEADINGS, Adjustments
from llk_judge.teaching.grading.standings import Standing, mark_text
from llk_judge.teaching.handins.enrolment import Enrolment
from llk_judge.teaching.handins.names import REPORT_MARKER
from llk_judge.teaching.report.gradebook import Table, as_csv, write_keeping_edits
from llk_judge.teaching.report.pages import class_page, student_page
from llk_judge.teaching.roster import Person
from llk_judge.testing.cases.writing import FileKind, check_target, is_new_or_empty, write_file

FORMAT_VERSION = 1
INDEX, MARKS, ADJUST, FEEDBACK = "index.html", "marks.csv", "adjust.csv", "feedback.zip"
STUDENTS, RESULTS = "students", "results"
UPLOADS = ("roster.csv", "roster.xlsx", FEEDBACK)

_ANY = FileKind(Message("files.a-report"), bool)  # whatever has its name in a report's folder


@dataclass(frozen=True)
class Report:
    folder: Path
    language: str
    on_note: OnNote

    def check(self, inputs: Sequence[Path]) -> None:
        """Refuse, before any grading, a folder that is no report or whose files must stay."""
        folder = self.folder
        if is_new_or_empty(folder):
            return
        try:
            version = json.loads((folder / REPORT_MARKER).read_bytes())["format"]
        except (OSError, ValueError, KeyError, TypeError):
            raise UsageError(Message("grading.not-a-report", path=folder)) from None
        if version != FORMAT_VERSION:
            raise UsageError(Message("grading.newer-report", path=folder, version=version))
        for name in (MARKS, INDEX, *UPLOADS):
            check_target(folder / name, _ANY, inputs)
        for path in folder.glob(f"{STUDENTS}/*.html"):
            check_target(path, _ANY)

    def start(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        marker = json.dumps({"format": FORMAT_VERSION}) + "\n"
        write_file(self.folder / REPORT_MARKER, marker.encode())
        for name in (RESULTS, STUDENTS):
            (self.folder / name).mkdir(exist_ok=True)
        if not (self.folder / ADJUST).exists():
            write_file(self.folder / ADJUST, as_csv([HEADINGS]))

    def write(
        self, standings: Sequence[Standing], enrolment: Enrolment, adjustments: Adjustments
    ) -> list[Path]:
        """Return the files that are for the course site."""
        pages = {each: student_page(each, self.language) for each in standings}
        self._remove_pages_other_than({each.page for each in standings})
        index = class_page(standings, enrolment, adjustments, self.language)
        write_file(self.folder / INDEX, index)
        for each, page in pages.items():
            write_file(self.folder / STUDENTS / each.page, page)
        self._write_table(MARKS, as_csv(_marks(standings)))
        uploads = self._write_uploads(pages, enrolment, adjustments)
        for path in map(self.folder.joinpath, UPLOADS):
            if path.exists() and path not in uploads:
                self.on_note(Note(Message("grading.stale", path=path), "warning"))
        return uploads

    def _write_uploads(
        self, pages: dict[Standing, bytes], enrolment: Enrolment, adjustments: Adjustments
    ) -> list[Path]:
        if not (roster := enrolment.roster):
            return []
        final = {each.student: each for each in pages if each.is_final}
        marks = {
            person: final[student].mark
            for person, student in enrolment.student_for.items()
            if student in final
        }
        marks |= {who: each.mark for who, each in adjustments.items() if isinstance(who, Person)}
        self._write_table(roster.file_name, roster.filled(marks))
        counted = (each for each in enrolment.student_for.values() if each in final)
        feedback = roster.feedback_zip(
            {(each.name, each.id): pages[final[each]] for each in counted if each.site == "moodle"}
        )
        if feedback is None:
            return [self.folder / roster.file_name]
        write_file(self.folder / FEEDBACK, feedback)
        return [self.folder / roster.file_name, self.folder / FEEDBACK]

    def _write_table(self, name: str, data: bytes) -> None:
        """A copy of what we wrote shows, next time, whether the teacher has edited the table."""
        copy = self.folder / RESULTS / name
        ours = copy.read_bytes() if copy.exists() else b""
        if name == MARKS and not _first_cells(ours) <= _first_cells(data):
            ours = b""  # a student is gone, and this is the only record of their mark
        write_keeping_edits(self.folder / name, data, self.on_note, ours)
        write_file(copy, data)

    def _remove_pages_other_than(self, wanted: set[str]) -> None:
        """The old class page says which pages are ours. Any other file there is the teacher's."""
        index = self.folder / INDEX
        old = index.read_text("utf-8", "replace") if index.exists() else ""
        linked = {unquote(name) for name in re.findall(f'href="{STUDENTS}/([^"]+)"', old)}
        for path in (self.folder / STUDENTS).glob("*.html"):
            if path.name in linked and path.name not in wanted:
                path.unlink()


def _first_cells(table: bytes) -> set[bytes]:
    return {line.partition(b",")[0] for line in table.splitlines()}


def _marks(standings: Sequence[Standing]) -> Table:
    skills = [score.skill for score in standings[0].scores]
    table = [
        ["student", "mark", "cause", "forgiven", *skills, "submission", "id", "late", "adjusted"]
    ]
    for each in standings:
        student, best = each.student, each.best
        table.append(
            [
                student.full_name,
                mark_text(each.mark),
                best.cause,
                " ".join(best.grade.forgiven),
                *(str(score.points) for score in each.scores),
                best.submission.name,
                student.id,
                "yes" if student.late else "",
                (each.adjustment.reason or "yes") if each.adjustment else "",
            ]
        )
    return table
