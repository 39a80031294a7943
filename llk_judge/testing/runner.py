"""Building programs and trying them on inputs, all under the same conditions."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from llk_judge.messages.errors import ignore
from llk_judge.messages.message import Message, also
from llk_judge.testing.cases.case_files import INPUT_FILE, OUTPUT_FILE
from llk_judge.testing.run import clock, own_files
from llk_judge.testing.run.folders import temporary_folder
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.process import CancelledError, Launch, Process, Run, run_process
from llk_judge.testing.run.sandbox import Sandbox, SandboxError, bubblewrap_fault
from llk_judge.testing.run.trial import Conditions, Task, Trial, judge_run
from llk_judge.testing.run.view import Needs
from llk_judge.testing.run.workers import Workers
from llk_judge.testing.toolchains.builder import Builder, Workshop
from llk_judge.testing.toolchains.languages import toolchain_of, toolchains
from llk_judge.testing.toolchains.programs import (
    SOURCES,
    BuildError,
    Program,
    Recipe,
    anchored,
    find_executable,
    paths_in,
)
from llk_judge.testing.toolchains.projects import named_project
from llk_judge.testing.toolchains.sources import text_of

SMALLEST = 3  # a program that times out on so many of the smallest cases is spared the rest
KILLED = -9  # the status of a process that the system has ended, as when memory is short


class Runner:
    def __init__(
        self, conditions: Conditions, scratch: Path, jobs: int = 1, sandbox: Sandbox | None = None
    ) -> None:
        self.conditions, self.scratch, self.workers = conditions, scratch, Workers(jobs)
        self._sandbox = sandbox
        self._sandbox_for = lru_cache(maxsize=4 * jobs)(self._make_sandbox)
        self._threaded: set[tuple[str, ...]] = set()  # commands with no room for large stacks
        self._workshop = Workshop(scratch, self._execute, not conditions.file_io, bool(sandbox))

    @property
    def isolation(self) -> str:
        """What keeps a program in: "bubblewrap", "landlock" or "none"."""
        return self._sandbox.name if self._sandbox else "none"

    def builder(self) -> Builder:
        return Builder(self._workshop)

    def prepare(self, words: Sequence[str], recipe: Recipe | None = None) -> Program:
        """Return the program that the user's words name: a command, or a source to be built."""
        source = Path(words[0])
        if recipe:
            program = self.builder().follow(recipe, source)
        elif toolchain_of(source) is None:
            names = own_files.file_names_in(text_of(Path(w)) for w in words if os.path.isfile(w))
            program = Program(command=[find_executable(words[0])], file_names=names)
        elif not source.is_file():
            raise BuildError(Message("building.no-file", path=source))
        else:
            program = self.builder().build(named_project(source))
            if program.script and not (self._sandbox or program.needs_copy):
                # Where it lies, it also finds what no source spells out, such as node_modules.
                program = replace(program, command=program.command_for(source.absolute()))
        needs = program.needs.reading(*paths_in(anchored(words)))
        return replace(program, command=[*program.command, *words[1:]], needs=needs)

    def detect_file_io(self, program: Program, task: Task, trial: Trial) -> Program:
        """After a trial with no proper output, see whether files beside the streams would help."""
        if trial.outcome in (Outcome.AC, Outcome.WA) or trial.forgivable or program.own_files:
            return program
        with_files = replace(program, own_files=True)
        other = self.trial(with_files, task, replace(self.conditions, lenient=True))
        helps = other.answered and not trial.answered
        return (
            with_files
            if helps or (other.outcome.passed and trial.outcome == Outcome.PE)
            else program
        )

    def trials(
        self, program: Program, tasks: Sequence[Task], progress: Callable[[int], object] = ignore
    ) -> tuple[Program, list[Trial]]:
        """Return the program as `detect_file_io` leaves it, and a trial for each task."""
        numbers, done = range(len(tasks)), dict[int, Trial]()
        order = sorted(numbers, key=lambda n: (not tasks[n].answer_size, len(tasks[n].data)))

        def attempt(number: int) -> None:
            done[number] = self.trial(program, tasks[number])

        def run(wanted: list[int]) -> None:
            missing = [number for number in wanted if number not in done]
            self.workers.map(attempt, missing, lambda count: progress(len(done)))

        run(order[:1])
        program = self.detect_file_io(program, tasks[order[0]], done[order[0]])
        if program.own_files:
            done.clear()
        run(order[:SMALLEST])
        if len(tasks) > SMALLEST and all(trial.outcome == Outcome.TLE for trial in done.values()):
            skipped = Trial(outcome=Outcome.TLE, message=Message("running.not-run", count=SMALLEST))
            for number in numbers:
                done[number] = replace(done.get(number, skipped), message=skipped.message)
        run(order)
        return program, [done[number] for number in numbers]

    def trial(self, program: Program, task: Task, conditions: Conditions | None = None) -> Trial:
        conditions = conditions or self.conditions
        # Other legal routes are longer than ours, so the cap grows with the answer.
        most = conditions.limits.output + 8 * task.answer_size
        conditions = replace(conditions, limits=replace(conditions.limits, output=most))
        try:
            runs = self._fair_run(program, task.data, conditions)
        except OSError as error:
            if error.errno != errno.ENOEXEC:
                raise
            return Trial(outcome=Outcome.RE, message=Message("running.cannot-start"))
        trials = [judge_run(run, task, conditions) for run in runs]
        trial = next((each for each in trials if each.answered), trials[0])
        if not program.own_files:
            return trial
        if conditions.lenient:
            return replace(trial, forgiven=trial.forgiven | {"files"})
        if trial.outcome.passed:
            return trial
        advice = Message("running.drop-file-io" if conditions.file_io else "running.add-file-io")
        return replace(trial, message=also(advice, trial.message), forgivable=True)

    def explain(self, program: Program, task: Task) -> tuple[Message, ...]:
        """Run it once more, and return lines that say where in its source it fails, if we can."""

        def run_again(executable: str | None) -> Run:
            command = [executable or program.command[0], *program.command[1:]]
            return self._fair_run(replace(program, command=command), task.data, self.conditions)[0]

        return program.explain(run_again) if program.explain else ()

    @contextmanager
    def started(self, program: Program) -> Iterator[Process]:
        """Start a program that we talk to through pipes, and end it when the block is left.

        The caller minds the time. The stack is the system's own, because such a run cannot be
        repeated if large stacks leave no room for threads.
        """
        limits = replace(self.conditions.limits, stack=0)
        with temporary_folder(self.scratch) as folder:
            if program.in_scratch or self._sandbox:
                launch = self._launch_in(folder, program)
            else:
                launch = Launch(command=program.command)
            process = Process(*self._fitted(launch, limits))
            try:
                yield process
            finally:
                process.end()
                process.stdin.close()

    def _fair_run(self, program: Program, data: bytes, conditions: Conditions) -> list[Run]:
        """Run again if the machine may be to blame: for too large stacks, or for being busy."""
        command, limits = tuple(program.command), conditions.limits
        if command in self._threaded:
            conditions = replace(conditions, limits=replace(limits, stack=0))
        runs = self._run(program, data, conditions, cores=1)
        run = runs[0]
        if run.overrun == "threads":
            self._threaded.add(command)
            return self._fair_run(program, data, conditions)
        was_crowded = run.overrun == "time" and not clock.IS_FAIR and self.workers.jobs > 1
        if was_crowded or (run.status == KILLED and not run.overrun):
            return self._run(program, data, conditions, cores=self.workers.jobs)
        return runs

    def _run(self, program: Program, data: bytes, conditions: Conditions, cores: int) -> list[Run]:
        """Return the run once for each place where its output may be, with that as `stdout`.

        What can run in a scratch folder does, and so harms no file.
        """
        any_files = program.own_files and conditions.lenient
        file_io, limits = conditions.file_io and not any_files, conditions.limits
        if not (file_io or any_files or program.in_scratch or self._sandbox):
            return [self._execute(Launch(command=program.command), limits, data, cores)]
        with temporary_folder(self.scratch) as folder:
            if any_files:
                return self._run_with_own_files(folder, program, data, limits, cores)
            launch = self._launch_in(folder, program)
            if not file_io:
                return [self._execute(launch, limits, data, cores)]
            (folder / INPUT_FILE).write_bytes(data)
            run = self._execute(launch, limits, b"", cores)
            if run.overrun:
                return [run]
            return [replace(run, stdout=own_files.contents(folder / OUTPUT_FILE))]

    def _run_with_own_files(
        self, root: Path, program: Program, data: bytes, limits: Limits, cores: int
    ) -> list[Run]:
        """Offer the input under each name that it may open, and take each file that it writes."""
        folder = root
        if program.script:
            command, folder = program.copy_into(root)
            launch = Launch(command=command, folder=folder, needs=program.needs.reading(root))
        else:
            launch = self._launch_in(folder, program)
        own_files.lay_out_input(folder, program.file_names, data)
        run = self._execute(launch, limits, data, cores)
        if run.overrun:
            return [run]
        outputs = own_files.outputs_in(folder, data, run.stdout)
        return [replace(run, stdout=output) for output in outputs]

    def _launch_in(self, folder: Path, program: Program) -> Launch:
        """Return how to start a program in a scratch folder."""
        if self._sandbox and program.script:
            command, _ = program.copy_into(folder / SOURCES)  # so that it may write beside itself
        elif program.home:
            command = program.command
        else:
            command = anchored(program.command)
        return Launch(command=command, folder=folder, needs=program.needs)

    def _fitted(self, launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
        """Add a sandbox to a launch, and what each language's runtime must know of the limits."""
        for toolchain in toolchains():
            launch, limits = toolchain.under_limits(launch, limits)
        sandbox = self._sandbox_for(Path(launch.command[0]), launch.needs)
        return replace(launch, sandbox=sandbox), limits

    def _execute(self, launch: Launch, limits: Limits, stdin: bytes = b"", cores: int = 1) -> Run:
        launch, limits = self._fitted(launch, limits)
        with self.workers.cores(cores):
            if self.workers.cancelled.is_set():
                raise CancelledError
            run = run_process(launch, stdin, limits, self.workers.cancelled)
        # A program can print that too.
        bwrap = launch.sandbox and run.stderr.startswith(b"bwrap: ") and launch.sandbox.bwrap
        if bwrap and (why := bubblewrap_fault(bwrap)):
            raise SandboxError(Message("running.bwrap-fails", why=why))
        return run

    def _make_sandbox(self, executable: Path, needs: Needs) -> Sandbox | None:
        if not self._sandbox:
            return None
        view = self._sandbox.view.hiding([self.scratch]).serving(executable, needs)
        return replace(self._sandbox, view=view)
