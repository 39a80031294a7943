"""Does it matter where on the board a failing pattern lies?"""

from __future__ import annotations

from itertools import product

from llk_judge.core.reader.sizes import Size
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.findings import Diagnosis
from llk_judge.testing.diagnose.lab import Lab
from llk_judge.testing.diagnose.patterns import Pattern

LARGEST_SQUARE = 120  # a slow program would not get through a larger one

AT_THE_EDGE = Diagnosis("edge", Message("evidence.away-from-the-edge"))
_NO_ROOM = Diagnosis("unknown", Message("evidence.no-room"))


def what_moving_shows(lab: Lab, pattern: Pattern, size: Size) -> Diagnosis | None:
    """Move a pattern that fails on a board of this size, and return what that shows.

    Return None if it fails in the middle of a board too, so that the place is not the cause.
    """
    if lab.settings.size_varies:
        return _on_other_boards(lab, pattern, size)
    return _on_the_same_board(lab, pattern, size)


def _on_other_boards(lab: Lab, pattern: Pattern, size: Size) -> Diagnosis | None:
    """Try the middle of a roomy square, then its corners, and then the old board made square."""
    largest = min(*lab.settings.format.largest, LARGEST_SQUARE)
    side = max(pattern.size) + 4
    if side > largest:
        return None if pattern.keeps_clear_of_the_edge(size) else _NO_ROOM
    roomy = (side, side)
    if lab.fails(pattern.centred_in(roomy).on(roomy)):
        return None
    # A square board hides a mix-up of rows and columns, but it still has edges.
    for down, right in product((0, side - size[0]), (0, side - size[1])):
        cornered = pattern.moved(down, right)
        if cornered.fits(roomy) and lab.fails(cornered.on(roomy)):
            return AT_THE_EDGE
    square = (max(size), max(size))
    if size != square and max(size) <= largest and not lab.fails(pattern.on(square)):
        return Diagnosis("rows-and-columns", Message("evidence.square", size=lab.size_text(size)))
    return Diagnosis("unknown", Message("evidence.board-size", size=lab.size_text(size)))


def _on_the_same_board(lab: Lab, pattern: Pattern, size: Size) -> Diagnosis | None:
    """Try the middle of the board, and then the old place, but one step in from any edge."""
    short_side = min(size)
    # Within the top left square, a mix-up of rows and columns does no harm.
    middle = pattern.centred_in((short_side, short_side))
    if not middle.keeps_clear_of_the_edge(size):
        middle = pattern.centred_in(size)
    if not middle.keeps_clear_of_the_edge(size):
        return _NO_ROOM
    if lab.fails(middle.on(size)):
        return None
    inward = _off_the_edge(pattern, size)
    if not lab.fails(inward.on(size)):
        return AT_THE_EDGE
    if max(inward.bottom_right) >= short_side:
        count = short_side + lab.border
        evidence = Message("evidence.first-lines", count=count, size=lab.size_text(size))
        return Diagnosis("rows-and-columns", evidence)
    return Diagnosis("unknown", Message("evidence.place"))


def _off_the_edge(pattern: Pattern, size: Size) -> Pattern:
    """Move a pattern just far enough to touch no outermost row or column."""
    top, left = pattern.top_left
    last_top = size[0] - 1 - pattern.size[0]
    last_left = size[1] - 1 - pattern.size[1]
    return pattern.moved_to(max(1, min(top, last_top)), max(1, min(left, last_left)))
