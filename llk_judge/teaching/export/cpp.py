"""A checker and a solution in C++11, for judges that compile nothing else."""

from __future__ import annotations

from contextlib import suppress

from llk_judge.core.formats.blog_format import WORDS
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.decoding import decode_line
from llk_judge.teaching.export.sections import assembled
from llk_judge.testing.cases.suites import board_size

_PLAIN = frozenset(range(32, 127)) - frozenset(b'"\\?')


def cpp_checker(settings: Settings) -> str:
    purpose = "// The checker of Lianliankan: it replays the input, and accepts any legal route."
    return _program(purpose, ["board", "moves", "checker"], settings)


def cpp_solution(settings: Settings) -> str:
    form = settings.format
    sections = ["board", "moves" if form.has_kinds else "", f"solution: {form.name}"]
    if form.has_routes:
        sections += ["solution: routes" if settings.lists_routes else "", "solution: end"]
    return _program("// A right solution of Lianliankan.", sections, settings)


def _program(purpose: str, sections: list[str], settings: Settings) -> str:
    rules, (rows, columns), (yes, no) = (
        settings.rules,
        board_size(settings),
        settings.words or WORDS,
    )
    switches = {
        "size_line": settings.size_line or settings.format.many_cases,
        "count_line": settings.count_line or settings.format.many_cases,
        "letters": settings.letters,
        "keep_tiles": rules.keep_tiles,
    }
    texts = {
        "empty": settings.tile_text(rules.empty) if settings.format.has_kinds else " ",
        "wall": "" if rules.wall is None else settings.tile_text(rules.wall),
        "gravity": rules.gravity or "",
        "yes": yes,
        "no": no,
    }
    values = {
        **{name: "true" if value else "false" for name, value in switches.items()},
        **{name: _literal(text.encode()) for name, text in texts.items()},
        **{"rows": rows, "columns": columns, "first": settings.origin},
        **{
            "most_turns": min(rules.most_turns, 10**9),
            "ring": int(rules.outside),
            "border": int(rules.border),
        },
        **{"yes_spellings": _spellings(yes), "no_spellings": _spellings(no)},
    }
    return purpose + assembled("programs.cpp.txt", sections, values, gap="\n")


def _spellings(word: str) -> str:
    """Return the word in each encoding in which `check` would know it."""
    found = []
    for encoding in ("utf-8", "gbk", "cp1252"):
        with suppress(UnicodeEncodeError):
            found += [word.encode(encoding)] if decode_line(word.encode(encoding)) == word else []
    return ", ".join(f"string({_literal(each)})" for each in dict.fromkeys(found))


def _literal(data: bytes) -> str:
    return '"' + "".join(chr(byte) if byte in _PLAIN else f"\\{byte:03o}" for byte in data) + '"'
