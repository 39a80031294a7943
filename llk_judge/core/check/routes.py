"""Whether a listed route is legal. This follows the listing, and does no search of its own."""

from __future__ import annotations

from typing import Literal

from llk_judge.core.formats.format import Settings
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.route import Cell, distance, heading, leg
from llk_judge.messages.message import Message

Obstacle = Literal["edge", "turns", "tile"]  # what a search should have stopped at


class Walk:
    """A route being followed, one listed cell at a time."""

    def __init__(self, board: Board, start: Cell, end: Cell, settings: Settings) -> None:
        self.at: Cell | None = None
        self.heading = (0, 0)  # one step of the last leg, as (down, right); (0, 0) before any
        self.listed: list[Cell] = []  # without the cells that it glided over
        self.obstacle: Obstacle | None = None
        self._board = board
        self._start = start
        self._end = end
        self._settings = settings
        self._name = settings.cell_text
        self._turns = 0
        # A route must never cross itself, but only one with more than two turns is able to.
        self._may_cross = board.rules.most_turns > 2
        self._passed: set[Cell] = set()

    def step_to(self, cell: Cell) -> Message | None:
        """Go on to the next listed cell, and return the rule that this breaks, if any."""
        last = self.at
        self.at = cell
        self.listed.append(cell)
        if last is not None:
            if broken := self._bad_leg(last, cell):
                return broken
            return self._blocked_leg(last, cell)
        if cell == self._start:
            return None
        return Message("route.wrong-start", cell=self._name(cell), wanted=self._name(self._start))

    def finish(self) -> Message | None:
        """Return the rule that is broken if the route ends here, if any."""
        if self.at is None or self.at == self._end:
            return None
        return Message("route.wrong-end", cell=self._name(self.at), wanted=self._name(self._end))

    def room(self) -> int:
        """Return how many more steps straight on can break no rule."""
        if self.at is None or self.at == self._end or self.heading == (0, 0) or self._may_cross:
            return 0
        return self._board.room_ahead(self.at, self.heading)

    def glide(self, steps: int) -> None:
        """Go straight on, by at most `room()` steps."""
        assert self.at is not None
        self.at = self.at[0] + steps * self.heading[0], self.at[1] + steps * self.heading[1]
        self.listed.append(self.at)

    def _bad_leg(self, last: Cell, cell: Cell) -> Message | None:
        """Check the shape of a leg, whatever lies on it, and turn to face its way."""
        board, name = self._board, self._name
        way = heading(last, cell)
        down, right = way
        if cell == last:
            return Message("route.twice", cell=name(cell))
        if last == self._end:
            return Message("route.overshoots", cell=name(last))
        if cell not in board and not board.is_free(cell):
            self.obstacle = "edge"
            return Message("route.leaves", cell=name(cell))
        if down and right:
            return Message("route.diagonal", last=name(last), cell=name(cell))
        if self.heading == (-down, -right):
            return Message("route.doubles-back", cell=name(last))
        if self.heading not in ((0, 0), way):
            self._turns += 1
        self.heading = way
        if self._turns > board.rules.most_turns:
            self.obstacle = "turns"
            return Message(
                "route.turns", number=self._turns, cell=name(last), most=board.rules.turns
            )
        return None

    def _blocked_leg(self, last: Cell, cell: Cell) -> Message | None:
        """Check the cells that a leg passes: each must be free and new, or the route's end."""
        board = self._board
        if not self._may_cross and board.room_ahead(last, self.heading) >= distance(last, cell):
            return None
        for passed in leg(last, cell):
            if passed in self._passed:
                return Message("route.crosses", cell=self._name(passed))
            if self._may_cross:
                self._passed.add(passed)
            if board[passed] == board.rules.wall:
                return Message("route.wall", cell=self._name(passed))
            has_arrived = passed == cell and cell == self._end
            if not board.is_free(passed) and not has_arrived:
                self.obstacle = "tile"
                tile = self._settings.tile_text(board[passed])
                return Message("route.tile", tile=tile, cell=self._name(passed))
        return None
