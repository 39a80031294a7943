"""Shuffling and dealing, by construction: first play a game on blank tiles, then paint them.

This never gets stuck, because any two or more blank tiles have a move. If a row holds two of them,
take two neighbours. If no row does, take those of two successive occupied rows: nothing stands in
the way of a route with one turn.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from llk_judge.formats.game import BLOG_SIZE, Size
from llk_judge.formats.messages import UsageError
from llk_judge.playing.chance import Chance
from llk_judge.rules.board import Board
from llk_judge.rules.route import Cell, Move, distance

TRIES = 40  # random pairs to try for each move, before settling for a near one


class ShuffleError(ValueError):
    """No arrangement of these tiles is what was asked for."""


def shuffle(board: Board, *, solvable: bool = False, seed: int | None = None) -> Board:
    """Return the same tiles on the same cells, arranged so that a move exists.

    With `solvable` the whole board can be cleared. Raises ValueError if that is impossible.
    """
    kinds, chance = board.tiles(), Chance(seed)
    # Pairs of a kind take their turns two at a time. Then some four tiles can always leave
    # at once, so the way to win can be found again without a search.
    fours = [
        [kind] * (len(cells[n : n + 4]) // 2)
        for kind, cells in kinds.items()
        for n in range(0, len(cells), 4)
    ]
    pairs = [kind for four in chance.shuffled(fours) for kind in four]
    odd = [kind for kind, cells in kinds.items() if len(cells) % 2]
    if not kinds:
        raise ShuffleError("the board is cleared, so there is nothing to shuffle")
    if not pairs:
        raise ShuffleError("no two tiles are equal, so no shuffle has a move")
    if solvable and odd:
        count = len(kinds[odd[0]])
        raise ShuffleError(f"tile {odd[0]} has an odd count ({count}), so one would be left over")
    rows = [[0] * board.width for _ in range(board.height)]
    planned = len(pairs) if solvable else 1
    for kind, move in zip(pairs[:planned], _blank_game(board, chance)):
        for row, column in move:
            rows[row][column] = kind
    unpainted = [(r, c) for cells in kinds.values() for r, c in cells if not rows[r][c]]
    for (row, column), kind in zip(unpainted, chance.shuffled(pairs[planned:] * 2 + odd)):
        rows[row][column] = kind
    return Board(rows, board.outside)


def deal(
    size: Size = BLOG_SIZE,
    *,
    kinds: int | None = None,
    outside: bool = False,
    solvable: bool = False,
    seed: int | None = None,
) -> Board:
    """Return a new board: tiles inside a border of zeros, or with `outside` no border.

    There are four of a kind unless `kinds` says how many kinds there are. Where the number of
    cells is odd, one stays empty.
    """
    height, width = size
    border = 0 if outside else 1
    cells = [(r, c) for r in range(border, height - border) for c in range(border, width - border)]
    pairs = len(cells) // 2
    if not pairs:
        where = "" if outside else " inside its border (--outside needs none)"
        raise UsageError(f"a board of {height}x{width} has no room for two tiles{where}")
    kinds = (pairs + 1) // 2 if kinds is None else kinds
    if not 1 <= kinds <= pairs:
        raise UsageError(f"--kinds must be from 1 to {pairs}, the number of pairs on this board")
    chance = Chance(seed)
    rows = [[0] * width for _ in range(height)]
    for number, (row, column) in enumerate(chance.shuffled(cells)[: 2 * pairs]):
        rows[row][column] = number // 2 % kinds + 1
    board = Board(rows, outside)
    return shuffle(board, solvable=True, seed=chance.below(2**53)) if solvable else board


def _blank_game(board: Board, chance: Chance) -> Iterator[Move]:
    """Yield random moves that clear the board if all its tiles are taken as equal.

    Pairs come from the tiles next to an empty cell, so the board is peeled as a player would
    peel it, and not in pairs of neighbours that make the puzzle trivial.
    """
    blank = Board(([bool(value) for value in row] for row in board.rows), board.outside)
    left = blank.tiles()[1]

    def is_open(cell: Cell) -> bool:
        return not blank[cell] and (blank.outside or cell in blank)

    exposed = [cell for cell in left if any(map(is_open, _neighbours(cell)))] or left[:]
    listed = set(exposed)

    def pick() -> Cell:
        while True:  # each round drops a tile that is gone, and some tile is always exposed
            number = chance.below(len(exposed))
            if blank[exposed[number]]:
                return exposed[number]
            exposed[number] = exposed[-1]
            exposed.pop()

    for _ in range(len(left) // 2):
        tries = islice(iter(lambda: (pick(), pick()), None), TRIES)
        move = next((m for m in tries if distance(*m) > 1 and blank._joins(*m)), None)
        move = move or _near_move(blank, pick(), chance) or next(blank.moves())
        blank._remove(*move)
        for cell in (*_neighbours(move[0]), *_neighbours(move[1])):
            if blank[cell] and cell not in listed:
                listed.add(cell)
                exposed.append(cell)
        yield move


def _near_move(blank: Board, start: Cell, chance: Chance) -> Move | None:
    """Return a move with a tile close by, or else with the first that a straight line meets."""
    row, column = start
    around = [(row + chance.between(-2, 2), column + chance.between(-2, 2)) for _ in range(8)]
    ahead = (
        cell for far in range(1, blank.height + blank.width) for cell in _neighbours(start, far)
    )
    for cells in (around, ahead):
        for end in cells:
            if blank[end] and blank.judge(start, end).ok:
                return start, end
    return None


def _neighbours(cell: Cell, far: int = 1) -> tuple[Cell, ...]:
    row, column = cell
    return (row - far, column), (row, column + far), (row + far, column), (row, column - far)
