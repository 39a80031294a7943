"""Random choices that a seed fixes on every platform and every Python."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Chance:
    """A source of random choices.

    All are built on `random()`, the only part of `random` whose sequence Python promises to keep.
    """

    def __init__(self, seed: int | None) -> None:
        self.fraction = random.Random(seed).random

    def below(self, stop: int) -> int:
        """Return a number from 0 up to `stop`, which is left out."""
        return int(self.fraction() * stop)

    def between(self, low: int, high: int) -> int:
        """Return a number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        """Return the items in a random order (the Fisher-Yates shuffle)."""
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
