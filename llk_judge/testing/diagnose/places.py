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
    """It is wrong on this pattern on a board of this size. None: it is wrong in the middle too."""
    move_it = _on_other_boards if lab.settings.size_varies else _on_the_same_board
    return move_it(lab, pattern, size)


def _on_other_boards(lab: Lab, pattern: Pattern, size: Size) -> Diagnosis | None:
    largest = min(*lab.settings.format.largest, LARGEST_SQUARE)
    side = max(pattern.size) + 4
    if side > largest:
        return None if pattern.keeps_clear_of_the_edge(size) else _NO_ROOM
    if lab.fails(pattern.centred_in((side, side)).on((side, side))):
        return None
    # A square board hides a mix-up of rows and columns, but it still has edges.
    for down, right in product((0, side - size[0]), (0, side - size[1])):
        cornered = pattern.moved(down, right)
        if cornered.fits((side, side)) and lab.fails(cornered.on((side, side))):
            return AT_THE_EDGE
    square = (max(size), max(size))
    if size != square and max(size) <= largest and not lab.fails(pattern.on(square)):
        return Diagnosis("rows-and-columns", Message("evidence.square", size=lab.size_text(size)))
    return Diagnosis("unknown", Message("evidence.board-size", size=lab.size_text(size)))


def _on_the_same_board(lab: Lab, pattern: Pattern, size: Size) -> Diagnosis | None:
    short = min(size)
    middles = (pattern.centred_in(each) for each in ((short, short), size))
    middle = next((each for each in middles if each.keeps_clear_of_the_edge(size)), None)
    if middle is None:
        return _NO_ROOM
    if lab.fails(middle.on(size)):
        return None
    # One step in from the edges that it touches, it may still lie beyond the shorter side.
    top, left = (
        max(1, min(at, side - 1 - length))
        for at, side, length in zip(pattern.low, size, pattern.size)
    )
    inward = pattern.moved_to(top, left)
    if not lab.fails(inward.on(size)):
        return AT_THE_EDGE
    if max(inward.high) >= short:
        count = short + lab.border
        evidence = Message("evidence.first-lines", count=count, size=lab.size_text(size))
        return Diagnosis("rows-and-columns", evidence)
    return Diagnosis("unknown", Message("evidence.place"))
