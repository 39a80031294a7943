"""From the values of a draft to those that the user's options ask for."""

from __future__ import annotations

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
    if settings.letters:
        wishes = dict(enumerate(alphabet(settings), 1))
        spares = chain(_LETTERS, _MORE_LETTERS)
    else:
        # Where 0 is a tile it must occur, because programs tend to take it for an empty cell.
        wishes = {kind: 0 if kind == 1 and rules.is_tile(0) else kind for kind in kinds}
        spares = chain(count(1))
    names = {kind: wishes[kind] for kind in kinds if rules.is_tile(wishes.get(kind, rules.empty))}
    taken = set(names.values())
    unused = (value for value in spares if rules.is_tile(value) and value not in taken)
    names.update(zip([kind for kind in kinds if kind not in names], unused))
    names[0] = rules.empty
    if rules.wall is not None:
        names[WALL] = rules.wall
    return [[names[value] for value in row] for row in rows]


def to_draft_values(rows: list[list[int]], settings: Settings) -> list[list[int]]:
    """Return a user's rows as a draft's. Painted again, they have equal tiles where these have."""
    rules = settings.rules
    kinds = sorted(filter(rules.is_tile, {value for row in rows for value in row}))
    if not settings.letters and min(kinds, default=1) > 0:
        names = dict(zip(kinds, kinds))
    else:
        names = dict(zip(kinds, count(1)))
    return [
        [names.get(value, 0 if value == rules.empty else WALL) for value in row] for row in rows
    ]
