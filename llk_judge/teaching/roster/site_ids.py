"""Matching a site's download to the same site's table, by the ids that both have."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from llk_judge.teaching.roster.people import Person
from llk_judge.teaching.roster.words import words_of

_ANONYMOUS = ("participant", "参与者", "参与人")  # Moodle's name for anybody, under blind marking
_NOT_IN_A_FOLDER = re.compile(r"""amp;|[&<>"'’`|:\\/]""")  # Moodle writes `&` as `amp;`


class SiteIds:
    """The people of a site's table by their ids, and by their groups in Moodle."""

    def __init__(self, people: Iterable[Person], site: str) -> None:
        self._site = site
        self._by_id: dict[str, set[Person]] = defaultdict(set)
        self._by_group: dict[str, set[Person]] = defaultdict(set)
        for person in people:
            if person.id:
                self._by_id[_without_zeros(person.id)].add(person)
            if _as_folder(person.group):
                self._by_group[_as_folder(person.group)].add(person)

    def owners(self, name: str, id: str) -> frozenset[Person]:
        """Return the members of the group with this name, or else the person with this id."""
        members = self._by_group.get(_as_folder(name), set())
        if len({member.group for member in members}) == 1:
            return frozenset(members)
        return self.person(name, id)

    def person(self, name: str, id: str) -> frozenset[Person]:
        """Return the one person who has an id, or nobody."""
        is_anonymous = self._site == "canvas" and name == "anon"  # then the id is no user's
        if not id or is_anonymous or _as_folder(name) in self._by_group:
            return frozenset()
        found = self._by_id.get(_without_zeros(id), set())
        if len(found) > 1:
            found = {person for person in found if person.id.casefold() == id.casefold()}
        if len(found) != 1:
            return frozenset()
        [person] = found
        # In Moodle a group's id, or one from another assignment, can equal this person's.
        if self._site == "moodle" and not _may_be_called(person, name):
            return frozenset()
        return frozenset(found)


def _may_be_called(person: Person, name: str) -> bool:
    """Say whether Moodle may have put a name on a person's entry.

    It may add a group's name or a middle name, and drops some punctuation.
    """
    words = words_of(name)
    in_identifier = words_of(person.identifier)[:-1]  # "participant" in the site's language
    if "".join(words) in (*_ANONYMOUS, "".join(in_identifier)):
        return True
    for own_words in map(words_of, person.names):
        is_the_same = "".join(own_words) == "".join(words)
        is_longer = set(words) >= set(own_words)
        is_shorter = len(words) > 1 and set(words) <= set(own_words)
        if is_the_same or is_longer or is_shorter:
            return True
    return False


def _without_zeros(id: str) -> str:
    """Spell an id as a spreadsheet may have left it."""
    return id.casefold().lstrip("0")


def _as_folder(group: str) -> str:
    """Spell a group's name as Moodle's download does."""
    text = _NOT_IN_A_FOLDER.sub("", group.casefold())
    return " ".join(text.replace("_", " ").split())
