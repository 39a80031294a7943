"""Why does a program refuse a legal move, or find a worse route than there is?

A leg is one straight stretch of a route.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product

from llk_judge.core.formats.cases import Draft
from llk_judge.core.reader.sizes import Size
from llk_judge.core.rules.route import Cell, Route, distance, heading
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.findings import Diagnosis
from llk_judge.testing.diagnose.lab import Lab
from llk_judge.testing.diagnose.patterns import Pattern, corridor, pattern_of
from llk_judge.testing.diagnose.places import what_moving_shows
from llk_judge.testing.generate.sketches import packed, sketch, turned, variants

LONG_LEG = 4  # steps

# The shortest path has four turns, and shares no cell with the legal route. So marks on cells
# cannot hide that route, and only a program that settles on a path first is misled.
_TWO_WAYS = sketch("..... .###. .###. A.##. #..#. ##..B")
_WITH_A_DEAD_END = sketch("A.#B ....")
_WITHOUT_THE_DEAD_END = sketch("A##B ....")
_EASY_MOVES = (sketch("AB"), sketch("A B"), sketch("A. #B"))
_WAYS = {(-1, 0): "up", (0, 1): "right", (1, 0): "down", (0, -1): "left"}


def why_refused(lab: Lab, size: Size, route: Route) -> Diagnosis:
    """Find out why it misses this route on a board of this size."""
    if not lab.fails(corridor(route).on(size)):  # it is right where there is no other path
        return _why_misled(lab)
    route = _shortest_failing(lab, route, size)
    legs = _legs(route)
    about_the_place = what_moving_shows(lab, corridor(route), size)
    if about_the_place:
        if lab.settings.rules.outside and _fails_where_paths_cross(lab):
            return _why_misled(lab)  # the ring cannot be filled, so another path led through it
        if about_the_place.cause != "unknown" or max(legs) < LONG_LEG:
            return about_the_place
    elif legs == _least_legs(route):  # neither its place nor its length is the cause
        return _why_never_found(lab, route)
    return _why_only_when_short(lab, route, size)


def _why_misled(lab: Lab) -> Diagnosis:
    """Find out how other paths keep it from finding a legal route."""
    shortcuts = _with_a_separate_shortcut(lab)
    if lab.fails_any(shortcuts):
        return Diagnosis("shortest-path-first", Message("evidence.filled-and-shortcut"))
    if lab.settings.format.prefer == "turns":
        # With no limit to cut a path short, counting turns on the way or afterwards gives the
        # same answers. Either way the program closes a cell at its first arrival.
        return Diagnosis("visited-marks", Message("evidence.filled-count"))
    return Diagnosis("visited-marks" if shortcuts else "unknown", Message("evidence.filled"))


def _why_never_found(lab: Lab, route: Route) -> Diagnosis:
    """Return the cause when it misses a route that is as short as its shape can be, anywhere."""
    if not _refuses_every_easy_move(lab):
        ways = [Message(f"evidence.{_WAYS[way]}") for way in _headings(route)]
        return Diagnosis("missing-shape", Message("evidence.never-this-shape", ways=ways))
    if lab.subject.is_function:  # it has no other forms of input to try
        return Diagnosis("unknown", Message("evidence.no-call-works"))
    return Diagnosis("unknown", Message("evidence.nothing-works"))


def _why_only_when_short(lab: Lab, route: Route, size: Size) -> Diagnosis:
    """Return the cause when it misses this route, and finds every shorter one of its shape."""
    height, width = size
    route_height, route_width = corridor(route).size
    reach = route_width - 1 if height < width else route_height - 1  # along the longer side
    stops_at_the_shorter_side = reach in (min(size), min(size) + 1)
    if stops_at_the_shorter_side and height != width and not lab.settings.size_varies:
        return Diagnosis("rows-and-columns", Message("evidence.scan-stops", count=min(size)))
    return Diagnosis("short-reach", Message("evidence.shorter", count=sum(_legs(route))))


def _refuses_every_easy_move(lab: Lab) -> bool:
    easy = [draft for move in _EASY_MOVES for draft in lab.placed(move)]
    return lab.fails_any(lab.simplest_case()) and all(lab.fails(draft) for draft in easy)


def _fails_where_paths_cross(lab: Lab) -> bool:
    """Say whether it refuses a move beside a dead end, and accepts it without the dead end."""
    size = (12, 12) if lab.settings.size_varies else lab.size
    crossing = packed(variants(_WITH_A_DEAD_END), size, 1)
    alone = packed(variants(_WITHOUT_THE_DEAD_END), size, 1)
    return any(lab.fails(one) and not lab.fails(other) for one, other in zip(crossing, alone))


def _with_a_separate_shortcut(lab: Lab) -> list[Draft]:
    """Return `_TWO_WAYS` turned four ways, as far as the rule and the board allow."""
    if lab.settings.rules.turns not in (2, 3):
        return []
    size = (10, 10) if lab.settings.size_varies else lab.size
    drafts = []
    for flip, transpose in product((False, True), repeat=2):
        pattern = pattern_of(turned(_TWO_WAYS, flip, flip, transpose))
        if pattern.size[0] <= size[0] and pattern.size[1] <= size[1]:
            drafts.append(pattern.centred_in(size).on(size))
    return drafts


def _shortest_failing(lab: Lab, route: Route, size: Size) -> Route:
    """Shorten the legs for as long as the program keeps failing."""
    while True:
        for shorter in _shorter_routes(route, size):
            if lab.fails(corridor(shorter).on(size)):
                route = shorter
                break
        else:
            return route


def _shorter_routes(route: Route, size: Size) -> Iterator[Route]:
    """Yield the same shape with shorter legs, pushed into each corner of where it was."""
    was = corridor(route)
    for lengths in _shorter_legs(route):
        corners = _corners(_headings(route), lengths)
        shape = corridor(Route(tuple(corners)))
        if len(shape.values) <= sum(lengths):  # it would cross itself
            continue
        for top, left in _places_in_the_corners(was, shape):
            if shape.moved_to(top, left).fits(size):
                down = top - shape.top_left[0]
                right = left - shape.top_left[1]
                yield Route(tuple((row + down, column + right) for row, column in corners))


def _shorter_legs(route: Route) -> list[list[int]]:
    """Return shorter lengths for a route's legs: for all at once, and then for one at a time."""
    legs = _legs(route)
    least = _least_legs(route)
    halves = [max(shortest, length // 2) for length, shortest in zip(legs, least)]
    choices = [least, halves]
    for number, length in enumerate(legs):
        for shorter in (least[number], (length + 1) // 2, length - 1):
            choice = legs[:]
            choice[number] = max(shorter, least[number])
            choices.append(choice)
    return [choice for choice in choices if choice != legs]


def _corners(headings: Sequence[Cell], lengths: Sequence[int]) -> list[Cell]:
    """Return the corners of a route that starts at (0, 0), and has these legs."""
    corners = [(0, 0)]
    for (down, right), length in zip(headings, lengths):
        row, column = corners[-1]
        corners.append((row + down * length, column + right * length))
    return corners


def _places_in_the_corners(large: Pattern, small: Pattern) -> list[Cell]:
    """Return the top left cell of the small pattern, for each corner of the large one."""
    top, left = large.top_left
    bottom, right = large.bottom_right
    height, width = small.size
    return list(product((top, bottom - height + 1), (left, right - width + 1)))


def _headings(route: Route) -> list[Cell]:
    """Return the direction of each leg, as one step."""
    return [heading(start, end) for start, end in zip(route.corners, route.corners[1:])]


def _legs(route: Route) -> list[int]:
    """Return the length of each leg."""
    return [distance(start, end) for start, end in zip(route.corners, route.corners[1:])]


def _least_legs(route: Route) -> list[int]:
    """Return the shortest that each leg can be in a route of this shape."""
    headings = _headings(route)
    least = [1] * len(headings)
    for number in range(1, len(headings) - 1):
        if headings[number - 1] != headings[number + 1]:
            least[number] = 2  # the bottom of a U, whose sides would touch otherwise
    return least
