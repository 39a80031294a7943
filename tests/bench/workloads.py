"""Inputs of 1000x1000 cells, each aimed at one cost of judging."""

import random

SIDE = 1000

Grid = list[list[int]]
Queries = list[tuple[int, ...]]


def lines(rows: Grid | Queries) -> str:
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def scattered(rng: random.Random, count: int, rows: range, grid: Grid) -> list[tuple[int, int]]:
    spots = rng.sample(range(len(rows) * (SIDE - 2)), count)
    cells = [(rows[spot // (SIDE - 2)], 1 + spot % (SIDE - 2)) for spot in spots]
    for row, col in cells:
        grid[row][col] = 1
    return cells


def long(rng: random.Random, grid: Grid, pairs: int = 2000) -> str:
    """2,000 far-apart pairs on a nearly empty board: long routes, 12 MB of output."""
    cells = scattered(rng, 2 * pairs, range(1, SIDE - 1), grid)
    return lines(grid) + lines([a + b for a, b in zip(cells[::2], cells[1::2], strict=True)])


def walled(rng: random.Random, grid: Grid) -> str:
    """5,000 pairs on either side of a wall: wide open lanes, and every one fails."""
    grid[SIDE // 2] = [2] * SIDE
    above = scattered(rng, 200, range(SIDE // 2), grid)
    below = scattered(rng, 200, range(SIDE // 2 + 1, SIDE), grid)
    return lines(grid) + lines([rng.choice(above) + rng.choice(below) for _ in range(5000)])


def game(rng: random.Random, grid: Grid) -> str:
    """165,336 nearby pairs on a board that is a third full: the cost of one move."""
    queries: Queries = []
    for top in range(1, SIDE - 6, 6):
        for left in range(1, SIDE - 6, 6):
            cells = [(top + spot // 6, left + spot % 6) for spot in rng.sample(range(36), 12)]
            for a, b in zip(cells[::2], cells[1::2], strict=True):
                grid[a[0]][a[1]] = grid[b[0]][b[1]] = rng.randint(1, 36)
                queries.append(a + b)
    rng.shuffle(queries)
    return lines(grid) + lines(queries)


def hdu(rng: random.Random, grid: Grid) -> str:
    """Five boards at HDU 1175's limit, 49 queries each: the cost of reading."""
    text = ""
    for tiles in (1000, 3000, 10_000, 100_000, 500_000):
        grid = [[0] * SIDE for _ in range(SIDE)]
        cells = [(row + 1, col + 1) for row, col in scattered(rng, tiles, range(SIDE), grid)]
        queries: Queries = [cells[2 * i] + cells[2 * i + 1] for i in range(49)]
        text += f"{SIDE} {SIDE}\n{lines(grid)}49\n{lines(queries)}"
    return text + "0 0\n"


def few(rng: random.Random, grid: Grid) -> str:
    """200 of the long routes, for a peer that cannot manage 2,000."""
    return long(rng, grid, pairs=200)


def wide(rng: random.Random, grid: Grid) -> str:
    """As `hdu`, with tiles of several digits, which miss the reader's quickest path."""
    rows = hdu(rng, grid).split("\n")
    return "\n".join(row.replace("1", "1234") if len(row) > SIDE else row for row in rows)


def text_of(name: str) -> str:
    make = {each.__name__: each for each in (long, walled, game, hdu, few, wide)}[name]
    return make(random.Random(name), [[0] * SIDE for _ in range(SIDE)])
