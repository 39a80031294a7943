"""A line of an input, once it has been read. It never changes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

TEXT_KEPT = 1000  # bytes

Form = Literal[
    "plain",
    "blank",  # no numbers, but tabs, separators or brackets
    "title",
    "comment",
    "listed",  # a list in a list of lists
    "declared",  # a row of an array whose declaration states its size
    "unsized",  # all the cells of an array whose declaration does not
    "loose",  # numbers in any other spelling
]


class Line(NamedTuple):
    """The numbers of one line, and how they were written. The end of the input has no numbers."""

    number: int  # counted from 1
    values: Sequence[int]
    text: str = ""  # its start, without a comment
    form: Form = "plain"
    may_be_negative: bool = True  # if not, nobody needs to look through the values
    raw: bytes = b""  # the whole line, if it is not plain
    above: tuple[Line, ...] = ()  # what was skipped since the last line of numbers

    @property
    def width(self) -> int:
        return len(self.values)

    @property
    def is_end(self) -> bool:
        return not self.values

    @property
    def is_plain(self) -> bool:
        """Whether this line is plain, and all that was skipped above it."""
        for line in self.above:
            if line.form != "plain":
                return False
        return self.form == "plain"

    @property
    def is_in_array(self) -> bool:
        return self.form in ("declared", "unsized")

    @property
    def is_in_code(self) -> bool:
        return self.form == "listed" or self.is_in_array

    @property
    def after_blank(self) -> bool:
        """Whether a blank line stands between this line and the numbers before it."""
        return any(line.form in ("plain", "blank") for line in self.above)
