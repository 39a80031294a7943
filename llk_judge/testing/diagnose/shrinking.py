"""Making a failing input as small as it can be while it still fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from llk_judge.core.formats.cases import WALL, Draft
from llk_judge.core.formats.format import Settings
from llk_judge.core.rules.board import board_under
from llk_judge.core.rules.route import Cell, Move, distance
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.lab import FailingInput, Lab
from llk_judge.testing.diagnose.patterns import emptied
from llk_judge.testing.generate.settling import is_at_rest
from llk_judge.testing.generate.sketches import blank_rows, shifted, size_of
from llk_judge.testing.generate.suites import Input
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Trial

Item = TypeVar("Item")


class Shrinker:
    """Tries smaller inputs, and keeps in `best` the last one that failed.

    The lab raises TimeoutError when time is up. `best` is a real failure at every moment.
    """

    def __init__(self, failure: FailingInput, lab: Lab, progress: Callable[[Message], object]):
        self.best = failure
        self._lab, self._settings, self._progress = lab, lab.settings, progress

    def shrink(self) -> None:
        """Go on until no case, query or tile can be dropped."""
        if fault := self.best.trial.fault:
            self._accepts(self.best.drafts[fault.case - 1 : fault.case])
        self._zoom_in()
        before = None
        while before is not self.best:
            before = self.best
            _drop_what_can_go(self.best.drafts, self._accepts)
            for number in range(len(self.best.drafts)):
                self._drop_queries(number)
                self._zoom_in()
                self._drop_tiles(number)
                self._drop_lines(number, axis=0)
                self._drop_lines(number, axis=1)
                self._centre(number)
                self._accepts_as(number, renumbered(self.best.drafts[number], 1))

    def _accepts(self, drafts: Input) -> bool:
        # A contest's case has at least one query. And a wrong verdict tells more than a crash or
        # a bad route, so it is never given up for one.
        form, outcome = self._settings.format, self.best.trial.outcome
        if not drafts or drafts == self.best.drafts:
            return False
        if (form.many_cases or outcome == Outcome.WA) and not all(
            draft.queries for draft in drafts
        ):
            return False
        named = (rows[r][c] for rows, queries in drafts for query in queries for r, c in query)
        if "empty-cell" in form.never_asked and not all(named):
            return False
        is_settled = self._lab.assignment.settled
        if is_settled and not all(is_at_rest(draft, self._settings) for draft in drafts):
            return False
        tiles = sum(len(_tiles(draft)) for draft in self.best.drafts)
        self._progress(Message("stress.shrinking", count=tiles))
        trial = self._lab.trial(drafts)
        tells_less = _has_wrong_verdict(self.best.trial) and not _has_wrong_verdict(trial)
        if tells_less or trial.outcome not in (outcome, Outcome.WA):
            return False
        self.best = FailingInput(drafts, trial)
        return True

    def _accepts_as(self, number: int, draft: Draft) -> bool:
        drafts = self.best.drafts
        return self._accepts([*drafts[:number], draft, *drafts[number + 1 :]])

    def _zoom_in(self) -> None:
        """Guess that only the query that went wrong matters, and only the tiles around it."""
        fault, (draft, *others) = self.best.trial.fault, self.best.drafts
        if others or not fault or not fault.query or len(draft.queries) < 2:
            return
        so_far = Draft(draft.rows, draft.queries[: fault.query])
        *_, last = split_queries(so_far, self._settings)
        (query,) = last.queries
        near = [cell for cell in _tiles(last) if _detour(cell, query) <= 4]
        for guess in (emptied(last, query), emptied(last, near), last, so_far):
            if self._accepts([guess]):
                return

    def _drop_queries(self, number: int) -> None:
        rows, queries = self.best.drafts[number]
        _drop_what_can_go(queries, lambda kept: self._accepts_as(number, Draft(rows, kept)))

    def _drop_tiles(self, number: int) -> None:
        draft = self.best.drafts[number]
        tiles = _tiles(draft)
        if draft.queries:  # far tiles first: they are the likeliest to go in one piece
            query = draft.queries[-1]
            tiles.sort(key=lambda cell: (-_detour(cell, query), cell in query))
        _drop_what_can_go(tiles, lambda kept: self._accepts_as(number, emptied(draft, kept)))

    def _drop_lines(self, number: int, axis: int) -> None:
        """Where the size is fixed, empty lines at the end take the place of those that go."""
        draft, is_fixed = self.best.drafts[number], not self._settings.size_varies
        named = {cell[axis] for query in draft.queries for cell in query}
        used = {cell[axis] for cell in _tiles(draft)} | named
        lines = range(size_of(draft)[axis])
        margin = {
            n for n in lines if is_fixed and not min(used, default=0) < n < max(used, default=0)
        }

        def accepts(kept: list[int]) -> bool:
            smaller = _with_lines(draft, axis, sorted({*kept, *named, *margin}) or [0])
            if is_fixed:
                rows = blank_rows(size_of(draft))
                for row, values in zip(rows, smaller.rows):
                    row[: len(values)] = values
                smaller = Draft(rows, smaller.queries)
            return self._accepts_as(number, smaller)

        _drop_what_can_go([n for n in lines if n not in named and n not in margin], accepts)

    def _centre(self, number: int) -> None:
        """Move everything to the middle, so that a case stays at an edge only if that matters."""
        draft = self.best.drafts[number]
        cells = _tiles(draft) + [cell for query in draft.queries for cell in query]
        if cells:
            down, right = (
                (side - 1 - min(spots) - max(spots)) // 2
                for side, spots in zip(size_of(draft), zip(*cells))
            )
            rows = [row[-right:] + row[:-right] for row in draft.rows[-down:] + draft.rows[:-down]]
            self._accepts_as(number, Draft(rows, shifted(draft.queries, down, right)))


def halved(lab: Lab, failure: FailingInput) -> FailingInput:
    """Keep a half of the boards, and then of the queries, for as long as one half fails."""
    with suppress(TimeoutError):
        while half := lab.first_failure(_halves(failure.drafts, lab.settings)):
            failure = half
    return failure


def _halves(drafts: Input, settings: Settings) -> list[Input]:
    if middle := len(drafts) // 2:
        return [drafts[:middle], drafts[middle:]]
    rows, queries = drafts[0]
    if middle := len(queries) // 2:
        later = list(split_queries(drafts[0], settings))[middle].rows
        return [[Draft(rows, queries[:middle])], [Draft(later, queries[middle:])]]
    return []


def renumbered(draft: Draft, first: int) -> Draft:
    """Give the kinds the small numbers from `first` on, starting with those that queries name."""
    rows, queries = draft
    named = [rows[row][column] for query in queries for row, column in query]
    values = dict.fromkeys([*named, *(value for row in rows for value in row)])
    kinds = [value for value in values if value not in (0, WALL)]
    names = {value: name for name, value in enumerate(kinds, first)}
    return Draft([[names.get(value, value) for value in row] for row in rows], queries)


def split_queries(draft: Draft, settings: Settings) -> Iterator[Draft]:
    """Yield each query by itself, on the board as the queries before it leave it."""
    board = board_under(settings.draft_rules, draft.rows)
    for query in draft.queries:
        yield Draft(board.rows, [query])
        board.play(*query)


def _has_wrong_verdict(trial: Trial) -> bool:
    return trial.fault is not None and trial.fault.topic == "answer"


def _drop_what_can_go(items: list[Item], accepts: Callable[[list[Item]], bool]) -> None:
    """Try dropping everything, then each half, each quarter and so on down to each item."""
    chunk = len(items)
    while chunk:
        start = 0
        while start < len(items):
            kept = items[:start] + items[start + chunk :]
            if accepts(kept):
                items = kept
            else:
                start += chunk
        chunk = min((chunk + 1) // 2, len(items)) if chunk > 1 else 0


def _tiles(draft: Draft) -> list[Cell]:
    return [(r, c) for r, row in enumerate(draft.rows) for c, value in enumerate(row) if value]


def _detour(cell: Cell, query: Move) -> int:
    return distance(query[0], cell) + distance(cell, query[1]) - distance(*query)


def _with_lines(draft: Draft, axis: int, kept: list[int]) -> Draft:
    """Keep only some rows (axis 0) or columns (axis 1), and move the queries along."""

    def moved(cell: Cell) -> Cell:
        return (cell[0], kept.index(cell[1])) if axis else (kept.index(cell[0]), cell[1])

    rows = [[row[n] for n in kept] for row in draft.rows] if axis else [draft.rows[n] for n in kept]
    return Draft(rows, [(moved(start), moved(end)) for start, end in draft.queries])
