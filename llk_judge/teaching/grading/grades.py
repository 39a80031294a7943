"""One program on a whole suite: its codes, and if wanted the cause of its failures."""

from __future__ import annotations

import errno
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from llk_judge.core.formats.cases import Draft
from llk_judge.core.formats.painting import to_draft_values
from llk_judge.core.reader.sizes import BLOG_SIZE
from llk_judge.core.replay import read_cases
from llk_judge.messages.errors import UsageError, of_system
from llk_judge.messages.message import Message
from llk_judge.teaching.handins.handins import Handin, companions
from llk_judge.testing.build.programs import BuildError, Program, Recipe, find_executable
from llk_judge.testing.build.projects import Project
from llk_judge.testing.diagnose.lab import Diagnosis, Lab
from llk_judge.testing.diagnose.stress import Finding, Stress
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.run.trial import Assignment, Task, Trial
from llk_judge.testing.runner import Runner

DIAGNOSIS_SECONDS = 30.0  # most take one or two; the rest is for Java and for a busy machine
DIAGNOSIS_LIMITS = 4  # time limits, for a program that only times out


class Grade(NamedTuple):
    outcomes: list[Outcome]  # one for each case
    first_fault: Message | None = None
    needed: Sequence[str] = ()  # to build
    forgiven: Sequence[str] = ()
    forgivable: int = 0  # cases that `--lenient` would help with
    finding: Finding | None = None

    @property
    def score(self) -> int:
        return self.outcomes.count(Outcome.AC)

    @property
    def outcome(self) -> Outcome:
        return max(self.outcomes)

    @property
    def cause(self) -> str:
        if self.outcome == Outcome.CE:
            return "build"
        return self.finding.diagnosis.cause if self.finding else ""


class Grader(NamedTuple):
    runner: Runner
    tasks: Mapping[str, Task]
    everyone: Sequence[Handin]
    recipe: Recipe | None = None
    diagnoses: bool = False

    def check_tools(self) -> None:
        """A missing compiler is no student's fault, so it stops the work before it starts."""
        for toolchain in {each.project.toolchain for each in self.everyone if each.project}:
            toolchain.find_tool()

    def grade(self, handin: Handin) -> Grade:
        try:
            program = self._build(handin)
        except BuildError as error:
            return Grade([Outcome.CE] * len(self.tasks), error.message)
        except OSError as error:
            if error.errno in (
                errno.ENOSPC,
                errno.EDQUOT,
                errno.ENOMEM,
                errno.EMFILE,
                errno.EAGAIN,
            ):
                raise  # the machine's fault
            return Grade([Outcome.CE] * len(self.tasks), of_system(error))
        program, trials = self.runner.trials(program, list(self.tasks.values()))
        failed = [
            (name, self.tasks[name], trial)
            for name, trial in zip(self.tasks, trials)
            if not trial.outcome.passed
        ]
        return Grade(
            [trial.outcome for trial in trials],
            Message("testing.result", name=failed[0][0], what=failed[0][2].message)
            if failed
            else None,
            program.needed,
            sorted({fault for trial in trials for fault in trial.forgiven}),
            sum(trial.forgivable for trial in trials),
            self._diagnose(program, failed) if failed and self.diagnoses else None,
        )

    def _build(self, handin: Handin) -> Program:
        if handin.problem:
            raise BuildError(handin.problem)
        if self.recipe:
            files = companions(handin, self.everyone, self.runner.conditions.sandbox)
            builder, source = self.runner.builder(), handin.path
            if files:
                main = Path(os.path.abspath(source))
                own = [main, *files] if main.is_file() else files
                builder.copy(Project(own[0], tuple(own)))
                source = (
                    builder.copy_of(own[0]).parents[len(own[0].relative_to(main.parent).parts) - 1]
                    / main.name
                )
            return builder.follow(self.recipe, source)
        if handin.project:
            return self.runner.builder().build(handin.project, handin.in_place)
        # Even a ready executable runs in a scratch folder, apart from the others.
        return Program(command=[find_executable(str(handin.path.absolute()))], in_scratch=True)

    def _diagnose(self, program: Program, failed: list[tuple[str, Task, Trial]]) -> Finding:
        """Start from the first small case that failed, with a wrong answer if there is one."""
        _, task, trial = min(
            failed, key=lambda each: (each[2].outcome != Outcome.WA, len(each[1].data) // 4096)
        )
        settings, drafts = task.settings, []
        for case in read_cases(task.source(), settings):
            board = case.board
            queries = [(a, b) for _, a, b in case.queries if a in board and b in board]
            drafts.append(Draft(to_draft_values(board.rows, settings), queries))
        if not settings.format.many_cases:
            settings = settings._replace(size_line=case.size_line)
            if not settings.size_varies and (board.height, board.width) != BLOG_SIZE:
                settings = settings._replace(size=(board.height, board.width))
        limit = self.runner.conditions.limits.seconds
        seconds = DIAGNOSIS_LIMITS * limit if trial.outcome == Outcome.TLE else DIAGNOSIS_SECONDS
        with suppress(UsageError):  # the board is too small for experiments
            lab = Lab(self.runner, program, Assignment(settings, self.runner.conditions))
            suspects = [] if settings.rules.border else [drafts]
            if finding := Stress(lab, seconds).hunt(1, suspects):
                return finding
        again = self.runner.trial(program, task)
        diagnosis = Diagnosis("flaky", Message("evidence.flaky"))
        if not again.outcome.passed:
            diagnosis = Diagnosis("unknown", Message("evidence.none"))
        return Finding(
            task, trial, trial.fault.query if trial.fault else 0, diagnosis, is_minimal=False
        )
