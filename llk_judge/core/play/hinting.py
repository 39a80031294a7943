"""The first legal move, in time that grows only with the number of cells.

Trying pair after pair is slow on a large board that has no move. So look at lanes instead: take a
stretch of empty cells in a row. The tiles that can slide straight into it are the nearest above and
below each of its cells, and the two at its ends. Any two of them are joined with at most two turns,
and every move of tiles that are not neighbours uses such a stretch of a row or of a column.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, compress, islice

from llk_judge.core.rules.board import Board
from llk_judge.core.rules.grid import TILE
from llk_judge.core.rules.route import Cell, Move

_TRIED_FIRST = 30  # most boards have a move among their first tiles
_EMPTY_STRETCH = re.compile(b"\0+")  # empty cells side by side in a line


def hint(board: Board) -> Move | None:
    """Return a legal move, or None. A legal move can still lose: `solve` finds those that win."""
    has_few_pairs = board.count_tiles() ** 2 <= board.height * board.width
    if board.rules.turns != 2 or has_few_pairs:
        return next(board.moves(), None)
    if move := _early_move(board):
        return move
    first = min(chain(_movable(board, flip=False), _movable(board, flip=True)), default=None)
    if first is None:
        return None
    equals = (cell for cell in board.tile_cells() if board[cell] == board[first])
    return first, next(cell for cell in equals if board.judge(first, cell).ok)


def _early_move(board: Board) -> Move | None:
    """Return the first move, if it is cheap to find among the first few tiles."""
    for start in islice(board.tile_cells(), _TRIED_FIRST):
        ends = board.partners_in_reach(start, budget=board.height + board.width)
        if ends is None:
            return None
        end = next(ends, None)
        if end is not None:
            return start, end
    return None


def _movable(board: Board, flip: bool) -> Iterator[Cell]:
    """Yield tiles with a move whose middle leg follows a row (with `flip`, a column).

    Not all are yielded, but the first in reading order is.
    """
    lines, cross_lines = board.row_lines, board.column_lines
    if flip:
        lines, cross_lines = cross_lines, lines
    values, wall, length = board.values, board.rules.wall, len(cross_lines)

    def cell_at(line: int, at: int) -> Cell:
        return (at, line) if flip else (line, at)

    def kind_at(line: int, at: int) -> object:
        """Return a tile's kind. Where there is no tile, return an object that equals no other."""
        if 0 <= line < len(lines) and 0 <= at < length:
            value = values[at][line] if flip else values[line][at]
            if value != wall:
                return value
        return object()

    # For each position, the nearest line on either side that is blocked there, and its kind.
    before = [-1] * length
    after = [cross_line.find(TILE) for cross_line in cross_lines]
    kinds_before = [object() for _ in cross_lines]
    kinds_after = [kind_at(line, at) for at, line in enumerate(after)]
    ring = 1 if board.outside else 0
    for line in range(-ring, len(lines) + ring):
        cells = lines[line][:length] if 0 <= line < len(lines) else bytearray(length)
        for at in compress(range(length), cells):  # each blocked position
            before[at], kinds_before[at] = line, kinds_after[at]
            after[at] = cross_lines[at].find(TILE, line + 1)
            kinds_after[at] = kind_at(after[at], at)
            if at and cells[at - 1] and kinds_before[at - 1] == kinds_before[at]:
                yield cell_at(line, at - 1)  # two equal neighbours
        for stretch in _EMPTY_STRETCH.finditer(cells):
            low, high = stretch.span()
            kinds = kinds_before[low:high] + kinds_after[low:high]
            kinds += [kind_at(line, low - 1), kind_at(line, high)]
            if len(set(kinds)) == len(kinds):
                continue  # no two of the tiles that can slide into it are equal
            spots = [(before[at], at) for at in range(low, high)]
            spots += [(after[at], at) for at in range(low, high)]
            spots += [(line, low - 1), (line, high)]
            counts = Counter(kinds)
            yield min(cell_at(*spot) for spot, kind in zip(spots, kinds) if counts[kind] > 1)
