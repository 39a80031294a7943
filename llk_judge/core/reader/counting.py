"""A first row or column that counts 0, 1, 2 and so on, and so may be no cells at all."""

from __future__ import annotations

from collections.abc import Sequence

from llk_judge.core.reader.line import Line
from llk_judge.core.reader.source import Source
from llk_judge.messages.message import Message


def refuse_counting(
    source: Source,
    rows: Sequence[Line],
    shortest: int = 5,  # people do type 0 1 2 as cells
    may_have_labels: bool = True,
    zero: int = 0,  # the value of a cell that is written 0: `ord("0")` on a board of letters
) -> None:
    """Raise an `InputError` if the first row, or the first column, counts up from `zero`."""

    def counts(values: Sequence[int]) -> bool:
        return len(values) >= shortest and list(values) == list(range(zero, zero + len(values)))

    if counts(rows[0].values):
        raise source.error(Message("reading.header-or-row"), rows[0].number)
    if may_have_labels and counts([row.values[0] for row in rows]):
        raise source.error(Message("reading.labels"), rows[0].number)
