"""Which options of `stress` go with `--adapter`."""

from __future__ import annotations

from collections.abc import Collection

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, Option

_ABOUT_THE_FORM = (
    "format",
    "one_based",
    "size_line",
    "count_line",
    "letters",
    "words",
    "route",
    "lenient",
    "file_io",
)
_ABOUT_MOVES = ("gravity", "settled", "keep_tiles")


def check_options(names: Collection[str]) -> None:
    """Raise UsageError if one of these options means nothing to an adapter."""
    for name in _ABOUT_MOVES:
        if name in names:
            raise UsageError(Message("adapter.no-moves", option=Option(name)))
    for name in _ABOUT_THE_FORM:
        if name in names:
            raise UsageError(Message("adapter.no-form", option=Option(name)))
