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
from llk_judge.core.options import ROUTE_OPTIONS
from llk_judge.core.writing import JUNIT, check_target, write_file
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.testing.cases.case_files import files_of, find_cases
from llk_judge.testing.cases.golden import GoldenTester
from llk_judge.testing.cases.options import check_options
from llk_judge.testing.results.junit import junit as junit_report
from llk_judge.testing.results.terminal import fold_crashes, result_text, summary
from llk_judge.testing.run.outcome import Outcome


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
    """Run every NAME.in (or input.txt, input01.txt) under DIR, with the options in NAME.args. DIR
    may also be one input.

    With no PROGRAM, compare our own output with NAME.out or NAME.ans (or output.txt).

    With a PROGRAM, which is a command or a source file such as main.cpp, judge its output as
    check does: AC accepted, WA wrong answer, PE malformed output, RE crash, TLE too slow, OLE too
    much output. The terms in DIR/llk-terms.txt hold, unless an option overrules them.

    \b
    Example: llk-judge test testdata --junit report.xml
             llk-judge test exercise -- main.cpp
    """
    if program and _is_a_case_or_folder(program[0]):
        raise UsageError(Message("testing.two-folders", path=program[0]))
    check_options(given_options(), has_program=bool(program))
    cases = find_cases(folder, print_note)
    if junit:
        check_target(junit, JUNIT, [*files_of(cases), *map(Path, program)])
    results = []
    look = terminal_look()
    if program:
        from llk_judge.cli.running import program_results  # golden files build and run nothing

        results = program_results(program, folder, cases, options)
        for result in fold_crashes(results):
            sys.stdout.write(result_text(result, look))
    else:
        tester = GoldenTester(cases, options, options["update"], print_note)
        for result in map(tester.result, cases):
            results.append(result)
            sys.stdout.write(result_text(result, look))
    sys.stdout.write(summary(results, language()))
    forgivable = [result for result in results if result.trial and result.trial.forgivable]
    if forgivable:
        print_note(Message("testing.lenient-helps", count=len(forgivable)))
    if junit:
        write_file(junit, junit_report(results, str(folder), language()))
    if any(result.outcome == Outcome.ERROR for result in results):
        return BAD_INPUT
    return 0 if all(result.outcome.passed for result in results) else NEGATIVE


def _is_a_case_or_folder(word: str) -> bool:
    """Say whether a word that stands in the place of PROGRAM was meant as a second DIR."""
    return word.endswith(".in") or (Path(word).is_dir() and not shutil.which(word))
