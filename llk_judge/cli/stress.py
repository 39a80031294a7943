"""`stress`: a small input on which a program is wrong, and the cause."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from llk_judge.cli.console import NEGATIVE, print_note, translate
from llk_judge.cli.display import progress_line, terminal_look
from llk_judge.cli.options import (
    ANY_PATH,
    Command,
    chosen_seed,
    game_fields,
    given_options,
    seconds_option,
    seed_option,
    settled_option,
    target_option,
    verdicts_option,
)
from llk_judge.cli.run_options import WARNING, recipe_options, run_options, sandbox_option
from llk_judge.cli.running import open_runner
from llk_judge.core.options import settings_from
from llk_judge.core.settings import arguments_for
from llk_judge.messages.message import Message
from llk_judge.testing.adapters.adapter import Adapter, StartError
from llk_judge.testing.adapters.explanation import repeat_lines, start_failure_lines, stress_command
from llk_judge.testing.adapters.options import check_options
from llk_judge.testing.diagnose.explanation import finding_text
from llk_judge.testing.diagnose.findings import Finding
from llk_judge.testing.diagnose.function_explanation import function_finding_text
from llk_judge.testing.diagnose.functions import FunctionSubject
from llk_judge.testing.diagnose.lab import Lab, ProgramSubject, Subject
from llk_judge.testing.diagnose.saving import check_case_target, save_case
from llk_judge.testing.diagnose.stress import Stress
from llk_judge.testing.generate.settling import check_settling
from llk_judge.testing.results.commands import command_line, repeat_command
from llk_judge.testing.results.terminal import forgiven_note, needed_note
from llk_judge.testing.run.trial import Assignment
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import CompileError, Program, Recipe, make_recipe


@dataclass(frozen=True)
class _Request:
    """What the user asked for, as far as a report has to repeat it."""

    program: tuple[str, ...]
    recipe: Recipe | None
    assignment: Assignment
    seed: int
    save: Path | None


@click.command(
    cls=Command, short_help="Find a program's bug, and a small input that shows it.", epilog=WARNING
)
@click.argument("program", nargs=-1, required=True, metavar="-- PROGRAM ARG...", type=ANY_PATH)
@click.option(
    "--adapter", is_flag=True, help="PROGRAM calls one function of a game; see 'gen adapter'."
)
@seed_option
@seconds_option(
    "--seconds",
    "S",
    10.0,
    "How long to take. Without this option every kind of case is tried, however long that takes.",
)
@target_option("--save", "Write the input that was found. NAME.in gets its options in NAME.args.")
@settled_option
@run_options
@sandbox_option
@recipe_options
@verdicts_option
@game_fields
def stress(
    program: tuple[str, ...],
    adapter: bool,
    seed: int | None,
    seconds: float,
    save: Path | None,
    settled: bool,
    **options: Any,
) -> int:
    """Feed PROGRAM generated cases until it errs, shrink that case, and find the cause.

    PROGRAM is a command, or a source file such as main.cpp. Boards are 14x10 unless --size is
    given; with --adapter their size varies. The exit status is 1 if a fault is found.

    \b
    Example: llk-judge stress --save bug.in -- main.cpp
             llk-judge stress --format hdu1175 -- Main.java
             llk-judge stress --adapter --outside -- node adapter.mjs
    """
    thorough = "seconds" not in given_options()
    if adapter:
        check_options(given_options())
        options["size_line"] = options["size"] is None  # that is what makes sizes vary
        if thorough:
            seconds = 0  # one suite, as in `assert_rule`
    settings = settings_from(options)
    check_settling(settings, settled)
    recipe = make_recipe(options["build"], options["run"])
    if save:
        check_case_target(save, settings, map(Path, program))
    try:
        with open_runner(options) as runner, progress_line() as progress, ExitStack() as stack:
            built = _build(runner, program, recipe)
            subject: Subject = ProgramSubject(runner, built)
            if adapter:
                subject = FunctionSubject(stack.enter_context(closing(Adapter(runner, built))))
            assignment = Assignment(settings, runner.conditions, settled)
            search = Stress(Lab(subject, assignment), seconds, progress, thorough=thorough)
            seed = chosen_seed(seed)
            finding = search.hunt(seed)
    except StartError as error:
        _print_lines(start_failure_lines(error.reply, terminal_look(), options["sandbox"]))
        return NEGATIVE
    if note := forgiven_note(search.forgiven):
        print_note(note)
    if finding is None:
        print(translate(search.summary()))
        return 0
    request = _Request(program, recipe, assignment, seed, save)
    if adapter:
        _report_on_adapter(finding, request)
    else:
        _report_on_program(finding, request)
    return NEGATIVE


def _build(runner: Runner, program: tuple[str, ...], recipe: Recipe | None) -> Program:
    """Return the program, ready to run. Raises CompileError, with the cause [build]."""
    try:
        built = runner.prepare(program, recipe)
    except CompileError as error:
        raise CompileError(Message("stress.build", what=error.message), error.log) from None
    if note := needed_note(built.needed):
        print_note(note)
    return built


def _report_on_program(finding: Finding, request: _Request) -> None:
    program, recipe, save = request.program, request.recipe, request.save
    _save_and_print(finding, save, finding_text(finding, terminal_look(), is_saved=bool(save)))
    if save:
        command = repeat_command(str(save), request.assignment, program, recipe)
        print(translate(Message("stress.saved", command=command)))
    if other := finding.diagnosis.meant_for:
        command = repeat_command(None, other, program, recipe)
        print(translate(Message("stress.meant-for", command=command)))


def _report_on_adapter(finding: Finding, request: _Request) -> None:
    program, recipe, save = request.program, request.recipe, request.save
    look = terminal_look()
    _save_and_print(finding, save, function_finding_text(finding, look, as_flags=True) + "\n")
    if finding.diagnosis.needs_earlier_runs:
        command = stress_command(request.assignment, program, recipe, request.seed)
        print(translate(Message("adapter.repeat-by-command", command=command)))
    else:
        _print_lines(repeat_lines(finding, program, recipe, look))
    if save:
        options = arguments_for(finding.task.settings)
        command = command_line(["llk-judge", "show", *options, "--", str(save)])
        print(translate(Message("adapter.saved", command=command)))
    if other := finding.diagnosis.meant_for:
        command = stress_command(other, program, recipe)
        print(translate(Message("stress.meant-for", command=command)))


def _save_and_print(finding: Finding, save: Path | None, text: str) -> None:
    """Save the input if that is asked for, and print the text even if saving fails."""
    try:
        if save:
            save_case(save, finding.task)
    finally:
        print(text, end="")


def _print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)
