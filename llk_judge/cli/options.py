"""Options that several commands share, so that each means the same everywhere."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from llk_judge.cli.console import print_message, print_note
from llk_judge.core.formats.format import Settings
from llk_judge.core.options import (
    EXACT_OPTION,
    FORM_OPTIONS,
    GAME_OPTIONS,
    LANGUAGE_OPTION,
    RULE_OPTIONS,
    SETTINGS_NAMES,
    OptionSpec,
    settings_from,
)
from llk_judge.core.settings import options_of
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, Option

Function = TypeVar("Function", bound=Callable[..., Any])
Action = Callable[..., "int | None"]

_SECTIONS = {
    **{row.name: "Other rules" for row in RULE_OPTIONS},
    **{row.name: "Other forms of input and output" for row in FORM_OPTIONS},
}


class Command(click.Command):
    """A command that takes `--lang`, and whose help keeps the rarer options apart."""

    def __init__(self, *args: Any, **keywords: Any) -> None:
        super().__init__(*args, **keywords)
        options_from([LANGUAGE_OPTION], expose_value=False)(self)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_sections(self.get_params(ctx), ctx, formatter)


def write_sections(
    params: list[click.Parameter],
    ctx: click.Context,
    formatter: click.HelpFormatter,
    after_the_first: Callable[[], None] = lambda: None,
) -> None:
    """Write the help of the options under their headings, with the common ones first.

    `after_the_first` is called between that first section and the others.
    """
    sections: dict[str, list[tuple[str, str]]] = {"Options": []}
    for param in params:
        if isinstance(param, click.Option) and (record := param.get_help_record(ctx)):
            title = _SECTIONS.get(str(param.name), "Options")
            sections.setdefault(title, []).append(record)
    for title, records in sections.items():
        with formatter.section(title):
            formatter.write_dl(records)
        if title == "Options":
            after_the_first()


def combined(*decorators: Callable[[Any], Any]) -> Callable[[Function], Function]:
    """Stack decorators, the first on top."""

    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def options_from(rows: Iterable[OptionSpec], **keywords: Any) -> Callable[[Function], Function]:
    """Return a decorator that gives a command an option for each row of a table."""
    return combined(*[_click_option(row, **keywords) for row in rows])


def _click_option(row: OptionSpec, **keywords: Any) -> Callable[[Any], Any]:
    if row.is_switch:
        return click.option(row.flag, is_flag=True, help=row.help)

    def parse(ctx: click.Context, param: click.Parameter, text: str | None) -> object:
        return None if text is None else row.value_of(text)

    def complete(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
        return [choice for choice in row.choices if choice.startswith(start)]

    metavar = row.metavar or "|".join(row.choices)
    return click.option(
        row.flag,
        metavar=metavar,
        callback=parse,
        shell_complete=complete,
        help=row.help,
        **keywords,
    )


game_fields = options_from(GAME_OPTIONS)  # handed over one by one, for NAME.args to override
verdicts_option = options_from(
    [OptionSpec("route", "With none, the output is verdicts alone.", choices=("none",))]
)


def game_options(command: Action) -> Action:
    """Add the options that describe the assignment, and hand them over as one `settings`."""

    @wraps(command)
    def with_settings(**options: Any) -> Any:
        rest = {name: value for name, value in options.items() if name not in SETTINGS_NAMES}
        return command(settings=settings_from(options), **rest)

    return game_fields(with_settings)


def board_options(command: Action) -> Action:
    """Like `game_options`, but refuse the formats that hold many boards."""

    @wraps(command)
    def with_one_board(settings: Settings, **rest: Any) -> Any:
        if settings.format.many_cases:
            name = click.get_current_context().info_name
            option = Option("format", settings.format.name)
            raise UsageError(Message("playing.one-board", command=name, format=option))
        return command(settings=settings, **rest)

    return game_options(with_one_board)


def given_options() -> dict[str, Any]:
    """Return the parameters that were typed, without those that took their default."""
    ctx = click.get_current_context()
    return {
        name: value
        for name, value in ctx.params.items()
        if ctx.get_parameter_source(name) == ParameterSource.COMMANDLINE
    }


def seconds_option(name: str, metavar: str, default: float, help: str) -> Callable[[Any], Any]:
    """Return an option that takes a number of seconds above 0."""

    def check(ctx: click.Context, param: click.Parameter, seconds: float) -> float:
        if not 0 < seconds < float("inf"):
            raise UsageError(Message("cli.bad-seconds", option=name, found=seconds))
        return seconds

    return click.option(
        name, default=default, callback=check, metavar=metavar, show_default=True, help=help
    )


def folder_argument(metavar: str = "DIR") -> Callable[[Any], Any]:
    return click.argument("folder", metavar=metavar, type=click.Path(path_type=Path))


def target_option(name: str, help: str, metavar: str = "FILE") -> Callable[[Any], Any]:
    """Return an option that names a file to write."""
    return click.option(
        name, type=click.Path(path_type=Path, readable=False), metavar=metavar, help=help
    )


def chosen_seed(seed: int | None) -> int:
    """Return the user's seed. If there is none, choose one and report it."""
    if seed is None:
        seed = int.from_bytes(os.urandom(3), "big")
        print_message(Message("cli.seed", seed=seed))
    return seed


seed_option = click.option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="Fix the random choices. Without it a seed is chosen and reported.",
)
solvable_option = click.option(
    "--solvable", is_flag=True, help="Guarantee that the board can be cleared."
)
settled_option = click.option(
    "--settled", is_flag=True, help="With --gravity: no board starts with a floating tile."
)
exact_option = options_from([EXACT_OPTION])
ANY_PATH = click.Path(readable=False)  # it checks nothing, and lets a shell complete file names
file_argument = click.argument("file", required=False, type=ANY_PATH)


def note_unused_args(file: str | None, settings: Settings) -> None:
    """Say so if FILE has a NAME.args beside it, which only `test` and `grade` read."""
    if not file or options_of(settings):
        return
    args = os.path.splitext(file)[0] + ".args"
    if os.path.isfile(args):
        print_note(Message("cli.unused-args", path=args))
