"""A game in which all tiles count as equal. Giving each move's pair a kind makes a solvable board.

Under the classic rule it never gets stuck, because any two or more blank tiles have a move. If a
row holds two of them, take two neighbours. If no row does, take those of two successive occupied
rows: nothing stands in the way of a route with one turn. Walls, or a limit of 0 turns, can end it.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from itertools import compress

from llk_judge.core.play.chance import Chance
from llk_judge.core.rules.board import Board, board_under
from llk_judge.core.rules.reach import open_cells
from llk_judge.core.rules.route import Cell, Move, distance, neighbours

TRIES = 40  # random pairs to try for each move, before settling for a near one
_BLANK, _BLANK_WALL = 1, 2


def blanked(board: Board) -> Board:
    """Return a copy of a board on which all tiles are equal. Walls stay walls."""
    rules = board.rules._replace(empty=0, keep_tiles=False)
    # A row's line holds 1, which is _BLANK, for each tile and wall, and one more 1 at its end.
    rows = [line[:-1] for line in board.row_lines]
    if rules.wall is None:
        return board_under(rules, rows)
    for row, values in zip(rows, board.values):
        for column, value in enumerate(values):
            if value == rules.wall:
                row[column] = _BLANK_WALL
    return board_under(rules._replace(wall=_BLANK_WALL), rows)


def blank_game(board: Board, chance: Chance) -> Iterator[Move]:
    """Yield random moves for as long as there are any.

    Pairs come from the tiles next to an empty cell, so the board is peeled as a player would
    peel it, and not in pairs of neighbours that make the puzzle trivial.
    """
    blank = blanked(board)
    exposed = _Exposed(blank, chance)
    for _ in range(blank.count_tiles() // 2):
        move = _some_move(blank, exposed, chance)
        if move is None:
            return
        yield move
        slid = [cell for cell, _ in blank.apply(*move)]
        for cell in (*move, *slid):
            exposed.add(cell, *neighbours(cell))


def _some_move(blank: Board, exposed: _Exposed, chance: Chance) -> Move | None:
    """Return a move of two random tiles that are apart; or else a near one; or else any."""
    for _ in range(TRIES):
        start, end = exposed.pick(), exposed.pick()
        if distance(start, end) > 1 and blank.joins(start, end):
            return start, end
    return _near_move(blank, exposed.pick(), chance) or next(blank.moves(), None)


def traced_back(board: Board, moves: list[Move]) -> Iterator[Move]:
    """Yield for each move the cells where its tiles stood at the start, before any slide."""
    if not board.rules.gravity:
        yield from moves
        return
    # Play the moves again on a board whose tiles each hold the number of their first cell. The
    # numbers are negative, so that none is taken for an empty cell or a wall.
    blank = blanked(board)
    rows = blank.rows
    for row, column in blank.tile_cells():
        rows[row][column] = -1 - (row * board.width + column)
    numbered = board_under(blank.rules, rows)

    def first_cell(cell: Cell) -> Cell:
        return divmod(-1 - numbered[cell], board.width)

    for start, end in moves:
        yield first_cell(start), first_cell(end)
        numbered.apply(start, end)


class _Exposed:
    """The tiles that have an empty neighbour. A cell is kept as one number, to save memory."""

    def __init__(self, blank: Board, chance: Chance) -> None:
        self._blank, self._chance = blank, chance
        self._numbers = array("i")
        self._is_listed = bytearray(blank.height * blank.width)
        self._list(open_cells(blank.row_lines, blank.outside))

    def pick(self) -> Cell:
        """Return a random one. If none is listed, every tile counts as exposed."""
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
        """List those of the cells that hold a tile."""
        for cell in cells:
            number = cell[0] * self._blank.width + cell[1]
            if self._blank[cell] == _BLANK and not self._is_listed[number]:
                self._is_listed[number] = True
                self._numbers.append(number)

    def _list(self, rows: Iterable[bytes | bytearray]) -> None:
        """List each cell that has a 1 in these rows."""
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
