"""Running a program that is ready: in which folder, in which sandbox, and through which files."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from llk_judge.testing.cases.case_files import INPUT_FILE, OUTPUT_FILE
from llk_judge.testing.run import clock, own_files
from llk_judge.testing.run.folders import temporary_folder
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch, Process, Run
from llk_judge.testing.run.sandbox import Enclosure, Sandbox
from llk_judge.testing.run.trial import Conditions
from llk_judge.testing.run.view import Needs
from llk_judge.testing.run.watching import CancelledError, run_process
from llk_judge.testing.run.workers import Workers
from llk_judge.testing.toolchains.languages import toolchains
from llk_judge.testing.toolchains.programs import SOURCES, Program, anchored

KILLED = -9  # the status of a process that the system has ended, as when memory is short


class Launcher:
    """Starts every process of one runner, each in a new scratch folder where that is possible."""

    def __init__(self, scratch: Path, workers: Workers, sandbox: Sandbox | None) -> None:
        self._scratch = scratch
        self._workers = workers
        self._sandbox = sandbox
        self._enclosure_for = lru_cache(maxsize=4 * workers.jobs)(self._make_enclosure)
        self._threaded: set[tuple[str, ...]] = set()  # commands with no room for large stacks

    def run(self, program: Program, data: bytes, conditions: Conditions) -> list[Run]:
        """Run a program on one input, and again if the machine may be to blame for how it ended.

        As a rule, return one run. If the program opens files of its own, its answer may be in any
        of them: then return a copy of the run for each, with that text as its `stdout`.
        """
        command = tuple(program.command)
        if command in self._threaded:
            conditions = replace(conditions, limits=replace(conditions.limits, stack=0))
        runs = self._run_once(program, data, conditions, cores=1)
        if runs[0].overrun == "threads":  # each reserves a large stack, so retry with the system's
            self._threaded.add(command)
            return self.run(program, data, conditions)
        if self._may_have_been_crowded(runs[0]):
            return self._run_once(program, data, conditions, cores=self._workers.jobs)
        return runs

    @contextmanager
    def started(self, program: Program, limits: Limits) -> Iterator[Process]:
        """Start a program behind pipes, and end it when the block is left."""
        with temporary_folder(self._scratch) as folder:
            if program.in_scratch or self._sandbox:
                launch = self._launch_in(folder, program)
            else:
                launch = Launch(command=program.command)
            launch, limits = self._fitted(launch, limits)
            process = Process(launch, limits)
            try:
                yield process
            finally:
                process.end()
                process.stdin.close()

    def execute(self, launch: Launch, limits: Limits, stdin: bytes = b"", cores: int = 1) -> Run:
        """Run one command, as soon as so many cores are free."""
        launch, limits = self._fitted(launch, limits)
        with self._workers.cores(cores):
            if self._workers.cancelled.is_set():
                raise CancelledError
            run = run_process(launch, stdin, limits, self._workers.cancelled)
        if self._sandbox and run.stderr.startswith(b"bwrap: "):
            self._sandbox.check()  # a program can print that too, so we try for ourselves
        return run

    def _may_have_been_crowded(self, run: Run) -> bool:
        """Say whether a run might end better with the machine to itself."""
        if run.overrun == "time":
            return self._workers.jobs > 1 and not clock.IS_FAIR
        return run.overrun is None and run.status == KILLED

    def _run_once(
        self, program: Program, data: bytes, conditions: Conditions, cores: int
    ) -> list[Run]:
        limits = conditions.limits
        if program.own_files and conditions.lenient:
            return self._run_with_any_files(program, data, limits, cores)
        if conditions.file_io:
            return [self._run_with_file_io(program, data, limits, cores)]
        if program.in_scratch or self._sandbox:
            with temporary_folder(self._scratch) as folder:
                return [self.execute(self._launch_in(folder, program), limits, data, cores)]
        return [self.execute(Launch(command=program.command), limits, data, cores)]

    def _run_with_file_io(self, program: Program, data: bytes, limits: Limits, cores: int) -> Run:
        """Give the input as input.txt, and take output.txt for the output."""
        with temporary_folder(self._scratch) as folder:
            launch = self._launch_in(folder, program)
            (folder / INPUT_FILE).write_bytes(data)
            run = self.execute(launch, limits, b"", cores)
            if run.overrun:
                return run
            return replace(run, stdout=own_files.contents(folder / OUTPUT_FILE))

    def _run_with_any_files(
        self, program: Program, data: bytes, limits: Limits, cores: int
    ) -> list[Run]:
        """Give the input under each name that it may open, and take each file that it writes."""
        with temporary_folder(self._scratch) as root:
            if program.script:
                command, folder = program.copy_into(root)
                launch = Launch(command=command, folder=folder, needs=program.needs.reading(root))
            else:
                folder = root
                launch = self._launch_in(folder, program)
            own_files.lay_out_input(folder, program.file_names, data)
            run = self.execute(launch, limits, data, cores)
            if run.overrun:
                return [run]
            outputs = own_files.outputs_in(folder, data, run.stdout)
            return [replace(run, stdout=output) for output in outputs]

    def _launch_in(self, folder: Path, program: Program) -> Launch:
        """Return how to start a program in a scratch folder."""
        if self._sandbox and program.script:
            command, _ = program.copy_into(folder / SOURCES)  # so that it may write beside itself
        elif program.home:  # we built it, so its paths are absolute already
            command = program.command
        else:
            command = anchored(program.command)
        return Launch(command=command, folder=folder, needs=program.needs)

    def _fitted(self, launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
        """Add the sandbox to a launch, and what each language's runtime must know of the limits."""
        for toolchain in toolchains():
            launch, limits = toolchain.under_limits(launch, limits)
        enclosure = self._enclosure_for(Path(launch.command[0]), launch.needs)
        return replace(launch, enclosure=enclosure), limits

    def _make_enclosure(self, executable: Path, needs: Needs) -> Enclosure | None:
        if self._sandbox is None:
            return None
        return self._sandbox.enclosure_for(executable, needs, self._scratch)
