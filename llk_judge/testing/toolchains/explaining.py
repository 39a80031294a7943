"""From the trace of a failed run to the student's own line."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from llk_judge.messages.message import Message
from llk_judge.testing.toolchains.complaints import LONGEST_LINE
from llk_judge.testing.toolchains.sources import own_names, text_of


@dataclass(frozen=True)
class Failure:
    """What went wrong, and the calls that led there as a file and a line, the innermost first."""

    what: Message | str
    frames: Sequence[tuple[str, str]]


def own_place(failure: Failure, copies: Mapping[Path, Path]) -> tuple[Path, int] | None:
    """Return the innermost file that is the student's own, and the line in it."""
    if not failure.what:
        return None
    for file, line in failure.frames:
        if original := _original_of(PurePosixPath(file.replace("\\", "/")), copies):
            return original, int(line)
    return None


def explanation(failures: Sequence[Failure], copies: Mapping[Path, Path]) -> tuple[Message, ...]:
    """Return, for each place, what went wrong there and then that line of source."""
    by_place: dict[tuple[Path, int], list[Failure]] = {}
    for failure in failures:
        if place := own_place(failure, copies):
            by_place.setdefault(place, []).append(failure)
    names = own_names(copies)
    messages = []
    for (path, line), failures_there in by_place.items():
        for failure in failures_there:
            what = failure.what[:LONGEST_LINE] if isinstance(failure.what, str) else failure.what
            messages.append(Message("running.at", file=names[path], line=line, what=what))
        messages.append(Message("running.source", line=line, what=_line_of(path, line)))
    return tuple(messages)


def _original_of(named: PurePosixPath, copies: Mapping[Path, Path]) -> Path | None:
    """Return the student's file whose copy a trace names. Of two namesakes, the folder decides."""
    namesakes = [path for path, copy in copies.items() if copy.name == named.name]
    for path in namesakes:
        if copies[path].parent.name == named.parent.name:
            return path
    return namesakes[0] if namesakes else None


def _line_of(source: Path, number: int) -> str:
    lines = text_of(source).split("\n")
    if not 1 <= number <= len(lines):
        return ""
    return lines[number - 1].expandtabs(4).strip()[:LONGEST_LINE]
