"""Somebody's program on a folder of cases."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from llk_judge.core.options import settings_from
from llk_judge.messages.errors import Note, OnNote, UsageError, ignore
from llk_judge.messages.message import Message
from llk_judge.testing.cases.accepting import note_unaccepted_source
from llk_judge.testing.cases.case_files import CaseFile, GivenOptions, files_of
from llk_judge.testing.cases.expected import check_expected_files
from llk_judge.testing.cases.restoring import restoring
from llk_judge.testing.cases.tasks import load_tasks
from llk_judge.testing.results.commands import repeat_command
from llk_judge.testing.results.result import Result, trial_scene
from llk_judge.testing.results.terminal import needed_note
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.sandbox import open_sandbox, scratch_folder
from llk_judge.testing.run.trial import Assignment, Conditions, Task, Trial
from llk_judge.testing.runner import Runner

PICTURES = 3  # how many failures are drawn; to see another, the user repeats that case alone


class ProgramTester:
    """Builds the program that `words` name, once, and then tests it on any number of cases."""

    def __init__(
        self, runner: Runner, words: Sequence[str], options: Mapping[str, Any], on_note: OnNote
    ) -> None:
        self._runner = runner
        self._words = words
        self._on_note = on_note
        self._assignment = Assignment(settings_from(options), runner.conditions)
        # Even a limit that is the default must be repeated, since it may overrule the terms.
        limits = ("time_limit", "memory_limit")
        self._stated = [name for name in limits if options.get(name) is not None]
        self._pictures = 0
        self._has_explained = False
        self._program = runner.prepare(words)
        note_unaccepted_source(Path(words[0]), options.get("accept"), on_note)
        if note := needed_note(self._program.needed):
            on_note(Note(note))

    def results(
        self,
        cases: Sequence[CaseFile],
        tasks: Mapping[str, Task],
        progress: Callable[[Message], object] = ignore,
    ) -> list[Result]:
        """Run the program on each case. `tasks` has the task of each, by its name."""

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
            remarks = self._runner.explain(self._program, task)
            self._has_explained = True
        return Result(
            name=case.name,
            outcome=trial.outcome,
            message=trial.message,
            seconds=trial.seconds,
            trial=trial,
            scene=scene,
            remarks=remarks,
            repeat=repeat_command(
                str(case.path), self._assignment, self._words, stated=self._stated
            ),
        )


class OneAtATime:
    """Tests a program on one case after another, as pytest asks. The first case builds it.

    A sandbox hides the `secrets`. Closing `cleanup` removes what was built.
    """

    def __init__(
        self,
        words: Sequence[str],
        options: GivenOptions,
        secrets: list[Path],
        on_note: OnNote,
        cleanup: ExitStack,
    ) -> None:
        conditions = conditions_from(options)
        sandbox = open_sandbox(secrets) if conditions.sandbox else None
        scratch = cleanup.enter_context(scratch_folder(sandbox))
        self._runner = Runner(conditions, scratch, 1, sandbox)
        self._words = words
        self._options = options
        self._on_note = on_note
        self._has_tried_to_build = False
        self._tester: ProgramTester | None = None

    def result(self, case: CaseFile) -> Result:
        """Test one case. Raise UsageError if it is bad, or if the program does not build."""
        tasks = load_tasks([case], self._options, self._on_note)
        check_expected_files([case], tasks, self._options, self._on_note)
        if not self._has_tried_to_build:
            self._has_tried_to_build = True
            self._tester = ProgramTester(self._runner, self._words, self._options, self._on_note)
        if self._tester is None:
            raise UsageError(Message("testing.not-built"))
        with restoring(files_of([case]), self._runner.conditions.sandbox, self._on_note):
            return self._tester.results([case], tasks)[0]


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
