"""Where each student stands: their best program, their points and their mark."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from llk_judge.teaching.grading.adjustments import Adjustment, Adjustments
from llk_judge.teaching.grading.grades import Graded
from llk_judge.teaching.grading.marks import Score, demand_of, scores
from llk_judge.teaching.handins.students import Student
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Task

_UNFIT_IN_A_NAME = r"""[^\w .()+,=@-]|^\.|[ .]$|^(?i:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)"""


@dataclass(frozen=True, kw_only=True, eq=False)
class Standing:
    student: Student
    file_name: str  # of their page, and of the folder for their sources
    points: dict[Graded, int]  # of each program
    best: Graded
    scores: list[Score]
    adjustment: Adjustment | None

    @property
    def cause(self) -> str:
        """Any program that we could not judge may have been the best."""
        is_in_doubt = any(row.cause == "not-graded" for row in self.points)
        return "not-graded" if is_in_doubt and self.best.cause else self.best.cause

    @property
    def earned(self) -> int | None:
        return None if self.cause == "not-graded" else self.points[self.best]

    @property
    def mark(self) -> Fraction | int | None:
        """Out of 100. No mark is better than a wrong one."""
        return self.adjustment.mark if self.adjustment else self.earned


def standings_of(
    graded: Mapping[Student, Sequence[Graded]], tasks: Mapping[str, Task], adjustments: Adjustments
) -> list[Standing]:
    demands = [demand_of(name, task) for name, task in tasks.items()]
    standings = []
    for student, file_name in _file_names(list(graded)).items():
        by_skill = {row: scores(demands, row.grade.outcomes) for row in graded[student]}
        points = {row: sum(each.points for each in own) for row, own in by_skill.items()}
        merit = {
            row: (points[row], row.grade.score, row.grade.outcome != Outcome.CE) for row in points
        }
        best = max(merit, key=merit.__getitem__)
        standings.append(
            Standing(
                student=student,
                file_name=file_name,
                points=points,
                best=best,
                scores=by_skill[best],
                adjustment=adjustments.get(student),
            )
        )
    return standings


def mark_text(mark: Fraction | int | None) -> str:
    return "" if mark is None else f"{round(float(mark), 2):g}"


def _file_names(students: list[Student]) -> dict[Student, str]:
    """Namesakes are told apart by their ids. A class that is added later renames nobody."""
    namesakes, names, taken = Counter((each.folder, each.name) for each in students), {}, set()
    for student in students:
        id = (
            f"-{student.id[:20]}"
            if student.id and namesakes[student.folder, student.name] > 1
            else ""
        )
        name = re.sub(_UNFIT_IN_A_NAME, "_", student.full_name[:60] + id) or "_"
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        names[student] = name
    return names
