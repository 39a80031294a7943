"""Does it matter where on the board a failing pattern lies?"""

from __future__ import annotations

from itertools import product

from llk_judge.core.reader.sizes import Size, size_text
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.lab import Diagnosis, Lab
from llk_judge.testing.diagnose.patterns import Pattern

LARGEST_SQUARE = 120  # a slow program would not get through a larger one


def diagnose_position(lab: Lab, pattern: Pattern, size: Size) -> Diagnosis | None:
    """The program fails on `pattern.on(size)`. Return None if it also does well inside a board."""
    if lab.settings.size_varies:
        return _on_other_boards(lab, pattern, size)
    return _on_the_same_board(lab, pattern, size)


def _on_other_boards(lab: Lab, pattern: Pattern, size: Size) -> Diagnosis | None:
    largest = min(*lab.settings.format.largest, LARGEST_SQUARE)
    side = max(pattern.size) + 4
    if side > largest:
        return None if pattern.keeps_clear_of_the_edge(size) else _undecided()
    if lab.fails(pattern.centred_in((side, side)).on((side, side))):
        return None
    # A square board hides a mix-up of rows and columns, but it still has edges.
    for down, right in product((0, side - size[0]), (0, side - size[1])):
        cornered = pattern.moved(down, right)
        if cornered.fits((side, side)) and lab.fails(cornered.on((side, side))):
            return _edge()
    square = (max(size), max(size))
    if size != square and max(size) <= largest and not lab.fails(pattern.on(square)):
        return Diagnosis("rows-and-columns", Message("evidence.square", size=size_text(size)))
    return Diagnosis("unknown", Message("evidence.board-size", size=size_text(size)))


def _on_the_same_board(lab: Lab, pattern: Pattern, size: Size) -> Diagnosis | None:
    short = min(size)
    homes = (pattern.centred_in(each) for each in ((short, short), size))
    home = next((each for each in homes if each.keeps_clear_of_the_edge(size)), None)
    if home is None:
        return _undecided()
    if lab.fails(home.on(size)):
        return None
    # One step in from the edges that it touches, it may still lie beyond the shorter side.
    top, left = (
        max(1, min(at, side - 1 - length))
        for at, side, length in zip(pattern.low, size, pattern.size)
    )
    inward = pattern.moved_to(top, left)
    if not lab.fails(inward.on(size)):
        return _edge()
    if max(inward.high) >= short:
        return Diagnosis(
            "rows-and-columns", Message("evidence.first-lines", count=short, size=size_text(size))
        )
    return Diagnosis("unknown", Message("evidence.place"))


def _edge() -> Diagnosis:
    return Diagnosis("edge", Message("evidence.away-from-the-edge"))


def _undecided() -> Diagnosis:
    return Diagnosis("unknown", Message("evidence.no-room"))
