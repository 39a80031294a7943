"""The size of a board, and its limits."""

from __future__ import annotations

from llk_judge.core.reader.source import Source
from llk_judge.messages.message import Message

Size = tuple[int, int]
BLOG_SIZE = (14, 10)
MAX_SIDE = 5000


def size_text(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


def check_sides(source: Source, size: Size, line: int) -> None:
    if not all(1 <= side <= MAX_SIDE for side in size):
        raise source.error(Message("reading.bad-sides", size=size_text(size), most=MAX_SIDE), line)
