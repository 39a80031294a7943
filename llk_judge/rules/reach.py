"""Where a tile can get to, found run by run rather than cell by cell."""

from __future__ import annotations

from llk_judge.rules.route import Cell, Route, route_through
from llk_judge.rules.search import TILE, Lines

_SOLID = bytes([TILE] * 3)
_FEW = 8  # so many pairs are judged sooner than the smallest reach is explored


def run_at(lines: Lines, line: int, at: int, outside: bool) -> range:
    """Return the positions that something at `at` can slide to along a line, its own included."""
    length = len(lines[0]) - 1
    if not 0 <= line < len(lines):
        return range(-1, length + 1)  # one side of the ring
    low = lines[line].rfind(TILE, 0, at) + 1 if at >= 0 else -1
    stop = lines[line].find(TILE, at + 1) if at < length else length + 1
    if outside:
        return range(low if low else -1, stop if stop != length else stop + 1)
    return range(low, stop)


def tiles_in_reach(
    rows: Lines, columns: Lines, start: Cell, outside: bool, budget: int
) -> set[Cell] | None:
    """Return the tiles that routes from `start` run into, or None if that outruns `budget` scans.

    The last leg of a route ends where its run ends, so only the ends of runs need a look.
    """
    if budget <= _FEW:
        return None
    row, column = start
    inner = 0 < row < len(rows) - 1 and 0 < column < len(columns) - 1
    if inner and rows[row][column - 1 : column + 2] == columns[column][row - 1 : row + 2] == _SOLID:
        # Hemmed in on all four sides, as most tiles of a full board are.
        return {(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)}
    legs = []
    for lines, lanes, (line, at), flip in (
        (rows, columns, start, False),
        (columns, rows, start[::-1], True),
    ):
        for lane in run_at(lines, line, at, outside):
            crossed = run_at(lanes, lane, line, outside)
            budget -= len(crossed)
            if budget < 0:
                return None
            legs.append((lines, lane, crossed, flip))
    found = set()
    for lines, lane, crossed, flip in legs:
        length = len(lines[0]) - 1
        for line in range(max(crossed.start, 0), min(crossed.stop, len(lines))):
            before = lines[line].rfind(TILE, 0, max(lane, 0))
            for at in (before, lines[line].find(TILE, lane + 1)):
                if 0 <= at < length:
                    found.add((at, line) if flip else (line, at))
    found.discard(start)
    return found


def route_with_fewest_turns(
    rows: Lines, columns: Lines, start: Cell, end: Cell, outside: bool
) -> Route | None:
    """Return a route between two tiles that turns as seldom as it can, legal or not.

    A breadth-first search over runs, in which each step is a turn. Cost: the cells reached.
    """
    # Axis 0 slides along a row, axis 1 along a column. `seen` is indexed from the ring's corner.
    seen = [
        [bytearray(len(lines[0]) + 1) for _ in range(len(lines) + 2)] for lines in (rows, columns)
    ]
    queue: list[tuple[int, int, int, int]] = []  # axis, line, position, index of the run before
    runs: list[range] = []

    def enter(axis: int, line: int, at: int, parent: int) -> None:
        run = run_at(columns if axis else rows, line, at, outside)
        seen[axis][line + 1][run.start + 1 : run.stop + 1] = b"\1" * len(run)
        queue.append((axis, line, at, parent))
        runs.append(run)

    enter(0, start[0], start[1], -1)
    enter(1, start[1], start[0], -1)
    for number, ((axis, line, at, _), run) in enumerate(zip(queue, runs)):
        if end[axis] == line and end[1 - axis] in (run.start - 1, run.stop):
            cells = [end]
            while number >= 0:
                axis, line, at, number = queue[number]
                cells.append((at, line) if axis else (line, at))
            return route_through(cells[::-1])
        crossing = seen[1 - axis]
        unseen = [lane for lane in run if not crossing[lane + 1][line + 1]]
        for lane in sorted(unseen, key=lambda lane: abs(lane - at)):
            enter(1 - axis, lane, line, number)
    return None
