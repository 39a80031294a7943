"""Which row of the roster does a hand-in's name fit, and is that sure?

A name is read as clues and *the rest*. Words that stand beside the clues of several rows, such as
`lab` or 大作业, say nothing of the author, and are set aside. If all clues are of one row:

    The name holds      It is sure, unless the rest has
    an id and the name  (always sure)
    an id alone         a word of two letters or more, or a Chinese character
    the name alone      a word of somebody's name, a Chinese character, or a number as long as an id
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass
from functools import cached_property

from llk_judge.teaching.roster.clues import Clue, ClueFinder
from llk_judge.teaching.roster.nearest import NearestNames
from llk_judge.teaching.roster.people import Person
from llk_judge.teaching.roster.site_ids import SiteIds
from llk_judge.teaching.roster.words import is_chinese, words_of

_SMALL_NUMBER = re.compile(r"\d\d?")  # 7 or 12


@dataclass(frozen=True)
class Fit:
    """Whose a hand-in is, or else whose it may be."""

    owners: frozenset[Person] = frozenset()  # empty unless it is sure
    suggested: frozenset[Person] = frozenset()


class Matcher:
    """Matches hand-ins to the people of a roster. `site` is the one that the roster came from."""

    def __init__(self, people: Iterable[Person], site: str) -> None:
        self._people = list(people)
        self._site = site
        self._site_ids = SiteIds(self._people, site)
        self._finder = ClueFinder(self._people)
        self._is_by_column = any(person.match_value is not None for person in self._people)
        self._name_words = _name_words(self._people)
        self._id_lengths = _id_lengths(self._people)

    def by_id(self, name: str, id: str) -> frozenset[Person]:
        """Return the one person who has this id on the roster's site, or nobody."""
        return self._site_ids.person(name, id)

    def match_download(self, name: str, id: str, site: str) -> Fit | None:
        """Match what a site knows for sure. Return None if only the name is left to go by."""
        if site and site == self._site:
            owners = self._site_ids.owners(name, id)
        elif site == "blackboard":
            owners = self.named_by(name)  # a user name has no parts: `jdoe2` is not `jdoe`
        else:
            return None
        if owners:
            return Fit(owners)
        return Fit(suggested=self._suggested(*self._read(name)))

    def match_names(self, names: Collection[str]) -> dict[str, Fit]:
        """Match the names of a class. They are read together, to see which words to set aside."""
        no_ids = _counting_phrases(self._read(name)[0] for name in names)
        readings = {name: self._read(name, no_ids) for name in names}
        set_aside = _common_words(readings.values()) - self._name_words
        fits = {}
        for name, (clues, left_over) in readings.items():
            rest = [word for word in left_over if word not in set_aside]
            if self._is_sure(clues, left_over, rest):
                fits[name] = Fit(_people_of_all(clues))
            else:
                fits[name] = Fit(suggested=self._suggested(clues, rest))
        return fits

    def named_by(self, name: str) -> frozenset[Person]:
        """Return whom a name is sure to fit, if it is nothing but clues."""
        clues, rest = self._read(name)
        if rest or not self._is_sure(clues, rest, rest):
            return frozenset()
        return _people_of_all(clues)

    def may_be_a_student(self, name: str) -> bool:
        """Say whether a name is sure to fit a row, or at least holds somebody's whole name."""
        clues, rest = self._read(name)
        return self._is_sure(clues, rest, rest) or any(clue.is_a_name for clue in clues)

    def _read(self, name: str, no_ids: Container[str] = ()) -> tuple[list[Clue], list[str]]:
        """Return a name's clues and other words. Of a path, only the parts with a clue count."""
        readings = [self._finder.read(part, no_ids) for part in name.split("/")]
        all_clues, all_words = [], []
        for clues, words in readings:
            if clues:
                all_clues += clues
                all_words += words
        return (all_clues, all_words) if all_clues else readings[-1]

    def _is_sure(self, clues: list[Clue], left_over: list[str], rest: list[str]) -> bool:
        """Say whether the clues settle whose a name is, by the table at the top of this file.

        `rest` is what remains of `left_over` once words are set aside.
        """
        people = _people_of_all(clues)
        if self._is_by_column:  # the column of `--match` decides, whatever the rest
            return bool(people)
        if len(people) != 1:
            return False
        has_name = any(clue.is_a_name for clue in clues)
        has_id = any(not clue.is_a_name for clue in clues)
        if has_name and has_id:
            return True
        if has_name:
            return not any(self._may_belong_to_another(word) for word in rest)
        if not self._name_words:  # the roster has no names
            return True
        if all(_SMALL_NUMBER.fullmatch(clue.text) for clue in clues):
            return all(map(str.isdigit, left_over))  # `group1` and `group2` are no students
        return not any(_may_be_a_name(word) for word in rest)

    def _may_belong_to_another(self, word: str) -> bool:
        """Say whether a word beside somebody's name may show that another person is meant."""
        if word.isdigit():
            return len(word) in self._id_lengths
        return is_chinese(word) or word in self._name_words

    def _suggested(self, clues: list[Clue], rest: list[str]) -> frozenset[Person]:
        """Return everybody of whom there is a clue, or else the one with the nearest name."""
        if clues:
            return frozenset(person for clue in clues for person in clue.people)
        return self._nearest.to(rest)

    @cached_property
    def _nearest(self) -> NearestNames:
        return NearestNames(self._people)


def _people_of_all(clues: list[Clue]) -> frozenset[Person]:
    """Return those whom every clue fits."""
    if not clues:
        return frozenset()
    return frozenset.intersection(*(clue.people for clue in clues))


def _common_words(readings: Iterable[tuple[list[Clue], list[str]]]) -> set[str]:
    """Return the words that stand beside the clues of two or more different rows."""
    rows_beside = defaultdict(set)
    for clues, words in readings:
        if people := _people_of_all(clues):
            for word in words:
                rows_beside[word].add(people)
    return {word for word, rows in rows_beside.items() if len(rows) > 1}


def _counting_phrases(clues_of_names: Iterable[list[Clue]]) -> set[str]:
    """Return the phrases, such as `lab 3` or `cs 102`, whose number only looks like an id.

    They show it as common words do: they stand beside the clues of two or more different rows.
    """
    phrases = []  # each with the other clues of its name
    for clues in clues_of_names:
        for clue in clues:
            if clue.phrase:
                others = [other for other in clues if other is not clue]
                names = [other for other in others if other.is_a_name]  # they are no counts
                phrases.append((names or others, [clue.phrase]))
    return _common_words(phrases)


def _may_be_a_name(word: str) -> bool:
    return is_chinese(word) or (len(word) > 1 and not word.isdigit())


def _name_words(people: list[Person]) -> set[str]:
    """Return the words of everybody's name, less initials. Each Chinese character is one too."""
    found = set()
    for person in people:
        names = " ".join(person.names)
        for word in words_of(names) + words_of(names.lower().replace("'", "")):  # O'Neil is one too
            if _may_be_a_name(word):
                found.add(word)
            if is_chinese(word):
                found.update(word)
    return found


def _id_lengths(people: list[Person]) -> set[int]:
    """Return how many digits ids have: 5 in `PB24001`. A login such as `jdoe2` is no such id."""
    lengths = set()
    for person in people:
        for number in person.numbers:
            for word in words_of(number):
                if word.isdigit() and 2 * len(word) >= len(number):
                    lengths.add(len(word))
    return lengths
