"""Shuffling and dealing: first play a game on blank tiles, then give each move's pair a kind."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import accumulate, count, islice
from typing import Literal

from llk_judge.core.play.blank_game import blank_game, blanked, traced_back
from llk_judge.core.play.chance import Chance
from llk_judge.core.play.solving import refuse_kept_tiles, solve
from llk_judge.core.reader.sizes import BLOG_SIZE, Size, size_text
from llk_judge.core.rules.board import Board, board_under
from llk_judge.core.rules.route import Cell, Move
from llk_judge.core.rules.rule import Gravity, Rules
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message

GAMES = 20  # blank games that may get stuck, before the solver is asked


class ShuffleError(UsageError):
    """No arrangement of these tiles is what was asked for."""

    def naming(self, tile_text: Callable[[int], str]) -> Message:
        """Return the message, with its tile written as the user writes it."""
        fields = dict(self.message.fields)
        if isinstance(tile := fields.get("tile"), int):
            fields["tile"] = tile_text(tile)
        return Message(self.message.kind, **fields)


def shuffle(board: Board, *, solvable: bool = False, seed: int | None = None) -> Board:
    """Return the same tiles on the same cells, arranged so that a move exists. Walls stay put.

    With `solvable` the whole board can be cleared. Raises ValueError if that is impossible.
    """
    if solvable:
        refuse_kept_tiles(board.rules)
    counts, chance = board.count_kinds(), Chance(seed)
    pairs = _shuffled_pairs(counts, chance)
    odd = [kind for kind, number in counts.items() if number % 2]
    if not pairs:
        raise ShuffleError(Message("playing.no-pair" if counts else "playing.nothing-to-shuffle"))
    if solvable and odd:
        raise ShuffleError(Message("playing.odd-count", tile=odd[0], count=counts[odd[0]]))
    moves = _whole_game(board, len(pairs), chance) if solvable else _first_move(board, chance)
    planned: dict[Cell, int] = {}
    for kind, (start, end) in zip(pairs, traced_back(board, moves)):
        planned[start] = planned[end] = kind
    # The tiles that no move has placed: both of each remaining pair, and the single ones.
    spare = chance.shuffled(pairs[len(moves) :] * 2 + odd)
    return _refilled(board, counts, planned, spare)


def _shuffled_pairs(counts: Counter[int], chance: Chance) -> list[int]:
    """Return the kind of each pair of tiles, in the order in which the pairs are to leave.

    Two pairs of one kind stay next to each other. Then some four tiles can always leave at
    once, so the solver finds the way to win again without a search.
    """
    groups: list[list[int]] = []
    for kind, number in counts.items():
        fours, left_over = divmod(number, 4)
        groups += [[kind, kind]] * fours
        if left_over:
            groups.append([kind] * (left_over // 2))  # a single tile makes no pair
    return [kind for group in chance.shuffled(groups) for kind in group]


def _refilled(
    board: Board, counts: Counter[int], planned: dict[Cell, int], spare: list[int]
) -> Board:
    """Return the board with the `planned` tiles on their cells, and the `spare` on the others.

    `spare` is cut into one stretch for each kind in `counts`. The cells that held that kind
    take their new tiles from its stretch.
    """
    unplanned = counts.copy()
    unplanned.subtract(board[cell] for cell in planned)
    next_spare = dict(zip(unplanned, accumulate(unplanned.values(), initial=0)))
    fits_bytes = all(0 <= kind < 256 for kind in counts)  # then rows of bytes can stay bytes
    rows = [row[:] for row in board.values] if fits_bytes else board.rows
    for cell in board.tile_cells():
        row, column = rows[cell[0]], cell[1]
        if cell in planned:
            row[column] = planned[cell]
        else:
            old_kind = row[column]
            row[column] = spare[next_spare[old_kind]]
            next_spare[old_kind] += 1
    return board_under(board.rules, rows)


def deal(
    size: Size = BLOG_SIZE,
    *,
    kinds: int | None = None,
    outside: bool = False,
    solvable: bool = False,
    seed: int | None = None,
    turns: int | Literal["any"] = 2,
    empty: int = 0,
    wall: int | None = None,
    keep_tiles: bool = False,
    gravity: Gravity | None = None,
    border: bool = False,
) -> Board:
    """Return a new board: tiles inside an empty border, which `outside` does without.

    There are four of a kind unless `kinds` says how many kinds there are. Where the number of
    cells is odd, one stays empty. No walls are dealt.
    """
    rules = Rules(outside, turns, empty, wall, keep_tiles, gravity, border).checked()
    height, width = size
    margin = 0 if outside and not border else 1
    cells = [(r, c) for r in range(margin, height - margin) for c in range(margin, width - margin)]
    pairs = len(cells) // 2
    if not pairs:
        kind = "playing.no-room-inside" if margin else "playing.no-room"
        raise UsageError(Message(kind, size=size_text(size)))
    kinds = (pairs + 1) // 2 if kinds is None else kinds
    if not 1 <= kinds <= pairs:
        raise UsageError(Message("playing.bad-kinds", most=pairs))
    chance = Chance(seed)
    values = list(islice(filter(rules.is_tile, count(1)), kinds))  # 1, 2, 3... but no wall
    rows = [[empty] * width for _ in range(height)]
    for number, (row, column) in enumerate(chance.shuffled(cells)[: 2 * pairs]):
        rows[row][column] = values[number // 2 % kinds]
    board = board_under(rules, rows)
    return shuffle(board, solvable=True, seed=chance.below(2**53)) if solvable else board


def _first_move(board: Board, chance: Chance) -> list[Move]:
    """Return a game of one move on blank tiles. Raises ShuffleError if there is none."""
    move = next(blank_game(board, chance), None)
    if move is None:
        raise ShuffleError(Message("playing.kept-apart"))
    return [move]


def _whole_game(board: Board, length: int, chance: Chance) -> list[Move]:
    """Return a game that clears the blank tiles. Raises ShuffleError if none is found."""
    for _ in range(GAMES):
        moves = list(blank_game(board, chance))
        if len(moves) == length:
            return moves
    status, moves = solve(blanked(board))
    if status != "solved":
        raise ShuffleError(Message(f"playing.every-shuffle-{status}"))
    return moves
