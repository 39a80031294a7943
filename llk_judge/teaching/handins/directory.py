"""All the names by which a teacher may mean somebody, in adjust.csv and in owners.csv."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from llk_judge.teaching.handins.names import stem_of
from llk_judge.teaching.handins.students import Student
from llk_judge.teaching.roster.cells import cell_key
from llk_judge.teaching.roster.people import Person


class Directory:
    """Finds students and people by name or id. `people` says who stands for each roster's row."""

    def __init__(
        self, students: Iterable[Student], people: Mapping[Person, Student | Person]
    ) -> None:
        self._usual: dict[str, set[Student | Person]] = defaultdict(set)
        self._other: dict[str, set[Student | Person]] = defaultdict(set)  # if no usual name fits
        for student in students:
            # The name of an entry that the teacher had to assign may well be another student's.
            names = self._other if student.is_assigned else self._usual
            for name in (student.name, student.full_name, student.id):
                names[cell_key(name)].add(student)
            for entry in student.entries:
                self._other[cell_key(entry.label.id)].add(student)
                for name in (entry.label.student, stem_of(entry.path)):
                    self._other[cell_key(name)].add(student)
                    self._other[cell_key(f"{entry.folder}/{name}")].add(student)
        for person, somebody in people.items():
            for name in (*_long_names(person), person.id, *person.numbers, *person.names):
                self._usual[cell_key(name)].add(somebody)

    def find(self, name: str) -> set[Student | Person]:
        """Return everybody whom a name or an id may mean."""
        key = cell_key(name)
        if not key:
            return set()
        return self._usual.get(key) or self._other.get(key, set())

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
