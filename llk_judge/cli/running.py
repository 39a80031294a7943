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
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, also
from llk_judge.testing.cases.case_files import CaseFile, files_of
from llk_judge.testing.cases.expected import check_expected_files
from llk_judge.testing.cases.program_cases import ProgramTester, conditions_from
from llk_judge.testing.cases.restoring import restoring
from llk_judge.testing.cases.tasks import load_tasks
from llk_judge.testing.cases.terms import read_terms
from llk_judge.testing.results.result import Result
from llk_judge.testing.run.sandbox import SandboxError, open_sandbox, scratch_folder
from llk_judge.testing.run.workers import core_count
from llk_judge.testing.runner import Runner


@contextmanager
def open_runner(
    options: Mapping[str, Any], cases: Iterable[Path] = (), secrets: Iterable[Path] = ()
) -> Iterator[Runner]:
    """Yield the runner that the options describe.

    A sandbox hides the `cases` and the `secrets`. Without one, a file of the `cases` that
    changes is put back afterwards.
    """
    _exit_on_signals()
    conditions = conditions_from(options)
    jobs = options.get("jobs", 1) or core_count()  # `stress` has no such option, and runs one
    cases = list(cases)
    try:
        sandbox = open_sandbox([*cases, *secrets]) if conditions.sandbox else None
        with restoring(cases, conditions.sandbox, print_note), scratch_folder(sandbox) as scratch:
            yield Runner(conditions, scratch, jobs, sandbox)
    except SandboxError as error:
        is_grade = click.get_current_context().command.name == "grade"
        other_way = Message("running.or-no-sandbox" if is_grade else "running.or-drop-sandbox")
        raise UsageError(also(error.message, other_way)) from None


def program_results(
    words: tuple[str, ...], folder: Path, cases: list[CaseFile], options: Mapping[str, Any]
) -> list[Result]:
    """Test the program that `words` name on the cases of a folder, under that folder's terms."""
    options = read_terms(folder).overridden_by(options)
    tasks = load_tasks(cases, options, print_note)
    check_expected_files(cases, tasks, options, print_note)
    secrets = [] if folder.samefile(".") else [folder]  # the current one may hold the program too
    with open_runner(options, files_of(cases), secrets) as runner, progress_line() as show:
        return ProgramTester(runner, words, options, print_note).results(cases, tasks, show)


def _exit_on_signals() -> None:
    """Let SIGTERM and SIGHUP raise SystemExit, so that the programs which we started end too."""

    def leave(number: int, frame: object) -> None:
        sys.exit(128 + number)

    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number is not None and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, leave)
