"""Clearing a board under gravity, where a move can close routes and so its moment matters.

This searches the positions that moves lead to, and never the same one twice. So "unsolvable" means
that all of them were seen. Most games are lost in a narrow opening, long before they get stuck. The
search therefore goes in passes from the first move to the last, and at each depth takes the
waiting position whose forebears had the most moves.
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
FEW = 20  # tiles of a kind, whose pairs take no time
MEMORY = 2**30  # bytes, roughly

Line = tuple[int, ...]
Position = tuple[Line, ...]  # the lines along which tiles slide; a move names (line, place)


class _Waiting(NamedTuple):
    rank: tuple[float, int]
    position: Position
    moves_done: int


def search_orders(board: Board, tick: Tick) -> list[Move] | None:
    """Return a solution, or None if there is none. Raises TimeoutError if memory runs short."""
    in_columns, length = slides_in_columns(board.rules), board.count_tiles() // 2
    start = tuple(map(tuple, zip(*board.values) if in_columns else board.values))
    search = _Search(board, start, tick)
    while length and any(search.waiting):
        for depth in range(length):
            if depth < len(search.waiting) and search.waiting[depth]:
                search.expand(depth)
        if len(search.waiting) > length and search.waiting[length]:
            moves = search.moves_to(search.waiting[length][0].position)
            return [(a[::-1], b[::-1]) if in_columns else (a, b) for a, b in moves]
    return None if length else []


class _Search:
    def __init__(self, board: Board, start: Position, tick: Tick) -> None:
        self.waiting = [[_Waiting((0, 0), start, 0)]]  # a heap for each depth
        self._came_from: dict[Position, tuple[Position, Move] | None] = {start: None}
        self._rules, self._tick, self._arrivals = board.rules, tick, count()
        self._still = board.rules._replace(gravity=None, border=False)
        self._room = MEMORY // (400 + 8 * len(start) + 16 * len(start[0]))
        self._without = lru_cache(maxsize=self._room // 10)(self._line_without)

    def expand(self, depth: int) -> None:
        (before, _), position, done = heappop(self.waiting[depth])
        if len(self._came_from) > self._room:
            raise TimeoutError
        if depth + 1 == len(self.waiting):
            self.waiting.append([])
        counts = Counter(chain.from_iterable(position))
        found = islice(self._moves(position), done, done + AT_ONCE)
        moves = [(move, counts[position[move[0][0]][move[0][1]]] == 2) for move in found]
        safe = [
            (move, True)
            for move, is_last in moves
            if depth and is_last and self._slides_nothing(position, move)
        ]
        if not safe and len(moves) == AT_ONCE:
            heappush(
                self.waiting[depth], _Waiting((0, -next(self._arrivals)), position, done + AT_ONCE)
            )
        for move, is_last in safe[:1] or moves:
            after = self._after(position, move, is_first=not depth)
            if after not in self._came_from:
                self._came_from[after] = position, move
                rank = MOMENTUM * before - len(moves) - is_last, -next(self._arrivals)
                heappush(self.waiting[depth + 1], _Waiting(rank, after, 0))

    def moves_to(self, position: Position) -> list[Move]:
        moves = []
        while step := self._came_from[position]:
            position, move = step
            moves.append(move)
        return moves[::-1]

    def _moves(self, position: Position) -> Iterator[Move]:
        """Most tiles are hemmed in and can only match a neighbour. The others need a search."""
        board = board_under(self._still, position)
        places, is_tile = range(board.width), self._rules.is_tile
        kinds: dict[int, list[Cell]] = {}
        for line, is_open in enumerate(open_cells(board.row_lines, board.outside)):
            self._tick()
            values, beside = position[line], position[line - 1] if line else ()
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
        lines = list(position)
        for line in range(len(lines)) if is_first else {move[0][0], move[1][0]}:
            lines[line] = self._without(lines[line], *(at for each, at in move if each == line))
        return tuple(lines)

    def _line_without(self, line: Line, *places: int) -> Line:
        values = list(line)
        for at in places:
            values[at] = self._rules.empty
        return tuple(packed_line(values, self._rules))

    def _slides_nothing(self, position: Position, move: Move) -> bool:
        """Taking the last two of a kind like this only opens routes, so it can never be wrong."""
        after = self._after(position, move, is_first=False)
        return all(after[line][at] == self._rules.empty for line, at in move)
