"""Keeping a failing input as a case: NAME.in, with its options in NAME.args."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from llk_judge.core.formats.format import Settings
from llk_judge.core.options import parse_words
from llk_judge.core.reader.decoding import normalised
from llk_judge.core.settings import FORMATS, arguments_for, make_settings
from llk_judge.core.writing import FileKind, check_target, is_stream, write_file
from llk_judge.messages.errors import InputError
from llk_judge.messages.message import Message
from llk_judge.testing.run.trial import Task, make_task


def check_case_target(path: Path, settings: Settings, inputs: Iterable[Path]) -> None:
    """Refuse, before the search, a name under which the case could not be saved."""
    inputs = list(inputs)
    check_target(path, _input_kind(settings), inputs)
    if args := _args_beside(path):
        check_target(args, FileKind(Message("stress.only-options"), _holds_only_options), inputs)


def save_case(path: Path, task: Task) -> None:
    """The old options go first, so that they never describe the new input."""
    args, words = _args_beside(path), arguments_for(task.settings)
    if args:
        args.unlink(missing_ok=True)
    write_file(path, task.data)
    if args and words:
        write_file(args, f"{shlex.join(words)}\n".encode())


def _args_beside(path: Path) -> Path | None:
    return path.with_suffix(".args") if path.suffix == ".in" and not is_stream(path) else None


def _holds_only_options(data: bytes) -> bool:
    """A comment is somebody's work, so a file with one is not ours to replace."""
    try:
        _, other_words = parse_words(shlex.split(data.decode()))
    except ValueError:
        return False
    return not other_words


def _input_kind(settings: Settings) -> FileKind:
    """A file is an input if we could have written it, under these settings or a format's own.

    That it can be read is not enough: the tolerant reader finds a board in any spreadsheet.
    """

    def is_readable(data: bytes, settings: Settings) -> bool:
        text = b"".join(normalised([data])).rstrip() + b"\n"
        with suppress(InputError):
            return bool(make_task(text, settings, strict=not re.fullmatch(rb"[-0-9 \n]*", text)))
        return False

    every = [settings, *map(make_settings, FORMATS)]
    return FileKind(
        Message("files.an-input"), lambda data: any(is_readable(data, each) for each in every)
    )
