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
    """Raise UsageError if `--settled` is given without gravity."""
    if settled and not settings.rules.gravity:
        raise UsageError(Message("stress.settled-needs-gravity"))


def is_at_rest(draft: Draft, settings: Settings) -> bool:
    """Say whether no tile of a draft can slide."""
    return not settings.rules.gravity or _slid(draft.rows, settings) == draft.rows


def settle(draft: Draft, settings: Settings, chance: Chance) -> Draft:
    """Let the tiles slide, and aim each query at a pair like the one that it asked about.

    A query for which no such pair is found is left out.
    """
    rows = _slid(draft.rows, settings)
    before = board_under(settings.draft_rules, draft.rows)
    after = board_under(settings.draft_rules, rows)
    queries = []
    for query in draft.queries:
        wanted = _kind_of_query(before, query)
        pairs = chain([query], _candidates(before, query, after, chance))
        if similar := next((pair for pair in pairs if _kind_of_query(after, pair) == wanted), None):
            queries.append(similar)
            after.play(*similar)
        before.play(*query)
    return Draft(rows, queries)


def _slid(rows: list[list[int]], settings: Settings) -> list[list[int]]:
    """Return the rows after every tile has slid as far as it goes."""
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
    most_turns = board.rules.most_turns
    if reason == "no-route":
        most_turns += 1
    path = board.straightest(*query, most_turns)
    return reason, path.turns if path else None


def _candidates(before: Board, query: Move, after: Board, chance: Chance) -> Iterator[Move]:
    """Yield pairs of the board `after` that may stand in for a query of the board `before`.

    Random pairs with the same two values come first. For a legal query, any legal moves follow.
    """
    is_legal = before.verdict(*query, None).ok
    starts = _cells_with(after, before[query[0]])
    ends = _cells_with(after, before[query[1]])
    if starts and ends:
        for _ in range(TRIES // 10 if is_legal else TRIES):
            start = chance.pick(starts)
            end = start if query[0] == query[1] else chance.pick(ends)
            yield start, end
    if is_legal:
        moves = chance.shuffled(islice(after.moves(), TRIES))
        yield from (move for move in moves if after[move[0]] != FILLER)


def _cells_with(board: Board, value: int) -> list[Cell]:
    return [(r, c) for r, row in enumerate(board.values) for c, v in enumerate(row) if v == value]
