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
    page: str  # the name of its file
    best: Graded  # of so many
    programs: int
    scores: list[Score]
    adjustment: Adjustment | None

    @property
    def earned(self) -> int:
        return sum(score.points for score in self.scores)

    @property
    def mark(self) -> Fraction:
        return self.adjustment.mark if self.adjustment else Fraction(self.earned)

    @property
    def is_final(self) -> bool:
        """A mark that the machine may have spoilt must not go back to the course site."""
        return bool(self.adjustment) or self.best.cause != "not-graded"


def standings_of(
    graded: Mapping[Student, Sequence[Graded]], tasks: Mapping[str, Task], adjustments: Adjustments
) -> list[Standing]:
    demands = [demand_of(name, task) for name, task in tasks.items()]

    def merit(row: Graded) -> tuple[int, int, bool, bool]:
        points = sum(score.points for score in scores(demands, row.grade.outcomes))
        return points, row.grade.score, row.grade.outcome != Outcome.CE, row.cause != "no-source"

    standings, pages = [], _page_names(list(graded))
    for student, rows in graded.items():
        best = max(rows, key=merit)
        standings.append(
            Standing(
                student=student,
                page=pages[student],
                best=best,
                programs=sum(bool(row.submission.path) for row in rows),
                scores=scores(demands, best.grade.outcomes),
                adjustment=adjustments.get(student),
            )
        )
    return standings


def mark_text(mark: Fraction) -> str:
    return f"{round(float(mark), 2):g}"


def _page_names(students: list[Student]) -> dict[Student, str]:
    """Namesakes are told apart by their ids."""
    namesakes, pages, taken = Counter(each.full_name for each in students), {}, set()
    for student in students:
        id = f"-{student.id[:20]}" if student.id and namesakes[student.full_name] > 1 else ""
        page = re.sub(_UNFIT_IN_A_NAME, "_", student.full_name[:60] + id) or "_"
        while page.casefold() in taken:
            page += "_"
        taken.add(page.casefold())
        pages[student] = f"{page}.html"
    return pages
