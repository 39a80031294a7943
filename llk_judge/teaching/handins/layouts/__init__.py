"""How the names of entries say whose they are. A layout is a function from entries to labels."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

Entries = Mapping[str, Path]  # by name


@dataclass(frozen=True, kw_only=True)
class Label:
    """What the name of an entry says."""

    student: str
    id: str = ""
    own_name: str  # the name that its author gave it; empty if the site made it
    attempt: int = 0  # a later one has a higher number
    is_in_order: bool = True  # False if `attempt` comes from a date that could not be read
    late: bool = False
    program: Path | None = None  # the source inside it, if the teacher named one


NOBODY = Label(student="", own_name="")


def start_of(path: Path) -> bytes:
    """Return the first bytes of a file. Staging reports one that cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(2**20)
    except OSError:
        return b""
