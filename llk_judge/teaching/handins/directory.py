"""All the names by which a teacher may mean somebody, in adjust.csv and in owners.csv."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from llk_judge.teaching.handins.names import stem_of
from llk_judge.teaching.handins.students import Student
from llk_judge.teaching.roster.cells import cell_key
from llk_judge.teaching.roster.people import Person
from llk_judge.teaching.roster.roster import Roster


class Directory:
    """Finds students and people by name or id.

    A person stands for themselves, unless `student_of` has a student who stands for them.
    """

    def __init__(
        self,
        students: Iterable[Student],
        roster: Roster | None,
        student_of: Mapping[Person, Student],
    ) -> None:
        self._roster = roster
        self._student_of = student_of
        self._usual: dict[str, set[Student | Person]] = defaultdict(set)
        self._other: dict[str, set[Student | Person]] = defaultdict(set)  # if no usual name fits
        standing_for_somebody = set(student_of.values())
        for student in students:
            # The name of an entry that the teacher had to assign may well be another student's.
            # And an id means its person, not a hand-in of theirs that another has displaced.
            is_displaced = bool(student.people) and student not in standing_for_somebody
            names = self._other if student.is_assigned or is_displaced else self._usual
            for name in (student.name, student.full_name, student.id):
                names[cell_key(name)].add(student)
            for entry in student.entries:
                self._other[cell_key(entry.label.id)].add(student)
                for name in (entry.label.student, stem_of(entry.path)):
                    self._other[cell_key(name)].add(student)
                    self._other[cell_key(f"{entry.folder}/{name}")].add(student)
        people = roster.people if roster else ()
        for person in people:
            for name in (*_long_names(person), person.id, *person.numbers, *person.names):
                self._usual[cell_key(name)].add(student_of.get(person, person))

    def find(self, name: str) -> set[Student | Person]:
        """Return everybody whom a name or an id may mean."""
        key = cell_key(name)
        if not key:
            return set()
        if key in self._usual:
            return self._usual[key]
        if key in self._other:
            return self._other[key]
        if not self._roster:
            return set()
        people = self._roster.matcher.named_by(name)  # such as 2024001王芳, or `Garcia Jose`
        return {self._student_of.get(person, person) for person in people}

    def name_for(self, person: Person) -> str:
        """Return a name that means this row of the roster, and no other."""
        names = _long_names(person)
        return next((name for name in names if len(self.find(name)) == 1), names[-1])


def _long_names(person: Person) -> list[str]:
    """Return the ways to write a person with their number, the usual way first.

    The last has their line, for namesakes whom the roster gives no number.
    """
    names = [person.label]
    if person.names:
        numbers = filter(None, (*person.numbers, person.identifier))
        names += [f"{number} {person.names[0]}" for number in numbers]
    return [*names, person.identifier, f"{person.label} #{person.line}"]
