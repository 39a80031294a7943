"""From the paths that a teacher names to the students, with a copy of each one's attempt."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from llk_judge.messages.errors import UsageError, in_file
from llk_judge.messages.message import Message
from llk_judge.teaching.handins.archives import Allowance, ArchiveError, unpack
from llk_judge.teaching.handins.layouts.choosing import Chooser
from llk_judge.teaching.handins.loose_files import settle_loose_files
from llk_judge.teaching.handins.names import REPORT_MARKER, is_archive, is_clutter, readable
from llk_judge.teaching.handins.staging import Staged, stage
from llk_judge.teaching.handins.students import Entry, PassedOver, Student, gather
from llk_judge.teaching.roster.matching import Person
from llk_judge.teaching.roster.roster import Roster

# The limits of a class's archive. They leave 2,000 students 250 entries and 10 MiB each.
MAX_CLASS_ENTRIES = 500_000
MAX_CLASS_BYTES = 20 * 2**30


@dataclass(frozen=True)
class Handins:
    staged: dict[Student, Staged]
    passed_over: PassedOver
    roster: Roster | None

    def student_for(self) -> dict[Person, Student]:
        """A group's member who also handed in alone gets the later mark, if one is later."""
        claims: dict[Person, list[Student]] = {}
        for student in sorted(self.staged, key=self._merit):
            for person in student.people:
                claims.setdefault(person, []).append(student)
        return {
            person: own[-1]
            for person, own in claims.items()
            if len(own) == 1 or self._merit(own[-2]) < self._merit(own[-1])
        }

    def missing(self) -> list[Person]:
        present = {person for student in self.staged for person in student.people}
        return [each for each in self.roster.people if each not in present] if self.roster else []

    def unmatched(self) -> list[Student]:
        matched = set(self.student_for().values())
        return [each for each in self.staged if each not in matched] if self.roster else []

    def _merit(self, student: Student) -> tuple[bool, int]:
        return bool(self.staged[student].programs), self.staged[student].attempt.entries[0].rank


def read_handins(
    paths: Sequence[Path],
    scratch: Path,
    *,
    layout: str | None = None,
    roster: Roster | None = None,
    ignored: Iterable[Path] = (),
    as_one: bool = False,
) -> Handins:
    """`ignored` are such as the cases and the report. With `as_one`, an attempt is one program."""
    named = {Path(os.path.abspath(path)): readable(path) for path in reversed(paths)}
    for path in paths:
        path.stat()  # a mistyped name is an error, and no student
    named_entries = [Entry(path, shown) for path, shown in reversed(named.items())]
    opener = _Opener(scratch, frozenset(path.resolve() for path in ignored), set(named))
    layout = layout or ("students" if as_one else None)
    entries = Chooser(roster, opener.entries_in).with_owners(named_entries, layout)
    students, passed_over = settle_loose_files(gather(entries, roster), layout == "students")
    if not students:
        raise UsageError(Message("handins.none", paths=[each.shown for each in named_entries]))
    staged = {each: stage(each, scratch, opener.ignored, as_one) for each in students}

    (first, copy), *others = staged.items()
    is_a_class = not any(entry.path in named for entry in copy.attempt.entries)
    if (
        is_a_class
        and len(copy.programs) > 1
        and not (others or layout or first.site or first.people)
    ):
        message = Message("handins.one-student", name=first.name, count=len(copy.programs))
        raise UsageError(in_file(named_entries[0].shown, message))

    misfit = Message("handins.misfit", layout=layout)
    passed_over += [(entry.shown, misfit) for entry in entries if not entry.label.student]
    passed_over += [each for copy in staged.values() for each in copy.passed_over]
    return Handins(staged, sorted(dict(opener.passed_over + passed_over).items()), roster)


@dataclass
class _Opener:
    scratch: Path
    ignored: frozenset[Path]
    named: set[Path]  # by the teacher, and so no entries of another class
    passed_over: PassedOver = field(default_factory=list)
    faults: dict[Path, Message] = field(default_factory=dict)

    def entries_in(self, bundle: Entry) -> list[Entry]:
        """An archive is unpacked first, and then read as the same folder would be."""
        folder = bundle.path
        if not folder.is_dir():
            if not is_archive(folder.name):
                raise UsageError(in_file(bundle.shown, Message("handins.no-class")))
            folder = Path(tempfile.mkdtemp(dir=self.scratch))
            try:
                self.faults |= unpack(
                    bundle.path, folder, Allowance(MAX_CLASS_ENTRIES, MAX_CLASS_BYTES)
                )
            except ArchiveError as error:
                raise UsageError(in_file(bundle.shown, error.message)) from None
        entries = []
        for path in sorted(set(folder.iterdir()) - self.named):
            shown = os.path.normpath(os.path.join(bundle.shown, readable(path.name)))
            is_ours = path.name.startswith("llk") and os.path.exists(path / "llk_judge")
            if is_clutter(path.name):
                self.passed_over.append((shown, Message("handins.clutter")))
            elif is_ours or path.name == "llk_judge":
                self.passed_over.append((shown, Message("handins.our-folder")))
            elif Path(os.path.realpath(path)) in self.ignored or os.path.exists(
                path / REPORT_MARKER
            ):
                self.passed_over.append((shown, Message("handins.not-theirs")))
            else:
                faults = (why for file, why in self.faults.items() if file.is_relative_to(path))
                entries.append(Entry(path, shown, next(faults, None)))
        return entries
