"""Clearing a board under gravity, where a move can close routes and so its moment matters.

This searches the positions that moves lead to, and never the same one twice. So "unsolvable" means
that all of them were seen. Most games are lost in a narrow opening, long before they get stuck. The
search therefore goes in passes from the first move to the last, and at each depth takes the
waiting position that was reached through positions with the most moves to choose from.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import chain, combinations, compress, count, islice
from operator import eq
from typing import NamedTuple

from llk_judge.core.play.playout import Tick
from llk_judge.core.rules.board import Board, board_under
from llk_judge.core.rules.gravity import packed_line, slides_in_columns
from llk_judge.core.rules.reach import open_cells
from llk_judge.core.rules.route import Cell, Move, distance

AT_ONCE = 40  # moves of one position; the others wait for another pass
MOMENTUM = 0.85  # how much of a position's rank its children inherit
FEW = 20  # tiles of a kind whose pairs can all be tried without a look at the clock
MEMORY = 2**30  # bytes, roughly

Line = tuple[int, ...]
Position = tuple[Line, ...]  # the lines along which tiles slide; a move names (line, place)


class _Waiting(NamedTuple):
    """A position whose moves are yet to be tried. The lowest rank goes first, then the newest."""

    rank: float
    newest_first: int
    position: Position
    moves_done: int  # how many of its moves earlier passes have tried


def search_orders(board: Board, tick: Tick) -> list[Move] | None:
    """Return a solution, or None if there is none. Raises TimeoutError if memory runs short."""
    length = board.count_tiles() // 2  # of a solution
    if length == 0:
        return []
    in_columns = slides_in_columns(board.rules)
    lines = zip(*board.values) if in_columns else board.values
    search = _Search(board, tuple(map(tuple, lines)), tick)
    while any(search.waiting):
        for depth in range(length):
            if search.has_waiting(depth):
                search.expand(depth)
        if search.has_waiting(length):  # that position is the empty board
            moves = search.moves_to(search.waiting[length][0].position)
            # Where the lines are columns, (line, place) is (column, row), so swap the two.
            return [(a[::-1], b[::-1]) for a, b in moves] if in_columns else moves
    return None


class _Search:
    """The positions that have been seen, and those that wait to have their moves tried."""

    def __init__(self, board: Board, start: Position, tick: Tick) -> None:
        self.waiting = [[_Waiting(0, 0, start, 0)]]  # a heap for each number of moves made
        self._came_from: dict[Position, tuple[Position, Move] | None] = {start: None}
        self._rules, self._tick = board.rules, tick
        self._countdown = count(0, -1)
        self._no_gravity = board.rules._replace(gravity=None, border=False)
        position_bytes = 400 + 8 * len(start) + 16 * len(start[0])
        self._most_positions = MEMORY // position_bytes
        self._without = lru_cache(maxsize=self._most_positions // 10)(self._line_without)

    def has_waiting(self, depth: int) -> bool:
        return depth < len(self.waiting) and bool(self.waiting[depth])

    def expand(self, depth: int) -> None:
        """Take the best position at a depth, and let the positions after its moves wait."""
        rank, _, position, done = heappop(self.waiting[depth])
        if len(self._came_from) > self._most_positions:
            raise TimeoutError
        if depth + 1 == len(self.waiting):
            self.waiting.append([])
        counts = Counter(chain.from_iterable(position))

        def ends_a_kind(move: Move) -> bool:
            line, at = move[0]
            return counts[position[line][at]] == 2

        moves = list(islice(self._moves(position), done, done + AT_ONCE))
        rank = MOMENTUM * rank - len(moves)  # more moves give a lower rank, which goes first
        # Taking the last two of a kind only opens routes if nothing slides, so it is never wrong.
        # That does not hold for the first move, which makes every line slide.
        last_pairs = filter(ends_a_kind, moves) if depth > 0 else ()
        safe = next((move for move in last_pairs if self._slides_nothing(position, move)), None)
        if safe:
            moves = [safe]
        elif len(moves) == AT_ONCE:
            self._wait(depth, 0, position, done + AT_ONCE)  # it may have more; 0 is the worst rank
        for move in moves:
            after = self._after(position, move, is_first=depth == 0)
            if after not in self._came_from:
                self._came_from[after] = position, move
                self._wait(depth + 1, rank - 1 if ends_a_kind(move) else rank, after, 0)

    def _wait(self, depth: int, rank: float, position: Position, moves_done: int) -> None:
        heappush(self.waiting[depth], _Waiting(rank, next(self._countdown), position, moves_done))

    def moves_to(self, position: Position) -> list[Move]:
        """Return the moves that lead from the start to a position."""
        moves = []
        while step := self._came_from[position]:
            position, move = step
            moves.append(move)
        return moves[::-1]

    def _moves(self, position: Position) -> Iterator[Move]:
        """Yield the legal moves of a position.

        Most tiles are hemmed in, and can only match a neighbour. Only the others need a search.
        """
        board = board_under(self._no_gravity, position)
        places, is_tile = range(board.width), self._rules.is_tile
        kinds: dict[int, list[Cell]] = {}  # the tiles that have a free neighbour
        for line, is_open in enumerate(open_cells(board.row_lines, board.outside)):
            self._tick()
            values = position[line]
            beside = position[line - 1] if line > 0 else ()
            # `compress` picks the places at which two neighbours are equal, and does so in C.
            for at in compress(places, map(eq, values, values[1:])):
                if is_tile(values[at]):
                    yield (line, at), (line, at + 1)
            for at in compress(places, map(eq, values, beside)):
                if is_tile(values[at]):
                    yield (line - 1, at), (line, at)
            for at in compress(places, is_open):
                kinds.setdefault(values[at], []).append((line, at))
        for kind, cells in kinds.items():
            if len(cells) > 1 and is_tile(kind):
                for start, end in combinations(cells, 2):
                    if len(cells) > FEW:
                        self._tick()
                    if board.joins(start, end) and distance(start, end) > 1:
                        yield start, end

    def _after(self, position: Position, move: Move, is_first: bool) -> Position:
        """Return the position after a move. The first move makes every line slide."""
        lines = list(position)
        sliding = range(len(lines)) if is_first else {move[0][0], move[1][0]}
        for line in sliding:
            places = [at for own_line, at in move if own_line == line]
            lines[line] = self._without(lines[line], *places)
        return tuple(lines)

    def _line_without(self, line: Line, *places: int) -> Line:
        """Return a line after some of its tiles have gone, and the others have slid."""
        values = list(line)
        for at in places:
            values[at] = self._rules.empty
        return tuple(packed_line(values, self._rules))

    def _slides_nothing(self, position: Position, move: Move) -> bool:
        """Say whether both cells of a move stay empty after it."""
        after = self._after(position, move, is_first=False)
        return all(after[line][at] == self._rules.empty for line, at in move)
