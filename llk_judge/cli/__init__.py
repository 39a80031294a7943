"""The command line: options, streams and exit statuses. The only importer of click."""

from __future__ import annotations

import gc
import os
import sys

from llk_judge.cli.console import (
    BAD_INPUT,
    COMMANDS,
    COMPLETION,
    PROGRAM,
    choose_language,
    command_among,
    describe,
    flush_or_drop_stdout,
    prepare_streams,
    print_error,
    reading,
    translate,
)
from llk_judge.core.options import parse_words, settings_and_printing
from llk_judge.core.output import judge_source
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message

INTERRUPTED = 130  # what a shell reports for SIGINT
PIPE_CLOSED = 141  # and for SIGPIPE


def main() -> None:
    """Run a command, and turn whatever goes wrong into one line and an exit status."""
    gc.freeze()  # what is imported stays, so the collector need not keep walking through it
    prepare_streams()
    try:
        status = _run(choose_language(sys.argv[1:]))
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        status = PIPE_CLOSED
    except Exception as error:
        flush_or_drop_stdout()
        status = _report(error)
    flush_or_drop_stdout()
    sys.exit(status)


def judge_file(file: str | None, options: dict[str, object]) -> None:
    """Judge an input and print the verdicts. This is the main job."""
    settings, printing = settings_and_printing(options)
    with reading(file, printing.strict) as source:
        sys.stdout.writelines(judge_source(source, settings, printing))


def _run(args: list[str]) -> int:
    """Run a command and return its exit status.

    Importing click takes longer than most inputs do, so a plain call of the judge does without it.
    """
    if call := _plain_call(args):
        file, options = call
        judge_file(file, options)
        return 0
    from llk_judge.cli.group import run_command

    return run_command(args)


def _plain_call(args: list[str]) -> tuple[str | None, dict[str, object]] | None:
    """Return the file and the options of a plain call of the judge, or None for any other call."""
    if COMPLETION in os.environ:
        return None
    try:
        options, files = parse_words(args)
    except UsageError:
        return None  # click explains it, or knows better
    if not files and not sys.stdin.isatty():
        return None, options
    if len(files) == 1 and files[0] not in COMMANDS and os.path.isfile(files[0]):
        return files[0], options
    return None


def _report(error: Exception) -> int:
    """Print an error and return its exit status."""
    # An online judge reads the statuses 1 and 2 of `check` as verdicts on a contestant.
    if command_among(sys.argv[1:]) == "check":
        from llk_judge.core.check.protocols import JUDGE_ERROR

        print_error(translate(Message("checking.fail", what=describe(error))))
        return JUDGE_ERROR
    text = translate(Message("common.error", what=describe(error)))
    log = error.log.splitlines() if isinstance(error, UsageError) else []
    if log and log[0] in text:  # the message has quoted it
        del log[0]
    print_error("\n  ".join([f"{PROGRAM}: {text}", *log]))
    return BAD_INPUT
