"""Where a tile can get to with two turns, found run by run rather than cell by cell."""

from __future__ import annotations

from llk_judge.core.rules.grid import TILE, Lines
from llk_judge.core.rules.route import Cell

_SOLID = bytes([TILE] * 3)


def _run_at(lines: Lines, line: int, at: int, outside: bool) -> range:
    """Return the positions that something at `at` can slide to along a line, its own included."""
    length = len(lines[0]) - 1
    if not 0 <= line < len(lines):
        return range(-1, length + 1)  # one side of the ring
    low = lines[line].rfind(TILE, 0, at) + 1 if at >= 0 else -1
    stop = lines[line].find(TILE, at + 1) if at < length else length + 1
    if outside and low == 0:
        low = -1
    if outside and stop == length:
        stop += 1
    return range(low, stop)


def tiles_in_reach(
    rows: Lines, columns: Lines, start: Cell, outside: bool, budget: int
) -> set[Cell] | None:
    """Return the tiles that routes from `start` run into, or None if that outruns `budget` scans.

    The last leg of a route ends where its run ends, so only the ends of runs need a look.
    """
    row, column = start
    inner = 0 < row < len(rows) - 1 and 0 < column < len(columns) - 1
    if inner and rows[row][column - 1 : column + 2] == columns[column][row - 1 : row + 2] == _SOLID:
        # Hemmed in on all four sides, as most tiles of a full board are.
        return {(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)}
    # The first leg follows a row or a column, and the second a lane across it. `flip` says
    # that the lines are columns.
    second_legs = []
    for lines, lanes, line, at, flip in (
        (rows, columns, row, column, False),
        (columns, rows, column, row, True),
    ):
        for lane in _run_at(lines, line, at, outside):
            crossed = _run_at(lanes, lane, line, outside)
            budget -= len(crossed)
            if budget < 0:
                return None
            second_legs.append((lines, lane, crossed, flip))
    # From each cell of a second leg, the third one runs both ways until it meets a tile.
    found = set()
    for lines, lane, crossed, flip in second_legs:
        length = len(lines[0]) - 1
        for line in range(max(crossed.start, 0), min(crossed.stop, len(lines))):
            before = lines[line].rfind(TILE, 0, max(lane, 0))
            for at in (before, lines[line].find(TILE, lane + 1)):
                if 0 <= at < length:
                    found.add((at, line) if flip else (line, at))
    found.discard(start)
    return found


def open_cells(rows: Lines, outside: bool) -> list[bytes]:
    """Return for each row a 1 where a blocked cell has a free neighbour.

    A row is taken as one long number, so that `&` treats all its cells at once. Each cell is a
    byte of it, so a shift by 8 bits puts a cell's neighbour in its place.
    """
    width = len(rows[0]) - 1
    edge = 0 if outside else 1  # whether what lies beyond the matrix is blocked
    rim = int.from_bytes(bytes([edge]) * width, "little")
    numbers = [rim, *(int.from_bytes(row[:-1], "little") for row in rows), rim]
    right_edge = edge << (8 * (width - 1))
    opened = []
    for above, here, below in zip(numbers, numbers[1:], numbers[2:]):
        left = (here << 8) | edge
        right = (here >> 8) | right_edge
        hemmed_in = above & below & left & right
        opened.append((here & ~hemmed_in).to_bytes(width, "little"))
    return opened
