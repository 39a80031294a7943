"""A relaxed game, which tells the solver whether its decisions so far can still win.

Tiles leave in pairs for as long as they can. From then on a tile may *cheat*: leave by a route to
a cell where an equal tile used to be. Whatever can leave in a real game can leave here, so if even
this game gets stuck, every real one does.
"""

from __future__ import annotations

from collections.abc import Callable, Collection

from llk_judge.core.play.pairings import Lesson
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.route import Cell, Move

NEXT_FEW = 3  # equal tiles that are tried directly, before a tile's whole reach is explored

Tick = Callable[[], None]  # called often; it raises when time is up


def listed_tiles(board: Board, tick: Tick) -> dict[int, list[Cell]]:
    """Return the cells of each kind, as `Board.tiles` does, and call `tick` now and then."""
    kinds: dict[int, list[Cell]] = {}
    for number, cell in enumerate(board.tile_cells()):
        if number % 10_000 == 0:
            tick()
        kinds.setdefault(board.values[cell[0]][cell[1]], []).append(cell)
    return kinds


class Playout:
    """One relaxed game on a copy of the board, played to its end when it is made.

    The moves of an `earlier` game are tried first. Most of them still work, and one try for each
    is far cheaper than finding them again.
    """

    def __init__(
        self,
        board: Board,
        kinds: dict[int, list[Cell]],
        ruled_out: Collection[Move],
        earlier: list[Move],
        tick: Tick,
    ) -> None:
        self.moves: list[Move] = []
        self.tiles_left = dict(kinds)  # the cells of each kind that still hold a tile
        self._board = board.copy()
        self._kinds, self._ruled_out, self._tick = kinds, ruled_out, tick
        self._untried = [move for move in earlier if move not in ruled_out]

        self._play_out(cheating=False)
        # The honest moves have run out. Only a kind that has lost some tiles can cheat now.
        started = [kind for kind, cells in self.tiles_left.items() if len(cells) < len(kinds[kind])]
        cheats = (self._cheat(kind, cell) for kind in started for cell in self.tiles_left[kind])
        self.cheats = [cheat for cheat in cheats if cheat]  # what would get the game going again
        if self.cheats:
            self._play_out(cheating=True)
        self.plan = self.moves + self._untried  # for the next game

    def lesson(self) -> Lesson:
        """Return the forbidden pairs that would get a stuck game going.

        Of the tiles that are left, one has to go first in any solution, and it has no more routes
        then than it has now. So every solution has one of these pairs.
        """
        board = self._board
        touching = (pair for pair in self._ruled_out if board[pair[0]] or board[pair[1]])
        return frozenset(pair for pair in touching if board.joins(*pair))

    def _play_out(self, cheating: bool) -> None:
        """Play round after round over all kinds, until a round removes nothing."""
        played = -1
        while played < len(self.moves):
            self._repeat_earlier(cheating)
            played = len(self.moves)
            for kind, cells in list(self.tiles_left.items()):
                self._tick()
                cells = self.tiles_left[kind] = [cell for cell in cells if self._board[cell]]
                if not cells:
                    del self.tiles_left[kind]
                for number, cell in enumerate(cells, 1):  # so `cells[number:]` are the later ones
                    if not self._board[cell]:
                        continue
                    if number % 1000 == 0:
                        self._tick()
                    move = self._cheat(kind, cell) if cheating else self._pair(cell, cells, number)
                    if move:
                        self._play(move)

    def _repeat_earlier(self, cheating: bool) -> None:
        """Play each move of the earlier game that works now, and keep those that may yet."""
        board, earlier = self._board, self._untried
        self._untried = []
        for number, move in enumerate(earlier):
            if number % 1000 == 0:
                self._tick()
            one, other = board[move[0]], board[move[1]]
            if not one and not other:
                continue
            if (cheating or (one and other)) and board.joins(*move):
                self._play(move)
            else:
                self._untried.append(move)

    def _pair(self, cell: Cell, cells: list[Cell], first: int) -> Move | None:
        """Return an allowed move of `cell` with one of `cells[first:]`."""
        board, ruled_out = self._board, self._ruled_out
        for other in cells[first : first + NEXT_FEW]:
            if (cell, other) not in ruled_out and board.joins(cell, other) and board[other]:
                return cell, other
        if first + NEXT_FEW >= len(cells):
            return None
        self._tick()
        moves = ((cell, other) for other in board.partners(cell, cells, first + NEXT_FEW))
        return next((move for move in moves if move not in ruled_out), None)

    def _cheat(self, kind: int, cell: Cell) -> Move | None:
        """Return an allowed pair that joins `cell` to any cell that its kind ever stood on."""
        self._tick()
        for other in self._kinds[kind]:
            pair = (cell, other) if cell < other else (other, cell)
            if other != cell and pair not in self._ruled_out and self._board.joins(cell, other):
                return pair
        return None

    def _play(self, move: Move) -> None:
        self._board.apply(*move)
        self.moves.append(move)
