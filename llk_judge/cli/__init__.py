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

INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell reports for SIGINT and SIGPIPE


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
    """Importing click takes longer than most inputs do, so a plain call does without it."""
    try:
        options, files = parse_words(args)
    except UsageError:
        is_plain = False
    else:
        if files:
            is_plain = len(files) == 1 and files[0] not in COMMANDS and os.path.isfile(files[0])
        else:
            is_plain = not sys.stdin.isatty()
    if is_plain and COMPLETION not in os.environ:
        judge_file(files[0] if files else None, options)
        return 0
    from llk_judge.cli.group import run_command

    return run_command(args)


def _report(error: Exception) -> int:
    # An online judge reads the statuses 1 and 2 of `check` as verdicts on a contestant.
    if command_among(sys.argv[1:]) == "check":
        from llk_judge.core.check.protocols import JUDGE_ERROR

        print_error(translate(Message("checking.fail", what=describe(error))))
        return JUDGE_ERROR
    text = translate(Message("common.error", what=describe(error)))
    log = error.log.splitlines() if isinstance(error, UsageError) else []
    is_repeated = bool(log) and log[0] in text
    print_error("\n  ".join([f"{PROGRAM}: {text}", *(log[1:] if is_repeated else log)]))
    return BAD_INPUT
