"""The words of a name, spelt so that case, accents and punctuation make no difference."""

from __future__ import annotations

import re
import unicodedata
from itertools import accumulate, permutations

from llk_judge.teaching.roster.people import CHARACTERS

_LETTERS = "[a-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff]"  # of scripts with spaces between words
_WORD = re.compile(rf"\d+|{_LETTERS}+|{CHARACTERS}+")  # lab, 3 or 王芳大作业
_ACCENT = re.compile("[\u0300-\u036f]")  # once it is parted from its letter
_WITHOUT_STROKES = str.maketrans("øłđı", "oldi")
_SPACE_IN_CHINESE = re.compile(rf"(?<={CHARACTERS}) (?={CHARACTERS})")  # it pads 王 芳
_SPACE_IN_AN_ID = re.compile(r"(?<!\d) | (?!\d)")  # in `pb 24001`, but not in `1 01`
_MOST_PARTS = 4  # of a name that is known in every order
_MOST_TURNS = 10  # of a longer name, which is known with any of its first parts moved to its end


def words_of(text: str) -> list[str]:
    """Split text into words: `JoséGarcía_lab3` has jose, garcia, lab and 3.

    A run of Chinese characters is one word.
    """
    text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    text = unicodedata.normalize("NFC", text)  # Korean syllables came apart too
    spaced = ""  # the text with a space before each capital that starts a word: `LLK Game`
    for at, char in enumerate(text):
        if at > 0 and char.isupper():
            before, after = text[at - 1], text[at + 1 : at + 2]
            if before.islower() or after.islower():
                spaced += " "
        spaced += char
    return _WORD.findall(spaced.casefold().translate(_WITHOUT_STROKES))


def is_chinese(word: str) -> bool:
    """Say whether a word is in Chinese characters, or in those of Japanese or Korean."""
    return bool(re.match(CHARACTERS, word))


def id_key(words: str) -> str:
    """Return the key for an id, a login or an email address, given its words with spaces."""
    return _SPACE_IN_AN_ID.sub("", words)


def orders_of(name: str) -> list[str]:
    """Return a name's words with its parts in any order: `jo o neil` and `o neil jo`."""
    parts = [" ".join(words_of(part)) for part in name.replace(",", " ").split()]
    parts = [part for part in parts if part]
    if len(parts) <= _MOST_PARTS:
        return [" ".join(order) for order in permutations(parts)]
    return [" ".join(parts[at:] + parts[:at]) for at in range(min(len(parts), _MOST_TURNS))]


def is_spelt_as(typed: str, name: str) -> bool:
    """Say whether two texts with the same letters are one name.

    Spaces may be left out, but not moved: `linan` is Li Nan, and `lin an` is somebody else.
    """
    return _breaks_in(_SPACE_IN_CHINESE.sub("", typed)) <= _breaks_in(name)


def _breaks_in(words: str) -> set[int]:
    """Return after how many letters each word ends."""
    return set(accumulate(len(word) for word in words.split()))
