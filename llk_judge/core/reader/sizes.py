"""The size of a board, and its limits."""

from __future__ import annotations

from llk_judge.core.reader.source import Source
from llk_judge.messages.message import Message

Size = tuple[int, int]
BLOG_SIZE = (14, 10)
BLOG_CELLS = BLOG_SIZE[0] * BLOG_SIZE[1]
MAX_SIDE = 5000


def size_text(size: Size) -> str:
    """Write a size as `--size` takes it."""
    return f"{size[0]}x{size[1]}"


def check_size(source: Source, size: Size, line: int, told: Size | None = None) -> None:
    """Raise an `InputError` about a line if a size is past the limits, or is not the one `told`."""
    found = size_text(size)
    if min(size) < 1 or max(size) > MAX_SIDE:
        raise source.error(Message("reading.bad-sides", size=found, most=MAX_SIDE), line)
    if told and told != size:
        raise source.error(Message("reading.other-size", found=found, wanted=size_text(told)), line)
