"""From the options of `test`, `grade` and `stress` to the runner that they describe."""

from __future__ import annotations

import signal
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from llk_judge.cli.console import print_note
from llk_judge.cli.display import progress_line
from llk_judge.core.options import settings_from
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, also
from llk_judge.testing.cases.case_files import CaseFile, files_of
from llk_judge.testing.cases.program_cases import (
    ProgramTester,
    conditions_from,
    load_tasks,
    restoring,
    scratch_folder,
)
from llk_judge.testing.cases.terms import read_terms
from llk_judge.testing.results.result import Result
from llk_judge.testing.run.sandbox import SandboxError, open_sandbox
from llk_judge.testing.run.workers import core_count
from llk_judge.testing.runner import Runner


@contextmanager
def open_runner(
    options: Mapping[str, Any], cases: Iterable[Path] = (), secrets: Iterable[Path] = ()
) -> Iterator[Runner]:
    """Yield a runner, and afterwards restore any file of the `cases` that a program changed.

    A sandbox hides the `cases` and the `secrets`. From here on SIGTERM and SIGHUP raise
    SystemExit, so that the programs which we started are ended too.
    """
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    conditions = conditions_from(options)
    jobs = options.get("jobs", 1) or core_count()
    cases = list(cases)
    try:
        sandbox = open_sandbox([*cases, *secrets]) if conditions.sandbox else None
        with restoring(cases, print_note), scratch_folder() as scratch:
            yield Runner(conditions, scratch, jobs, sandbox)
    except SandboxError as error:
        is_grade = click.get_current_context().command.name == "grade"
        other_way = Message("running.or-no-sandbox" if is_grade else "running.or-drop-sandbox")
        raise UsageError(also(error.message, other_way)) from None


def program_results(
    words: tuple[str, ...], folder: Path, cases: list[CaseFile], options: Mapping[str, Any]
) -> list[Result]:
    options = read_terms(folder).under(options)
    tasks = load_tasks(cases, options, print_note)
    secrets = [] if folder.samefile(".") else [folder]  # the current one may hold the program too
    with open_runner(options, files_of(cases), secrets) as runner, progress_line() as show:
        tester = ProgramTester(runner, words, settings_from(options), print_note)
        return tester.results(cases, tasks, show)
