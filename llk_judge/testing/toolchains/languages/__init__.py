"""The languages that we can build. To add one, add a file here that defines `TOOLCHAINS`."""

from __future__ import annotations

import importlib
import pkgutil
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from llk_judge.testing.toolchains.toolchain import Toolchain


@cache
def toolchains() -> list[Toolchain]:
    names = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    return [each for name in names for each in importlib.import_module(name).TOOLCHAINS]


def toolchain_of(source: Path) -> Toolchain | None:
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
