"""One program on a whole suite: its outcomes, and if wanted the cause of its failures."""

from __future__ import annotations

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.teaching.grading.feedback import Feedback, feedback_on, find_cause
from llk_judge.teaching.handins.names import absolute
from llk_judge.teaching.handins.students import Attempt, Submission
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Task
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.complaints import own_names
from llk_judge.testing.toolchains.programs import (
    SOURCES,
    BuildError,
    Program,
    Recipe,
    find_executable,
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


@dataclass(frozen=True)
class Graded:
    """One row of the table."""

    attempt: Attempt
    submission: Submission
    grade: Grade

    @property
    def cause(self) -> str:
        if self.submission.is_unread and not self.grade.outcome.passed:
            return "not-graded"
        if self.grade.outcome == Outcome.CE:
            return "build" if self.submission.path or self.submission.problems else "no-source"
        return self.grade.feedback.cause if self.grade.feedback else ""


@dataclass(frozen=True, kw_only=True)
class Grader:
    """A fault of the machine, such as a missing compiler or a full disk, is raised."""

    runner: Runner
    tasks: Mapping[str, Task]
    recipe: Recipe | None = None
    diagnoses: bool = False

    def grade(self, submission: Submission) -> Grade:
        not_built = [Outcome.CE] * len(self.tasks)
        if not submission.path:
            return Grade(outcomes=not_built)
        try:
            program = self._build(submission, submission.path)
        except BuildError as error:
            return Grade(outcomes=not_built, first_fault=error.message, log=error.log)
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
            file = submission.file_name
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
        if not submission.path or (grade.score and grade.outcome < Outcome.RE):
            return True
        try:
            program = self._build(submission, submission.path)
        except BuildError as error:
            return str(error.message) == str(grade.first_fault)
        worst = list(self.tasks.values())[grade.outcomes.index(grade.outcome)]
        _, (trial,) = self.runner.trials(program, [worst])
        return trial.outcome == grade.outcome

    def _build(self, submission: Submission, path: Path) -> Program:
        if submission.project:
            return self.runner.builder().build(submission.project)
        if not self.recipe:  # even a ready executable runs in a scratch folder, apart from others
            return Program(command=[find_executable(str(path.absolute()))], in_scratch=True)
        builder = self.runner.builder()
        if submission.files and not submission.in_place:
            path = _copied(absolute(path), submission.files, builder.folder / SOURCES)
        return builder.follow(self.recipe, path)


def _copied(source: Path, files: Sequence[Path], folder: Path) -> Path:
    """Copy the files of a source, which may be a folder, and return where it is now."""
    names = own_names([source, *files])
    for path in files:
        (folder / names[path]).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / names[path])
    return folder / names[source]
