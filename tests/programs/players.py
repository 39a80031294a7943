"""Programs as students write them: a few right ones, and one for each mistake seen in the wild.

usage: python players.py NAME [FORMAT] < input

A player takes a `Table` and two cells, and returns the cells of a route or None. Those that search
try the four directions in the table's `order`.
"""

import heapq
import sys
from collections import deque
from functools import partial

DIRECTIONS = ((-1, 0), (0, 1), (1, 0), (0, -1))


class Table:
    def __init__(self, rows, order=DIRECTIONS, outside=False):
        self.tiles = {(r, c): v for r, row in enumerate(rows) for c, v in enumerate(row)}
        self.height, self.width, self.order = len(rows), len(rows[0]), order
        for r in range(-1, self.height + 1) if outside else ():
            for c in range(-1, self.width + 1):
                self.tiles.setdefault((r, c), 0)

    def is_pair(self, a, b):
        return a != b and self.tiles[a] == self.tiles[b] != 0

    def is_free(self, cell):
        return self.tiles.get(cell) == 0

    def steps(self, path, turns, facing):
        for way in self.order:
            cell = (path[-1][0] + way[0], path[-1][1] + way[1])
            yield (*path, cell), turns + (facing not in (None, way)), way


def search(table, a, b, admit, *, depth_first=False, limit=2, free=None, goal=None):
    """Search outward from `a`. `admit` decides whether an arrival at a cell is worth going on."""
    free, goal, seen = free or table.is_free, goal or b.__eq__, {}
    waiting = deque([((a,), 0, None)])
    while waiting:
        path, turns, facing = waiting.pop() if depth_first else waiting.popleft()
        if depth_first and facing and not admit(seen, path[-1], facing, turns):
            continue
        for longer, turned, way in table.steps(path, turns, facing):
            cell = longer[-1]
            if turned <= limit and cell not in path:
                if goal(cell):
                    return longer
                if free(cell) and (depth_first or admit(seen, cell, way, turned)):
                    waiting.append((longer, turned, way))
    return None


def marking(key, again=lambda turns, before: False):
    def admit(seen, cell, way, turns):
        mark = key(cell, way, turns)
        if mark in seen and not again(turns, seen[mark]):
            return False
        seen[mark] = turns
        return True

    return admit


BY_STATE = marking(lambda cell, way, turns: (cell, way, turns))
BY_CELL = marking(lambda cell, way, turns: cell)
BY_CELL_AND_WAY = marking(lambda cell, way, turns: (cell, way))
BY_FEWER_TURNS = marking(lambda cell, way, turns: cell, lambda turns, before: turns < before)


def right(table, a, b, admit=BY_STATE, **options):
    return search(table, a, b, admit, **options) if table.is_pair(a, b) else None


def shortest_path_first(table, a, b):
    path = right(table, a, b, BY_CELL, limit=999)
    bends = path and sum(p[0] != q[0] and p[1] != q[1] for p, q in zip(path, path[2:]))
    return path if path and bends <= 2 else None


def fewest_turns_first(table, a, b):
    """Dijkstra's algorithm on turns, which settles a cell whatever the direction."""
    waiting, settled = [(0, 0, (a,), None)], set()
    for count in range(10**6):
        if not waiting or not table.is_pair(a, b):
            break
        turns, _, path, facing = heapq.heappop(waiting)
        if path[-1] == b:
            return path
        if path[-1] not in settled:
            settled.add(path[-1])
            for n, (longer, turned, way) in enumerate(table.steps(path, turns, facing)):
                if turned <= 2 and (longer[-1] == b or table.is_free(longer[-1])):
                    heapq.heappush(waiting, (turned, 4 * count + n, longer, way))
    return None


def rays_stop_at_visited(table, a, b, legs=3):
    seen, paths = {a}, [(a,)] * table.is_pair(a, b)
    for _ in range(legs):
        paths, earlier = [], paths
        for start in earlier:
            for down, across in table.order:
                path = start
                while (cell := (path[-1][0] + down, path[-1][1] + across)) not in seen:
                    if cell == b:
                        return (*path, b)
                    if not table.is_free(cell):
                        break
                    seen.add(cell)
                    paths.append(path := (*path, cell))
    return None


def avoiding(unused):
    def play(table, a, b):
        return right(table, a, b, free=lambda c: table.is_free(c) and not unused(table, c, a, b))

    return play


def stops_at_any_equal_tile(table, a, b):
    return right(table, a, b, goal=lambda cell: table.tiles.get(cell) == table.tiles[a])


def passing(through):
    def play(table, a, b):
        return right(table, a, b, free=lambda c: table.is_free(c) or through(table, c, a, b))

    return play


def scanning(unchecked, wanted=lambda table, a, p, q, b: True):
    """Try every lane, but forget to look at the cells that `unchecked` picks from a route."""

    def leg(p, q):
        down, across = (q[0] > p[0]) - (q[0] < p[0]), (q[1] > p[1]) - (q[1] < p[1])
        length = abs(q[0] - p[0]) + abs(q[1] - p[1])
        return [(p[0] + n * down, p[1] + n * across) for n in range(1, length + 1)]

    def play(table, a, b):
        bends = [((r, a[1]), (r, b[1])) for r in range(-1, table.height + 1)]
        bends += [((a[0], c), (b[0], c)) for c in range(-1, table.width + 1)]
        for p, q in bends if table.is_pair(a, b) else ():
            path = [a, *leg(a, p), *leg(p, q), *leg(q, b)]
            looked_at = set(path[1:-1]) - set(unchecked(path, p, q))
            if (
                p in table.tiles
                and wanted(table, a, p, q, b)
                and len(set(path)) == len(path)
                and all(map(table.is_free, looked_at))
            ):
                return path
        return None

    return play


def comparing(same):
    def play(table, a, b):
        first, second = table.tiles[a], table.tiles[b]
        return search(table, a, b, BY_STATE) if a != b and same(first, second) else None

    return play


def matches_itself(table, a, b):
    return (a, b) if a == b and table.tiles[a] else right(table, a, b)


def short_buffer(table, a, b):
    path = right(table, a, b)
    return path and path[: table.height + table.width]


def removes_after_failure(table, a, b):
    path = right(table, a, b)
    if not path and table.is_pair(a, b):
        table.tiles[a] = table.tiles[b] = 0
    return path


def keeping(kept):
    def play(table, a, b):
        table.tiles.update(vars(table).pop("kept", {}))
        path = right(table, a, b)
        table.kept = {cell: table.tiles[cell] for cell in kept(a, b)}
        return path

    return play


def swaps_row_and_column(table, a, b):
    a, b = a[::-1], b[::-1]
    path = a in table.tiles and b in table.tiles and right(table, a, b)
    return path and [cell[::-1] for cell in path]


def lanes_where(wanted):
    """Try only the lanes that `wanted` picks, as a scan with a wrong loop does."""
    return scanning(lambda path, p, q: [], wanted)


def first_step_turns(table, a, b):
    """It sets off facing one fixed way, so that any other first step counts as a turn."""
    others = [path[-1] for path, _, _ in table.steps((a,), 0, None)][1:]
    ahead = right(table, a, b, free=lambda cell: table.is_free(cell) and cell not in others)
    return right(table, a, b, limit=1) or ahead


def recursive(undo):
    """A recursive search. Without `undo`, a cell stays marked after the search backs out of it."""

    def play(table, a, b):
        marked = {a}

        def visit(path, turns, facing):
            for longer, turned, way in table.steps(path, turns, facing):
                cell = longer[-1]
                if turned <= 2 and cell == b:
                    return longer
                if turned <= 2 and cell not in marked and table.is_free(cell):
                    marked.add(cell)
                    if found := visit(longer, turned, way):
                        return found
                    if undo:
                        marked.remove(cell)
            return None

        return visit((a,), 0, None) if table.is_pair(a, b) else None

    return play


def never_unmarks(table, a, b):
    used = vars(table).setdefault("used", set())
    path = right(table, a, b, free=lambda cell: table.is_free(cell) and cell not in used)
    used.update(path[1:-1] if path else ())
    return path


def target_in_a_char(table, a, b):
    path, saved = right(table, a, b), table.tiles[b]
    table.tiles[b] = (saved + 128) % 256 - 128
    return path


def last_turn_is_free(table, a, b):
    path = right(table, a, b, limit=3)
    bends = path and [p[0] != q[0] and p[1] != q[1] for p, q in zip(path, path[2:])]
    return right(table, a, b) or (path if path and sum(bends[:-1]) <= 2 else None)


def skips_corners(table, a, b):
    path = right(table, a, b)
    return path and [a, b]


RIGHT = {
    "recursive": recursive(undo=True),
    "breadth-first": right,
    "depth-first": partial(right, depth_first=True),
    "line-scan": scanning(lambda path, p, q: []),
}
ORDER_MATTERS = {
    "shortest-path-first": shortest_path_first,
    "visited-cell": partial(right, admit=BY_CELL),
    "visited-cell-depth-first": partial(right, admit=BY_CELL, depth_first=True),
    "visited-cell-and-direction": partial(right, admit=BY_CELL_AND_WAY),
    "visited-cell-and-direction-depth-first": partial(
        right, admit=BY_CELL_AND_WAY, depth_first=True
    ),
    "drops-ties": partial(right, admit=BY_FEWER_TURNS),
    "drops-ties-depth-first": partial(right, admit=BY_FEWER_TURNS, depth_first=True),
    "fewest-turns-first": fewest_turns_first,
    "rays-stop-at-visited": rays_stop_at_visited,
    "recursive-never-unmarks": recursive(undo=False),
}
WRONG = {
    **ORDER_MATTERS,
    "no-top-row": avoiding(lambda table, cell, a, b: cell[0] == 0),
    "no-bottom-row": avoiding(lambda table, cell, a, b: cell[0] == table.height - 1),
    "no-left-column": avoiding(lambda table, cell, a, b: cell[1] == 0),
    "no-right-column": avoiding(lambda table, cell, a, b: cell[1] == table.width - 1),
    "shallow-detours": avoiding(lambda table, cell, a, b: cell[1] > max(a[1], b[1]) + 7),
    "stops-at-any-equal-tile": stops_at_any_equal_tile,
    "passes-equal-tiles": passing(lambda table, c, a, b: table.tiles.get(c) == table.tiles[a]),
    "leaves-the-board": passing(lambda table, c, a, b: c[0] == -1 <= c[1] <= table.width),
    "turns-on-a-tile": scanning(lambda path, p, q: [p, q]),
    "skips-the-second-corner": scanning(lambda path, p, q: [q] * (p != path[0] and q[0] > p[0])),
    "skips-the-last-step": scanning(lambda path, p, q: path[-2:-1] * (q[1] < path[-1][1])),
    "matches-empty-cells": comparing(lambda x, y: x == y),
    "compares-nothing": comparing(lambda x, y: x and y),
    "compares-bytes": comparing(lambda x, y: x and y and x % 256 == y % 256),
    "compares-first-digits": comparing(lambda x, y: x and str(x)[0] == str(y)[0]),
    "compares-identity": comparing(lambda x, y: x and x == y <= 256),
    "matches-itself": matches_itself,
    "keeps-both-tiles": keeping(lambda a, b: (a, b)),
    "keeps-the-first-tile": keeping(lambda a, b: (a,)),
    "keeps-the-second-tile": keeping(lambda a, b: (b,)),
    "removes-after-failure": removes_after_failure,
    "swaps-row-and-column": swaps_row_and_column,
    "allows-a-third-turn": partial(right, limit=3),
    "allows-one-turn": partial(right, limit=1),
    "short-buffer": short_buffer,
    "route-backwards": lambda table, a, b: right(table, b, a),
    "route-without-corners": skips_corners,
    "last-row-and-column": lambda table, a, b: right(
        table, a, b, goal=lambda c: c == b and c[0] < table.height - 1 and c[1] < table.width - 1
    ),
    "scans-the-shorter-side": lanes_where(
        lambda table, a, p, q, b: (
            max(abs(m - n) for u, v in ((a, p), (p, q), (q, b)) for m, n in zip(u, v))
            <= min(table.height, table.width)
        )
    ),
    "one-bound-for-both": avoiding(lambda table, c, a, b: max(c) > min(table.height, table.width)),
    "no-loop-over-columns": lanes_where(lambda table, a, p, q, b: p[0] == q[0] or a == p or b == q),
    "no-u-shapes": lanes_where(
        lambda table, a, p, q, b: all(min(m, n) <= at <= max(m, n) for m, at, n in zip(a, p, b))
    ),
    "straight-only": partial(right, limit=0),
    "first-step-turns": first_step_turns,
    "five-steps": lanes_where(lambda table, a, p, q, b: abs(p[0] - q[0]) + abs(p[1] - q[1]) <= 5),
    "no-limit-on-turns": partial(right, admit=BY_CELL, limit=999),
    "last-turn-is-free": last_turn_is_free,
    "never-unmarks": never_unmarks,
    "target-in-a-char": target_in_a_char,
}

# What `stress` should say of each. These labels are model-labelled, from the code above.
CAUSES = {
    **dict.fromkeys(ORDER_MATTERS, "visited-marks"),
    **{
        name: cause
        for cause, names in {
            "shortest-path-first": "shortest-path-first",
            "edge": "no-top-row no-bottom-row no-left-column no-right-column leaves-the-board "
            "last-row-and-column",
            "short-reach": "shallow-detours five-steps",
            "through-a-tile": "stops-at-any-equal-tile passes-equal-tiles turns-on-a-tile "
            "skips-the-second-corner skips-the-last-step",
            "pair-check": "matches-empty-cells compares-nothing matches-itself",
            "tile-values": "compares-bytes compares-first-digits compares-identity "
            "target-in-a-char",
            "stale-state": "keeps-both-tiles keeps-the-first-tile keeps-the-second-tile "
            "removes-after-failure never-unmarks",
            "rows-and-columns": "swaps-row-and-column scans-the-shorter-side one-bound-for-both",
            "too-many-turns": "allows-a-third-turn no-limit-on-turns last-turn-is-free",
            "missing-shape": "allows-one-turn no-loop-over-columns no-u-shapes straight-only "
            "first-step-turns",
            "bad-route": "short-buffer route-backwards route-without-corners",
        }.items()
        for name in names.split()
    },
}

_ABOUT_ROUTES = {"matches-itself", *(name for name in WRONG if CAUSES[name] == "bad-route")}
NO_MISTAKE_IN = {
    "blog": set(),
    "hdu1175": _ABOUT_ROUTES | {name for name in WRONG if name.startswith("keeps")},
    "zoj2411": _ABOUT_ROUTES | {"leaves-the-board"},
}


# A function gets a fresh board for each query, and may list its route from either end.
NO_MISTAKE_IN_A_FUNCTION = {
    "route-backwards",
    "target-in-a-char",
    *(name for name in WRONG if CAUSES[name] == "stale-state"),
}
NEED_ANY_PAIR = {
    "compares-bytes",
    "compares-first-digits",
    *(name for name in WRONG if CAUSES[name] == "pair-check"),
}


def play(player, table, queries, removes=True):
    for a, b in queries:
        path = player(table, a, b)
        if path and removes:
            table.tiles[a] = table.tiles[b] = 0
        yield path


def answer(player, text, format="blog", order=DIRECTIONS):
    numbers = deque(map(int, text.split()))

    def take(count, width):
        return [[numbers.popleft() for _ in range(width)] for _ in range(count)]

    def queries(count, origin):
        return [
            ((a - origin, b - origin), (c - origin, d - origin)) for a, b, c, d in take(count, 4)
        ]

    lines = []
    if format == "blog":
        table = Table(take(14, 10), order)
        for path in play(player, table, queries(len(numbers) // 4, 0)):
            lines += ["Succeed!", *(f"({r},{c})" for r, c in path)] if path else ["Failed!"]
    while numbers and (size := take(1, 2)[0]) != [0, 0]:
        zoj = format == "zoj2411"
        table = Table(take(*size), order, outside=zoj)
        paths = list(play(player, table, queries(numbers.popleft(), 1), removes=zoj))
        lines += [2 * sum(map(bool, paths))] if zoj else ["YES" if p else "NO" for p in paths]
    return "".join(f"{line}\n" for line in lines)


def by_turns(table, a, b, admit=BY_STATE, **options):
    """POJ 1101 wants the fewest turns, so allow one more at a time."""
    paths = (right(table, a, b, admit, limit=limit, **options) for limit in range(30))
    return right(table, a, b, BY_CELL, limit=999, **options) and next(filter(None, paths), None)


POJ = {
    "right": by_turns,
    "visited-cell": partial(by_turns, admit=BY_CELL),
    "first-arrival": partial(right, admit=BY_CELL, limit=999),
    "rays-stop-at-visited": partial(rays_stop_at_visited, legs=99),
    "no-bottom-row": lambda table, a, b: by_turns(
        table, a, b, free=lambda cell: table.is_free(cell) and cell[0] < table.height
    ),
    "passes-equal-tiles": lambda table, a, b: by_turns(table, a, b, free=table.tiles.__contains__),
}


def answer_poj(player, text, order=DIRECTIONS):
    lines, output = iter(text.splitlines()), ""
    for number, size in enumerate(iter(lines.__next__, "0 0"), 1):
        rows = [[int(char == "X") for char in next(lines)] for _ in range(int(size.split()[1]))]
        output += f"Board #{number}:\n"
        for pair, query in enumerate(iter(lines.__next__, "0 0 0 0"), 1):
            x1, y1, x2, y2 = (int(word) - 1 for word in query.split())
            path = player(Table(rows, order, outside=True), (y1, x1), (y2, x2))
            bends = path and sum(p[0] != q[0] and p[1] != q[1] for p, q in zip(path, path[2:]))
            output += f"Pair {pair}: {f'{bends + 1} segments' if path else 'impossible'}.\n"
        output += "\n"
    return output


if __name__ == "__main__":
    print(end=answer({**RIGHT, **WRONG}[sys.argv[1]], sys.stdin.read(), *sys.argv[2:]))
