"""A checker and a solution in C++11, for judges that compile nothing else."""

from __future__ import annotations

from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.decoding import decode_line
from llk_judge.teaching.export.rendering import render_program

# `?` is escaped too, since C++11 reads a trigraph such as `??/` as one other character.
_PLAIN = frozenset(range(32, 127)) - frozenset(b'"\\?')  # bytes that need no escape


def cpp_checker(settings: Settings) -> str:
    return render_program("checker.cpp", settings, literal=_literal, spellings=_spellings)


def cpp_solution(settings: Settings) -> str:
    return render_program("solution.cpp", settings, literal=_literal)


def _spellings(word: str) -> str:
    """Return the word in each encoding in which `check` would know it."""
    known = [
        f"string({_literal(word, encoding)})"
        for encoding in ("utf-8", "gbk", "cp1252")
        if decode_line(word.encode(encoding, "replace")) == word
    ]
    return ", ".join(dict.fromkeys(known))


def _literal(text: str, encoding: str = "utf-8") -> str:
    """Return a text as a string literal of C++, in ASCII."""
    escaped = [chr(byte) if byte in _PLAIN else f"\\{byte:03o}" for byte in text.encode(encoding)]
    return '"' + "".join(escaped) + '"'
