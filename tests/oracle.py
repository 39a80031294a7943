"""The rule, spelt out one step at a time. It shares no code with the package."""

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]  # up < right < down < left


def routes(rows, start, end, outside=False, max_turns=2):
    """Return every route between two cells as (turns, directions, cells)."""
    height, width = len(rows), len(rows[0])
    found = []

    def is_free(row, column):
        if 0 <= row < height and 0 <= column < width:
            return rows[row][column] == 0
        return outside and -1 <= row <= height and -1 <= column <= width

    def walk(cells, directions, turns):
        for direction, (down, right) in enumerate(STEPS):
            cell = (cells[-1][0] + down, cells[-1][1] + right)
            turned = turns + (bool(directions) and directions[-1] != direction)
            if turned > max_turns or cell in cells:
                continue
            if cell == end:
                found.append((turned, [*directions, direction], [*cells, cell]))
            elif is_free(*cell):
                walk([*cells, cell], [*directions, direction], turned)

    walk([start], [], 0)
    return found


def verdict(rows, start, end, outside=False, prefer="steps"):
    """Return (reason, cells); one of the two is None."""
    if not all(0 <= r < len(rows) and 0 <= c < len(rows[0]) for r, c in (start, end)):
        return "off-board", None
    if start == end:
        return "same-cell", None
    first, second = rows[start[0]][start[1]], rows[end[0]][end[1]]
    if 0 in (first, second):
        return "empty-cell", None
    if first != second:
        return "different-tiles", None
    found = routes(rows, start, end, outside)
    if not found:
        return "no-route", None
    by_turns = prefer == "turns"
    return None, min(found, key=lambda route: (route[0] * by_turns, len(route[1]), route[1]))[2]


def corners(cells):
    bends = [b for a, b, c in zip(cells, cells[1:], cells[2:]) if a[0] != c[0] and a[1] != c[1]]
    return [cells[0], *bends, cells[-1]]


def without(rows, *cells):
    return [
        [0 if (r, c) in cells else value for c, value in enumerate(row)]
        for r, row in enumerate(rows)
    ]


def play(rows, queries, outside=False, prefer="steps", remove=True):
    """Return the verdict on each query, and the board that is left."""
    verdicts = []
    for start, end in queries:
        verdicts.append(verdict(rows, start, end, outside, prefer))
        if remove and verdicts[-1][0] is None:
            rows = without(rows, start, end)
    return verdicts, rows


def output(rows, queries, outside=False, prefer="steps", route="auto", origin=0):
    lines = []
    for reason, cells in play(rows, queries, outside, prefer)[0]:
        lines.append("Failed!" if reason else "Succeed!")
        if cells and route != "none":
            if route == "corners" or (route == "auto" and len(corners(cells)) == 2):
                cells = corners(cells)
            lines += [f"({row + origin},{column + origin})" for row, column in cells]
    return "".join(line + "\n" for line in lines)


def tiles(rows):
    return [(r, c) for r, row in enumerate(rows) for c, value in enumerate(row) if value]


def moves(rows, outside=False):
    cells = tiles(rows)
    return [(a, b) for a in cells for b in cells if a < b and verdict(rows, a, b, outside)[1]]


def can_be_cleared(rows, outside=False):
    """Try every move in every order."""
    lost = set()

    def wins(rows):
        if str(rows) in lost:
            return False
        if not tiles(rows) or any(wins(without(rows, *move)) for move in moves(rows, outside)):
            return True
        lost.add(str(rows))
        return False

    return wins(rows)
