"""Which sources count under `--accept`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from llk_judge.testing.toolchains.languages import toolchain_of


def is_accepted(source: Path, accept: Sequence[str] | None) -> bool:
    """Say whether a source is of a kind that counts. With no list, every kind does.

    A suffix stands for its language, so `.cpp` lets `main.cc` in too.
    """
    if not accept or source.suffix.lower() in accept:
        return True
    toolchain = toolchain_of(source)
    return toolchain is not None and any(suffix in accept for suffix in toolchain.suffixes)
