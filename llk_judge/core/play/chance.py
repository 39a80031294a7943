"""Random choices that a seed fixes on every platform and every Python."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Chance:
    """Builds everything on `random()`, the only part of `random` whose sequence is promised."""

    def __init__(self, seed: int | None) -> None:
        self.fraction = random.Random(seed).random

    def below(self, stop: int) -> int:
        return int(self.fraction() * stop)

    def between(self, low: int, high: int) -> int:
        """Both ends are included."""
        return low + self.below(high - low + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
