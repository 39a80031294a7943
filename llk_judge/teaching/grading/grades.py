"""One program on a whole suite: its outcomes, and if wanted the cause of its failures."""

from __future__ import annotations

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from llk_judge.messages.message import Message
from llk_judge.teaching.grading.feedback import Feedback, feedback_on, find_cause
from llk_judge.teaching.handins.staging import Staged, Submission
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Task
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import (
    SOURCES,
    BuildError,
    Program,
    Recipe,
)


@dataclass(frozen=True, kw_only=True)
class Grade:
    outcomes: list[Outcome]  # one for each case
    first_fault: Message | None = None
    log: str = ""  # the compiler's first errors
    needed: Sequence[str] = ()  # to build
    forgiven: Sequence[str] = ()
    forgivable: int = 0  # cases that `--lenient` would help with
    feedback: Feedback | None = None

    @property
    def score(self) -> int:
        return self.outcomes.count(Outcome.AC)

    @property
    def outcome(self) -> Outcome:
        return max(self.outcomes)


@dataclass(frozen=True, eq=False)
class Graded:
    """One row of the table: a program, or an attempt that has none."""

    staged: Staged
    submission: Submission | None
    grade: Grade

    @property
    def name(self) -> str:
        return self.submission.name if self.submission else self.staged.attempt.name

    @property
    def cause(self) -> str:
        """A program that runs has evidently not needed the loose files that it lacks."""
        grade, staged = self.grade, self.staged
        does_not_run = not grade.score or Outcome.RE in grade.outcomes
        if not grade.outcome.passed and (
            staged.is_incomplete or (staged.attempt.lacks and does_not_run)
        ):
            return "not-graded"
        if grade.outcome == Outcome.CE:
            return "build" if self.submission or staged.problems else "no-source"
        return grade.feedback.cause if grade.feedback else ""


@dataclass(frozen=True, kw_only=True)
class Grader:
    """A fault of the machine, such as a missing compiler or a full disk, is raised."""

    runner: Runner
    tasks: Mapping[str, Task]
    recipe: Recipe | None = None
    diagnoses: bool = False

    def grade(self, submission: Submission) -> Grade:
        try:
            program = self._build(submission)
        except BuildError as error:
            return Grade(
                outcomes=[Outcome.CE] * len(self.tasks), first_fault=error.message, log=error.log
            )
        tasks = list(self.tasks.values())
        program, trials = self.runner.trials(program, tasks)
        faults = [
            Message("testing.result", name=name, what=trial.message)
            for name, trial in zip(self.tasks, trials)
            if not trial.outcome.passed
        ]
        feedback = None
        if faults and self.diagnoses:
            finding = find_cause(self.runner, program, list(zip(tasks, trials)))
            file = submission.path.name
            feedback = feedback_on(finding, self.runner.conditions, file, self.recipe)
        return Grade(
            outcomes=[trial.outcome for trial in trials],
            first_fault=faults[0] if faults else None,
            needed=program.needed,
            forgiven=sorted({fault for trial in trials for fault in trial.forgiven}),
            forgivable=sum(trial.forgivable for trial in trials),
            feedback=feedback,
        )

    def still_holds(self, grade: Grade, submission: Submission) -> bool:
        """A program that did not build, crashed, was too slow or passed nothing may have lacked
        a library, memory or time. So build it again, and see whether its worst case ends the same.
        """
        if grade.score and grade.outcome < Outcome.RE:
            return True
        try:
            program = self._build(submission)
        except BuildError as error:
            return str(error.message) == str(grade.first_fault)
        worst = list(self.tasks.values())[grade.outcomes.index(grade.outcome)]
        _, (trial,) = self.runner.trials(program, [worst])
        return trial.outcome == grade.outcome

    def _build(self, submission: Submission) -> Program:
        """Each is built from a copy, so that the report's sources stay as they were handed in."""
        builder = self.runner.builder()
        if submission.project:
            return builder.build(submission.project)
        copy = shutil.copytree(submission.folder, builder.folder / SOURCES)
        path = copy / submission.path.relative_to(submission.folder)
        return builder.follow(self.recipe or Recipe(build=[], run=["{source}"]), path)
