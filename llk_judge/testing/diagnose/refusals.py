"""Why does a program refuse a legal move, or find a worse route than there is?"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from llk_judge.core.formats.cases import Draft
from llk_judge.core.reader.sizes import Size
from llk_judge.core.rules.route import Route, distance, heading
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.findings import Diagnosis
from llk_judge.testing.diagnose.lab import Lab
from llk_judge.testing.diagnose.patterns import Pattern, corridor, pattern_of
from llk_judge.testing.diagnose.places import what_moving_shows
from llk_judge.testing.generate.sketches import packed, sketch, turned, variants

# The shortest path has four turns, and shares no cell with the legal route. So marks on cells
# cannot hide that route, and only a program that settles on a path first is misled.
_TWO_WAYS = sketch("..... .###. .###. A.##. #..#. ##..B")
_WAYS = {(-1, 0): "up", (0, 1): "right", (1, 0): "down", (0, -1): "left"}


def why_refused(lab: Lab, size: Size, route: Route) -> Diagnosis:
    """It misses this route on a board of this size."""
    if not lab.fails(corridor(route).on(size)):  # it is right where there is no other path
        return _why_misled(lab)
    route = _shortest_failing(lab, route, size)
    legs, place = _legs(route), what_moving_shows(lab, corridor(route), size)
    if place and lab.settings.rules.outside and _fails_where_paths_cross(lab):
        return _why_misled(lab)  # the ring cannot be filled, so another path led through it
    if place and (place.cause != "unknown" or max(legs) < 4):  # else a long leg is likelier
        return place
    if legs == _least_legs(route) and not place:
        if _refuses_every_easy_move(lab):
            is_function = lab.subject.is_function  # it has no other forms of input to try
            kind = "evidence.no-call-works" if is_function else "evidence.nothing-works"
            return Diagnosis("unknown", Message(kind))
        headings = map(heading, route.corners, route.corners[1:])
        ways = [Message(f"evidence.{_WAYS[way]}") for way in headings]
        return Diagnosis("missing-shape", Message("evidence.never-this-shape", ways=ways))
    height, width = size
    reach = corridor(route).size[height < width] - 1
    if height != width and not lab.settings.size_varies and reach - min(size) in (0, 1):
        return Diagnosis("rows-and-columns", Message("evidence.scan-stops", count=min(size)))
    return Diagnosis("short-reach", Message("evidence.shorter", count=sum(legs)))


def _why_misled(lab: Lab) -> Diagnosis:
    """Other paths keep it from finding a legal route."""
    shortcuts = _with_a_separate_shortcut(lab)
    if any(map(lab.fails, shortcuts)):
        return Diagnosis("shortest-path-first", Message("evidence.filled-and-shortcut"))
    if lab.settings.format.prefer == "turns":
        # With no limit to cut a path short, counting turns on the way or afterwards gives the
        # same answers. Either way the program closes a cell at its first arrival.
        return Diagnosis("visited-marks", Message("evidence.filled-count"))
    return Diagnosis("visited-marks" if shortcuts else "unknown", Message("evidence.filled"))


def _refuses_every_easy_move(lab: Lab) -> bool:
    easy = [draft for each in ("AB", "A B", "A. #B") for draft in lab.placed(sketch(each))]
    return any(map(lab.fails, lab.simplest_case())) and all(map(lab.fails, easy))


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
