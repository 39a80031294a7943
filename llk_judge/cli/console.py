"""The standard streams: results go to one, and everything else to the other."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from llk_judge.formats.decoding import chunks_of
from llk_judge.formats.messages import InputError, Notes, UsageError, printable

PROGRAM = "llk-judge"
NEGATIVE, BAD_INPUT, UNDECIDED = 1, 2, 3  # exit statuses


def prepare_streams() -> None:
    """End lines in LF everywhere, and never fail over a character that cannot be shown."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n", errors="backslashreplace", write_through=False)


def settle_stdout() -> None:
    """Write what is pending, or drop it, so that Python has nothing to complain of at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def say(text: str) -> None:
    with suppress(OSError):
        print(text, file=sys.stderr, flush=True)


def remark(text: str) -> None:
    """Give a note or a warning, after the results that came before it."""
    sys.stdout.flush()
    say(f"{PROGRAM}: {printable(text)}")


def describe(error: BaseException) -> str:
    """Put an error into a line or two."""
    if isinstance(error, click.ClickException):
        message = " ".join(error.format_message().split())
        ctx = error.ctx if isinstance(error, click.UsageError) else None
        advice = f"\nTry '{ctx.command_path} --help'." if ctx else ""
        return printable(message[:1].lower() + message[1:]) + advice
    if isinstance(error, OSError) and error.strerror:
        name = f"{error.filename}: " if error.filename else ""
        return printable(name + error.strerror[:1].lower() + error.strerror[1:])
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, (InputError, UsageError, OSError)):
        return "\n".join(map(printable, str(error).split("\n")))
    return f"this is a bug in {PROGRAM}: {error!r}"


@contextmanager
def reading(file: str | None) -> Iterator[tuple[Iterator[bytes], Notes]]:
    """Open FILE or standard input. An error in its content then names the file."""
    if file in (None, "-"):
        if sys.stdin.isatty():
            remark(f"reading what you type; Ctrl-{'Z' if os.name == 'nt' else 'D'} ends it")
        assert isinstance(sys.stdin.buffer, io.BufferedIOBase)
        yield _flushing_first(sys.stdin.buffer), Notes(remark)
        return
    with open(file, "rb") as stream:
        try:
            yield _flushing_first(stream), Notes(remark)
        except InputError as error:
            raise UsageError(f"{printable(file)}: {error}") from None


def _flushing_first(stream: io.BufferedIOBase) -> Iterator[bytes]:
    """Write the verdicts so far before each wait for input, so that pipes can drive us."""
    for chunk in chunks_of(stream):
        yield chunk
        sys.stdout.flush()
