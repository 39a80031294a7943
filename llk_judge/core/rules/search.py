"""The tuned two-turn search. It gives what `plain_search.py` gives, so read that first.

Every legal route has this shape, with the outer legs possibly of length zero:

    A-------+       Each tile slides along its own line,
            |       and a *lane* crosses from one line to the other.
       B----+

So a route is fixed by its lane, and the search is for the best clear lane. The tiles slide along
rows with a column for the lane, or the other way round. The helpers serve both: they take the
`lines` that the tiles slide along, the `lanes` that cross them, and each tile as (line, position).

`find` and `rfind` scan a line in C. One more TILE stands past its end, and `rfind` gives -1 when it
finds nothing, so both edges act as tiles. This is the hot path, hence the long lists of arguments.
"""

from __future__ import annotations

from llk_judge.core.rules.grid import EMPTY, TILE, Lines
from llk_judge.core.rules.route import Cell

UP, RIGHT, DOWN, LEFT = range(4)  # the order that breaks ties between routes


def find_corners(
    rows: Lines, columns: Lines, start: Cell, end: Cell, outside: bool
) -> tuple[Cell, ...] | None:
    """Return the corners of the shortest legal route, or None.

    Of equally short routes the one whose steps come first in dictionary order wins, with
    up < right < down < left. Lanes are tried in that very order, so nothing is ranked afterwards.
    Cost: at worst one scan for each row and column.
    """
    r1, c1 = start
    r2, c2 = end

    # A route that never steps away from its goal is as short as can be. It uses two directions.
    # It should set off in the better one and stay in it for as long as it can; failing that, set
    # off in the other and leave it as soon as it can. Only right beats a vertical direction.
    if r1 == r2:
        if rows[r1].find(TILE, (c1 if c1 < c2 else c2) + 1) >= (c2 if c1 < c2 else c1):
            return start, end
    elif c1 == c2:
        if columns[c1].find(TILE, (r1 if r1 < r2 else r2) + 1) >= (r2 if r1 < r2 else r1):
            return start, end
    else:
        row = column = None
        if r1 < r2 and c1 < c2:
            column = _lane_between(rows, columns, r1, c1, r2, c2, True)
            if column is None:
                row = _lane_between(columns, rows, c1, r1, c2, r2, False)
        else:
            row = _lane_between(columns, rows, c1, r1, c2, r2, True)
            if row is None:
                column = _lane_between(rows, columns, r1, c1, r2, c2, False)
        if row is not None:
            return (start, (r2, c1), end) if row == r2 else (start, (row, c1), (row, c2), end)
        if column is not None:
            if column == c2:
                return start, (r1, c2), end
            return start, (r1, column), (r2, column), end

    # What is left is a U. The shallowest wins, and then the direction in which it sets off.
    detours = []
    if c1 != c2:
        detours += _lanes_beyond(columns, rows, c1, r1, c2, r2, UP, DOWN, outside)
    if r1 != r2:
        detours += _lanes_beyond(rows, columns, r1, c1, r2, c2, LEFT, RIGHT, outside)
    if not detours:
        return None
    _, direction, lane = min(detours)
    if direction in (UP, DOWN):
        return start, (lane, c1), (lane, c2), end
    return start, (r1, lane), (r2, lane), end


def _lane_between(
    lines: Lines, lanes: Lines, line1: int, at1: int, line2: int, at2: int, turn_late: bool
) -> int | None:
    """Return the clear lane between two tiles that is farthest from, or nearest to, the first.

    `turn_late` asks for the farthest.

    The second tile's own lane counts, and gives a single turn. The first tile's does not: that
    route sets off across the lines, so it belongs to the search with rows and columns swapped.
    """
    # low..high are the lanes that both tiles can slide to. `rfind(...) + 1` is 0 where nothing
    # blocks, and `or` then gives the end of the range.
    if at1 < at2:
        low = lines[line2].rfind(TILE, at1, at2) + 1 or at1 + 1
        high = lines[line1].find(TILE, at1 + 1) - 1
        if high > at2:
            high = at2
    else:
        low = lines[line1].rfind(TILE, at2, at1) + 1 or at2
        high = lines[line2].find(TILE, at2 + 1) - 1
        if high >= at1:
            high = at1 - 1
    if low > high:
        return None
    if turn_late == (at1 < at2):
        return _last_clear(lines, lanes, line1, line2, low, high)
    return _first_clear(lines, lanes, line1, line2, low, high)


def _lanes_beyond(
    lines: Lines,
    lanes: Lines,
    line1: int,
    at1: int,
    line2: int,
    at2: int,
    backward: int,
    forward: int,
    outside: bool,
) -> list[tuple[int, int, int]]:
    """Return (depth, direction, lane) for the nearest clear lane on each side of both tiles."""
    one, two = lines[line1], lines[line2]
    near, far = (at1, at2) if at1 < at2 else (at2, at1)
    found = []

    low = max(one.rfind(TILE, 0, at1), two.rfind(TILE, 0, at2)) + 1
    lane = _last_clear(lines, lanes, line1, line2, low, near - 1) if low < near else None
    if lane is None and outside and low == 0:
        lane = -1  # both tiles slide off the edge, and the ring is always clear
    if lane is not None:
        found.append((near - lane, backward, lane))

    high = min(one.find(TILE, at1 + 1), two.find(TILE, at2 + 1)) - 1
    lane = _first_clear(lines, lanes, line1, line2, far + 1, high) if far < high else None
    if lane is None and outside and high == len(lanes) - 1:
        lane = len(lanes)
    if lane is not None:
        found.append((lane - far, forward, lane))
    return found


def _first_clear(
    lines: Lines, lanes: Lines, line1: int, line2: int, low: int, high: int
) -> int | None:
    """Return the first lane of low..high that has no tile strictly between the two lines."""
    if line1 > line2:
        line1, line2 = line2, line1
    while 0 <= low <= high:
        blocker = lanes[low].find(TILE, line1 + 1, line2)
        if blocker < 0:
            return low
        # The tiles next to the blocker block their lanes too: jump to the next gap in that wall.
        low = lines[blocker].find(EMPTY, low)
    return None


def _last_clear(
    lines: Lines, lanes: Lines, line1: int, line2: int, low: int, high: int
) -> int | None:
    """Return the last such lane: the mirror image of `_first_clear`."""
    if line1 > line2:
        line1, line2 = line2, line1
    while low <= high:
        blocker = lanes[high].find(TILE, line1 + 1, line2)
        if blocker < 0:
            return high
        high = lines[blocker].rfind(EMPTY, 0, high)
    return None
