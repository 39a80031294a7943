"""The terms of an exercise: the options in its llk-terms.txt, which hold for every program."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from llk_judge.core.options import UnknownOptionError, parse_options
from llk_judge.messages.errors import Note, OnNote, UsageError, in_file
from llk_judge.messages.message import Message, Option, quoted
from llk_judge.testing.cases.case_files import TERMS_FILE, CaseFile, read_text, split_words
from llk_judge.testing.cases.options import ACCEPT, LENIENT, LIMITS
from llk_judge.testing.run.limits import Limits

_TERMS = (*LIMITS, LENIENT, ACCEPT)
_DEFAULTS = {"time_limit": Limits().seconds, "memory_limit": Limits().megabytes}
_MISNAMED = r"(?i)llk[-_ ]terms(\.txt)*"  # llk-terms.txt.txt, as Notepad may save it
_INSIDE_A_LIST = r",\s+(?=[\w.*])"  # the comma and the space of `.c, .cpp`


@dataclass(frozen=True)
class Terms:
    """What an exercise says of how programs are judged. Without the file, `path` is None."""

    path: Path | None = None
    options: Mapping[str, Any] = field(default_factory=dict)

    def overridden_by(self, command_line: Mapping[str, Any]) -> dict[str, Any]:
        """Return the options of the command line, with the terms for those that it leaves out."""
        return {**command_line, **self.options, **_terms_among(command_line)}

    def departures(self, command_line: Mapping[str, Any]) -> list[Message]:
        """Name each option of the command line that changes what the terms promise."""
        if self.path is None:
            return []
        promised = {**_DEFAULTS, **self.options}
        messages = []
        for name, value in _terms_among(command_line).items():
            if _mean_the_same(value, promised.get(name)):
                continue
            given = _as_typed(name, value)
            if name in self.options:
                stated = _as_typed(name, self.options[name])
                message = Message("testing.departs", given=given, path=self.path, stated=stated)
            else:
                message = Message("testing.adds-to-terms", given=given, path=self.path)
            messages.append(message)
        return messages


def read_terms(exercise: Path) -> Terms:
    """Read the terms in a folder, or beside one input. A bad line raises UsageError."""
    folder = exercise if exercise.is_dir() else exercise.parent
    path = folder / TERMS_FILE
    if not path.exists():
        _refuse_misnamed_file(folder)
        return Terms()
    options: dict[str, Any] = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            _add_line(line, options)
        except UsageError as error:
            message = Message("common.at-line", line=number, what=error.message)
            raise UsageError(in_file(path, message)) from None
    return Terms(path, options)


def note_unread_terms(cases: Iterable[CaseFile], on_note: OnNote) -> None:
    """Warn of terms that lie beside some cases, but below the folder that was given."""
    inner_folders = {case.path.parent for case in cases if case.path.parent != case.exercise}
    for folder in sorted(inner_folders):
        if (folder / TERMS_FILE).exists():
            on_note(Note(Message("testing.unread-terms", path=folder / TERMS_FILE), "warning"))


def terms_text(options: Mapping[str, Any]) -> str:
    """Return the text of llk-terms.txt for the terms among some options: one a line."""
    terms = _terms_among(options)
    return "".join(_as_typed(name, value) + "\n" for name, value in terms.items())


def _add_line(line: str, options: dict[str, Any]) -> None:
    """Add the options of one line to those of the lines above it."""
    line = unicodedata.normalize("NFKC", line)  # full-width characters become plain ones
    words = split_words(re.sub(_INSIDE_A_LIST, ",", line), comments=True)
    try:
        found = parse_options(words, _TERMS)
    except UnknownOptionError as error:
        flags = [row.flag for row in _TERMS]
        message = Message("testing.no-term", found=quoted(error.word), terms=flags)
        raise UsageError(message) from None
    flags = [word.partition("=")[0] for word in words]
    for row in _TERMS:
        is_above = row.name in options and row.name in found
        if is_above or flags.count(row.flag) > 1:
            raise UsageError(Message("testing.term-twice", option=row.flag))
    options.update(found)


def _refuse_misnamed_file(folder: Path) -> None:
    """Raise UsageError for a file whose name is nearly llk-terms.txt.

    Terms that went unread would cost right programs their marks.
    """
    for path in folder.glob("*"):
        if re.fullmatch(_MISNAMED, path.name) and path.is_file():
            raise UsageError(Message("testing.misnamed-terms", path=path, name=TERMS_FILE))


def _terms_among(options: Mapping[str, Any]) -> dict[str, Any]:
    """Pick out the terms that were given. A memory limit of 0 counts, though 0 == False."""
    terms = {row.name: options.get(row.name) for row in _TERMS}
    return {name: value for name, value in terms.items() if not (value is None or value is False)}


def _mean_the_same(one: object, other: object) -> bool:
    if isinstance(one, tuple) and isinstance(other, tuple):
        return set(one) == set(other)  # suffixes, in any order
    return one == other


def _as_typed(name: str, value: object) -> str:
    if isinstance(value, float):
        value = str(value).removesuffix(".0")
    return " ".join(Option(name, value).words())
