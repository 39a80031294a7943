"""The families of cases that a suite is made of, and the skill that each one tests.

What a seed generates is a promise, so a new family goes to the end of the table.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.sizes import Size
from llk_judge.core.rules.route import Reason
from llk_judge.testing.generate import makers, traits
from llk_judge.testing.generate.makers import Maker, facing, random_with, rows_of, sketched

Skill = Literal["matching", "straight", "turns", "history", "search", "edges", "games"]
Condition = Callable[[Settings], bool]


@dataclass(frozen=True)
class Family:
    """Cases that are aimed at one kind of mistake."""

    name: str
    boards: int  # at most
    make: Maker
    skill: Skill = "games"
    applies: Condition = lambda settings: True  # to an assignment with these settings
    size: Size | None = None  # if it needs one of its own

    def skill_under(self, settings: Settings) -> Skill:
        """Return the skill that it tests. Where all tiles are alike, that is never `matching`."""
        if self.skill == "matching" and not settings.format.has_kinds:
            return "straight"
        return self.skill


def _asks(reason: Reason) -> Condition:
    """Return the condition that the format has queries which fail for this reason."""
    return lambda settings: reason not in settings.format.never_asked


def _allows(turns: int) -> Condition:
    """Return the condition that a route may turn so often."""
    return lambda settings: settings.rules.most_turns >= turns


def _is_classic(settings: Settings) -> bool:
    return settings.rules.turns == 2


def _has_other_limit(settings: Settings) -> bool:
    """Say whether there is a limit on turns, and it is not two."""
    return settings.rules.turns not in (2, "any")


def _has_other_turns(settings: Settings) -> bool:
    """Say whether routes may turn, and the limit is not two."""
    return settings.rules.turns not in (0, 2)


def _turns_count(settings: Settings) -> bool:
    """Say whether a route with needless turns can change an answer, as the sketches assume."""
    return _is_classic(settings) or settings.format.prefer == "turns"


def _detours_count(settings: Settings) -> bool:
    """Say whether a longer route with fewer turns can change an answer."""
    return _turns_count(settings) or (_has_other_limit(settings) and settings.rules.turns != 0)


def _has_numbers(settings: Settings) -> bool:
    return settings.format.has_kinds and not settings.letters


def _has_walls(settings: Settings) -> bool:
    return settings.rules.wall is not None


def _slides(settings: Settings) -> bool:
    return settings.rules.gravity is not None


def _size_varies(settings: Settings) -> bool:
    return settings.size_varies


def _is_contest(settings: Settings) -> bool:
    return settings.size_varies and settings.format.many_cases


_SIDES = ("top", "right", "bottom", "left")
# Values that look equal if they are read as text, or kept in a byte, a short or a float.
_NEARLY_EQUAL = rows_of(
    *([1, 11], [12, 21], [10, 100], [23, 24], [13, 23], [1000, 1001]),
    *([1, 2**8 + 1], [2, 2**16 + 2], [2**24, 2**24 + 1], [2**31 - 1, 2**31 - 2]),
)
# Values that a program may take for empty, or fail to match, in too small a type.
_LARGE = rows_of(
    *([value, value] for value in (10, 48, 128, 2**8, 1000, 2**16, 2**31 - 1)),
    *([1, value, 1] for value in (10, 2**8, 2**16)),
)
_FAR, _FULL = "." * 13, "#" * 13
_LONG_LEGS = sketched(
    f"A{_FAR} {_FULL}B", f"A{_FULL} .{_FAR} {_FULL}B", f"A{_FAR} {_FULL}. B{_FAR}", f"A{_FAR}B"
)

# fmt: off
FAMILIES = [
    Family("neighbours", 1, sketched("AB"), "matching"),
    Family("straight-line", 1, sketched("A.B", "A...B"), "straight"),
    Family("one-turn", 2, sketched("A. #B", "A.. ##. ##B"), "turns", _allows(1)),
    Family("two-turns-zigzag", 2, sketched("A.# #.B"), "turns", _allows(2)),
    Family("two-turns-u-shape", 2, sketched("A#B ..."), "turns", _allows(2)),
    Family("different-tiles", 1, sketched("AX", "A.X", queries="AX"), "matching",
           _asks("different-tiles")),
    Family("one-empty-cell", 1, sketched("Ab", "A.b", queries="Ab"), "straight",
           _asks("empty-cell")),
    Family("two-empty-cells", 1, sketched("ab", "a.b", queries="ab"), "straight",
           _asks("empty-cell")),
    Family("same-cell", 1, makers.same_cell, "straight", _asks("same-cell")),
    Family("tile-on-the-corner", 1, sketched("A# #B"), "turns"),
    Family("equal-tile-in-the-way", 1, sketched("ACB", "A.C.B"), "straight"),
    Family("staircase-of-three-turns", 2, sketched("A.# #.. ##B"), "turns", _is_classic),
    Family("after-a-tile-is-matched", 1, sketched("ABC", queries="AB AC BC AB"), "history"),
    Family("after-a-failure", 2, sketched("CA#BD XY###", queries="AB AY AC BD XY"), "history"),
    Family("after-a-blocker-is-matched", 2, sketched("AXB #Y#", queries="AB XY AB"), "history"),
    # A dead end reaches a cell of the only route first, or as soon, but facing another way.
    # In one of its 16 variants, this defeats marking cells as visited in any order of directions.
    Family("paths-cross", 4, sketched("A.#B ...."), "search", _turns_count),
    Family("paths-cross-diagonally", 3, sketched("A#. ... #.B"), "search", _turns_count),
    Family("shortcut-turns-too-often", 3, sketched("A... .##. ..#. #.B."), "search", _turns_count),
    Family("shortest-path-turns-too-often", 2, random_with(traits.has_winding_shortcut, 0.25),
           "search", _detours_count),
    Family("only-one-route", 3, random_with(traits.has_one_route, 0.3), "search", _detours_count),
    Family("needs-three-turns", 2, random_with(traits.needs_one_turn_more, 0.3), "turns",
           _is_classic),
    Family("one-tile-in-the-way", 3, random_with(traits.is_blocked_by_one_tile, 0.3, most=140),
           "turns"),
    Family("walled-in", 1, makers.walled_in, "search"),
    *(Family(f"along-the-{side}-edge", 1, facing(side, makers.along_the_edge), "edges", _allows(2))
      for side in _SIDES),
    *(Family(f"longest-detour-{side}", 1, facing(side, makers.widest_detour), "edges", _allows(2))
      for side in _SIDES),
    Family("off-the-edge", 1, makers.off_the_edge, "edges"),
    Family("nearly-equal-values", 1, _NEARLY_EQUAL, "matching", _has_numbers),
    Family("large-values", 1, _LARGE, "matching", _has_numbers),
    Family("whole-game", 4, makers.games),
    Family("long-sides", 2, makers.long_sides, "edges", _is_contest, size=(3, 3)),
    Family("asked-again", 1, makers.asked_again(1, 200, 2**8, 1000, 2**16, 2**31 - 1), "history"),
    Family("wide-board", 2, _LONG_LEGS, "edges", _size_varies, size=(11, 48)),
    Family("tall-board", 2, _LONG_LEGS, "edges", _size_varies, size=(48, 11)),
    Family("every-turn-is-needed", 2, makers.staircases(extra=0), "turns", _has_other_turns),
    Family("one-turn-too-many", 2, makers.staircases(extra=1), "turns", _has_other_limit),
    Family("winding-routes", 3, random_with(traits.needs_every_turn, 0.35), "search",
           _has_other_turns),
    Family("needs-one-turn-more", 2, random_with(traits.needs_one_turn_more, 0.35), "turns",
           _has_other_limit),
    Family("walls-are-no-tiles", 1, sketched("VW", "V.W", queries="VW"), "straight", _has_walls),
    Family("wall-in-the-way", 1, sketched("A%B", "A% %B", "A%B ..."), "turns", _has_walls),
    Family("after-a-slide", 4, makers.slides, "history", _slides),
    *(Family(f"round-the-{side}-edge", 1, facing(side, makers.round_the_corner), "edges",
             lambda settings: settings.rules.turns == 1) for side in _SIDES),
]
# fmt: on
