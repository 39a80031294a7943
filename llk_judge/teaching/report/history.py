"""What has changed since the last run: marks, and the hand-ins behind adjusted marks."""

from __future__ import annotations

from collections.abc import Sequence

from llk_judge.messages.message import Message
from llk_judge.teaching.grading.adjustments import Adjustment, Adjustments
from llk_judge.teaching.grading.digests import digest, file_digest
from llk_judge.teaching.grading.standings import Standing, mark_text
from llk_judge.teaching.handins.directory import Directory
from llk_judge.teaching.handins.students import Student
from llk_judge.teaching.report.marker import Marker, Shown

_NOTHING = "nothing"  # in place of a digest, where the student had no such hand-in


class History:
    """This run's standings, beside what the marker says of the last run."""

    def __init__(
        self,
        marker: Marker,
        standings: Sequence[Standing],
        adjustments: Adjustments,
        directory: Directory,
    ) -> None:
        self._marker = marker
        self._standings = standings
        self._handin = {standing.student: _handin_digest(standing) for standing in standings}
        self._before: dict[Student, Shown] = {}
        self.has_lost_a_student = False  # the last run gave a mark to somebody who is gone
        self._recognise_students(directory)
        self._appeals = self._handins_behind(adjustments)  # an appeal is a row of adjust.csv

    def changed_marks(self) -> list[Message]:
        """Return a line for each student whose mark differs from the last run's."""
        changes = []
        for standing in self._standings:
            before = self._before.get(standing.student)
            new = mark_text(standing.mark)
            if before and before.mark != new:
                name = standing.student.label
                changes.append(
                    Message("report.change", name=name, old=before.mark or "–", new=new or "–")
                )
        return changes

    def is_outdated(self, standing: Standing) -> bool:
        """Say whether a student's hand-in has changed since their mark was adjusted."""
        if standing.adjustment is None:
            return False
        return self._appeals[_key(standing.adjustment)] != self._handin[standing.student]

    def remember(self) -> None:
        """Put this run into the marker, in place of the last."""
        self._marker.appeals = self._appeals
        self._marker.students = {
            standing.student.label: Shown(
                name=standing.student.full_name,
                id=standing.student.id,
                mark=mark_text(standing.mark),
                earned=mark_text(standing.earned),
                handin=self._handin[standing.student],
                is_open=standing.student.is_open,
            )
            for standing in self._standings
        }

    def _recognise_students(self, directory: Directory) -> None:
        """Find each student of the last run among those of this one."""
        by_label = {standing.student.label: standing.student for standing in self._standings}
        for label, shown in self._marker.students.items():
            student = by_label.get(label) or _find(shown, directory)
            if student is None:
                if not shown.is_open:
                    self.has_lost_a_student = True
            elif student not in self._before or not shown.is_open:
                # Two old rows may now be one student. Then the row that was not open counts.
                self._before[student] = shown

    def _handins_behind(self, adjustments: Adjustments) -> dict[str, str]:
        """Map each row of `adjust.csv` to the digest of the hand-in that it is about.

        A new row is about the hand-in that the last run showed.
        """
        last_shown = {}
        for standing in self._standings:
            if standing.adjustment:
                last_shown[_key(standing.adjustment)] = self._last_shown(standing)
        handins = {}
        for key in map(_key, adjustments.values()):
            handins[key] = self._marker.appeals.get(key, last_shown.get(key, _NOTHING))
        return handins

    def _last_shown(self, standing: Standing) -> str:
        """Return the digest of the student's hand-in as the last run showed it."""
        now = self._handin[standing.student]
        if not self._marker.students:  # this is the first run
            return now
        before = self._before.get(standing.student)
        if before is None:
            return _NOTHING
        if before.handin:
            return before.handin
        # An old release kept no digest, so the points must tell whether it is the same hand-in.
        return now if before.earned == mark_text(standing.earned) else _NOTHING


def _find(shown: Shown, directory: Directory) -> Student | None:
    """Return who goes by an earlier name or id now, as after a late hand-in under another name."""
    for name in (shown.name, shown.id):
        fitting = list(directory.find(name))
        if len(fitting) == 1 and isinstance(fitting[0], Student):
            return fitting[0]
    return None


def _handin_digest(standing: Standing) -> str:
    """Return a digest of the files in the attempt that counts."""
    digests = [file_digest(path) for path in standing.best.staged.files]
    return digest(" ".join(digests).encode())


def _key(adjustment: Adjustment) -> str:
    """Return a name for a row of `adjust.csv`. An edited row is a new decision, with a new name."""
    return f"{adjustment.name}: {adjustment.mark}: {adjustment.reason}"
