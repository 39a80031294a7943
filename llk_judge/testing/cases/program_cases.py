"""Somebody's program on a folder of cases."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from llk_judge.core.formats.format import Settings
from llk_judge.core.options import settings_from
from llk_judge.core.writing import write_file
from llk_judge.messages.errors import InputError, Note, Notes, OnNote, UsageError, ignore, in_file
from llk_judge.messages.message import Message
from llk_judge.testing.cases.case_files import (
    INPUT_FILE,
    OUTPUT_FILE,
    CaseFile,
    GivenOptions,
    files_of,
)
from llk_judge.testing.results.commands import repeat_command
from llk_judge.testing.results.result import Result, trial_scene
from llk_judge.testing.results.terminal import needed_note
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.sandbox import open_sandbox
from llk_judge.testing.run.trial import Assignment, Conditions, Task, Trial, make_task
from llk_judge.testing.runner import Runner

PICTURES = 3  # failures that get one; repeating any other by itself draws it


class ProgramTester:
    """Builds the program that `words` name, once, and then tests it on any number of cases."""

    def __init__(
        self, runner: Runner, words: Sequence[str], settings: Settings, on_note: OnNote
    ) -> None:
        self._runner, self._words, self._on_note = runner, words, on_note
        self._assignment = Assignment(settings, runner.conditions)
        self._program = runner.prepare(words)
        self._pictures, self._has_explained = 0, False
        if note := needed_note(self._program.needed):
            on_note(Note(note))

    def results(
        self,
        cases: Sequence[CaseFile],
        tasks: Mapping[str, Task],
        progress: Callable[[Message], object] = ignore,
    ) -> list[Result]:
        def show(done: int) -> None:
            progress(Message("testing.progress", number=done + 1, count=len(cases)))

        in_order = [tasks[case.name] for case in cases]
        self._program, trials = self._runner.trials(self._program, in_order, show)
        return list(map(self._result, cases, in_order, trials))

    def _result(self, case: CaseFile, task: Task, trial: Trial) -> Result:
        if not trial.outcome.passed:
            case.note_missing_args(self._on_note)
        scene = None
        query = trial.fault.query if trial.fault else 0
        if trial.outcome == Outcome.WA and query and self._pictures < PICTURES:
            scene = trial_scene(task, trial, query)
            self._pictures += 1
        remarks: tuple[Message, ...] = ()
        if trial.outcome == Outcome.RE and not self._has_explained:  # it costs a build and a run
            remarks, self._has_explained = self._runner.explain(self._program, task), True
        return Result(
            name=case.name,
            outcome=trial.outcome,
            message=trial.message,
            seconds=trial.seconds,
            trial=trial,
            scene=scene,
            remarks=remarks,
            repeat=repeat_command(str(case.path), self._assignment, self._words),
        )


@contextmanager
def one_at_a_time(
    words: Sequence[str], given: GivenOptions, secrets: list[Path], on_note: OnNote
) -> Iterator[Callable[[CaseFile], Result]]:
    """Yield a function that tests a program on one case. Its first call builds the program."""
    conditions, tester, is_first = conditions_from(given), None, True
    sandbox = open_sandbox(secrets) if conditions.sandbox else None

    def result(case: CaseFile) -> Result:
        nonlocal tester, is_first
        tasks = load_tasks([case], given, on_note)
        if is_first:
            is_first = False
            runner = Runner(conditions, scratch, 1, sandbox)
            tester = ProgramTester(runner, words, settings_from(given), on_note)
        if tester is None:
            raise UsageError(Message("testing.not-built"))
        with restoring(files_of([case]), on_note):
            return tester.results([case], tasks)[0]

    with scratch_folder() as scratch:
        yield result


def conditions_from(options: Mapping[str, Any]) -> Conditions:
    """Return what the options of `test`, `grade` or `stress` say of how a program is run."""
    limits = Limits()
    if options.get("time_limit") is not None:
        limits = replace(limits, seconds=options["time_limit"])
    if options.get("memory_limit") is not None:
        limits = replace(limits, megabytes=options["memory_limit"])
    return Conditions(
        limits=limits,
        file_io=options.get("file_io", False),
        exact=options.get("exact", False),
        lenient=options.get("lenient", False),
        sandbox=options.get("sandbox", False),
    )


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="llk-judge-", ignore_cleanup_errors=True) as name:
        yield Path(name).resolve()


def load_tasks(cases: Iterable[CaseFile], given: GivenOptions, on_note: OnNote) -> dict[str, Task]:
    """Read every case before any program runs, so that a bad one is never blamed on a program."""
    tasks = {}
    for case in cases:
        settings, printing = case.options(given)
        if (
            printing.route not in (None, "none")
            or printing.prefer
            or printing.compat
            or printing.json
        ):
            on_note(Note(in_file(case.path, Message("testing.printing-ignored"))))
        try:
            notes = Notes(on_note, case.path)
            tasks[case.name] = make_task(case.path.read_bytes(), settings, printing.strict, notes)
        except InputError as error:
            raise UsageError(in_file(case.path, error.message)) from None
    return tasks


@contextmanager
def restoring(paths: Iterable[Path], on_note: OnNote) -> Iterator[None]:
    """Put back any of these files that a program changes. The blog's pair here counts too."""
    here = [Path(INPUT_FILE), Path(OUTPUT_FILE)] if os.path.exists(INPUT_FILE) else []
    files = dict.fromkeys(path.resolve() for path in [*paths, *here] if path.is_file())
    before = {path: path.read_bytes() for path in files if os.access(path, os.R_OK)}
    try:
        yield
    finally:
        for path, data in before.items():
            if not path.is_file() or path.read_bytes() != data:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_file(path, data)
                on_note(Note(Message("testing.restored", path=path), "warning"))
