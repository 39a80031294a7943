"""Hints for the mistakes that a compiler reports in the wrong place, or in none."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.testing.toolchains.sources import text_of

_LONGEST_READ = 2000  # characters of a line that a pattern is tried on

# These are the comments and strings of all our languages at once.
_COMMENT_OR_STRING = re.compile(
    "|".join(
        [
            r"/\*[\s\S]*?(\*/|\Z)",  # /* a comment */
            r'"""[\s\S]*?("""|\Z)',  # """a long string"""
            r"(//|# |#pragma).*",  # a comment to the end of the line
            r'"(\\.|[^"\\\n]){0,2000}"',
            r"'(\\.|[^'\\\n]){0,2000}'",
        ]
    )
)
# Chinese punctuation that Unicode does not count as a wide form of ours, as it does most.
_LOOKS_LIKE = dict(zip("“”‘’。、【】《》", "\"\"''.,[]<>"))
# `expected ',' or ';' before 'return'`
_EXPECTS_SEMICOLON = r"expected (?:.*';'.*|initializer) before '(\w+)'"
_UNFINISHED_STATEMENT = r"[^#]*[\w\])]"  # `int n = 0`, but not `#include <a.h>` or `{`
# undefined reference to `Board::show(int)'
_UNDEFINED = r"undefined reference to [`'](?:\w+::)*(?!main\b|WinMain)(\w+)[('@]"


def for_typing(source: Path, line: int, complaint: str) -> Message | None:
    """Point out punctuation from a Chinese input method, or a `;` lost on the line before."""
    lines = _code_lines(source)[:line]
    # Python and Node stop at such a mark. A compiler may take it for a part of a name, and
    # complain only on a later line.
    earliest = line if "SyntaxError" in complaint else 1
    if hint := _full_width_mark(lines, earliest):
        return hint
    return _lost_semicolon(lines, complaint)


def for_linking(log: str, files: Mapping[str, Path]) -> Message | None:
    """Point out the first line that has a name which the linker misses. It names no line itself."""
    missed = re.search(_UNDEFINED, log)
    if not missed:
        return None
    for file, path in files.items():
        for number, line in enumerate(_code_lines(path), 1):
            if missed[1] in re.findall(r"\w+", line):
                return Message("building.unlinked", file=file, line=number, name=missed[1])
    return None


def _full_width_mark(lines: list[str], earliest: int) -> Message | None:
    """Look for a full-width mark, from the last line back to line number `earliest`."""
    for number in reversed(range(max(earliest, 1), len(lines) + 1)):
        for char in lines[number - 1]:
            plain = _LOOKS_LIKE.get(char, unicodedata.normalize("NFKC", char))
            if plain != char and plain.isascii():
                return Message("building.full-width", line=number, found=char, plain=plain)
    return None


def _lost_semicolon(lines: list[str], complaint: str) -> Message | None:
    """If a `;` is expected at the start of the last line, name the line of code before it."""
    expected = re.search(_EXPECTS_SEMICOLON, complaint)
    if not expected or not lines or not lines[-1].lstrip().startswith(expected[1]):
        return None
    before = "\n".join(lines[:-1]).rstrip().split("\n")
    if re.fullmatch(_UNFINISHED_STATEMENT, before[-1]):
        return Message("building.no-semicolon", line=len(before))
    return None


def _code_lines(source: Path) -> list[str]:
    """Return the lines of a source in any language, without its comments and strings."""

    def only_line_breaks(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n")

    code = _COMMENT_OR_STRING.sub(only_line_breaks, text_of(source))
    return [line[:_LONGEST_READ] for line in code.split("\n")]
