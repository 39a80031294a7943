"""Keeping a failing input as a case: NAME.in, with its options in NAME.args."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable
from pathlib import Path

from llk_judge.core.formats.format import Settings
from llk_judge.core.options import parse_words
from llk_judge.core.reader.decoding import normalised
from llk_judge.core.settings import FORMATS, arguments_for, make_settings
from llk_judge.core.writing import FileKind, check_target, is_stream, write_file
from llk_judge.messages.errors import InputError
from llk_judge.messages.message import Message
from llk_judge.testing.run.trial import Task, make_task

_ONLY_NUMBERS = re.compile(rb"[-0-9 \n]*")  # "1 -1\n0 1\n"


def check_case_target(path: Path, settings: Settings, inputs: Iterable[Path]) -> None:
    """Raise UsageError if a case could not be saved under this name. Call it before the search."""
    inputs = list(inputs)
    check_target(path, _input_kind(settings), inputs)
    if args := _args_beside(path):
        check_target(args, FileKind(Message("stress.only-options"), _holds_only_options), inputs)


def save_case(path: Path, task: Task) -> None:
    """Write a task's input, and for NAME.in its options to NAME.args."""
    args = _args_beside(path)
    words = arguments_for(task.settings)
    if args:
        args.unlink(missing_ok=True)  # first, so that old options never describe the new input
    write_file(path, task.data)
    if args and words:
        write_file(args, f"{shlex.join(words)}\n".encode())


def _args_beside(path: Path) -> Path | None:
    """Return the path of NAME.args, if this is NAME.in."""
    if path.suffix != ".in" or is_stream(path):
        return None
    return path.with_suffix(".args")


def _holds_only_options(data: bytes) -> bool:
    """Say whether a file holds options alone. A comment is somebody's work, not ours to replace."""
    try:
        _, other_words = parse_words(shlex.split(data.decode()))
    except ValueError:
        return False
    return not other_words


def _input_kind(settings: Settings) -> FileKind:
    """Return the kind of file that a case may replace: an input, as we could have written it."""
    candidates = [settings, *map(make_settings, FORMATS)]

    def is_an_input(data: bytes) -> bool:
        return any(_could_be_ours(data, candidate) for candidate in candidates)

    return FileKind(Message("files.an-input"), is_an_input)


def _could_be_ours(data: bytes, settings: Settings) -> bool:
    """Say whether this is a plain input under the settings.

    That it can be read is not enough: the tolerant reader finds a board in any spreadsheet.
    """
    text = b"".join(normalised([data])).rstrip() + b"\n"
    try:
        make_task(text, settings, strict=not _ONLY_NUMBERS.fullmatch(text))
    except InputError:
        return False
    return True
