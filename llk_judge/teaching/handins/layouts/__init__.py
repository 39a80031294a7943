"""The layouts of course sites. Each is one file, with a function from entries to their labels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from llk_judge.teaching.handins.students import File

Entries = Mapping[str, Sequence[File]]  # the files of each entry, by its name


@dataclass(frozen=True, kw_only=True)
class Label:
    """What the name of an entry says."""

    student: str
    id: str
    own_name: str  # the name that its author gave it; empty if the site made it
    attempt: int = 0  # a later one has a higher number
    late: bool = False
