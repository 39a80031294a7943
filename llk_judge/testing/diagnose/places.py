"""Does it matter where on the board a failing pattern lies?"""

from __future__ import annotations

from functools import cached_property
from itertools import product

from llk_judge.core.reader.sizes import Size, size_text
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.lab import Lab
from llk_judge.testing.diagnose.patterns import Pattern
from llk_judge.testing.diagnose.symptoms import Symptom

LARGEST_SQUARE = 120  # a slow program would not get through a larger one


class WrongVerdict(Symptom):
    """A wrong verdict on one pair of equal tiles, whose few cells can be moved about."""

    def failing_pattern(self) -> tuple[Pattern, Size]:
        """Return the cells that matter, and the size of a board on which it gets them wrong."""
        raise NotImplementedError

    @cached_property
    def place(self) -> Message | None:
        """What moving the pattern showed, or None if it is wrong in the middle of a board too."""
        move_it = _on_other_boards if self.lab.settings.size_varies else _on_the_same_board
        return move_it(self.lab, *self.failing_pattern())

    def is_right_away_from_the_edge(self) -> Message | None:
        return self._place_if("evidence.away-from-the-edge")

    def is_right_within_a_square(self) -> Message | None:
        return self._place_if("evidence.square", "evidence.first-lines")

    def is_right_at_another_place(self) -> Message | None:
        return self.place

    def _place_if(self, *kinds: str) -> Message | None:
        return self.place if self.place and self.place.kind in kinds else None


def _on_other_boards(lab: Lab, pattern: Pattern, size: Size) -> Message | None:
    largest = min(*lab.settings.format.largest, LARGEST_SQUARE)
    side = max(pattern.size) + 4
    if side > largest:
        return None if pattern.keeps_clear_of_the_edge(size) else Message("evidence.no-room")
    if lab.fails(pattern.centred_in((side, side)).on((side, side))):
        return None
    # A square board hides a mix-up of rows and columns, but it still has edges.
    for down, right in product((0, side - size[0]), (0, side - size[1])):
        cornered = pattern.moved(down, right)
        if cornered.fits((side, side)) and lab.fails(cornered.on((side, side))):
            return Message("evidence.away-from-the-edge")
    square = (max(size), max(size))
    if size != square and max(size) <= largest and not lab.fails(pattern.on(square)):
        return Message("evidence.square", size=size_text(size))
    return Message("evidence.board-size", size=size_text(size))


def _on_the_same_board(lab: Lab, pattern: Pattern, size: Size) -> Message | None:
    short = min(size)
    middles = (pattern.centred_in(each) for each in ((short, short), size))
    middle = next((each for each in middles if each.keeps_clear_of_the_edge(size)), None)
    if middle is None:
        return Message("evidence.no-room")
    if lab.fails(middle.on(size)):
        return None
    # One step in from the edges that it touches, it may still lie beyond the shorter side.
    top, left = (
        max(1, min(at, side - 1 - length))
        for at, side, length in zip(pattern.low, size, pattern.size)
    )
    inward = pattern.moved_to(top, left)
    if not lab.fails(inward.on(size)):
        return Message("evidence.away-from-the-edge")
    if max(inward.high) >= short:
        return Message("evidence.first-lines", count=short, size=size_text(size))
    return Message("evidence.place")
