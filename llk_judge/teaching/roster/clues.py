"""Finding the roster's clues in a name: ids, logins, email addresses and whole names."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass

from llk_judge.teaching.roster.people import CHARACTERS, Person
from llk_judge.teaching.roster.words import id_key, is_spelt_as, orders_of, words_of

_UNIT = re.compile(rf"{CHARACTERS}|\S+")  # a clue starts and ends with a character or a word


@dataclass(frozen=True)
class Clue:
    """A part of a name that stands on the roster."""

    people: frozenset[Person]  # more than one, if they are namesakes or a team
    is_a_name: bool  # or else an id, a login or an email address
    text: str
    phrase: str  # the text with the word beside it, such as `lab 3`; empty if there is none


class ClueFinder:
    """An index of the clues of all rows. Under `--match`, a row's one clue is its value there."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._by_name: dict[str, list[tuple[str, Person]]] = defaultdict(list)  # without spaces
        self._by_id: dict[str, set[Person]] = defaultdict(set)
        self._by_id_without_zeros: dict[str, set[Person]] = defaultdict(set)
        for person in people:
            names, ids = _clues_of(person)
            for name in names:
                for words in orders_of(name):
                    self._by_name[words.replace(" ", "")].append((words, person))
            for id in ids:
                key = id_key(" ".join(words_of(id)))
                self._by_id[key].add(person)
                self._by_id_without_zeros[key.lstrip("0") or key].add(person)
        self._longest = max(map(len, [*self._by_name, *self._by_id]), default=0)

    def read(self, name: str, no_ids: Container[str] = ()) -> tuple[list[Clue], list[str]]:
        """Return the longest clue at each place of a name, and the words that are left over.

        A number is no clue within one of the phrases `no_ids`.
        """
        text = " ".join(words_of(name))
        units = list(_UNIT.finditer(text))
        clues, left_over = [], []
        read_up_to = 0
        for at, unit in enumerate(units):
            if unit.start() < read_up_to:
                continue
            before = text[read_up_to : unit.start()].split()
            ends = [last.end() for last in units[at : at + self._longest]]
            clue = self._longest_clue(text, unit.start(), ends, before)
            if clue and clue.phrase not in no_ids:
                clues.append(clue)
                left_over += before
                read_up_to = unit.start() + len(clue.text)
        return clues, left_over + text[read_up_to:].split()

    def _longest_clue(
        self, text: str, start: int, ends: list[int], before: list[str]
    ) -> Clue | None:
        """Return the clue that reaches from `start` to the last possible one of `ends`."""
        for end in reversed(ends):
            part = text[start:end]
            with_name = self._with_name(part)
            with_id = self._with_id(id_key(part))
            if with_name or with_id:
                phrase = _phrase(before, part, text[end:]) if part.isdigit() else ""
                return Clue(frozenset(with_name | with_id), bool(with_name), part, phrase)
        return None

    def _with_name(self, typed: str) -> set[Person]:
        """Return the people whose whole name is `typed`, with its parts in any order."""
        same_letters = self._by_name.get(typed.replace(" ", ""), [])
        return {person for name, person in same_letters if is_spelt_as(typed, name)}

    def _with_id(self, key: str) -> set[Person]:
        """Return the people with this id. Students and spreadsheets both drop leading zeros."""
        if key in self._by_id:
            return self._by_id[key]
        return self._by_id_without_zeros.get(key.lstrip("0"), set())


def _clues_of(person: Person) -> tuple[Iterable[str], Iterable[str]]:
    """Return the names and the ids by which a person is found."""
    if person.match_value is None:
        return person.names, person.numbers
    if person.match_value in person.names:
        return [person.match_value], []
    return [], [person.match_value]


def _phrase(before: list[str], number: str, after: str) -> str:
    """Join a number to the word that it may count, as in `lab 3` or `3 班`."""
    if before:
        return f"{before[-1]} {number}"
    if unit := _UNIT.search(after):
        return f"{number} {unit[0]}"
    return ""
