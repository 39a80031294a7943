"""Random boards, with queries that are searched for rather than drawn blindly."""

from __future__ import annotations

from collections import Counter
from itertools import combinations, cycle, islice

from llk_judge.core.formats.cases import WALL, Draft
from llk_judge.core.formats.format import Settings
from llk_judge.core.play.chance import Chance
from llk_judge.core.reader.sizes import Size
from llk_judge.core.rules.board import board_under
from llk_judge.core.rules.route import Cell, Move, Reason
from llk_judge.testing.generate.sketches import FILLER
from llk_judge.testing.generate.traits import Trait

NEARBY = 7  # how far apart the cells of a query may be in `random_game`
# What the queries of a game aim at, in these proportions. None stands for a legal move.
_MIX: list[Reason | None] = [None] * 6 + ["no-route"] * 3
_MIX += ["different-tiles", "empty-cell", "same-cell"]


def random_rows(size: Size, fullness: float, kinds: int, chance: Chance) -> list[list[int]]:
    """Return a matrix in which each cell holds a tile with the probability `fullness`."""
    return [
        [chance.between(1, kinds) if chance.fraction() < fullness else 0 for _ in range(size[1])]
        for _ in range(size[0])
    ]


def play_pairs_with(
    rows: list[list[int]], trait: Trait, most: int, settings: Settings, chance: Chance
) -> Draft:
    """Play up to `most` pairs that have a trait at the moment when they are played."""
    board = board_under(settings.draft_rules, rows)
    kinds = [cells for kind, cells in board.tiles().items() if kind != FILLER]
    pairs = [pair for cells in kinds for pair in combinations(cells, 2)]
    queries: list[Move] = []
    for pair in chance.shuffled(pairs):
        start, end = chance.shuffled(pair)
        are_equal_tiles = board[start] > 0 and board[start] == board[end]
        if len(queries) < most and are_equal_tiles and trait(board, start, end):
            queries.append((start, end))
            board.play(start, end)
    return Draft(rows, queries)


def random_game(size: Size, length: int, settings: Settings, chance: Chance) -> Draft:
    """Return a board and its queries: half are legal while that lasts, the rest near misses."""
    kinds = max(1, min(6, size[0] * size[1] // 12)) if settings.format.has_kinds else 1
    rows = random_rows(size, 0.3 + 0.4 * chance.fraction(), kinds, chance)
    only_tiles = "empty-cell" in settings.format.never_asked
    if only_tiles:
        rows[0][0] = rows[-1][-1] = 1
    _scatter_walls(rows, settings, chance)
    board = board_under(settings.draft_rules, rows)
    tiles = [cell for cells in board.tiles().values() for cell in cells] or [(0, 0)]
    mix = [reason for reason in _MIX if reason not in settings.format.never_asked]
    if settings.rules.wall is not None:
        mix.append("wall")

    def nearby(at: int, side: int) -> int:
        return chance.between(max(0, at - NEARBY), min(side - 1, at + NEARBY))

    def random_query(same_cell: bool) -> Move:
        start = end = chance.pick(tiles)
        while end == start and not same_cell:
            end = nearby(start[0], size[0]), nearby(start[1], size[1])
            if only_tiles and not board[end]:
                end = chance.pick(tiles)
        return start, end

    def has_reason(start: Cell, end: Cell, wanted: Reason | None) -> bool:
        """Say whether a query fails for the wanted reason, and for no other as well."""
        if board.verdict(start, end, None).reason != wanted:
            return False
        if wanted in ("different-tiles", "empty-cell", "wall"):
            return board.joins(start, end)
        return True

    queries: list[Move] = []
    misses: Counter[Reason | None] = Counter()  # searches in a row that found no such query
    aims = cycle([None, *chance.shuffled(mix[1:])])  # the first query is legal
    for wanted in islice(aims, length):
        tries = 400 if misses[wanted] < 5 else 2  # an emptied board has little to find
        misses[wanted] += 1
        for _ in range(tries):
            query = random_query(same_cell=wanted == "same-cell")
            if has_reason(*query, wanted):
                misses[wanted] = 0
                break
        queries.append(query)  # after a miss, the last one that was tried
        if board.play(*query).ok and settings.rules.gravity and size[0] * size[1] < 10_000:
            tiles[:] = list(board.tile_cells()) or [(0, 0)]  # they have slid
    return Draft(rows, queries)


def sliding_game(size: Size, settings: Settings, chance: Chance) -> Draft:
    """Return a game that keeps asking about the cells that the last slide changed."""
    rows = random_rows(size, 0.75, 3, chance)
    _scatter_walls(rows, settings, chance)
    board = board_under(settings.draft_rules, rows)
    queries: list[Move] = []
    changed: set[Cell] = set()
    while len(queries) < 60 and (moves := list(board.moves())):
        on_changed_cells = [move for move in moves if changed.intersection(move)]
        move = chance.pick(on_changed_cells or moves)
        kind = board[move[0]]
        queries.append(move)
        slide = board.apply(*move)
        changed = {cell for cell, _ in slide}
        # A program that leaves the slide out still sees these tiles where they were.
        gone = [cell for cell, old in slide if old == kind and board[cell] != kind]
        if len(gone) > 1 and not board.judge(gone[0], gone[1]).ok:
            queries.append((gone[0], gone[1]))
    return Draft(rows, queries)


def _scatter_walls(rows: list[list[int]], settings: Settings, chance: Chance) -> None:
    """Turn about a tenth of the cells into walls, if the rule has walls."""
    if settings.rules.wall is not None:
        for _ in range(len(rows) * len(rows[0]) // 10):
            chance.pick(rows)[chance.below(len(rows[0]))] = WALL
