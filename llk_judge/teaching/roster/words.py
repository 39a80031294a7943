"""The words of a name, spelt so that case, accents and punctuation make no difference."""

from __future__ import annotations

import re
import unicodedata
from itertools import permutations

from llk_judge.teaching.roster.people import CHARACTERS

_LETTERS = "[a-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff]"  # of scripts with spaces between words
_WORD = re.compile(rf"\d+|{_LETTERS}+|{CHARACTERS}+")  # lab, 3 or 王芳大作业
_ACCENT = re.compile("[\u0300-\u036f]")  # once it is parted from its letter
_WITHOUT_STROKES = str.maketrans("øłđı", "oldi")
_SPACE_IN_CHINESE = re.compile(rf"(?<={CHARACTERS}) (?={CHARACTERS})")  # it pads 王 芳
_SPACE_IN_AN_ID = re.compile(r"(?<!\d) | (?!\d)")  # in `pb 24001`, but not in `1 01`
_MOST_PARTS = 4  # of a name that is known in every order


def words_of(text: str) -> list[str]:
    """Split text into words: `JoséGarcía_lab3` has jose, garcia, lab and 3.

    A run of Chinese characters is one word.
    """
    text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    text = unicodedata.normalize("NFC", text)  # Korean syllables came apart too
    spaced = ""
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


def name_key(words: str) -> str:
    """Return the key for looking up a name, given its words with spaces between them."""
    return _SPACE_IN_CHINESE.sub("", words)


def id_key(words: str) -> str:
    """Return the key for looking up an id, a login or an email address, given as for `name_key`."""
    return _SPACE_IN_AN_ID.sub("", words)


def keys_of_name(name: str) -> set[str]:
    """Return the keys of a whole name in any order: `Jo O'Neil` gives `oneil jo`, among others."""
    parts = [words_of(part) for part in re.split("[ ,]", name)]
    parts = [part for part in parts if part]
    if len(parts) <= _MOST_PARTS:
        orders = [list(order) for order in permutations(parts)]
    else:
        orders = [parts[at:] + parts[:at] for at in range(len(parts))]
    keys = set()
    for order in orders:
        apart = " ".join(" ".join(part) for part in order)  # jo o neil
        by_part = " ".join("".join(part) for part in order)  # jo oneil
        together = apart.replace(" ", "")  # jooneil
        keys |= {name_key(apart), name_key(by_part), together}
    return keys
