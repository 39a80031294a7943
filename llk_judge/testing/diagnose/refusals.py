"""Why does a program refuse a legal move, or find a worse route than there is?"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from llk_judge.core.formats.cases import Draft
from llk_judge.core.reader.sizes import Size
from llk_judge.core.rules.route import Route, distance, heading
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.lab import Failure, Lab
from llk_judge.testing.diagnose.patterns import Pattern, corridor, pattern_of
from llk_judge.testing.diagnose.places import WrongVerdict
from llk_judge.testing.generate.sketches import packed, size_of, sketch, turned, variants

# The shortest path has four turns, and shares no cell with the legal route. So marks on cells
# cannot hide that route, and only a program that settles on a path first is misled.
_TWO_WAYS = sketch("..... .###. .###. A.##. #..#. ##..B")
_WAYS = {(-1, 0): "up", (0, 1): "right", (1, 0): "down", (0, -1): "left"}


class Refusal(WrongVerdict):
    def __init__(self, lab: Lab, failure: Failure, route: Route) -> None:
        super().__init__(lab, failure)
        self._size = size = size_of(failure.drafts[0])
        self._is_misled = not lab.fails(corridor(route).on(size))  # right with no other path
        self._route = route if self._is_misled else _shortest_failing(lab, route, size)
        if not self._is_misled and self.place and lab.settings.rules.outside:
            # The ring cannot be filled, so another path may have led through it.
            self._is_misled = _fails_where_paths_cross(lab)

    def failing_pattern(self) -> tuple[Pattern, Size]:
        return corridor(self._route), self._size

    def is_misled_by_a_separate_shortcut(self) -> Message | None:
        if self._is_misled and any(map(self.lab.fails, _with_a_separate_shortcut(self.lab))):
            return Message("evidence.filled-and-shortcut")
        return None

    def is_misled_by_paths_that_cross(self) -> Message | None:
        if not self._is_misled:
            return None
        if self.lab.settings.format.prefer == "turns":
            # With no limit to cut a path short, counting turns on the way or afterwards gives the
            # same answers. Either way the program closes a cell at its first arrival.
            return Message("evidence.filled-count")
        shortcut_was_tried = bool(_with_a_separate_shortcut(self.lab))
        return Message("evidence.filled") if shortcut_was_tried else None

    def is_misled_by_other_paths(self) -> Message | None:
        return Message("evidence.filled") if self._is_misled else None

    def is_right_at_another_place(self) -> Message | None:
        """A long leg is the likelier cause, where there is one."""
        return self.place if max(_legs(self._route)) < 4 else None

    def refuses_every_easy_move(self) -> Message | None:
        lab = self.lab
        easy = [draft for each in ("AB", "A B", "A. #B") for draft in lab.placed(sketch(each))]
        starts_badly = any(map(lab.fails, lab.simplest_case()))
        if starts_badly and self.refuses_the_smallest_such_route() and all(map(lab.fails, easy)):
            is_function = lab.subject.is_function  # it has no other forms of input to try
            return Message("evidence.no-call-works" if is_function else "evidence.nothing-works")
        return None

    def refuses_the_smallest_such_route(self) -> Message | None:
        corners = self._route.corners
        if self.place or _legs(self._route) != _least_legs(self._route):
            return None
        ways = [Message(f"evidence.{_WAYS[way]}") for way in map(heading, corners, corners[1:])]
        return Message("evidence.never-this-shape", ways=ways)

    def stops_at_the_shorter_side(self) -> Message | None:
        height, width = self._size
        if self.lab.settings.size_varies or height == width:
            return None
        short, reach = min(height, width), corridor(self._route).size[height < width] - 1
        return Message("evidence.scan-stops", count=short) if reach - short in (0, 1) else None

    def otherwise(self) -> Message:
        return Message("evidence.shorter", count=sum(_legs(self._route)))


def _fails_where_paths_cross(lab: Lab) -> bool:
    """Say whether it refuses a move beside a dead end, and accepts it without the dead end."""
    size = (12, 12) if lab.settings.size_varies else lab.size
    crossing, alone = (
        packed(variants(sketch(each)), size, 1) for each in ("A.#B ....", "A##B ....")
    )
    return any(lab.fails(one) and not lab.fails(other) for one, other in zip(crossing, alone))


def _with_a_separate_shortcut(lab: Lab) -> list[Draft]:
    """Return that case turned four ways, as far as the rule and the board allow."""
    if lab.settings.rules.turns not in (2, 3):
        return []
    size = (10, 10) if lab.settings.size_varies else lab.size
    turnings = product((False, True), repeat=2)
    patterns = [pattern_of(turned(_TWO_WAYS, flip, flip, swap)) for flip, swap in turnings]
    fitting = [each for each in patterns if each.size[0] <= size[0] and each.size[1] <= size[1]]
    return [each.centred_in(size).on(size) for each in fitting]


def _shortest_failing(lab: Lab, route: Route, size: Size) -> Route:
    """Shorten the legs for as long as the program keeps failing."""
    while shorter := next(
        (each for each in _shorter(route, size) if lab.fails(corridor(each).on(size))), None
    ):
        route = shorter
    return route


def _shorter(route: Route, size: Size) -> Iterator[Route]:
    """Yield the same shape with shorter legs, pushed into each corner of where it was."""
    legs, least, was = _legs(route), _least_legs(route), corridor(route)
    options = [least, [max(low, leg // 2) for leg, low in zip(legs, least)]]
    for number in range(len(legs)):
        for length in (least[number], (legs[number] + 1) // 2, legs[number] - 1):
            options.append([*legs[:number], max(length, least[number]), *legs[number + 1 :]])
    for lengths in dict.fromkeys(map(tuple, options)):
        corners = [(0, 0)]
        for length, before, after in zip(lengths, route.corners, route.corners[1:]):
            down, right = heading(before, after)
            corners.append((corners[-1][0] + down * length, corners[-1][1] + right * length))
        shape = corridor(Route(tuple(corners)))
        if list(lengths) == legs or len(shape.values) <= sum(lengths):  # it would cross itself
            continue
        for top, left in _corners_of(was, shape):
            if shape.moved_to(top, left).fits(size):
                down, right = top - shape.low[0], left - shape.low[1]
                yield Route(tuple((row + down, column + right) for row, column in corners))


def _corners_of(large: Pattern, small: Pattern) -> list[tuple[int, int]]:
    spots = [(low, high - side + 1) for low, high, side in zip(large.low, large.high, small.size)]
    return list(dict.fromkeys(product(spots[0], spots[1])))


def _legs(route: Route) -> list[int]:
    return list(map(distance, route.corners, route.corners[1:]))


def _least_legs(route: Route) -> list[int]:
    """The bottom of a U needs two steps, or its sides would touch."""
    ways = list(map(heading, route.corners, route.corners[1:]))
    inner = [1 if before == after else 2 for before, after in zip(ways, ways[2:])]
    return [1, *inner, 1][: len(ways)]
