"""From the trace of a failed run to the student's own line."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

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
    for file, line in failure.frames:
        parts = file.replace("\\", "/").split("/")
        namesakes = [path for path, copy in copies.items() if copy.name == parts[-1]]
        in_that_folder = [path for path in namesakes if [copies[path].parent.name] == parts[-2:-1]]
        if namesakes and failure.what:
            return (in_that_folder or namesakes)[0], int(line)
    return None


def explanation(failures: Sequence[Failure], copies: Mapping[Path, Path]) -> tuple[Message, ...]:
    """Return, for each place, what went wrong there and then that line of source."""
    places: dict[tuple[Path, int], list[Message | str]] = {}
    for failure in failures:
        if place := own_place(failure, copies):
            what = failure.what[:LONGEST_LINE] if isinstance(failure.what, str) else failure.what
            places.setdefault(place, []).append(what)
    lines = []
    for (path, line), whats in places.items():
        name = own_names(copies)[path]
        source = "".join(text_of(path).split("\n")[line - 1 : line]).expandtabs(4).strip()
        lines += [Message("running.at", file=name, line=line, what=what) for what in whats]
        lines.append(Message("running.source", line=line, what=source[:LONGEST_LINE]))
    return tuple(lines)
