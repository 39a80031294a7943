"""What a file of C or C++ includes, declares and defines, as far as patterns can tell."""

from __future__ import annotations

import re
from pathlib import Path

from llk_judge.testing.toolchains.sources import code_of, text_of

SOURCE_SUFFIXES = (".c", ".cpp", ".cc", ".cxx")
HEADER_SUFFIXES = (".h", ".hpp", ".hh", ".hxx", ".inc", ".inl", ".ipp", ".tpp", ".tcc")

_INCLUDE = r"""(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]"""  # #include "board.h"
_NAMED_HEADER = r'#[ \t]*define[ \t]+\w+[ \t]+"([\w./]+\.(?:h|hpp|inc))"'  # #define RULE "rule.h"
_PROTOTYPE = r"(?m)^\w[\w:<> \t*&]{0,80}?\b(\w+)\s*\([^;{}()]*\)\s*;"  # int can_link(int a);
_DEFINITION = r"\b(\w+)\s*\([^;{}()]*\)\s*(?:const\s*)?\{"  # can_link(int a) {
_KEYWORDS = {"if", "for", "while", "switch", "catch"}  # `if (a) {` looks like a definition


def is_source(path: Path) -> bool:
    """Say whether a file is one to compile, and no header."""
    return path.suffix.lower() in SOURCE_SUFFIXES


def includes_of(path: Path) -> list[str]:
    """Return the paths that a file includes, as they are written.

    A few bytes of GBK can be valid UTF-8 too: `图.h` then reads as `ͼ.h`. So such a name is
    returned in both of its readings.
    """
    names = written_includes(path)
    return names + [as_gbk(name) for name in names if as_gbk(name) != name]


def written_includes(path: Path) -> list[str]:
    """Return the paths that a file includes, in the one reading that its whole text has."""
    text = text_of(path)
    return re.findall(_INCLUDE, text) + re.findall(_NAMED_HEADER, text)


def as_gbk(name: str) -> str:
    """Return what a name that was read as UTF-8 says in GBK, or the name if that is nothing."""
    try:
        return name.encode().decode("gbk")
    except UnicodeError:
        return name


def file_name_in(include: str) -> str:
    r"""Return `board.h` for `..\inc\Board.h`. Windows ignores case, and so do its users."""
    return re.split(r"[/\\]", include)[-1].lower()


def included_file_names(path: Path) -> set[str]:
    """Return the names of the files that a file includes, in small letters."""
    return {file_name_in(include) for include in includes_of(path)}


def declared_functions(path: Path) -> set[str]:
    """Return the names of the functions that a file has prototypes for."""
    return set(re.findall(_PROTOTYPE, code_of(path)))


def defined_functions(path: Path) -> set[str]:
    """Return the names of the functions and methods that a file has bodies for."""
    return set(re.findall(_DEFINITION, code_of(path))) - _KEYWORDS
