"""The command line: options, streams and exit statuses. The only importer of click."""

from __future__ import annotations

import gc
import os
import sys
from importlib import import_module

import click

from llk_judge import __version__
from llk_judge.cli.console import BAD_INPUT, PROGRAM, describe, prepare_streams, say, settle_stdout
from llk_judge.formats.messages import UsageError

# Each command, and the module that holds it. A module is loaded only when its command runs.
COMMANDS = {
    "judge": "judge",
    "check": "check",
    "test": "test",
    "grade": "grade",
    "stress": "stress",
    "show": "show",
    "gen": "gen",
    "export": "gen",
    "moves": "play",
    "hint": "play",
    "shuffle": "play",
    "solve": "play",
}
INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE


class JudgeByDefault(click.Group):
    """A group that runs `judge` unless the first argument names another command."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        module = import_module(f"llk_judge.cli.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args and sys.stdin.isatty():
            say(SHORT_HELP)
            ctx.exit(BAD_INPUT)
        if args[:1] == ["help"] and not os.path.exists("help"):
            args = [*args[1:], "--help"]
        if not args or args[0] not in (*COMMANDS, "-h", "--help", "--version"):
            _refuse_misplaced_command(args)
            args = ["judge", *args]
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the options of the main job as the group's own."""
        params = self.get_command(ctx, "judge").params + self.get_params(ctx)
        rows = [param.get_help_record(ctx) for param in params if isinstance(param, click.Option)]
        with formatter.section("Options"):
            formatter.write_dl([row for row in rows if row])
        self.format_commands(ctx, formatter)

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(PROGRAM, "[OPTIONS] [FILE]")
        formatter.write_usage(PROGRAM, "COMMAND [ARGS]...", prefix="       ")


def _command_among(args: list[str]) -> str | None:
    """Return the command that a user means, even one that comes too late."""
    if args and args[0] in COMMANDS:
        return args[0]
    return next((word for word in args if word in COMMANDS and not os.path.isfile(word)), None)


def _refuse_misplaced_command(args: list[str]) -> None:
    """Tell a late or mistyped command from the name of a file."""
    if command := _command_among(args):
        raise UsageError(f"the command comes before its options: {PROGRAM} {command} ...")
    if args and args[0].isalpha() and not os.path.exists(args[0]):
        from difflib import get_close_matches

        for close in get_close_matches(args[0], COMMANDS, n=1):
            raise UsageError(f"'{args[0]}' is neither a file nor a command; did you mean {close}?")


SHORT_HELP = f"""\
Usage: {PROGRAM} input.txt
       {PROGRAM} < input.txt > output.txt

Judges Lianliankan moves. The input is a matrix, with 0 for an empty cell,
and then one query 'r1 c1 r2 c2' a line.

'{PROGRAM} --help' has an example and the other commands.
'{PROGRAM} -' reads what you type."""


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


def main() -> None:
    """Run a command, and turn whatever goes wrong into one line and an exit status."""
    gc.freeze()  # what is imported stays, so the collector need not keep walking through it
    prepare_streams()
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        status = PIPE_CLOSED
    except Exception as error:
        settle_stdout()
        status = _report(error)
    settle_stdout()
    sys.exit(status)


def _report(error: Exception) -> int:
    # An online judge reads the statuses 1 and 2 of `check` as verdicts on a contestant.
    if _command_among(sys.argv[1:]) == "check":
        from llk_judge.checking.protocols import JUDGE_ERROR

        say(f"FAIL {describe(error)}")
        return JUDGE_ERROR
    say(f"{PROGRAM}: error: {describe(error)}")
    return BAD_INPUT


def _run(args: list[str]) -> int:
    """Return the exit status. Unlike click's own `main`, this leaves every error to the caller."""
    if os.name == "nt":
        from glob import glob

        args = [path for word in args for path in sorted(glob(word)) or [word]]
    try:
        with cli.make_context(PROGRAM, args) as ctx:
            return int(cli.invoke(ctx) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
