"""Entries are gathered into attempts, and attempts into students."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.teaching.handins.layouts import Label
from llk_judge.teaching.roster.matching import Person
from llk_judge.teaching.roster.roster import Roster

PassedOver = list[tuple[str, Message]]  # paths as the teacher knows them, each with the reason


@dataclass(frozen=True, eq=False)
class Entry:
    path: Path  # absolute
    shown: str  # the path that the teacher knows it by
    fault: Message | None = None  # why it could not be unpacked whole
    label: Label | None = None
    site: str = ""
    folder: str = ""  # its class, if the teacher named several
    rank: int = 0  # of its class; a later one has a higher number

    def fits(self, roster: Roster | None) -> frozenset[Person]:
        if not (roster and self.label):
            return frozenset()
        return frozenset(roster.matcher.match(self.label.student, self.label.id, self.site))


@dataclass(eq=False)
class Attempt:
    order: tuple[int, int]  # a later one's is higher
    entries: list[Entry] = field(default_factory=list)
    borrowed: list[Path] = field(default_factory=list)  # loose files that serve it alone
    lacks: list[str] = field(default_factory=list)  # loose files that it may need, and cannot have

    @property
    def name(self) -> str:
        return self.entries[0].shown


@dataclass(kw_only=True, eq=False)  # namesakes are two students
class Student:
    name: str
    id: str  # on the site
    site: str
    folder: str  # it starts their name, unless the roster says who they are
    people: frozenset[Person]  # their row of the roster, or those of a group
    attempts: list[Attempt]  # the earliest first
    late: bool
    aliases: set[str]  # the names of all their entries

    @property
    def full_name(self) -> str:
        return f"{self.folder}/{self.name}" if self.folder and not self.people else self.name

    @property
    def label(self) -> str:
        """Enough to tell namesakes apart."""
        return self.full_name if self.id in ("", self.name) else f"{self.full_name} ({self.id})"


def gather(entries: Sequence[Entry], roster: Roster | None) -> list[Student]:
    """Entries are one student's if they have the same label, or fit the same row."""
    labelled = [(entry, entry.label, entry.fits(roster)) for entry in entries if entry.label]
    ids = defaultdict(set)
    for entry, label, people in labelled:
        ids[people, entry.site].add(label.id)
    clashes = {people for (people, _), own in ids.items() if len(own) > 1}  # two ids, two people
    owners: dict[object, Student] = {}
    for entry, label, people in labelled:
        people = frozenset() if people in clashes else people
        key = people or (entry.folder, entry.site, label.student, label.id)
        if key not in owners:
            owners[key] = Student(
                name=label.student,
                id=label.id,
                site=entry.site,
                folder=entry.folder,
                people=people,
                attempts=[],
                late=any(person.is_late for person in people),
                aliases=set(),
            )
        student, order = owners[key], (entry.rank, label.attempt)
        if all(attempt.order != order for attempt in student.attempts):
            student.attempts = sorted([*student.attempts, Attempt(order)], key=lambda a: a.order)
        next(each for each in student.attempts if each.order == order).entries.append(entry)
        student.late |= label.late
        student.aliases |= {label.student, label.id, f"{entry.folder}/{label.student}"}
    return list(owners.values())
