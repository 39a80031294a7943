"""Building programs and trying them on inputs, all under the same conditions."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from llk_judge.messages.errors import ignore
from llk_judge.messages.message import Message, also
from llk_judge.testing.launcher import Launcher
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.own_files import file_names_in
from llk_judge.testing.run.process import Process, Run
from llk_judge.testing.run.sandbox import Sandbox
from llk_judge.testing.run.trial import Conditions, Task, Trial, judge_run
from llk_judge.testing.run.workers import Workers
from llk_judge.testing.toolchains.builder import Builder
from llk_judge.testing.toolchains.languages import toolchain_of
from llk_judge.testing.toolchains.programs import BuildError, Program, Recipe, paths_in
from llk_judge.testing.toolchains.projects import find_program, named_project
from llk_judge.testing.toolchains.sources import text_of
from llk_judge.testing.toolchains.workbench import Workshop

SMALLEST = 3  # a program that times out on so many of the smallest cases is spared the rest


class Runner:
    """Makes programs ready, runs them on tasks, and gives each run its verdict."""

    def __init__(
        self, conditions: Conditions, scratch: Path, jobs: int = 1, sandbox: Sandbox | None = None
    ) -> None:
        self.conditions = conditions
        self.scratch = scratch
        self.workers = Workers(jobs)
        self._sandbox = sandbox
        self._launcher = Launcher(scratch, self.workers, sandbox)
        self._workshop = Workshop(
            scratch,
            self._launcher.execute,
            for_a_judge=not conditions.file_io,
            is_isolated=sandbox is not None,
        )

    @property
    def isolation(self) -> str:
        """What keeps a program in: "bubblewrap", "landlock" or "none"."""
        return self._sandbox.name if self._sandbox else "none"

    def builder(self) -> Builder:
        """Return a builder for one more program."""
        return Builder(self._workshop)

    def prepare(self, words: Sequence[str], recipe: Recipe | None = None) -> Program:
        """Return the program that the user's words name: a command, or a source to be built.

        Raises `BuildError` if there is no such program, or if it does not build.
        """
        first = Path(words[0])
        if recipe:
            program = self.builder().follow(recipe, first)
        elif toolchain_of(first):
            program = self._built_from(first)
        else:
            texts = (text_of(Path(word)) for word in words if os.path.isfile(word))
            program = Program(command=[find_program(words[0])], file_names=file_names_in(texts))
        needs = program.needs.reading(*paths_in(words))
        return replace(program, command=[*program.command, *words[1:]], needs=needs)

    def trial(self, program: Program, task: Task, conditions: Conditions | None = None) -> Trial:
        """Run a program on one task, and judge it. `conditions` take the place of the runner's."""
        conditions = conditions or self.conditions
        # Other legal routes are longer than ours, so the cap grows with the answer.
        most = conditions.limits.output + 8 * task.answer_size
        conditions = replace(conditions, limits=replace(conditions.limits, output=most))
        try:
            runs = self._launcher.run(program, task.data, conditions)
        except OSError as error:
            if error.errno != errno.ENOEXEC:
                raise
            return Trial(outcome=Outcome.RE, message=Message("running.cannot-start"))
        trials = [judge_run(run, task, conditions) for run in runs]
        answered = [trial for trial in trials if trial.answered]
        trial = answered[0] if answered else trials[0]
        return _noting_own_files(trial, conditions) if program.own_files else trial

    def trials(
        self, program: Program, tasks: Sequence[Task], progress: Callable[[int], object] = ignore
    ) -> tuple[Program, list[Trial]]:
        """Run a program on all tasks, the smallest first. Return it, and a trial for each task.

        The program that is returned has `own_files` set if the first trial shows that it needs it.
        """
        done: dict[int, Trial] = {}  # by the number of the task

        def attempt(number: int) -> None:
            done[number] = self.trial(program, tasks[number])

        def attempt_all(numbers: list[int]) -> None:
            missing = [number for number in numbers if number not in done]
            self.workers.map(attempt, missing, lambda count: progress(len(done)))

        order = _smallest_first(tasks)
        first = order[0]
        attempt_all([first])
        program = self.detect_file_io(program, tasks[first], done[first])
        if program.own_files:  # the first trial ran without them, so repeat it
            done.clear()
        attempt_all(order[:SMALLEST])
        if len(tasks) > SMALLEST and all(trial.outcome == Outcome.TLE for trial in done.values()):
            message = Message("running.not-run", count=SMALLEST)
            for number in order:
                trial = done.get(number, Trial(outcome=Outcome.TLE))
                done[number] = replace(trial, message=message)
        attempt_all(order)
        return program, [done[number] for number in range(len(tasks))]

    def detect_file_io(self, program: Program, task: Task, trial: Trial) -> Program:
        """Return the program, with `own_files` set if it turns out to open files of its own.

        If `trial` has no usable answer, we run the task again with files to read and write.
        """
        if trial.outcome in (Outcome.AC, Outcome.WA) or trial.forgivable or program.own_files:
            return program
        with_files = replace(program, own_files=True)
        other = self.trial(with_files, task, replace(self.conditions, lenient=True))
        if other.answered and not trial.answered:
            return with_files
        if other.outcome.passed and trial.outcome == Outcome.PE:
            return with_files  # a complaint about a missing file can look like an answer
        return program

    def explain(self, program: Program, task: Task) -> tuple[Message, ...]:
        """Run it once more, and return lines that say where in its source it fails, if we can."""

        def run_again(executable: str | None) -> Run:
            command = [executable or program.command[0], *program.command[1:]]
            runs = self._launcher.run(replace(program, command=command), task.data, self.conditions)
            return runs[0]

        return program.explain(run_again) if program.explain else ()

    def started(self, program: Program) -> AbstractContextManager[Process]:
        """Start a program that we talk to through pipes, and end it when the block is left.

        The caller minds the time. The stack is the system's own, because such a run cannot be
        repeated if large stacks leave no room for threads.
        """
        return self._launcher.started(program, replace(self.conditions.limits, stack=0))

    def _built_from(self, source: Path) -> Program:
        if not source.is_file():
            raise BuildError(Message("building.no-file", path=source))
        program = self.builder().build(named_project(source))
        if self._sandbox or program.needs_copy or not program.script:
            return program
        # Where a script lies, it also finds what no source spells out, such as node_modules.
        return replace(program, command=program.command_for(source.absolute()))


def _smallest_first(tasks: Sequence[Task]) -> list[int]:
    """Return the numbers of the tasks by size. Those with nothing to answer come last."""

    def rank(number: int) -> tuple[bool, int]:
        return tasks[number].answer_size == 0, len(tasks[number].data)

    return sorted(range(len(tasks)), key=rank)


def _noting_own_files(trial: Trial, conditions: Conditions) -> Trial:
    """Say in a trial that a program's own files were forgiven, or which option would help."""
    if conditions.lenient:
        return replace(trial, forgiven=trial.forgiven | {"files"})
    if trial.outcome.passed:
        return trial
    advice = Message("running.drop-file-io" if conditions.file_io else "running.add-file-io")
    return replace(trial, message=also(advice, trial.message), forgivable=True)
