"""From the values of a draft to those that the user's options ask for, and back."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, count

from llk_judge.core.formats.cases import WALL
from llk_judge.core.formats.format import Settings

_LETTERS = (*range(ord("A"), ord("Z") + 1), *range(ord("a"), ord("z") + 1))
_MORE_LETTERS = range(ord("一"), ord("龥"))  # for a board with more than 52 kinds


def alphabet(settings: Settings) -> list[int]:
    """Return the ASCII letters that can be tiles."""
    return [code for code in _LETTERS if settings.rules.is_tile(code)]


def to_user_values(rows: list[list[int]], settings: Settings) -> list[list[int]]:
    """Return a draft's rows in the user's values. Different values stay different."""
    rules = settings.rules
    if rules == settings.draft_rules:
        return rows
    kinds = sorted({value for row in rows for value in row} - {0, WALL})
    user_values = _tile_values(kinds, settings)
    user_values[0] = rules.empty
    if rules.wall is not None:
        user_values[WALL] = rules.wall
    return [[user_values[value] for value in row] for row in rows]


def _tile_values(kinds: list[int], settings: Settings) -> dict[int, int]:
    """Give each kind of tile its usual value if that can be a tile, and else a spare one."""
    is_tile = settings.rules.is_tile
    spares: Iterator[int]
    if settings.letters:
        usual = dict(enumerate(alphabet(settings), 1))
        spares = chain(_LETTERS, _MORE_LETTERS)
    else:
        usual = {kind: kind for kind in kinds}
        if is_tile(0):  # then it must occur, because programs tend to take it for an empty cell
            usual[1] = 0
        spares = count(1)
    values = {kind: usual[kind] for kind in kinds if kind in usual and is_tile(usual[kind])}
    taken = set(values.values())
    unused = (value for value in spares if is_tile(value) and value not in taken)
    kinds_left = [kind for kind in kinds if kind not in values]
    values.update(zip(kinds_left, unused))
    return values


def to_draft_values(rows: list[list[int]], settings: Settings) -> list[list[int]]:
    """Return a user's rows in a draft's values. Different tiles stay different."""
    rules = settings.rules
    kinds = sorted(filter(rules.is_tile, {value for row in rows for value in row}))
    if settings.letters or any(kind < 1 for kind in kinds):
        draft_values = dict(zip(kinds, count(1)))
    else:
        draft_values = {kind: kind for kind in kinds}
    draft_values[rules.empty] = 0
    return [[draft_values.get(value, WALL) for value in row] for row in rows]
