"""Ways to make the boards of a family. `families.py` says which family uses which."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from llk_judge.core.formats.cases import Draft
from llk_judge.core.formats.format import Settings
from llk_judge.core.play.chance import Chance
from llk_judge.core.reader.sizes import Size
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.route import Cell
from llk_judge.testing.generate.random_boards import (
    play_pairs_with,
    random_game,
    random_rows,
    sliding_game,
)
from llk_judge.testing.generate.sketches import (
    FILLER,
    blank_rows,
    packed,
    sketch,
    staircase,
    turned,
    variants,
)
from llk_judge.testing.generate.traits import Trait

Maker = Callable[[Size, Settings, Chance], Iterator[Draft]]

PATCH = 14  # a trait is tried on every pair, so a larger board is filled only this far
ATTEMPTS = 12  # random boards that a family may try; a tiny size has nothing to find


def _side_by_side(parts: list[Draft]) -> Maker:
    def make(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
        flips = chance.below(2) == 1, chance.below(2) == 1
        for board in packed(chance.shuffled(parts), size, margin=int(settings.rules.outside)):
            yield turned(board, *flips)

    return make


def sketched(*pictures: str, queries: str = "AB") -> Maker:
    """Every rotation and mirror image of the sketches, side by side."""
    return _side_by_side([each for text in pictures for each in variants(sketch(text, queries))])


def rows_of(*rows: list[int]) -> Maker:
    return _side_by_side([Draft([row], [((0, 0), (0, len(row) - 1))]) for row in rows])


def random_with(trait: Trait, fullness: float, most: int = 40) -> Maker:
    """Random boards, whose queries are the pairs that have a trait."""

    def make(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
        patch = min(size[0], PATCH), min(size[1], PATCH)
        for _ in range(ATTEMPTS):
            found = play_pairs_with(
                random_rows(patch, fullness, 2, chance), trait, most, settings, chance
            )
            yield from packed([found], size, margin=0)

    return make


def facing(side: str, upright: Callable[[int, int, bool], Draft]) -> Maker:
    """Turn a board that `upright` draws for the top side to face `side`."""

    def make(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
        sideways = side in ("left", "right")
        height, width = size[::-1] if sideways else size
        if height >= 2 and width >= 3:
            draft = upright(height, width, settings.rules.outside)
            yield turned(draft, side in ("bottom", "right"), chance.below(2) == 1, sideways)

    return make


def along_the_edge(height: int, width: int, outside: bool) -> Draft:
    """Pairs that only the top row joins; or only the ring above it, if there is one."""
    draft, row = Draft(blank_rows((height, width)), []), 0 if outside else 1
    for line in draft.rows[row : row + 2]:
        line[:] = [FILLER] * width
    for number, left in enumerate(range(0, min(width - 2, 40), 3)):
        draft.rows[row][left] = draft.rows[row][left + 2] = 1 + number % 8
        start, end = (row, left), (row, left + 2)
        draft.queries.append((end, start) if number % 2 else (start, end))
    return draft


def round_the_corner(height: int, width: int, outside: bool) -> Draft:
    """Opposite corners, which one turn joins only along the top row and the last column."""
    rows = blank_rows((height, width))
    rows[0][0], rows[-1][0], rows[-1][-1] = 1, FILLER, 1
    return Draft(rows, [((0, 0), (height - 1, width - 1))])


def widest_detour(height: int, width: int, outside: bool) -> Draft:
    """Pairs at the bottom, and a wall between them that ends only at the very top."""
    draft, row = Draft(blank_rows((height, width)), []), height - 1
    for line in draft.rows[0 if outside else 1 :]:
        line[width // 2] = FILLER
    if outside:
        draft.rows[row][:] = [FILLER] * width
        row -= 1
    for left in range(2 if width >= 5 else 1):
        right = width - 1 - left
        draft.rows[row][left] = draft.rows[row][right] = 1 + left
        draft.queries.append(((row, right), (row, left)) if left else ((row, left), (row, right)))
    return draft


def off_the_edge(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
    """Pairs on the rim, in quarters that walls keep apart. Only leaving the board joins them."""
    (height, width), rows = size, blank_rows(size)
    middle = height // 2, width // 2
    rim = [
        (r, c)
        for r in range(height)
        for c in range(width)
        if r in (0, height - 1) or c in (0, width - 1)
    ]
    for row, column in chance.shuffled(rim)[: min(24, len(rim) // 2)]:
        rows[row][column] = 1
    rows[middle[0]] = [FILLER] * width
    for line in rows:
        line[middle[1]] = FILLER

    def across_one_wall(board: Board, start: Cell, end: Cell) -> bool:
        return sum((start[n] < middle[n]) != (end[n] < middle[n]) for n in (0, 1)) == 1

    yield play_pairs_with(rows, across_one_wall, 150, settings, chance)


def walled_in(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
    """A search that does not count its turns as it goes takes for ever on this open board."""
    for draft in packed([sketch("A", "AA")], size, margin=1):
        far = size[0] - 1, size[1] - 1
        if not draft.rows[far[0]][far[1]]:
            draft.rows[far[0]][far[1]] = 1
            yield Draft(draft.rows, [(far, (1, 1)), ((1, 1), far)])


def same_cell(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
    """The first query is `0 0 0 0`, which some programs take for the end of the input."""
    for rows, queries in sketched("A", "... .A. ...", queries="AA")(size, settings, chance):
        yield Draft(rows, [((0, 0), (0, 0)), *queries])


def long_sides(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
    """Thin boards with a pair at the far end: they overrun a small array, and are quick to read."""
    most_rows, most_columns = settings.format.largest
    for side, transpose in ((most_columns, False), (most_rows, True)):
        (wide,) = packed([sketch("A#B ...")], (3, side), margin=0)
        yield turned(wide, True, True, transpose)


def staircases(extra: int) -> Maker:
    """Routes with as many turns as are allowed, and `extra` more."""

    def make(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
        fitting = 2 * (min(*size, PATCH) - 3)
        turns = fitting if settings.rules.turns == "any" else settings.rules.most_turns + extra
        if 0 <= turns <= 2 * max(size):
            yield from _side_by_side(variants(staircase(turns)))(size, settings, chance)

    return make


def asked_again(*values: int) -> Maker:
    """Tiles that are asked about once more, after a failure and after a success."""
    queries = [((0, a), (0, b)) for a, b in ((3, 1), (0, 3), (0, 1), (0, 1), (1, 0), (3, 1))]
    return _side_by_side([Draft([[value, value, FILLER, value]], queries) for value in values])


def slides(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
    for _ in range(ATTEMPTS):
        if size[0] * size[1] <= 4 * PATCH**2:
            yield sliding_game(size, settings, chance)
        else:  # too large to list its moves at every step
            yield random_game(size, 150, settings, chance)


def games(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
    for length in (30, 45, 60, 150):
        yield random_game(size, length, settings, chance)
