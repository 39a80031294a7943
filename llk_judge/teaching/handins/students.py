"""Entries are gathered into attempts, and attempts into students."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.teaching.handins.layouts import NOBODY, Label
from llk_judge.teaching.roster.matching import Person
from llk_judge.teaching.roster.roster import Roster

PassedOver = list[tuple[str, Message]]  # paths as the teacher knows them, each with the reason


@dataclass(frozen=True, eq=False)
class Entry:
    path: Path  # absolute
    shown: str  # the path that the teacher knows it by
    fault: Message | None = None  # why it could not be unpacked whole
    label: Label = NOBODY
    site: str = ""
    folder: str = ""  # its class, if the teacher named several
    rank: int = 0  # of its class; a later one has a higher number

    def fits(self, roster: Roster | None) -> frozenset[Person]:
        name, id = self.label.student, self.label.id
        return frozenset(roster.matcher.match(name, id, self.site) if roster else ())


@dataclass(eq=False)
class Attempt:
    entries: list[Entry]
    loose: list[Entry] = field(default_factory=list)  # what the teacher gave to its student
    borrowed: list[Path] = field(default_factory=list)  # loose files that serve it alone
    lacks: list[str] = field(default_factory=list)  # loose files that it may need, and cannot have

    @property
    def name(self) -> str:
        return self.entries[0].shown

    @property
    def folder(self) -> Path:
        return self.entries[0].path.parent


@dataclass(eq=False)  # namesakes are two students
class Student:
    """They go by the label of their first entry."""

    name: str
    id: str  # on the site
    site: str
    folder: str  # it starts their name, unless the roster says who they are
    people: frozenset[Person]  # their row of the roster, or those of a group
    entries: list[Entry] = field(default_factory=list)

    @cached_property
    def attempts(self) -> list[Attempt]:
        """The earliest comes first. A number such as `(1)` orders only entries of one name."""
        numbers = defaultdict(set)
        for entry in self.entries:
            numbers[entry.label.student].add(entry.label.attempt)

        def order(entry: Entry) -> tuple[int, int]:
            later = [each for each in numbers[entry.label.student] if each > entry.label.attempt]
            return entry.rank, -len(later)

        groups = groupby(sorted(self.entries, key=order), order)
        return [Attempt(list(entries)) for _, entries in groups]

    @property
    def late(self) -> bool:
        return any(e.label.late for e in self.entries) or any(p.is_late for p in self.people)

    @property
    def full_name(self) -> str:
        return f"{self.folder}/{self.name}" if self.folder and not self.people else self.name

    @property
    def label(self) -> str:
        """Enough to tell namesakes apart."""
        return self.full_name if self.id in ("", self.name) else f"{self.full_name} ({self.id})"


def gather(entries: Sequence[Entry], roster: Roster | None) -> list[Student]:
    """Entries are one student's if they have the same label, or fit the same row."""
    rows = {entry: entry.fits(roster) for entry in entries if entry.label.student}
    ids = defaultdict(set)
    for entry, people in rows.items():
        ids[people, entry.site].add(entry.label.id)
    clashes = {people for (people, _), own in ids.items() if len(own) > 1}  # two ids, two people
    students: dict[object, Student] = {}
    for entry, people in rows.items():
        who = entry.label.student, entry.label.id, entry.site, entry.folder
        people = frozenset() if people in clashes else people
        students.setdefault(people or who, Student(*who, people)).entries.append(entry)
    return list(students.values())
