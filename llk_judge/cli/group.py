"""The group of commands, in which `judge` needs no name."""

from __future__ import annotations

import os
import sys
from importlib import import_module

import click
from click.shell_completion import CompletionItem

from llk_judge import __version__
from llk_judge.cli.console import (
    BAD_INPUT,
    COMMANDS,
    COMPLETION,
    PROGRAM,
    command_among,
    print_error,
    translate,
)
from llk_judge.cli.options import write_sections
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message

_GROUP_WORDS = (*COMMANDS, "-h", "--help", "--version")
_TAKE_TEXT = ("--build", "--run", "--words", "--empty", "--wall")  # their values are no paths


class JudgeByDefault(click.Group):
    """A group that runs `judge` unless the first argument names another command."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        module = import_module(f"llk_judge.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        completing = ctx.resilient_parsing
        if not args and not completing and sys.stdin.isatty():
            print_error(translate(Message("cli.short-help")))
            ctx.exit(BAD_INPUT)
        is_for_the_group = (args[0] in _GROUP_WORDS) if args else completing
        if not is_for_the_group:
            if not completing:
                _refuse_misplaced_command(args)
            args = ["judge", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        ours = super().shell_complete(ctx, incomplete)
        if incomplete.startswith("-"):
            judges = self.get_command(ctx, "judge").shell_complete(ctx, incomplete)
            return list({item.value: item for item in judges + ours}.values())
        return ours or [CompletionItem(incomplete, type="file")]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the options of the main job as the group's own."""
        params = self.get_command(ctx, "judge").params + self.get_params(ctx)
        write_sections(params, ctx, formatter, lambda: self.format_commands(ctx, formatter))

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(PROGRAM, "[OPTIONS] [FILE]")
        formatter.write_usage(PROGRAM, "COMMAND [ARGS]...", prefix="       ")


def _refuse_misplaced_command(args: list[str]) -> None:
    """Raise UsageError if a word that would pass for a file is a late or mistyped command."""
    if command := command_among(args):
        raise UsageError(Message("cli.late-command", command=command))
    if args and args[0].isalpha() and not os.path.exists(args[0]):
        from difflib import get_close_matches

        if close := get_close_matches(args[0], COMMANDS, n=1):
            raise UsageError(Message("cli.mistyped-command", found=args[0], command=close[0]))


@click.group(
    cls=JudgeByDefault,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=f"'{PROGRAM} COMMAND --help' explains a command and gives an example.",
)
@click.version_option(__version__, prog_name=PROGRAM, message="%(prog)s %(version)s")
def cli() -> None:
    """Judge Lianliankan (Shisen-Sho) moves: two equal tiles vanish if a route with at most two
    turns joins them. Reads a matrix and queries 'r1 c1 r2 c2' from FILE or standard input.

    \b
    Example: llk-judge < input.txt > output.txt
      input.txt      output.txt
      1 0 2          Succeed!
      2 0 1          (0,0)
      0 0 1 2        (0,1)
      0 2 1 1        (1,1)
                     (1,2)
                     Failed!
    """


def run_command(args: list[str]) -> int:
    """Run a command and return its exit status. Unlike click's `main`, this raises each error."""
    if COMPLETION in os.environ:
        cli.main([], PROGRAM, COMPLETION)
    if os.name == "nt":
        args = expand_wildcards(args)
    try:
        with cli.make_context(PROGRAM, args) as ctx:
            return int(cli.invoke(ctx) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        raise UsageError(_describe(error)) from None


def expand_wildcards(args: list[str]) -> list[str]:
    """Expand `*` and `?`, which Windows' shells do not. There `[1]` is part of a name."""
    from glob import glob

    end = args.index("--") if "--" in args else len(args)
    expanded = []
    for before, word in zip(["", *args], args[:end]):
        is_pattern = ("*" in word or "?" in word) and before not in _TAKE_TEXT
        matches = sorted(glob(word.replace("[", "[[]"))) if is_pattern else []
        expanded += matches or [word]
    return expanded + args[end:]


def _describe(error: click.ClickException) -> Message:
    """Return an error of click's as our own message, which says where help is."""
    text = " ".join(error.format_message().split())
    what: object = text[:1].lower() + text[1:]
    if isinstance(error, click.NoSuchOption):
        kind = "cli.mistyped-option" if error.possibilities else "cli.no-option"
        what = Message(kind, found=error.option_name, close=list(error.possibilities or ()))
    elif isinstance(error, click.MissingParameter) and error.param:
        what = Message("cli.missing", name=error.param.metavar or error.param.human_readable_name)
    ctx = error.ctx if isinstance(error, click.UsageError) else None
    return Message("cli.try-help", what=what, command=ctx.command_path if ctx else PROGRAM)
