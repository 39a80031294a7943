"""Where each student stands: their best program, their points and their mark."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from llk_judge.teaching.grading.adjustments import Adjustment, Adjustments
from llk_judge.teaching.grading.grades import NO_SOURCE, NOT_GRADED, Graded
from llk_judge.teaching.grading.marks import Score, demand_of, scores
from llk_judge.teaching.handins.students import Student
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Task

_UNFIT_IN_A_FILE_NAME = re.compile(
    r"""[^\w .()+,=@-]                               # a sign such as / or ?
    | ^\. | [ .]$                                    # a hidden name, or an end that Windows drops
    | ^(?i:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)      # a device of Windows, as in con.c""",
    re.VERBOSE,
)
_LONGEST_FILE_NAME = 220  # bytes; systems allow 255, and we add endings such as `.old2.html`


@dataclass(frozen=True, kw_only=True, eq=False)
class Standing:
    """One student's result."""

    student: Student
    file_name: str  # of their page, and of the folder for their sources
    points: dict[Graded, int]  # of each program
    best: Graded
    scores: list[Score]  # of the best program
    adjustment: Adjustment | None

    @property
    def decisive(self) -> Graded:
        """The program that decides the result: the best, or one that may have been better."""
        if self.best.cause in ("", NOT_GRADED):
            return self.best
        return next((row for row in self.points if row.cause == NOT_GRADED), self.best)

    @property
    def cause(self) -> str:
        return self.decisive.cause

    @property
    def earned(self) -> int | None:
        """The points that the tests gave, or None: no mark is better than a wrong one."""
        return None if self.cause == NOT_GRADED else self.points[self.best]

    @property
    def mark(self) -> Fraction | int | None:
        """The mark out of 100: the teacher's if adjust.csv has one, or else the one earned."""
        return self.adjustment.mark if self.adjustment else self.earned

    @property
    def is_in_the_mean(self) -> bool:
        """Whether this is a student's mark. An open entry or a stray document may be nobody's."""
        student = self.student
        if self.mark is None or student.is_open:
            return False
        return self.cause != NO_SOURCE or bool(student.people or student.site or self.adjustment)

    @property
    def roster_name(self) -> str:
        """What the roster calls the student, or each member of the group."""
        people = sorted(self.student.people, key=lambda person: person.line)
        return ", ".join(person.label for person in people)

    @property
    def rest_of_roster_name(self) -> str:
        """What the roster adds to the hand-in's name: `Ann Lee` to `101`, or `101` to `Ann Lee`."""
        name = self.student.name
        if self.roster_name == name:
            return ""
        if len(self.student.people) > 1:
            return self.roster_name
        return self.roster_name.removeprefix(f"{name} ").removesuffix(f" {name}")

    def mark_out_of(self, most: Fraction) -> Fraction | None:
        """Return the mark on the scale of the roster's column."""
        return None if self.mark is None else self.mark * most / 100


def standings_of(
    graded: Mapping[Student, Sequence[Graded]], tasks: Mapping[str, Task], adjustments: Adjustments
) -> list[Standing]:
    """Give each student the points of their best program."""
    demands = [demand_of(name, task) for name, task in tasks.items()]
    file_names = _file_names(list(graded))
    standings = []
    for student, rows in graded.items():
        scores_of = {row: scores(demands, row.grade.outcomes) for row in rows}
        points = {row: sum(score.points for score in scores_of[row]) for row in rows}
        best = _best_of(points)
        standings.append(
            Standing(
                student=student,
                file_name=file_names[student],
                points=points,
                best=best,
                scores=scores_of[best],
                adjustment=adjustments.get(student),
            )
        )
    return standings


def mark_text(mark: Fraction | int | None) -> str:
    """Write a mark with at most two decimals, of which a half is rounded up. No mark is ""."""
    if mark is None:
        return ""
    hundredths = int(mark * 100 + Fraction(1, 2))
    return f"{hundredths / 100:.2f}".rstrip("0").rstrip(".")


def _best_of(points: Mapping[Graded, int]) -> Graded:
    """Return the program with the most points, then the most cases, and then one that builds."""

    def rank(row: Graded) -> tuple[int, int, bool]:
        return points[row], row.grade.score, row.grade.outcome < Outcome.CE

    return max(points, key=rank)


def _file_names(students: list[Student]) -> dict[Student, str]:
    """Give each student a name that any file system takes.

    Namesakes are told apart by their ids. A class that is added later renames nobody.
    """
    count_of = Counter((student.folder, student.name) for student in students)
    names = {}
    taken = set()
    for student in students:
        name = student.full_name[:60]
        if student.id and count_of[student.folder, student.name] > 1:
            name += f"-{student.id[:20]}"
        name = name.encode(errors="replace")[:_LONGEST_FILE_NAME].decode(errors="ignore")
        name = _UNFIT_IN_A_FILE_NAME.sub("_", name) or "_"
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        names[student] = name
    return names
