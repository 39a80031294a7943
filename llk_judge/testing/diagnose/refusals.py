"""Why does a program refuse a legal move, or find a worse route than there is?"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from llk_judge.core.formats.cases import Draft
from llk_judge.core.reader.sizes import Size
from llk_judge.core.rules.route import Route, distance, heading
from llk_judge.messages.message import Message
from llk_judge.testing.cases.sketches import packed, size_of, sketch, turned, variants
from llk_judge.testing.diagnose.lab import Diagnosis, Lab
from llk_judge.testing.diagnose.patterns import Pattern, corridor, pattern_of
from llk_judge.testing.diagnose.places import diagnose_position

# The shortest path has four turns, and shares no cell with the legal route. So marks on cells
# cannot hide that route, and only a program that settles on a path first is misled.
_TWO_WAYS = sketch("..... .###. .###. A.##. #..#. ##..B")
_WAYS = {(-1, 0): "up", (0, 1): "right", (1, 0): "down", (0, -1): "left"}


def explain_refusal(lab: Lab, draft: Draft, route: Route) -> Diagnosis:
    size = size_of(draft)
    if not lab.fails(corridor(route).on(size)):
        return _misled_by_other_paths(lab)
    route = _shortest_failing(lab, route, size)
    if diagnosis := diagnose_position(lab, corridor(route), size):
        if lab.settings.rules.outside and _fails_where_paths_cross(lab):
            return _misled_by_other_paths(lab)  # the ring cannot be filled, so it was such a path
        if diagnosis.cause != "unknown" or max(_legs(route)) < 4:
            return diagnosis
    elif _legs(route) == _least_legs(route):
        ways = [
            Message(f"evidence.{_WAYS[heading(*leg)]}")
            for leg in zip(route.corners, route.corners[1:])
        ]
        return Diagnosis("missing-shape", Message("evidence.never-this-shape", ways=ways))
    long_axis = 0 if size[0] > size[1] else 1
    reach = corridor(route).size[long_axis] - 1
    if not lab.settings.size_varies and size[0] != size[1] and reach - min(size) in (0, 1):
        return Diagnosis("rows-and-columns", Message("evidence.scan-stops", count=min(size)))
    return Diagnosis("short-reach", Message("evidence.shorter", count=sum(_legs(route))))


def _fails_where_paths_cross(lab: Lab) -> bool:
    """Say whether it refuses a move beside a dead end, and accepts it without the dead end."""
    size = (12, 12) if lab.settings.size_varies else lab.size
    crossing, alone = (
        packed(variants(sketch(each)), size, 1) for each in ("A.#B ....", "A##B ....")
    )
    return any(lab.fails(one) and not lab.fails(other) for one, other in zip(crossing, alone))


def _misled_by_other_paths(lab: Lab) -> Diagnosis:
    if lab.settings.format.prefer == "turns":
        # With no limit to cut a path short, counting turns on the way or afterwards gives the same
        # answers. Either way the program closes a cell at its first arrival.
        return Diagnosis("visited-marks", Message("evidence.filled-count"))
    size, tried = (10, 10) if lab.settings.size_varies else lab.size, False
    limit_fits = lab.settings.rules.turns in (2, 3)
    for flip, transpose in product((False, True), repeat=2):
        pattern = pattern_of(turned(_TWO_WAYS, flip, flip, transpose)).centred_in(size)
        if limit_fits and all(map(int.__le__, pattern.size, size)):
            tried = True
            if lab.fails(pattern.on(size)):
                return Diagnosis("shortest-path-first", Message("evidence.filled-and-shortcut"))
    return Diagnosis("visited-marks" if tried else "unknown", Message("evidence.filled"))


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
