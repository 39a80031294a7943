"""Whose hand-in is this? Where there is any doubt, nobody's."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

LETTERS = "[a-z\u00c0-\u1fff]"  # of the scripts that put spaces between words
CHARACTERS = "[々\u3040-\ufaff\U00020000-\U0003ffff]"  # Chinese, Japanese, Korean
WORD = f"{LETTERS}+(?:[-.]{LETTERS}+)*"
# All that may be one name: `li na` or `li_na` is not Li, and 王芳芳 is not 王芳.
WHOLE_NAME = rf"{WORD}(?:_{WORD})+|{WORD}(?:[,.]? {WORD})*|{CHARACTERS}+(?:[·•]{CHARACTERS}+)*"
# What students add to say what the work is. Such a word ends a name, and its count is no number.
ABOUT_THE_WORK = (
    rf"(?:(?<!{LETTERS})(?:lab|hw|homework|assignment|exercise|project|task|week|main|final|late"
    rf"|copy|version|v|llk|lianliankan)(?!{LETTERS})|实验|作业|连连看|副本)"
    r"(?:[ _-]?\d\d?(?!\d)|[一二三四五六七八九十])?|\(\d\d?\)|第.{1,2}[次周]|(?<!\d)\d\d?班"
)
ANONYMOUS = ("participant", "参与者", "参与人")  # Moodle's name for anybody, under blind marking
MOST_WORDS_IN_A_NUMBER = 4  # PB2024-001 has three


@dataclass(frozen=True, kw_only=True)
class Person:
    line: int
    names: tuple[str, ...]  # the table's spelling first
    numbers: tuple[str, ...]
    id: str = ""
    identifier: str = ""  # the cell that holds the id: Moodle writes `Participant 123`
    group: str = ""

    @property
    def label(self) -> str:
        return " ".join(self.numbers[:1] + self.names[:1]) or self.identifier

    @property
    def keys(self) -> frozenset[str]:
        """Everything by which the teacher may name this person."""
        return frozenset({self.id, self.identifier, self.label, *self.numbers, *self.names} - {""})


class Matcher:
    def __init__(self, people: list[Person], site: str) -> None:
        self._site = site
        self._has_names = any(person.names for person in people)
        self._ids: dict[str, set[Person]] = defaultdict(set)
        self._groups: dict[str, list[Person]] = defaultdict(list)
        self._exact: dict[str, set[Person]] = defaultdict(set)
        self._loose: dict[str, set[Person]] = defaultdict(set)  # no leading zeros, or no spaces
        for person in people:
            self._ids[person.id.casefold()].add(person)
            if person.group:
                self._groups[_as_folder(person.group)].append(person)
            for number in person.numbers:
                self._exact[_key(number)].add(person)
                self._loose[_without_zeros(_key(number))].add(person)
            for name in person.names:
                words = _words(name)
                self._exact[_key(name)].add(person)
                self._loose["".join(words)].add(person)
                self._loose["".join(words[-1:] + words[:-1])].add(person)

    def match(self, name: str, id: str, site: str) -> list[Person]:
        if site and site == self._site:
            # An id that is on no row is somebody else's, whoever has the same name.
            members = self._members(name)
            if not members:
                return self.by_id(name, id)
            return members if len({member.group for member in members}) == 1 else []
        found = self._look_up(name)
        if site == "canvas":  # it drops the spaces, so `lina` is Li Na as much as Lina
            found = found | self._loose.get(_key(name), set())
        if not found and site != "blackboard":  # a user name has no parts
            found = self._by_parts(name, is_file_name=not site)
        return list(found) if len(found) == 1 else []

    def by_id(self, name: str, id: str) -> list[Person]:
        found = self._ids.get(id.casefold()) or self._ids.get(id.lstrip("0"), set())
        is_anonymous = self._site == "canvas" and name == "anon"  # then the id is no user's
        if len(found) != 1 or is_anonymous or self._members(name):
            return []
        [person] = found
        # In Moodle a group's id, or one from another assignment, can equal this person's.
        return [person] if self._site != "moodle" or _may_be_called(person, name) else []

    def _members(self, group: str) -> list[Person]:
        return list(self._groups.get(_as_folder(group), []))

    def _look_up(self, text: str) -> set[Person]:
        key = _key(text)
        if not key:
            return set()
        return self._exact.get(key) or self._loose.get(_without_zeros(key), set())

    def _by_parts(self, name: str, is_file_name: bool) -> set[Person]:
        """Each whole name or number that is on the roster is a clue, and all must agree."""
        text = re.sub(ABOUT_THE_WORK, "/", _folded(name))
        names = re.findall(WHOLE_NAME, text)
        by_name = [found for found in map(self._look_up, names) if found]
        numbers = _long_numbers(name)
        short_numbers = re.findall(r"(?<![a-z\d])\d{1,3}(?!\d)", text) if is_file_name else []
        # Beside a word that is nobody's name, one or two digits may count anything.
        has_stranger = names and self._has_names and not by_name
        numbers += [number for number in short_numbers if len(number) == 3 or not has_stranger]
        by_number = [found for found in map(self._look_up, numbers) if found]
        found = set.intersection(*by_name, *by_number) if by_name or by_number else set()
        if not by_number and any(_has_other_number(person, numbers) for person in found):
            return set()
        return found


def _has_other_number(person: Person, numbers: list[str]) -> bool:
    """A number like this person's that is on no row may be a namesake's."""
    own = [len(digits) for each in person.numbers for digits in re.findall(r"\d+", each)]
    return any(
        abs(len(number) - size) <= 1 for number in numbers if number.isdigit() for size in own
    )


def _may_be_called(person: Person, name: str) -> bool:
    """Moodle may add a group's name or a middle name, and drops some punctuation."""
    if "".join(_words(name)) in (*ANONYMOUS, "".join(_words(person.identifier)[:-1])):
        return True
    given = set(_words(name))
    return any(
        "".join(_words(own)) == "".join(_words(name))
        or given >= set(_words(own))
        or (len(given) > 1 and given <= set(_words(own)))
        for own in person.names
    )


def _long_numbers(name: str) -> list[str]:
    """Return each run of words that may be a number, such as `2024001` and `pb 2024001`."""
    words = _words(name)
    runs = [
        " ".join(words[start : start + size])
        for start in range(len(words))
        for size in range(1, MOST_WORDS_IN_A_NUMBER + 1)
    ]
    return [run for run in runs if len(run) > 3 and re.search(r"\d", run)]


def _folded(text: str) -> str:
    return re.sub("['’]", "", unicodedata.normalize("NFKC", text).casefold())


def _words(text: str) -> list[str]:
    return re.findall(rf"\d+|{LETTERS}+|{CHARACTERS}+", _folded(text))


def _key(text: str) -> str:
    """A space inside a Chinese name only pads it."""
    return re.sub(f"(?<={CHARACTERS}) (?={CHARACTERS})", "", " ".join(_words(text)))


def _without_zeros(key: str) -> str:
    return re.sub(r"^0+(?=\d)", "", key)


def _as_folder(group: str) -> str:
    """Spell a group's name as Moodle's download does."""
    return " ".join(re.sub(r'[&<>"`|:\\/]', "", _folded(group)).replace("_", " ").split())
