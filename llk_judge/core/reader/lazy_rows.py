"""Which numbers of a long line are 0, found without reading the numbers.

A contest asks 49 queries about a million cells, so nearly all values are never looked at.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from llk_judge.core.reader.fields import MAX_DIGITS, plain_numbers, single_digits
from llk_judge.core.rules.grid import LazyRow

_WORTH_LAZY = 500  # bytes

# Each character is of one of four sorts, so three characters in a row fit into one byte, which we
# call a triple: 16 * first + 4 * second + third.
_SPACE, _ZERO, _NONZERO, _OTHER = range(4)
_UNUSUAL = 2


def _sort_of(byte: int) -> int:
    if byte == ord(" "):
        return _SPACE
    if byte == ord("0"):
        return _ZERO
    return _NONZERO if byte in b"123456789" else _OTHER


def _number_at(triple: int) -> int:
    """For a triple that starts with a space, return 0 if its number is 0, and 1 for any other.

    Return `_UNUSUAL` if no number in its usual spelling follows the space.
    """
    second, third = divmod(triple, 4)
    if second == _NONZERO:
        return 1
    if second == _ZERO and third == _SPACE:
        return 0
    return _UNUSUAL  # a leading zero, or a second space


_SORTS = bytes(map(_sort_of, range(256)))
_DIGITS_ALIKE = bytes.maketrans(bytes([_NONZERO]), bytes([_ZERO]))
_TOO_LONG = bytes([_ZERO]) * (MAX_DIGITS + 1)
_STARTS = bytes(map(_number_at, range(16))).ljust(256)  # the triples that start with a space
_NO_STARTS = bytes(range(16, 256))


def lazy_numbers(line: bytes) -> Sequence[int] | None:
    """Do what `plain_numbers` does, but read the values of a long line only when one is wanted."""
    if len(line) > _WORTH_LAZY and (row := single_digits(line) or lazy_row(line)):
        return cast("Sequence[int]", row)
    return plain_numbers(line)


def lazy_row(line: bytes) -> LazyRow | None:
    """Read unsigned numbers between single spaces; return None for any other line."""
    sorts = (b" %b " % line).translate(_SORTS)
    if _OTHER in sorts or _TOO_LONG in sorts.translate(_DIGITS_ALIKE):
        return None
    # Taken as one long number, the line is added to two shifted copies of itself. After that
    # each byte is a triple.
    number = int.from_bytes(sorts, "big") * (16 + 4 * 256 + 256**2)
    triples = number.to_bytes(len(sorts) + 2, "big")[2:-1]
    nonzero = triples.translate(_STARTS, _NO_STARTS)  # drops _NO_STARTS: one byte for each number
    if _UNUSUAL in nonzero:
        return None
    return LazyRow(nonzero, lambda: list(map(int, line.split())))
