"""What has changed since the last run: marks, and the hand-ins behind adjusted marks."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.adjustments import Adjustment, Adjustments, Directory
from llk_judge.teaching.grading.standings import Standing, mark_text
from llk_judge.teaching.grading.store import digest
from llk_judge.teaching.handins.students import Student
from llk_judge.teaching.roster.tables import Row, Table, csv_tables, find_headings

_NOTHING = "nothing"  # the fingerprint of somebody who has handed in nothing


class History:
    """`memory` is the part of the report's marker that this keeps from one run to the next."""

    def __init__(self, marks: Path, directory: Directory, memory: dict[str, Any]) -> None:
        self._memory, self.has_lost_a_student = memory, False
        self._rows: dict[Student, dict[str, str]] = {}  # of the last `marks.csv`
        with suppress(OSError, UsageError):  # the teacher may have made anything of that file
            tables = csv_tables(marks.read_bytes())
            table, headings = find_headings(tables, _known_headings) or (Table(), Row(0, []))
            for row in table.rows[1:]:
                cells = dict(zip(headings.cells, row.cells))
                fitting = [directory.find(cells.get(each, "")) for each in ("student", "id")]
                who = next((next(iter(each)) for each in fitting if len(each) == 1), None)
                if isinstance(who, Student):
                    self._rows[who] = cells
            self.has_lost_a_student = len(self._rows) < len(table.rows) - 1

    def changed_marks(self, standings: Sequence[Standing]) -> list[Message]:
        changes = []
        for each in standings:
            new = mark_text(each.mark)
            old = self._rows.get(each.student, {}).get("mark", new)
            if old != new:
                changes.append(
                    Message(
                        "report.change", name=each.student.label, old=old or "–", new=new or "–"
                    )
                )
        return changes

    def outdated(self, standings: Sequence[Standing], adjustments: Adjustments) -> list[Standing]:
        """Return those whose hand-in has changed since their mark was adjusted, and remember all.

        A new row of `adjust.csv` is about the hand-in that the last run showed.
        """
        now = {each.student: _fingerprint(each) for each in standings}
        shown = {each.student: self._last_shown(each, now[each.student]) for each in standings}
        before, about = self._memory.get("adjusted", {}), {}
        for who, each in adjustments.items():
            seen = shown[who] if isinstance(who, Student) else _NOTHING
            about[_key(each)] = before.get(_key(each), seen)
        self._memory["adjusted"] = about
        self._memory["handins"] = {each.label: now[each] for each in now}
        return [
            each
            for each in standings
            if each.adjustment and about[_key(each.adjustment)] != now[each.student]
        ]

    def _last_shown(self, standing: Standing, now: str) -> str:
        """Where no fingerprint was kept, the points tell whether it is the same hand-in."""
        row, kept = self._rows.get(standing.student), self._memory.get("handins", {})
        if row is None:
            return _NOTHING if self._rows else now
        points = [row.get(score.skill, "") == str(score.points) for score in standing.scores]
        return str(kept.get(standing.student.label, now if all(points) else _NOTHING))


def _known_headings(row: Row) -> int:
    return len(row.columns("student|mark"))


def _fingerprint(standing: Standing) -> str:
    return digest(
        " ".join(digest(path.read_bytes()) for path in standing.best.staged.files).encode()
    )


def _key(adjustment: Adjustment) -> str:
    """A row that the teacher edits is a new decision, and so has a new key."""
    return f"{adjustment.name}: {adjustment.mark}: {adjustment.reason}"
