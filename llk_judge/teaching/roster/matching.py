"""Which row of the roster does a name fit? Where there is any doubt, none."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

LETTERS = "[a-z\u00c0-\u1fff]"  # of the scripts that put spaces between words
CHARACTERS = "[々\u3040-\ufaff\U00020000-\U0003ffff]"  # Chinese, Japanese, Korean
WORD = rf"\d+|{LETTERS}+|{CHARACTERS}+"
_PART = f"{LETTERS}+(?:[-.]{LETTERS}+)*"
# All that may be one name: `li na` or `li_na` is not Li, and 王芳芳 is not 王芳.
WHOLE_NAME = rf"{_PART}(?:_{_PART})+|{_PART}(?:[,.]? {_PART})*|{CHARACTERS}+(?:[·•]{CHARACTERS}+)*"
# What students add to say what the work is. Such a word ends a name, and its count is no number.
ABOUT_THE_WORK = (
    rf"(?:(?<!{LETTERS})(?:lab|hw|homework|assignment|exercise|project|task|week|main|final|late"
    rf"|copy|version|v|llk|lianliankan)(?!{LETTERS})|实验|作业|连连看|副本)"
    r"(?:[ _-]?\d\d?(?!\d)|[一二三四五六七八九十])?|\(\d\d?\)|第.{1,2}[次周]|(?<!\d)\d\d?班"
)
ANONYMOUS = ("participant", "参与者", "参与人")  # Moodle's name for anybody, under blind marking
MOST_WORDS = 4  # in a name or a number: PB2024-001 has three


@dataclass(frozen=True, kw_only=True)
class Person:
    line: int
    names: tuple[str, ...]  # the table's spelling first
    numbers: tuple[str, ...]
    id: str = ""
    identifier: str = ""  # the cell that holds the id: Moodle writes `Participant 123`
    group: str = ""
    is_late: bool = False

    @property
    def label(self) -> str:
        numbers = [number for number in self.numbers if "@" not in number or not self.names]
        return " ".join([*numbers[:1], *self.names[:1]]) or self.identifier


class Matcher:
    def __init__(self, site: str) -> None:
        self._site = site
        self._ids, self._groups, self._names, self._numbers, self._without_zeros = (
            defaultdict[str, set[Person]](set) for _ in range(5)
        )

    def add(self, person: Person, names: tuple[str, ...], numbers: tuple[str, ...]) -> None:
        self._ids[person.id.casefold().lstrip("0")].add(person)
        self._groups[_as_folder(person.group)].add(person)
        for number in numbers:
            self._numbers[" ".join(_words(number))].add(person)
            self._without_zeros[" ".join(_words(number)).lstrip("0")].add(person)
        for words in map(_words, names):
            # In any order, or without spaces: Canvas writes Jane Doe as `doejane`.
            for key in (" ".join(sorted(words)), "".join(words), "".join(words[-1:] + words[:-1])):
                self._names[key].add(person)

    def match(self, name: str, id: str, site: str) -> set[Person]:
        """Return whose hand-in this is: one person, the members of a Moodle group, or nobody."""
        if site and site == self._site:
            # An id that is on no row is somebody else's, whoever has the same name.
            members = self._members(name)
            if members:
                return members if len({member.group for member in members}) == 1 else set()
            return self.by_id(name, id)
        found = self._by_name(_words(name)) | self._by_number(_words(name))
        if not found and site != "blackboard":  # a user name has no parts
            found = self._by_parts(name, is_file_name=not site)
        return found if len(found) == 1 else set()

    def by_id(self, name: str, id: str) -> set[Person]:
        found = self._ids.get(id.casefold().lstrip("0"), set()) if id else set()
        found = {each for each in found if each.id.casefold() == id.casefold()} or found
        is_anonymous = self._site == "canvas" and name == "anon"  # then the id is no user's
        if len(found) != 1 or is_anonymous or self._members(name):
            return set()
        # In Moodle a group's id, or one from another assignment, can equal this person's.
        return {each for each in found if self._site != "moodle" or _may_be_called(each, name)}

    def _members(self, group: str) -> set[Person]:
        return self._groups.get(_as_folder(group), set()) if _as_folder(group) else set()

    def _by_name(self, words: list[str]) -> set[Person]:
        is_chinese = all(re.match(CHARACTERS, word) for word in words)  # its spaces only pad it
        key = "".join(words) if is_chinese else " ".join(sorted(words))
        return self._names.get(key, set()) if key else set()

    def _by_number(self, words: list[str]) -> set[Person]:
        key = " ".join(words)
        found = self._numbers.get(key) or self._without_zeros.get(key.lstrip("0"))
        return found if found and key else set()

    def _by_parts(self, name: str, is_file_name: bool) -> set[Person]:
        """Each whole name or number that is on the roster is a clue, and all must agree."""
        text = re.sub(ABOUT_THE_WORK, "/", _folded(name))
        pieces = re.findall(WHOLE_NAME, text)
        by_name = [found for piece in pieces if (found := self._by_name(_words(piece)))]
        # Beside a word that is nobody's name, one or two digits may count anything.
        digits = r"\d{3}" if pieces and self._names and not by_name else r"\d{1,3}"
        numbers = re.findall(rf"(?<![a-z\d]){digits}(?!\d)", text) if is_file_name else []
        numbers += [run for run in _runs(_words(name)) if len(run) > 3 and re.search(r"\d", run)]
        logins = [each for each in _logins(_folded(name), text) if self._by_number(_words(each))]
        keys = numbers + [a for a in logins if not any(b.endswith(f"-{a}") for b in logins)]
        by_number = [found for key in keys if (found := self._by_number(_words(key)))]
        if not by_name and not by_number:
            return set()
        # `Lee Ann alee 102` is no whole name, yet it shows that 102 may not be meant.
        inside = [
            run for each in pieces for run in _runs(_words(each)) if not by_name and " " in run
        ]
        doubts = [found for run in inside if (found := self._by_name(_words(run)))]
        found = set.intersection(*by_name, *by_number, *doubts)
        if not by_number and any(_has_other_number(person, numbers) for person in found):
            return set()
        return found


def _logins(name: str, text: str) -> list[str]:
    """Return what may be a login, as in `alee_lab3` or `shisen-sho-alee`, or an email address."""
    wholes = [
        each for each in re.split(r"/|(?<=\d)[ _]|[ _](?=\d)", text) if re.search("[a-z]", each)
    ]
    endings = [name[dash.end() :] for dash in re.finditer(r"-(?=.*[a-z])", name)]
    addresses = re.findall(r"[\w.+-]+@[a-z\d.-]+", name, re.ASCII)
    return wholes + endings + addresses + [each.rpartition("_")[2] for each in addresses]


def _has_other_number(person: Person, numbers: list[str]) -> bool:
    """A number like this person's that is on no row may be a namesake's."""
    own = [len(digits) for each in person.numbers for digits in re.findall(r"\d+", each)]
    return any(abs(len(each) - size) <= 1 for each in numbers if each.isdigit() for size in own)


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


def _runs(words: list[str]) -> list[str]:
    """Return each run of neighbouring words, such as `2024001` and `pb 2024001`."""
    sizes = range(1, MOST_WORDS + 1)
    return [" ".join(words[at : at + size]) for at in range(len(words)) for size in sizes]


def _folded(text: str) -> str:
    """Apostrophes go, and so does the dot of İ."""
    return re.sub("['’\u0307]", "", unicodedata.normalize("NFKC", text).casefold())


def _words(text: str) -> list[str]:
    return re.findall(WORD, _folded(text))


def _as_folder(group: str) -> str:
    """Spell a group's name as Moodle's download does. There `&` has become `amp;`."""
    text = re.sub(r'amp;|[&<>"`|:\\/]', "", _folded(group))
    return " ".join(text.replace("_", " ").split())
