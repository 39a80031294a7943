"""How tiles slide after a move."""

from __future__ import annotations

from llk_judge.core.rules.grid import Grid
from llk_judge.core.rules.route import Cell
from llk_judge.core.rules.rule import Rules

Changes = list[tuple[Cell, int]]  # cells, each with the value that it held before


def slides_in_columns(rules: Rules) -> bool:
    """Say whether tiles slide up or down, and not sideways."""
    return rules.gravity in ("down", "up", "down/up", "up/down")


def packed_line(values: list[int], rules: Rules) -> list[int]:
    """Return the values of a row or a column after its tiles have slid as far as they go."""
    after = values[:]
    for low, high, way in _stretches(values, rules):
        tiles = [value for value in values[low:high] if value != rules.empty]
        gap = [rules.empty] * (high - low - len(tiles))
        after[low:high] = gap + tiles if way in ("down", "right") else tiles + gap
    return after


def pack_line(grid: Grid, rules: Rules, line: int) -> Changes:
    """Slide the tiles of one row or column of a grid. Cost: the length of the line."""
    in_column = slides_in_columns(rules)
    before = [row[line] for row in grid.values] if in_column else list(grid.values[line])
    changes = []
    for at, (old, new) in enumerate(zip(before, packed_line(before, rules))):
        if old != new:
            cell = (at, line) if in_column else (line, at)
            grid.put(cell, new)
            changes.append((cell, old))
    return changes


def _stretches(values: list[int], rules: Rules) -> list[tuple[int, int, str]]:
    """Cut a line at its border, its middle and its walls, into parts (start, stop, way)."""
    margin = 1 if rules.border else 0
    first, stop, middle = margin, len(values) - margin, len(values) // 2
    way, _, other_way = (rules.gravity or "").partition("/")
    if other_way:
        halves = [(first, middle, way), (middle, stop, other_way)]
    else:
        halves = [(first, stop, way)]
    stretches = []
    for low, high, way in halves:
        if rules.wall is not None:
            for wall in [at for at in range(low, high) if values[at] == rules.wall]:
                stretches.append((low, wall, way))
                low = wall + 1
        stretches.append((low, high, way))
    return [(low, high, way) for low, high, way in stretches if low < high]


def tile_on_ring(grid: Grid, rules: Rules) -> Cell | None:
    """Return the first tile in an outermost row or column: the matrix's own border."""
    last_row, last_column = grid.height - 1, grid.width - 1
    for row, values in enumerate(grid.values):
        for column in range(grid.width) if row in (0, last_row) else (0, last_column):
            if rules.is_tile(values[column]):
                return row, column
    return None
