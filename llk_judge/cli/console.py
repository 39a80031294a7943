"""The standard streams. Results go to standard output, and all messages to standard error."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from llk_judge.core.options import OPTIONS
from llk_judge.core.reader.decoding import chunks_of
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.rule import check_choice
from llk_judge.messages.errors import InputError, Note, Notes, UsageError, in_file, of_system
from llk_judge.messages.message import LANGUAGES, Message, environment_language

PROGRAM = "llk-judge"
COMPLETION = "_LLK_JUDGE_COMPLETE"  # the variable by which a shell asks click for completions

# Exit statuses
NEGATIVE = 1
BAD_INPUT = 2
UNDECIDED = 3

# Each command, and the module that holds it. A module is loaded only when its command runs.
COMMANDS = {
    "judge": "judge",
    "check": "check",
    "test": "test",
    "grade": "grade",
    "stress": "stress",
    "show": "show",
    "gen": "gen",
    "export": "export",
    "moves": "play",
    "hint": "play",
    "shuffle": "play",
    "solve": "play",
}

_language = "en"


def command_among(args: list[str]) -> str | None:
    """Return the name of a command among the arguments, even if it is not the first of them."""
    if args and args[0] in COMMANDS:
        return args[0]
    with_values = [row.flag for row in OPTIONS if not row.is_switch]
    for before, word in zip(args, args[1:]):
        if word in COMMANDS and before not in with_values and not os.path.isfile(word):
            return word
    return None


def choose_language(args: list[str]) -> list[str]:
    """Obey `--lang` and return the other arguments, so that even an error in those obeys it."""
    global _language
    chosen = environment_language()
    others = []
    rest = iter(args)
    for word in rest:
        flag, _, value = word.partition("=")
        if flag == "--lang":
            chosen = value or next(rest, "")
        elif word == "--":
            others += [word, *rest]
        else:
            others.append(word)
    check_choice("lang", chosen, LANGUAGES)
    _language = chosen
    return others


def language() -> str:
    """Return the language that was chosen for messages."""
    return _language


def translate(message: Message) -> str:
    """Return the sentence of a message in the chosen language."""
    return message.text(_language)


def prepare_streams() -> None:
    """End lines in LF everywhere, and never fail over a character that cannot be shown."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if _needs_utf8(stream) else None
            stream.reconfigure(
                encoding=encoding, newline="\n", errors="backslashreplace", write_through=False
            )


def _needs_utf8(stream: io.TextIOWrapper) -> bool:
    """Say whether Windows has given a pipe a code page with no Chinese, and nobody asked for it."""
    if os.name != "nt" or "PYTHONIOENCODING" in os.environ:
        return False
    return "中".encode(stream.encoding, "ignore") == b""


def flush_or_drop_stdout() -> None:
    """Write what is pending, or drop it, so that Python has nothing to complain of at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def print_error(text: str) -> None:
    """Write a line to standard error, if that can be done."""
    with suppress(OSError):
        print(text, file=sys.stderr, flush=True)


def print_message(message: Message) -> None:
    """Write a message to standard error, after the results that are still buffered."""
    sys.stdout.flush()
    print_error(f"{PROGRAM}: {translate(message)}")


def print_note(note: Note | Message) -> None:
    """Write a note or a warning to standard error."""
    if isinstance(note, Message):
        note = Note(note)
    print_message(Message(f"common.{note.level}", what=note.message))


def describe(error: BaseException) -> Message:
    """Return what to tell the user of an error. One that we did not expect is called a bug."""
    if isinstance(error, (InputError, UsageError)):
        return error.message
    if isinstance(error, OSError):
        return of_system(error)
    if isinstance(error, MemoryError):
        return of_system(OSError(errno.ENOMEM, "out of memory"))
    if isinstance(error, UnicodeEncodeError) and sys.getfilesystemencoding() != "utf-8":
        return Message("cli.narrow-locale")
    if os.environ.get("LLK_JUDGE_DEBUG") == "1":
        sys.__excepthook__(type(error), error, error.__traceback__)
    return Message("cli.bug", error=repr(error))


@contextmanager
def reading(file: str | None, strict: bool = False) -> Iterator[Source]:
    """Open FILE or standard input. An error in its content then names the file."""
    if file in (None, "-"):
        if sys.stdin.isatty():
            print_message(Message("cli.typing", key="Z" if os.name == "nt" else "D"))
        yield _source(sys.stdin.buffer, strict)
        return
    with open(file, "rb") as stream:
        try:
            yield _source(stream, strict)
        except InputError as error:
            raise UsageError(in_file(file, error.message)) from None


def _source(stream: BinaryIO, strict: bool) -> Source:
    """Return the lines of a stream, with its notes going to standard error."""

    def flushing_first() -> Iterator[bytes]:
        """Write the verdicts so far before each wait for input, so that pipes can drive us."""
        for chunk in chunks_of(stream):
            yield chunk
            sys.stdout.flush()

    is_file = stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    return Source(flushing_first(), Notes(print_note), strict, may_wait=not is_file)
