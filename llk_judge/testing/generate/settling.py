"""Cases for a game with gravity that was dealt full, and so never has a floating tile."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice

from llk_judge.core.formats.cases import Draft
from llk_judge.core.formats.format import Settings
from llk_judge.core.play.chance import Chance
from llk_judge.core.rules.board import Board, board_under
from llk_judge.core.rules.gravity import packed_line, slides_in_columns
from llk_judge.core.rules.route import Cell, Move
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.testing.generate.sketches import FILLER

TRIES = 200  # pairs that are looked at for each query


def check_settling(settings: Settings, settled: bool) -> None:
    if settled and not settings.rules.gravity:
        raise UsageError(Message("stress.settled-needs-gravity"))


def is_at_rest(draft: Draft, settings: Settings) -> bool:
    return not settings.rules.gravity or _slid(draft.rows, settings) == draft.rows


def settle(draft: Draft, settings: Settings, chance: Chance) -> Draft:
    """Let the tiles slide, and aim each query at a pair like the one that it asked about.

    A query for which no such pair is found is left out.
    """
    rows, queries = _slid(draft.rows, settings), []
    before, after = (board_under(settings.draft_rules, each) for each in (draft.rows, rows))
    for query in draft.queries:
        wanted = _kind_of_query(before, query)
        pairs = chain([query], _candidates(before, query, after, chance))
        if similar := next((pair for pair in pairs if _kind_of_query(after, pair) == wanted), None):
            queries.append(similar)
            after.play(*similar)
        before.play(*query)
    return Draft(rows, queries)


def _slid(rows: list[list[int]], settings: Settings) -> list[list[int]]:
    rules = settings.draft_rules
    if not slides_in_columns(rules):
        return [packed_line(row, rules) for row in rows]
    columns = [packed_line(list(column), rules) for column in zip(*rows)]
    return [list(row) for row in zip(*columns)]


def _kind_of_query(board: Board, query: Move) -> tuple[str | None, int | None]:
    """Return why a query fails, if it does, and the turns of a path that is legal or nearly so."""
    reason = board.verdict(*query, None).reason
    if reason == "same-cell":
        return reason, None
    path = board.straightest(*query, board.rules.most_turns + (reason == "no-route"))
    return reason, path.turns if path else None


def _candidates(before: Board, query: Move, after: Board, chance: Chance) -> Iterator[Move]:
    """Yield cells with the same two values, and for a legal query soon any legal move."""
    is_legal = before.verdict(*query, None).ok
    starts, ends = (_cells_with(after, before[cell]) for cell in query)
    for _ in range(TRIES // 10 if is_legal else TRIES) if starts and ends else ():
        start = chance.pick(starts)
        yield start, start if query[0] == query[1] else chance.pick(ends)
    if is_legal:
        moves = chance.shuffled(islice(after.moves(), TRIES))
        yield from (move for move in moves if after[move[0]] != FILLER)


def _cells_with(board: Board, value: int) -> list[Cell]:
    return [(r, c) for r, row in enumerate(board.values) for c, v in enumerate(row) if v == value]
