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
    """Return a maker of boards that hold these parts, in a random order and mirrored at random."""

    def make(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
        flip_rows = chance.below(2) == 1
        flip_columns = chance.below(2) == 1
        margin = 1 if settings.rules.outside else 0
        for board in packed(chance.shuffled(parts), size, margin):
            yield turned(board, flip_rows, flip_columns)

    return make


def sketched(*pictures: str, queries: str = "AB") -> Maker:
    """Return a maker of boards with every rotation and mirror image of the sketches."""
    return _side_by_side([part for text in pictures for part in variants(sketch(text, queries))])


def rows_of(*rows: list[int]) -> Maker:
    """Return a maker of boards with these short rows. Each query names the two ends of one."""
    return _side_by_side([Draft([row], [((0, 0), (0, len(row) - 1))]) for row in rows])


def random_with(trait: Trait, fullness: float, most: int = 40) -> Maker:
    """Return a maker of random boards, whose queries are the pairs that have a trait."""

    def make(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
        patch = min(size[0], PATCH), min(size[1], PATCH)
        for _ in range(ATTEMPTS):
            rows = random_rows(patch, fullness, kinds=2, chance=chance)
            found = play_pairs_with(rows, trait, most, settings, chance)
            yield from packed([found], size, margin=0)

    return make


def facing(side: str, upright: Callable[[int, int, bool], Draft]) -> Maker:
    """Return a maker of the board that `upright` draws for the top side, turned to face `side`.

    `upright` gets the height, the width, and whether routes may use the ring outside the board.
    """

    def make(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
        sideways = side in ("left", "right")
        height, width = size[::-1] if sideways else size
        if height >= 2 and width >= 3:
            draft = upright(height, width, settings.rules.outside)
            is_mirrored = chance.below(2) == 1
            yield turned(draft, side in ("bottom", "right"), is_mirrored, transpose=sideways)

    return make


def along_the_edge(height: int, width: int, outside: bool) -> Draft:
    """Draw pairs that only the top row joins; or only the ring above it, if there is one."""
    draft = Draft(blank_rows((height, width)), [])
    row = 0 if outside else 1
    for line in draft.rows[row : row + 2]:
        line[:] = [FILLER] * width
    for number, left in enumerate(range(0, min(width - 2, 40), 3)):
        draft.rows[row][left] = draft.rows[row][left + 2] = 1 + number % 8
        start, end = (row, left), (row, left + 2)
        draft.queries.append((end, start) if number % 2 else (start, end))
    return draft


def round_the_corner(height: int, width: int, outside: bool) -> Draft:
    """Draw opposite corners, which one turn joins only along the top row and the last column."""
    rows = blank_rows((height, width))
    rows[0][0] = rows[-1][-1] = 1
    rows[-1][0] = FILLER
    return Draft(rows, [((0, 0), (height - 1, width - 1))])


def widest_detour(height: int, width: int, outside: bool) -> Draft:
    """Draw pairs at the bottom, and a barrier between them that ends only at the very top."""
    draft = Draft(blank_rows((height, width)), [])
    row = height - 1
    for line in draft.rows[0 if outside else 1 :]:
        line[width // 2] = FILLER
    if outside:
        draft.rows[row][:] = [FILLER] * width
        row -= 1
    for left in range(2 if width >= 5 else 1):
        right = width - 1 - left
        draft.rows[row][left] = draft.rows[row][right] = 1 + left
        start, end = (row, left), (row, right)
        draft.queries.append((end, start) if left else (start, end))
    return draft


def off_the_edge(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
    """Yield pairs on the rim, in quarters that a cross keeps apart. Only the ring joins them."""
    height, width = size
    middle_row, middle_column = height // 2, width // 2
    rows = blank_rows(size)
    rim = [
        (row, column)
        for row in range(height)
        for column in range(width)
        if row in (0, height - 1) or column in (0, width - 1)
    ]
    for row, column in chance.shuffled(rim)[: min(24, len(rim) // 2)]:
        rows[row][column] = 1
    rows[middle_row] = [FILLER] * width
    for line in rows:
        line[middle_column] = FILLER

    def in_next_quarters(board: Board, start: Cell, end: Cell) -> bool:
        crosses_the_row = (start[0] < middle_row) != (end[0] < middle_row)
        crosses_the_column = (start[1] < middle_column) != (end[1] < middle_column)
        return crosses_the_row != crosses_the_column

    yield play_pairs_with(rows, in_next_quarters, 150, settings, chance)


def walled_in(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
    """Yield an open board with one tile walled in, and its partner in the far corner.

    A search that does not count its turns as it goes takes for ever on it.
    """
    for draft in packed([sketch("A", "AA")], size, margin=1):
        far = size[0] - 1, size[1] - 1
        if not draft.rows[far[0]][far[1]]:
            draft.rows[far[0]][far[1]] = 1
            yield Draft(draft.rows, [(far, (1, 1)), ((1, 1), far)])


def same_cell(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
    """Yield queries that name one cell twice.

    The first is `0 0 0 0`, which some programs take for the end of the input.
    """
    make = sketched("A", "... .A. ...", queries="AA")
    for rows, queries in make(size, settings, chance):
        yield Draft(rows, [((0, 0), (0, 0)), *queries])


def long_sides(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
    """Yield thin boards with a pair at the far end: quick to read, too long for a small array."""
    most_rows, most_columns = settings.format.largest
    for side, transpose in ((most_columns, False), (most_rows, True)):
        (wide,) = packed([sketch("A#B ...")], (3, side), margin=0)
        yield turned(wide, flip_rows=True, flip_columns=True, transpose=transpose)


def staircases(extra: int) -> Maker:
    """Return a maker of routes with as many turns as are allowed, and `extra` more."""

    def make(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
        if settings.rules.turns == "any":
            turns = 2 * (min(*size, PATCH) - 3)  # as many as fit
        else:
            turns = settings.rules.most_turns + extra
        if 0 <= turns <= 2 * max(size):
            yield from _side_by_side(variants(staircase(turns)))(size, settings, chance)

    return make


def asked_again(*values: int) -> Maker:
    """Return a maker of tiles that are asked about once more, after a failure and a success."""
    # The row is A B # C. The queries are CB and AC (blocked), AB (legal), and then AB, BA and CB.
    queries = [((0, a), (0, b)) for a, b in ((3, 1), (0, 3), (0, 1), (0, 1), (1, 0), (3, 1))]
    return _side_by_side([Draft([[value, value, FILLER, value]], queries) for value in values])


def slides(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
    """Yield games in which it matters where the tiles slide to."""
    for _ in range(ATTEMPTS):
        if size[0] * size[1] <= 4 * PATCH**2:
            yield sliding_game(size, settings, chance)
        else:  # too large to list its moves at every step
            yield random_game(size, 150, settings, chance)


def games(size: Size, settings: Settings, chance: Chance) -> Iterator[Draft]:
    """Yield random games, each longer than the one before."""
    for length in (30, 45, 60, 150):
        yield random_game(size, length, settings, chance)
