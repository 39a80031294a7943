"""`test`: golden files, or somebody's program, on a folder of cases."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path
from typing import Any

import click

from llk_judge.cli.console import BAD_INPUT, NEGATIVE, language, print_note
from llk_judge.cli.display import terminal_look
from llk_judge.cli.options import (
    ANY_PATH,
    Command,
    exact_option,
    folder_argument,
    game_fields,
    given_options,
    options_from,
    target_option,
)
from llk_judge.cli.run_options import WARNING, jobs_option, run_options, sandbox_option
from llk_judge.core.options import ROUTE_OPTIONS, settings_and_printing
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, Option
from llk_judge.testing.cases.case_files import CaseFile, files_of, find_cases
from llk_judge.testing.cases.golden import GoldenTester
from llk_judge.testing.cases.writing import JUNIT, check_target, write_file
from llk_judge.testing.results.junit import junit as junit_report
from llk_judge.testing.results.result import Result
from llk_judge.testing.results.terminal import fold_crashes, result_text, summary
from llk_judge.testing.run.outcome import Outcome

GOLDEN_ONLY = ("update", "route", "prefer", "compat")
PROGRAM_ONLY = ("exact", "time_limit", "memory_limit", "file_io", "jobs", "lenient", "sandbox")


@click.command(
    cls=Command, short_help="Run golden files, or a program, on a folder of cases.", epilog=WARNING
)
@folder_argument()
@click.argument("program", nargs=-1, metavar="[-- PROGRAM ARG...]", type=ANY_PATH)
@click.option("--update", is_flag=True, help="Write the expected files that differ or are missing.")
@target_option("--junit", "Write a JUnit XML report.")
@options_from(ROUTE_OPTIONS)
@exact_option
@run_options
@sandbox_option
@jobs_option
@game_fields
def test(folder: Path, program: tuple[str, ...], junit: Path | None, **options: Any) -> int:
    """Run every NAME.in (or input.txt) under DIR, with the options in NAME.args. DIR may also be
    one input.

    With no PROGRAM, compare our own output with NAME.out or NAME.ans (or output.txt).

    With a PROGRAM, which is a command or a source file such as main.cpp, judge its output as
    check does: AC accepted, WA wrong answer, PE malformed output, RE crash, TLE too slow, OLE too
    much output.

    \b
    Example: llk-judge test testdata --junit report.xml
             llk-judge test exercise -- main.cpp
    """
    _check_usage(program, options)
    cases = find_cases(folder, print_note)
    if junit:
        check_target(junit, JUNIT, [*files_of(cases), *map(Path, program)])
    if program:
        results = _test_program(program, folder, cases, options)
    else:
        results = _test_golden_files(cases, options)
    sys.stdout.write(summary(results, language()))
    if helped := sum(result.trial.forgivable for result in results if result.trial):
        print_note(Message("testing.lenient-helps", count=helped))
    if junit:
        write_file(junit, junit_report(results, str(folder), language()))
    if any(result.outcome == Outcome.ERROR for result in results):
        return BAD_INPUT
    return 0 if all(result.outcome.passed for result in results) else NEGATIVE


def _check_usage(program: tuple[str, ...], options: dict[str, Any]) -> None:
    if program and (
        program[0].endswith(".in") or (Path(program[0]).is_dir() and not shutil.which(program[0]))
    ):
        raise UsageError(Message("testing.two-folders", path=program[0]))
    for name, value in given_options().items():
        if name in (GOLDEN_ONLY if program else PROGRAM_ONLY) and value != "none":
            kind = "testing.for-golden" if program else "testing.for-programs"
            raise UsageError(Message(kind, option=Option(name)))
    settings_and_printing(options)  # a contradiction here is no fault of any case


def _test_golden_files(cases: list[CaseFile], options: dict[str, Any]) -> list[Result]:
    tester = GoldenTester(cases, options, options["update"], print_note)
    results, look = [], terminal_look()
    for case in cases:
        results.append(tester.result(case))
        sys.stdout.write(result_text(results[-1], look))
    return results


def _test_program(
    words: tuple[str, ...], folder: Path, cases: list[CaseFile], options: dict[str, Any]
) -> list[Result]:
    from llk_judge.cli.running import program_results  # golden files build and run nothing

    results = program_results(words, folder, cases, options)
    for result in fold_crashes(results):
        sys.stdout.write(result_text(result, terminal_look()))
    return results
