"""Entries, the attempts that they make up, and the students whose they are."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.teaching.handins.layouts import NOBODY, Label
from llk_judge.teaching.handins.names import is_archive, readable
from llk_judge.teaching.roster.people import Person

PassedOver = list[tuple[str, Message]]  # paths as the teacher knows them, each with the reason


@dataclass(frozen=True, eq=False)
class Entry:
    """A file or a folder at the top of a class, or one that the teacher names."""

    path: Path  # absolute
    shown: str  # the path that the teacher knows it by
    fault: Message | None = None  # why it could not be unpacked whole
    passed_over: Message | None = None  # why it is nobody's, unless the teacher says otherwise
    label: Label = NOBODY
    site: str = ""  # empty in the plain layout
    folder: str = ""  # its class, if the teacher named several
    rank: int = 0  # of its class; a later one has a higher number
    is_named: bool = False  # on the command line, as a student

    @property
    def name(self) -> str:
        return readable(self.path.name)

    @property
    def is_bundle(self) -> bool:
        """Say whether it is a folder or an archive."""
        return self.path.is_dir() or is_archive(self.path.name)


@dataclass(eq=False)
class Attempt:
    """Entries that were handed in together."""

    entries: list[Entry]
    loose: list[Entry] = field(default_factory=list)  # what the teacher gave to its student
    lacks: list[str] = field(default_factory=list)  # code that it may need, and does not have

    @property
    def name(self) -> str:
        return self.entries[0].shown


@dataclass(eq=False)  # namesakes are two students
class Student:
    """One student or group, with everything that they handed in.

    Their name and id are those in the label of their first entry.
    """

    name: str
    id: str  # on the site
    site: str
    folder: str  # their class, if the teacher named several
    people: frozenset[Person]  # their row of the roster, or those of a group
    entries: list[Entry] = field(default_factory=list)
    is_open: bool = False  # the teacher has yet to say who this is
    is_assigned: bool = False  # only owners.csv says that the entries are theirs

    @cached_property
    def attempts(self) -> list[Attempt]:
        """Return their attempts, the earliest first.

        A number such as `(1)` orders only entries of one name. So `ann(1).c` replaces `ann.c`,
        and is one attempt with `ann-final.c`.
        """
        numbers_by_name = defaultdict(set)
        for entry in self.entries:
            numbers_by_name[entry.label.student].add(entry.label.attempt)
        # Time is counted back from the end: 0 for a name's last attempt, -1 for the one before.
        by_time = defaultdict(list)
        for entry in self.entries:
            numbers = numbers_by_name[entry.label.student]
            later = [number for number in numbers if number > entry.label.attempt]
            by_time[entry.rank, -len(later)].append(entry)
        return [Attempt(by_time[time]) for time in sorted(by_time)]

    @property
    def doubts(self) -> list[Message]:
        """Return why the attempt that counts may be the wrong one."""
        if len(self.attempts) == 1 or all(entry.label.is_in_order for entry in self.entries):
            return []
        return [Message("handins.unordered", attempts=[attempt.name for attempt in self.attempts])]

    @property
    def late(self) -> bool:
        """Say whether the download or the roster calls them late."""
        if any(entry.label.late for entry in self.entries):
            return True
        return any(person.is_late for person in self.people)

    @property
    def full_name(self) -> str:
        """Return their name, after that of their class unless the roster says who they are."""
        if self.folder and not self.people:
            return f"{self.folder}/{self.name}"
        return self.name

    @property
    def label(self) -> str:
        """Return their full name, with the id that tells namesakes apart."""
        if self.id in ("", self.name):
            return self.full_name
        return f"{self.full_name} ({self.id})"


@dataclass(frozen=True, kw_only=True)
class Question:
    """An entry whose owner we cannot tell, and which owners.csv does not answer yet."""

    shown: str  # the entry's path
    name: str  # its cell in owners.csv
    why: Message
    suggestions: dict[Person, str]  # each with its cell in owners.csv
    student: Student  # who stands in for the owner, and is staged if they have a program
    rows_written: int  # into owners.csv by an earlier run

    @property
    def rows(self) -> int:
        """Return how many open rows it has in owners.csv, once that is written."""
        return self.rows_written or len(self.suggestions) or 1
