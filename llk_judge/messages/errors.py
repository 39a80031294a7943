"""Errors, which end the work, and notes, which do not. Each carries a `Message`."""

from __future__ import annotations

import errno
from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple

from llk_judge.messages.message import Message

SHOWN_PER_KIND = 5

Level = Literal["note", "warning"]


class UsageError(ValueError):
    """What was asked for cannot be done, for instance because two options contradict.

    `message` is one line. `log` is what a tool said of it, safe to show on a terminal.
    """

    def __init__(self, message: Message, log: str = "") -> None:
        super().__init__(str(message))
        self.message, self.log = message, log


class InputError(ValueError):
    """The input cannot be read. `line` counts from 1."""

    def __init__(self, line: int, message: Message) -> None:
        super().__init__(line, message)
        self.line, self.what = line, message
        self.message = Message("common.at-line", line=line, what=message)

    def __str__(self) -> str:
        return str(self.message)


class LineError(UsageError):
    """A bad line whose number is not known here. The caller turns it into an `InputError`."""


def in_file(path: object, message: Message) -> Message:
    """Return a message with the name of its file before it."""
    return Message("common.in-file", path=path, what=message)


def of_system(error: OSError) -> Message:
    """Describe an error of the operating system. The rare ones stay in its own words."""
    code, words = errno.errorcode.get(error.errno or 0), error.strerror or str(error)
    what = Message("system.other", words=words[:1].lower() + words[1:])
    if code in ("ENOENT", "EACCES", "EISDIR", "ENOTDIR", "ENOSPC", "ENOMEM"):
        what = Message(f"system.{code}")
    return in_file(error.filename, what) if error.filename else what


class Note(NamedTuple):
    """A remark for the user that does not end the work."""

    message: Message
    level: Level = "note"


OnNote = Callable[[Note], object]


def ignore(anything: object) -> None:
    """A callback that does nothing."""


class Notes:
    """Passes remarks about an input to `on_note`: the first few of each kind, and then a count."""

    def __init__(self, on_note: OnNote = ignore, path: object = None):
        self._on_note, self._path = on_note, path
        self._counts: Counter[str] = Counter()

    def add(self, line: int, message: Message, level: Level = "note", case: int = 0) -> None:
        """Pass on a remark about a line, unless several of its kind have come before."""
        self._counts[message.kind] += 1
        if self._counts[message.kind] <= SHOWN_PER_KIND:
            if case:
                message = Message("common.in-case", case=case, what=message)
            self._pass_on(Message("common.at-line", line=line, what=message), level)

    def close(self) -> None:
        """Say how many remarks were held back."""
        for count in self._counts.values():
            if count > SHOWN_PER_KIND:
                hidden = count - SHOWN_PER_KIND
                self._pass_on(Message("common.more-notes", count=count, hidden=hidden), "warning")

    def _pass_on(self, message: Message, level: Level) -> None:
        self._on_note(Note(in_file(self._path, message) if self._path else message, level))
