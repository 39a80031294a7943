"""Which numbers of a long line are 0, found without reading the numbers.

A contest asks 49 queries about a million cells, so nearly all values are never looked at.
"""

from __future__ import annotations

from llk_judge.core.reader.fields import MAX_DIGITS
from llk_judge.core.rules.grid import LazyRow

_SPACE, _ZERO, _NONZERO, _OTHER = range(4)
_SORTS = bytes(
    _SPACE if byte == 32 else _ZERO if byte == 48 else _NONZERO if 48 < byte <= 57 else _OTHER
    for byte in range(256)
)
_DIGITS_ALIKE = bytes.maketrans(bytes([_NONZERO]), bytes([_ZERO]))

# A number starts at each triple (see below) whose first character is a space. Such a triple says
# whether the number is 0, unless it is unusual: a leading zero, or a second space.
_UNUSUAL = 2
_STARTS = bytes(
    0 if triple == 4 * _ZERO + _SPACE else 1 if triple // 4 == _NONZERO else _UNUSUAL
    for triple in range(256)
)
_NO_STARTS = bytes(range(16, 256))


def lazy_row(line: bytes) -> LazyRow | None:
    """Read unsigned numbers between single spaces; return None for any other line."""
    sorts = (b" %b " % line).translate(_SORTS)
    if _OTHER in sorts or bytes([_ZERO]) * (MAX_DIGITS + 1) in sorts.translate(_DIGITS_ALIKE):
        return None
    # Taken as one long number, the line is added to two shifted copies of itself. After that
    # each byte tells the sorts of three characters in a row: 16 * first + 4 * second + third.
    number = int.from_bytes(sorts, "big") * (16 + 4 * 256 + 256**2)
    triples = number.to_bytes(len(sorts) + 2, "big")[2:-1]
    nonzero = triples.translate(_STARTS, _NO_STARTS)
    if _UNUSUAL in nonzero:
        return None
    return LazyRow(nonzero, lambda: list(map(int, line.split())))
