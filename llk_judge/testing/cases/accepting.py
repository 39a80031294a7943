"""Which sources count under `--accept`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from llk_judge.messages.errors import Note, OnNote
from llk_judge.messages.message import Message
from llk_judge.testing.toolchains.languages import source_suffixes, toolchain_of


def is_accepted(source: Path, accept: Sequence[str] | None) -> bool:
    """Say whether a source is of a kind that counts. With no list, every kind does.

    A suffix stands for its language, so `.cpp` lets `main.cc` in too.
    """
    if not accept or source.suffix.lower() in accept:
        return True
    toolchain = toolchain_of(source)
    return toolchain is not None and any(suffix in accept for suffix in toolchain.suffixes)


def note_unaccepted_source(program: Path, accept: Sequence[str] | None, on_note: OnNote) -> None:
    """Warn of a source that `grade` would not count. A command is no source, and gets no note."""
    if accept and toolchain_of(program) and not is_accepted(program, accept):
        message = Message("testing.not-accepted", path=program, suffixes=list(accept))
        on_note(Note(message, "warning"))


def note_unknown_suffixes(accept: Sequence[str] | None, on_note: OnNote) -> None:
    """Warn of each suffix that is of no language of ours. It may be a slip, such as `python`."""
    for suffix in accept or ():
        if toolchain_of(Path("main" + suffix)) is None:
            message = Message("testing.unknown-suffix", suffix=suffix, known=source_suffixes())
            on_note(Note(message, "warning"))
