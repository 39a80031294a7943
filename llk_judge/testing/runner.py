"""Building programs and trying them on inputs, all under the same conditions."""

from __future__ import annotations

import errno
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from llk_judge.messages.errors import ignore
from llk_judge.messages.message import Message, also
from llk_judge.testing.build.builder import Builder
from llk_judge.testing.build.languages import toolchain_of, toolchains
from llk_judge.testing.build.programs import (
    INPUT_FILES,
    OUTPUT_FILES,
    BuildError,
    Program,
    Recipe,
    anchored,
    find_executable,
    paths_in,
)
from llk_judge.testing.build.projects import named_project
from llk_judge.testing.case_files import INPUT_FILE, OUTPUT_FILE
from llk_judge.testing.limits import Limits
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.run import clock
from llk_judge.testing.run.process import CancelledError, Launch, Run, run_process
from llk_judge.testing.run.sandbox import Sandbox
from llk_judge.testing.run.trial import Conditions, Task, Trial, judge_run
from llk_judge.testing.run.workers import Workers

SMALLEST = 3  # a program that times out on so many of the smallest cases is spared the rest


class Runner:
    def __init__(
        self, conditions: Conditions, scratch: Path, jobs: int = 1, sandbox: Sandbox | None = None
    ) -> None:
        self.conditions, self.scratch, self.workers = conditions, scratch, Workers(jobs)
        self._sandbox = sandbox
        self._threaded: set[tuple[str, ...]] = set()  # commands with no room for large stacks

    def builder(self) -> Builder:
        return Builder(self.scratch, self._execute, for_a_judge=not self.conditions.file_io)

    def prepare(self, words: Sequence[str], recipe: Recipe | None = None) -> Program:
        """Return the program that the user's words name: a command, or a source to be built."""
        source = Path(words[0])
        if recipe:
            program = self.builder().follow(recipe, source)
        elif toolchain_of(source) is None:
            program = Program(command=[find_executable(words[0])])
        elif not source.is_file():
            raise BuildError(Message("building.no-file", path=source))
        else:
            program = self.builder().build(named_project(source), in_place=not self._sandbox)
        return replace(program, command=[*program.command, *words[1:]])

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
            run = self._fair_run(program, task.data, conditions)
        except OSError as error:
            if error.errno != errno.ENOEXEC:
                raise
            return Trial(outcome=Outcome.RE, message=Message("running.cannot-start"))
        trial = judge_run(run, task, conditions)
        if not program.own_files:
            return trial
        if conditions.lenient:
            return replace(trial, forgiven=trial.forgiven | {"files"})
        if trial.outcome.passed:
            return trial
        advice = Message("running.drop-file-io" if conditions.file_io else "running.add-file-io")
        return replace(trial, message=also(advice, trial.message), forgivable=True)

    def _fair_run(self, program: Program, data: bytes, conditions: Conditions) -> Run:
        """Run again if the machine was to blame: for too large stacks, or for waits for a core."""
        command, limits = tuple(program.command), conditions.limits
        if command in self._threaded:
            conditions = replace(conditions, limits=replace(limits, stack=0))
        run = self._run(program, data, conditions, cores=1)
        if run.overrun == "threads":
            self._threaded.add(command)
            return self._fair_run(program, data, conditions)
        if run.overrun == "time" and not clock.IS_FAIR and self.workers.jobs > 1:
            return self._run(program, data, conditions, cores=self.workers.jobs)
        return run

    def _run(self, program: Program, data: bytes, conditions: Conditions, cores: int) -> Run:
        """What can run in a scratch folder does, and so harms no file."""
        both = program.own_files and conditions.lenient
        file_io, limits = conditions.file_io, conditions.limits
        if not (file_io or both or program.in_scratch or self._sandbox):
            return self._execute(Launch(command=program.command), limits, data, cores)
        with tempfile.TemporaryDirectory(dir=self.scratch, ignore_cleanup_errors=True) as name:
            folder = Path(name)
            command = program.command if program.home else anchored(program.command)
            if both and program.script:
                command, folder = program.copy_into(folder)
            for input_file in INPUT_FILES if both else [INPUT_FILE] if file_io else []:
                (folder / input_file).write_bytes(data)
            stdin = b"" if file_io and not both else data
            run = self._execute(
                Launch(command=command, folder=folder), limits, stdin, cores, program.home
            )
            outputs = [folder / OUTPUT_FILE] if file_io else []
            if both:
                outputs = [
                    path for path in sorted(folder.glob("*")) if path.name.lower() in OUTPUT_FILES
                ]
            written = b"" if run.overrun else b"".join(map(_contents, outputs))
        return replace(run, stdout=written) if written.strip() or (file_io and not both) else run

    def _execute(
        self,
        launch: Launch,
        limits: Limits,
        stdin: bytes = b"",
        cores: int = 1,
        home: Path | None = None,
    ) -> Run:
        for toolchain in toolchains():
            launch, limits = toolchain.under_limits(launch, limits)
        if self._sandbox:
            named = [*paths_in(launch.command), *([home] if home else [])]
            launch = replace(
                launch, sandbox=self._sandbox.with_tool(launch.command[0]).showing(named)
            )
        with self.workers.cores(cores):
            if self.workers.cancelled.is_set():
                raise CancelledError
            return run_process(launch, stdin, limits, self.workers.cancelled)


def _contents(path: Path) -> bytes:
    """A link is not followed: it could lead to what the program itself may not read."""
    with suppress(OSError):
        return path.read_bytes() if path.is_file() and not path.is_symlink() else b""
    return b""
