"""How one program did on a whole suite."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from llk_judge.messages.message import Message
from llk_judge.teaching.grading.feedback import Feedback
from llk_judge.teaching.handins.staging import Staged, Submission
from llk_judge.testing.run.outcome import Outcome

NOT_GRADED = "not-graded"  # the cause of a hand-in that gets no mark
NO_SOURCE = "no-source"


@dataclass(frozen=True, kw_only=True)
class Grade:
    """The outcomes of one program, and what we can say of them."""

    outcomes: list[Outcome]  # one for each case
    first_fault: Message | None = None
    log: str = ""  # the compiler's first errors
    needed: Sequence[str] = ()  # the remedies without which it would not build
    forgiven: Sequence[str] = ()  # the faults of form that `--lenient` let pass
    forgivable: int = 0  # the number of cases that `--lenient` would help with
    feedback: Feedback | None = None
    fails_on_import: bool = False  # on some case
    may_lack_library: bool = False  # installing something on this machine might mend it

    @property
    def score(self) -> int:
        """The number of cases that it passed."""
        return self.outcomes.count(Outcome.AC)

    @property
    def outcome(self) -> Outcome:
        """The worst of its outcomes."""
        return max(self.outcomes)

    @property
    def is_judged(self) -> bool:
        """False if we could not try the program properly. `first_fault` then says why."""
        return self.outcome != Outcome.ERROR


@dataclass(frozen=True, eq=False)
class Graded:
    """One program of a student with its grade, or an attempt that has no program."""

    staged: Staged
    submission: Submission | None
    grade: Grade

    @property
    def name(self) -> str:
        return self.submission.name if self.submission else self.staged.attempt.name

    @property
    def cause(self) -> str:
        """One word for what went wrong, or "" if nothing did."""
        grade = self.grade
        if grade.outcome.passed:
            return ""
        if not grade.is_judged or self.staged.no_mark_reasons or self.may_need_loose_code:
            return NOT_GRADED
        if not self.submission and not self.staged.problems:
            return NO_SOURCE
        if grade.outcome == Outcome.CE:
            return "build"
        return grade.feedback.cause if grade.feedback else "unknown"

    @property
    def may_need_loose_code(self) -> bool:
        """Whether a file that is nobody's yet may be why the program does not build or run."""
        does_not_run = self.grade.outcome == Outcome.CE or self.grade.fails_on_import
        return bool(self.submission and self.staged.attempt.lacks) and does_not_run
