"""A game in which all tiles count as equal. Painting its pairs afterwards gives a solvable board.

Under the classic rule it never gets stuck, because any two or more blank tiles have a move. If a
row holds two of them, take two neighbours. If no row does, take those of two successive occupied
rows: nothing stands in the way of a route with one turn. Walls, or a limit of 0 turns, can end it.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from itertools import compress, islice

from llk_judge.core.play.chance import Chance
from llk_judge.core.rules.board import Board, board_under
from llk_judge.core.rules.reach import open_cells
from llk_judge.core.rules.route import Cell, Move, distance, neighbours

TRIES = 40  # random pairs to try for each move, before settling for a near one
_BLANK, _BLANK_WALL = 1, 2


def blanked(board: Board) -> Board:
    rules = board.rules
    rows = [line[:-1] for line in board.row_lines]
    for row, values in zip(rows, board.values if rules.wall is not None else ()):
        for column in compress(range(board.width), map(rules.wall.__eq__, values)):
            row[column] = _BLANK_WALL
    wall = None if rules.wall is None else _BLANK_WALL
    return board_under(rules._replace(empty=0, wall=wall, keep_tiles=False), rows)


def blank_game(board: Board, chance: Chance) -> Iterator[Move]:
    """Yield random moves for as long as there are any.

    Pairs come from the tiles next to an empty cell, so the board is peeled as a player would
    peel it, and not in pairs of neighbours that make the puzzle trivial.
    """
    blank = blanked(board)
    exposed = _Exposed(blank, chance)
    for _ in range(blank.count_tiles() // 2):
        tries = islice(iter(lambda: (exposed.pick(), exposed.pick()), None), TRIES)
        move = next((m for m in tries if distance(*m) > 1 and blank.joins(*m)), None)
        move = move or _near_move(blank, exposed.pick(), chance) or next(blank.moves(), None)
        if move is None:
            return
        yield move
        for cell in (*move, *(cell for cell, _ in blank.apply(*move))):
            exposed.add(cell, *neighbours(cell))


def traced_back(board: Board, moves: list[Move]) -> Iterator[Move]:
    """Yield for each move the cells where its tiles stood at the start, before any slide."""
    if not board.rules.gravity:
        yield from moves
        return
    blank, width = blanked(board), board.width
    numbered = (
        [-1 - (r * width + c) if value == _BLANK else value for c, value in enumerate(row)]
        for r, row in enumerate(blank.values)
    )
    named = board_under(blank.rules, numbered)
    for start, end in moves:
        yield divmod(-1 - named[start], width), divmod(-1 - named[end], width)
        named.apply(start, end)


class _Exposed:
    """The tiles that have an empty neighbour. A cell is kept as one number, to save memory."""

    def __init__(self, blank: Board, chance: Chance) -> None:
        self._blank, self._chance = blank, chance
        self._numbers = array("i")
        self._is_listed = bytearray(blank.height * blank.width)
        self._list(open_cells(blank.row_lines, blank.outside))

    def pick(self) -> Cell:
        while True:  # each round drops a cell whose tile is gone
            if not self._numbers:
                self._list(line[:-1] for line in self._blank.row_lines)
            at = self._chance.below(len(self._numbers))
            cell = divmod(self._numbers[at], self._blank.width)
            if self._blank[cell] == _BLANK:
                return cell
            self._is_listed[self._numbers[at]] = False
            self._numbers[at] = self._numbers[-1]
            self._numbers.pop()

    def add(self, *cells: Cell) -> None:
        for cell in cells:
            number = cell[0] * self._blank.width + cell[1]
            if self._blank[cell] == _BLANK and not self._is_listed[number]:
                self._is_listed[number] = True
                self._numbers.append(number)

    def _list(self, rows: Iterable[bytes | bytearray]) -> None:
        width = self._blank.width
        for start, row in zip(range(0, len(self._is_listed), width), rows):
            self._is_listed[start : start + width] = row
            self._numbers.extend(compress(range(start, start + width), row))


def _near_move(blank: Board, start: Cell, chance: Chance) -> Move | None:
    """Return a move with a tile close by, or else with the first that a straight line meets."""
    row, column = start
    around = [(row + chance.between(-2, 2), column + chance.between(-2, 2)) for _ in range(8)]
    ahead = (
        cell for far in range(1, blank.height + blank.width) for cell in neighbours(start, far)
    )
    for cells in (around, ahead):
        for end in cells:
            if blank[end] and blank.verdict(start, end, None).ok:
                return start, end
    return None
