"""Small situations drawn in characters, turned every way and packed onto boards.

A sketch is rows of characters with spaces between the rows:

    .  empty        #  a tile that is only in the way        % V W  walls
    A B C D  tiles of one kind        X Y  tiles of another        a b  empty cells with a name

Its queries are pairs of names, `AB` by default.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product

from llk_judge.core.formats.cases import WALL, Draft
from llk_judge.core.reader.sizes import Size
from llk_judge.core.rules.route import Cell, Move

FILLER = 9  # the kind of the tiles that are only in the way
_VALUES = {"#": FILLER, "A": 1, "B": 1, "C": 1, "D": 1, "X": 2, "Y": 2}
_VALUES |= {"%": WALL, "V": WALL, "W": WALL}


def sketch(picture: str, queries: str = "AB") -> Draft:
    """Return the draft that a picture shows, such as "A#B ..." for a U-shaped route."""
    rows = picture.split()
    cells = {name: (r, c) for r, row in enumerate(rows) for c, name in enumerate(row)}
    return Draft(
        [[_VALUES.get(name, 0) for name in row] for row in rows],
        [(cells[query[0]], cells[query[1]]) for query in queries.split()],
    )


def staircase(turns: int) -> Draft:
    """Return a pair whose only route turns at every step."""
    cells = [(step // 2, (step + 1) // 2) for step in range(turns + 2)]
    rows = [[FILLER] * (cells[-1][1] + 1) for _ in range(cells[-1][0] + 1)]
    for row, column in cells:
        rows[row][column] = 1 if (row, column) in (cells[0], cells[-1]) else 0
    return Draft(rows, [(cells[0], cells[-1])])


def framed(draft: Draft, value: int = 0) -> Draft:
    """Return a draft with one more ring of cells around it."""
    edge = [value] * (len(draft.rows[0]) + 2)
    rows = [edge, *([value, *row, value] for row in draft.rows), edge[:]]
    return Draft(rows, shifted(draft.queries, 1, 1))


def shifted(queries: Iterable[Move], down: int, right: int) -> list[Move]:
    """Return the queries with every cell moved down and to the right."""
    return [((a + down, b + right), (c + down, d + right)) for (a, b), (c, d) in queries]


def size_of(draft: Draft) -> Size:
    return len(draft.rows), len(draft.rows[0])


def blank_rows(size: Size) -> list[list[int]]:
    return [[0] * size[1] for _ in range(size[0])]


def turned(draft: Draft, flip_rows: bool, flip_columns: bool, transpose: bool = False) -> Draft:
    """Return a draft mirrored top to bottom, left to right, and then along its diagonal."""
    height, width = size_of(draft)

    def moved(cell: Cell) -> Cell:
        row = height - 1 - cell[0] if flip_rows else cell[0]
        column = width - 1 - cell[1] if flip_columns else cell[1]
        return (column, row) if transpose else (row, column)

    rows = [row[::-1] if flip_columns else row[:] for row in draft.rows]
    if flip_rows:
        rows.reverse()
    if transpose:
        rows = [list(column) for column in zip(*rows)]
    return Draft(rows, [(moved(start), moved(end)) for start, end in draft.queries])


def variants(draft: Draft) -> list[Draft]:
    """Return every rotation and mirror image, with the cells of the queries in both orders.

    Some mistakes show only when a program happens to try the directions in an unlucky order.
    """
    backwards = Draft(draft.rows, [(end, start) for start, end in draft.queries])
    different: list[Draft] = []
    for original in (draft, backwards):
        for flips in product((False, True), repeat=3):
            variant = turned(original, *flips)
            if variant not in different:
                different.append(variant)
    return different


def packed(parts: Iterable[Draft], size: Size, margin: int) -> Iterator[Draft]:
    """Yield boards that hold the parts side by side, each walled in. What cannot fit is left out.

    A `margin` of 1 keeps the parts off the edge, and so away from the outside ring.
    """
    bottom, right = size[0] - margin, size[1] - margin
    board = Draft(blank_rows(size), [])
    top = left = next_top = margin
    for part in sorted(parts, key=size_of):
        height, width = size_of(part)
        if margin + height > bottom or margin + width > right:
            continue
        if left + width > right or top + height > bottom:
            top, left = next_top, margin  # start a new row of parts
        if top + height > bottom:  # and a new board
            yield board
            board = Draft(blank_rows(size), [])
            top = left = next_top = margin
        _paste(part, board, top, left)
        left += width + 1
        next_top = max(next_top, top + height + 1)
    if board.queries:
        yield board


def _paste(part: Draft, board: Draft, top: int, left: int) -> None:
    """Put a part and its queries on a board, with a ring of filler tiles around it."""
    height, width = size_of(part)
    size = size_of(board)
    for row in range(max(0, top - 1), min(size[0], top + height + 1)):
        for column in range(max(0, left - 1), min(size[1], left + width + 1)):
            inside = top <= row < top + height and left <= column < left + width
            board.rows[row][column] = part.rows[row - top][column - left] if inside else FILLER
    board.queries.extend(shifted(part.queries, top, left))
