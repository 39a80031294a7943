"""Building one program, running it on every case, and finding out why it fails.

A hand-in's trouble is its own. Whatever is raised while one is graded, we then try a right program
of our own. If that works, the machine is sound: this student has no mark, and the class goes on.
"""

from __future__ import annotations

import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from llk_judge.messages.errors import Note, OnNote
from llk_judge.messages.message import Message
from llk_judge.teaching.grading.feedback import Feedback, feedback_on, find_cause
from llk_judge.teaching.grading.grades import Grade, Graded
from llk_judge.teaching.handins.staging import Staged, Submission
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.sandbox import SandboxError
from llk_judge.testing.run.trial import Task, Trial
from llk_judge.testing.run.watching import CancelledError
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import (
    SOURCES,
    BuildError,
    Program,
    Recipe,
    UnsureBuildError,
)

Describe = Callable[[Exception], Message]  # puts any error into words for the teacher

_RUN_AS_IT_IS = Recipe(build=[], run=["{source}"])  # for an executable
# What Python, Node.js and Java print when an import fails, as in `ImportError: cannot import name`.
_IMPORT_FAULT = re.compile(
    "ModuleNotFoundError|ImportError|MODULE_NOT_FOUND|Cannot find module|NoClassDefFoundError"
)


@dataclass(frozen=True, kw_only=True)
class Grader:
    """Grades programs on one suite."""

    runner: Runner
    tasks: Mapping[str, Task]
    recipe: Recipe | None
    explains: bool  # whether to look for the cause of a failure, which takes many more runs
    describe: Describe
    on_note: OnNote

    def grade_attempt(
        self, staged: Staged, grade_one: Callable[[Submission], Grade]
    ) -> list[Graded]:
        """Grade each program of an attempt with `grade_one`. Raises if the machine fails."""
        if not staged.programs:
            return [Graded(staged, None, self._ends_as(Outcome.CE))]
        rows = []
        for submission in staged.programs:
            try:
                grade = grade_one(submission)
            except Exception as error:
                self._rule_out_the_machine(submission, error)
                grade = self._ends_as(Outcome.ERROR, self.describe(error))
            rows.append(Graded(staged, submission, grade))
        return rows

    def grade(self, submission: Submission) -> Grade:
        """Build a program, and run it on every case."""
        try:
            program = self._build(submission)
        except UnsureBuildError as error:  # our choice of files or our limit may be to blame
            return self._ends_as(Outcome.ERROR, error.message, error.log)
        except BuildError as error:
            return self._ends_as(Outcome.CE, error.message, error.log)
        program, trials = self.runner.trials(program, list(self.tasks.values()))
        faults = [
            Message("testing.result", name=name, what=trial.message)
            for name, trial in zip(self.tasks, trials)
            if not trial.outcome.passed
        ]
        feedback = None
        if faults and self.explains:
            feedback = self._explain(submission, program, trials)
        outcomes = [trial.outcome for trial in trials]
        # What we compile has all its libraries once it is built.
        loads_libraries = bool(program.script) or not submission.project
        return Grade(
            outcomes=outcomes,
            first_fault=faults[0] if faults else None,
            needed=program.needed,
            forgiven=sorted({fault for trial in trials for fault in trial.forgiven}),
            forgivable=sum(trial.forgivable for trial in trials),
            feedback=feedback,
            fails_on_import=any(map(_fails_on_import, trials)),
            may_lack_library=loads_libraries and max(outcomes) < Outcome.TLE,
        )

    def still_holds(self, grade: Grade, submission: Submission) -> bool:
        """Build a program again, and say whether its worst case ends as it did in `grade`."""
        try:
            program = self._build(submission)
        except BuildError as error:
            return str(error.message) == str(grade.first_fault)
        tasks = list(self.tasks.values())
        worst = tasks[grade.outcomes.index(grade.outcome)]
        _, [trial] = self.runner.trials(program, [worst])
        return trial.outcome == grade.outcome and _fails_on_import(trial) == grade.fails_on_import

    def _build(self, submission: Submission) -> Program:
        """Build from a copy, so that the report's sources stay as they were handed in."""
        builder = self.runner.builder()
        if submission.project:
            return builder.build(submission.project)
        copy = shutil.copytree(submission.folder, builder.folder / SOURCES)
        path = copy / submission.path.relative_to(submission.folder)
        return builder.follow(self.recipe or _RUN_AS_IT_IS, path)

    def _explain(
        self, submission: Submission, program: Program, trials: Sequence[Trial]
    ) -> Feedback | None:
        """Find the cause of a failure. If that goes wrong, the verdicts stand without one."""
        try:
            finding = find_cause(self.runner, program, list(zip(self.tasks.values(), trials)))
            return feedback_on(finding, self.runner.conditions, submission.path.name, self.recipe)
        except Exception as error:
            self._rule_out_the_machine(submission, error)
            why = self.describe(error)
            self.on_note(
                Note(Message("grading.unexplained", name=submission.name, why=why), "warning")
            )
            return None

    def _rule_out_the_machine(self, submission: Submission, error: Exception) -> None:
        """Build and run a right program, and raise if that fails too."""
        # We were told to stop, or the sandbox has failed a trial of its own.
        if isinstance(error, (CancelledError, SandboxError)):
            raise error
        toolchain = submission.project.toolchain if submission.project else None
        self.runner.builder().try_out(toolchain)

    def _ends_as(self, outcome: Outcome, why: Message | None = None, log: str = "") -> Grade:
        """Return the grade of a program that was never run."""
        outcomes = [outcome] * len(self.tasks)
        return Grade(outcomes=outcomes, first_fault=why, log=log, may_lack_library=True)


def _fails_on_import(trial: Trial) -> bool:
    said = "\n".join([str(trial.message), *trial.stderr])
    return not trial.outcome.passed and bool(_IMPORT_FAULT.search(said))
