"""`gen`: boards, cases, suites, the handout and adapters."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from llk_judge import __version__
from llk_judge.cli.console import language, print_message, print_note
from llk_judge.cli.gen_adapter import adapter
from llk_judge.cli.options import (
    Command,
    board_options,
    chosen_seed,
    folder_argument,
    game_fields,
    game_options,
    seed_option,
    settled_option,
    solvable_option,
    verdicts_option,
)
from llk_judge.cli.run_options import accept_option, limit_options, run_options
from llk_judge.core.formats.format import Settings
from llk_judge.core.options import settings_from
from llk_judge.core.writing import check_new_folder, write_folder
from llk_judge.messages.message import Message
from llk_judge.testing.cases.case_files import TERMS_FILE, find_cases
from llk_judge.testing.cases.terms import read_terms, terms_text
from llk_judge.testing.generate.settling import check_settling
from llk_judge.testing.generate.suites import generate_board, generate_case, suite_files


@click.group(
    short_help="Generate a board, a case, a suite, a handout or an adapter.", no_args_is_help=False
)
def gen() -> None:
    """Generate inputs. A seed gives the same result on every platform and Python version.

    \b
    Example: llk-judge gen suite exercise --seed 1
    """


@gen.command(cls=Command, short_help="Deal a new board.")
@click.option("--kinds", type=click.IntRange(min=1), metavar="N", help="How many kinds of tile.")
@solvable_option
@seed_option
@board_options
def board(kinds: int | None, solvable: bool, seed: int | None, settings: Settings) -> None:
    """Deal a new board: 12x8 tiles inside a border of zeros, four of a kind, by default.

    --size includes the border. With --outside there is none, and the tiles fill the matrix.

    \b
    Example: llk-judge gen board --solvable --seed 1 > board.txt
    """
    sys.stdout.write(generate_board(settings, kinds, solvable, chosen_seed(seed)))


@gen.command(cls=Command, short_help="Print one input: a board and a game on it.")
@click.option(
    "--queries",
    type=click.IntRange(min=0),
    default=30,
    show_default=True,
    metavar="N",
    help="How many queries.",
)
@seed_option
@game_options
def case(queries: int, seed: int | None, settings: Settings) -> None:
    """Print one input: a board, 14x10 by default, and legal moves mixed with near misses.

    \b
    Example: llk-judge gen case --queries 10 --seed 1 > input.txt
    """
    sys.stdout.write(generate_case(settings, queries, chosen_seed(seed)))


@gen.command(cls=Command, short_help="Write an exercise: cases with their answers.")
@folder_argument()
@seed_option
@settled_option
@run_options
@accept_option
@verdicts_option
@game_options
def suite(folder: Path, seed: int | None, settled: bool, settings: Settings, **terms: Any) -> None:
    """Write about 60 cases with their answers into the new folder DIR. Each is named for what
    it tests. Boards are 14x10 by default.

    The limits, --file-io, --lenient and --accept go into DIR/llk-terms.txt, where gen handout,
    test and grade find them.

    \b
    Example: llk-judge gen suite exercise --seed 1
             llk-judge test exercise -- main.cpp
    """
    # `terms` holds the options of `run_options` and `accept_option`. The game's are in `settings`.
    check_settling(settings, settled)
    check_new_folder(folder)
    if terms["accept"]:
        from llk_judge.testing.cases.accepting import note_unknown_suffixes  # loads each language

        note_unknown_suffixes(terms["accept"], print_note)
    files = suite_files(settings, chosen_seed(seed), settled)
    if text := terms_text(terms):
        files[TERMS_FILE] = text
    write_folder(folder, files)
    inputs = [name for name in files if name.endswith(".in")]
    print_message(Message("cli.wrote-suite", count=len(inputs), path=folder))


@gen.command(cls=Command, short_help="Print the page that students get, in Markdown.")
@click.argument("exercise", required=False, type=click.Path(path_type=Path))
@limit_options
@verdicts_option
@game_fields  # these come one by one, since each case's NAME.args goes on top of them
def handout(exercise: Path | None, **options: Any) -> None:
    """Print the statement, with an example, the marks, how to hand in, and how to test a program
    oneself. The cases of EXERCISE give the rule, the sizes and the most queries, and its
    llk-terms.txt the limits and the kinds of source.

    \b
    Example: llk-judge gen handout exercise --lang zh > handout.md
    """
    # These load most of the package.
    from llk_judge.teaching.export.handout import handout as handout_text
    from llk_judge.teaching.grading.exercise import load_exercise
    from llk_judge.testing.cases.program_cases import conditions_from

    settings = settings_from(options)
    tasks = {}
    if exercise:
        cases = find_cases(exercise, print_note)
        options = read_terms(exercise).overridden_by(options)
        tasks = load_exercise(cases, options, print_note)
    wheel = f"llk_judge-{__version__}-py3-none-any.whl"
    accept = options.get("accept")
    text = handout_text(settings, tasks, conditions_from(options), accept, language(), wheel)
    sys.stdout.buffer.write(text.encode())


gen.add_command(adapter)
