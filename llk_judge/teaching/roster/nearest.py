"""The name on the roster that is nearest to some words. It is only ever a suggestion."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import get_close_matches

from llk_judge.teaching.roster.people import Person
from llk_judge.teaching.roster.words import is_chinese, words_of

# These two keep the time for one search the same in a class of any size.
_MOST_NAMES_WITH_A_PIECE = 100
_MOST_COMPARED = 10


class NearestNames:
    """An index of names by their pieces, so that only a few need to be compared."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._people: dict[str, set[Person]] = defaultdict(set)  # by their name, without spaces
        for person in people:
            for name in person.names:
                words = words_of(name)
                self._people["".join(words)].add(person)
                self._people["".join(words[-1:] + words[:-1])].add(person)  # the surname first
        self._names: dict[str, list[str]] = defaultdict(list)  # by each of their pieces
        for name in self._people:
            for piece in _pieces(name):
                self._names[piece].append(name)

    def to(self, words: list[str]) -> frozenset[Person]:
        """Return the one person with the nearest name, or nobody if none is near or two have it."""
        text = "".join(word for word in words if not word.isdigit())
        shared_pieces: Counter[str] = Counter()
        for piece in _pieces(text):
            names = self._names.get(piece, [])
            if len(names) <= _MOST_NAMES_WITH_A_PIECE:
                shared_pieces.update(names)
        candidates = [name for name, _ in shared_pieces.most_common(_MOST_COMPARED)]
        nearest = get_close_matches(text, candidates, n=1)
        if not nearest or len(self._people[nearest[0]]) > 1:
            return frozenset()
        return frozenset(self._people[nearest[0]])


def _pieces(text: str) -> list[str]:
    """Return each Chinese character, and each two letters that are neighbours."""
    return [char if is_chinese(char) else text[at : at + 2] for at, char in enumerate(text)]
