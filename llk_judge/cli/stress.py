"""`stress`: a small input on which a program is wrong, and the cause."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from llk_judge.cli.console import NEGATIVE, print_note, translate
from llk_judge.cli.display import progress_line, terminal_look
from llk_judge.cli.options import (
    ANY_PATH,
    Command,
    chosen_seed,
    game_options,
    given_options,
    seconds_option,
    seed_option,
    settled_option,
    target_option,
    verdicts_option,
)
from llk_judge.cli.run_options import WARNING, recipe_options, run_options, sandbox_option
from llk_judge.cli.running import open_runner
from llk_judge.core.formats.format import Settings
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.explanation import finding_text
from llk_judge.testing.diagnose.lab import Lab, ProgramSubject
from llk_judge.testing.diagnose.saving import check_case_target, save_case
from llk_judge.testing.diagnose.stress import Stress
from llk_judge.testing.generate.settling import check_settling
from llk_judge.testing.results.commands import repeat_command
from llk_judge.testing.results.terminal import forgiven_note, needed_note
from llk_judge.testing.run.trial import Assignment
from llk_judge.testing.toolchains.programs import CompileError, make_recipe


@click.command(
    cls=Command, short_help="Find a program's bug, and a small input that shows it.", epilog=WARNING
)
@click.argument("program", nargs=-1, required=True, metavar="-- PROGRAM ARG...", type=ANY_PATH)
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
@game_options
def stress(
    program: tuple[str, ...],
    seed: int | None,
    seconds: float,
    save: Path | None,
    settled: bool,
    settings: Settings,
    **options: Any,
) -> int:
    """Feed PROGRAM generated cases until it errs, shrink that case, and find the cause.

    PROGRAM is a command, or a source file such as main.cpp. Boards are 14x10 unless --size is
    given. The exit status is 1 if a fault is found.

    \b
    Example: llk-judge stress --save bug.in -- main.cpp
             llk-judge stress --format hdu1175 -- Main.java
    """
    check_settling(settings, settled)
    recipe = make_recipe(options["build"], options["run"])
    if save:
        check_case_target(save, settings, map(Path, program))
    with open_runner(options) as runner, progress_line() as progress:
        try:
            built = runner.prepare(program, recipe)
        except CompileError as error:
            raise CompileError(Message("stress.build", what=error.message), error.log) from None
        if note := needed_note(built.needed):
            print_note(note)
        lab = Lab(ProgramSubject(runner, built), Assignment(settings, runner.conditions, settled))
        search = Stress(lab, seconds, progress, thorough="seconds" not in given_options())
        finding = search.hunt(chosen_seed(seed))
    if note := forgiven_note(search.forgiven):
        print_note(note)
    if finding is None:
        kind = "stress.unfinished" if search.untried else "stress.no-fault"
        counts = {"cases": search.cases, "queries": search.queries, "count": len(search.untried)}
        print(translate(Message(kind, **counts)))
        return 0
    try:
        if save:
            save_case(save, finding.task)
    finally:
        sys.stdout.write(finding_text(finding, terminal_look(), is_saved=bool(save)))
    if save:
        command = repeat_command(str(save), lab.assignment, program, recipe)
        print(translate(Message("stress.saved", command=command)))
    if other := finding.diagnosis.meant_for:
        command = repeat_command(None, other, program, recipe)
        print(translate(Message("stress.meant-for", command=command)))
    return NEGATIVE
