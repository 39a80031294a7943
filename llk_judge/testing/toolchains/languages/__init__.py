"""The languages that we can build. To add one, add its file here, and its toolchain below."""

from __future__ import annotations

from pathlib import Path

from llk_judge.testing.toolchains.languages.c import C, Cpp
from llk_judge.testing.toolchains.languages.java import Java
from llk_judge.testing.toolchains.languages.javascript import JavaScript
from llk_judge.testing.toolchains.languages.python import Python
from llk_judge.testing.toolchains.toolchain import Toolchain

_TOOLCHAINS = (C(), Cpp(), Java(), JavaScript(), Python())


def toolchains() -> tuple[Toolchain, ...]:
    """Return the toolchain of every language."""
    return _TOOLCHAINS


def toolchain_of(source: Path) -> Toolchain | None:
    """Return the toolchain that builds a source, or None for any other file, such as a header."""
    for suffix in (source.suffix, source.suffix.lower()):  # .C is C++, as it is for gcc
        for toolchain in toolchains():
            if suffix in toolchain.suffixes:
                return toolchain
    return None


def is_code(path: Path) -> bool:
    """Say whether a file is a source or a header."""
    return any(toolchain.reads(path) for toolchain in toolchains())


def has_main(path: Path) -> bool:
    """Say whether a file is the source that a program starts in."""
    toolchain = toolchain_of(path)
    return toolchain is not None and toolchain.has_main(path)


def source_suffixes() -> list[str]:
    """Return the usual suffix of each language, for a message."""
    return [toolchain.suffixes[0] for toolchain in toolchains()]
