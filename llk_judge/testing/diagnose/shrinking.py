"""Making a failing input as small as it can be while it still fails.

A line is a row or a column. `axis` says which: 0 for rows, and 1 for columns.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from llk_judge.core.formats.cases import WALL, Draft
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.sizes import Size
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

NEAR = 4  # a tile is near a query if a visit to it makes the way at most so many steps longer


class Shrinker:
    """Tries smaller inputs, and keeps in `best` the last one that failed.

    The lab raises TimeoutError when time is up. `best` is a real failure at every moment.
    A method's `number` says which draft of `best` it works on.
    """

    def __init__(self, failure: FailingInput, lab: Lab, progress: Callable[[Message], object]):
        self.best = failure
        self._lab = lab
        self._progress = progress

    def shrink(self) -> None:
        """Go on until no case, query or tile can be dropped."""
        if fault := self.best.trial.fault:  # guess that only the case that went wrong matters
            self._try(self.best.drafts[fault.case - 1 : fault.case])
        self._zoom_in()
        before = None
        while before is not self.best:
            before = self.best
            _drop_what_can_go(self.best.drafts, self._try)
            for number in range(len(self.best.drafts)):
                self._drop_queries(number)
                self._zoom_in()
                self._drop_tiles(number)
                self._drop_lines(number, axis=0)
                self._drop_lines(number, axis=1)
                self._centre(number)
                self._try_draft(number, renumbered(self.best.drafts[number], 1))

    def _try(self, drafts: Input) -> bool:
        """Run an input, and keep it as `best` if it fails the same way or with WA.

        Say whether it was kept.
        """
        if not drafts or drafts == self.best.drafts or not self._is_fair(drafts):
            return False
        tiles = sum(len(_tiles(draft)) for draft in self.best.drafts)
        self._progress(Message("stress.shrinking", count=tiles))
        trial = self._lab.trial(drafts)
        if trial.outcome not in (self.best.trial.outcome, Outcome.WA):
            return False
        if _has_wrong_verdict(self.best.trial) and not _has_wrong_verdict(trial):
            return False  # a wrong verdict tells more than a bad route
        self.best = FailingInput(drafts, trial)
        return True

    def _try_draft(self, number: int, draft: Draft) -> bool:
        """Try the best input with one of its drafts replaced."""
        drafts = self.best.drafts[:]
        drafts[number] = draft
        return self._try(drafts)

    def _is_fair(self, drafts: Input) -> bool:
        """Say whether an input keeps what the assignment promises, and can still show the fault."""
        settings = self._lab.settings
        needs_a_query = settings.format.many_cases or self.best.trial.outcome == Outcome.WA
        for draft in drafts:
            if needs_a_query and not draft.queries:
                return False
            if "empty-cell" in settings.format.never_asked and 0 in _named_values(draft):
                return False
            if self._lab.assignment.settled and not is_at_rest(draft, settings):
                return False
        return True

    def _zoom_in(self) -> None:
        """Guess that only the query that went wrong matters, and only the tiles around it."""
        fault = self.best.trial.fault
        draft = self.best.drafts[0]
        if len(self.best.drafts) > 1 or len(draft.queries) < 2 or not fault or not fault.query:
            return
        so_far = Draft(draft.rows, draft.queries[: fault.query])
        last = list(split_queries(so_far, self._lab.settings))[-1]
        query = last.queries[0]
        near = [cell for cell in _tiles(last) if _detour(cell, query) <= NEAR]
        for guess in (emptied(last, query), emptied(last, near), last, so_far):
            if self._try([guess]):
                return

    def _drop_queries(self, number: int) -> None:
        rows, queries = self.best.drafts[number]
        _drop_what_can_go(queries, lambda kept: self._try_draft(number, Draft(rows, kept)))

    def _drop_tiles(self, number: int) -> None:
        draft = self.best.drafts[number]
        tiles = _tiles(draft)
        if draft.queries:  # far tiles first: they are the likeliest to go in one piece
            query = draft.queries[-1]
            tiles.sort(key=lambda cell: (-_detour(cell, query), cell in query))
        _drop_what_can_go(tiles, lambda kept: self._try_draft(number, emptied(draft, kept)))

    def _drop_lines(self, number: int, axis: int) -> None:
        """Drop rows or columns. Where the size is fixed, empty ones at the end take their place."""
        draft = self.best.drafts[number]
        is_fixed = not self._lab.settings.size_varies
        lines = range(size_of(draft)[axis])
        staying = {cell[axis] for cell in _named_cells(draft)}
        if is_fixed:  # only lines between the outermost tiles can go
            used = staying | {cell[axis] for cell in _tiles(draft)}
            first, last = min(used, default=0), max(used, default=0)
            staying |= {line for line in lines if not first < line < last}

        def try_lines(kept: list[int]) -> bool:
            wanted = sorted({*kept, *staying})
            if not wanted:  # a board has at least one
                wanted = [0]
            smaller = _with_lines(draft, axis, wanted)
            if is_fixed:
                smaller = _padded(smaller, size_of(draft))
            return self._try_draft(number, smaller)

        _drop_what_can_go([line for line in lines if line not in staying], try_lines)

    def _centre(self, number: int) -> None:
        """Move everything to the middle, so that a case stays at an edge only if that matters."""
        draft = self.best.drafts[number]
        cells = _tiles(draft) + _named_cells(draft)
        if not cells:
            return
        height, width = size_of(draft)
        down = _shift_to_the_middle([row for row, _ in cells], height)
        right = _shift_to_the_middle([column for _, column in cells], width)
        rows = blank_rows((height, width))
        for row, column in cells:
            rows[row + down][column + right] = draft.rows[row][column]
        self._try_draft(number, Draft(rows, shifted(draft.queries, down, right)))


def halved(lab: Lab, failure: FailingInput) -> FailingInput:
    """Keep a half of the boards, and then of the queries, for as long as one half fails."""
    with suppress(TimeoutError):
        while half := lab.first_failure(_halves(failure.drafts, lab.settings)):
            failure = half
    return failure


def renumbered(draft: Draft, first: int) -> Draft:
    """Give the kinds the small numbers from `first` on, starting with those that queries name."""
    values = _named_values(draft) + [value for row in draft.rows for value in row]
    kinds = [value for value in dict.fromkeys(values) if value not in (0, WALL)]
    numbers = {kind: number for number, kind in enumerate(kinds, first)}
    rows = [[numbers.get(value, value) for value in row] for row in draft.rows]
    return Draft(rows, draft.queries)


def split_queries(draft: Draft, settings: Settings) -> Iterator[Draft]:
    """Yield each query by itself, on the board as the queries before it leave it."""
    board = board_under(settings.draft_rules, draft.rows)
    for query in draft.queries:
        yield Draft(board.rows, [query])
        board.play(*query)


def _halves(drafts: Input, settings: Settings) -> list[Input]:
    """Return the two halves of an input, or none if it is down to one query."""
    if len(drafts) > 1:
        middle = len(drafts) // 2
        return [drafts[:middle], drafts[middle:]]
    rows, queries = drafts[0]
    if len(queries) < 2:
        return []
    middle = len(queries) // 2
    later_rows = list(split_queries(drafts[0], settings))[middle].rows
    return [[Draft(rows, queries[:middle])], [Draft(later_rows, queries[middle:])]]


def _drop_what_can_go(items: list[Item], still_fails: Callable[[list[Item]], bool]) -> None:
    """Try dropping everything, then each half, each quarter and so on down to each item."""
    chunk = len(items)
    while chunk > 0:
        start = 0
        while start < len(items):
            kept = items[:start] + items[start + chunk :]
            if still_fails(kept):
                items = kept
            else:
                start += chunk
        if chunk == 1:
            return
        chunk = min((chunk + 1) // 2, len(items))


def _has_wrong_verdict(trial: Trial) -> bool:
    return trial.fault is not None and trial.fault.topic == "answer"


def _tiles(draft: Draft) -> list[Cell]:
    """Return the cells that are not empty."""
    return [(r, c) for r, row in enumerate(draft.rows) for c, value in enumerate(row) if value]


def _named_cells(draft: Draft) -> list[Cell]:
    """Return the cells that the queries name."""
    return [cell for query in draft.queries for cell in query]


def _named_values(draft: Draft) -> list[int]:
    return [draft.rows[row][column] for row, column in _named_cells(draft)]


def _detour(cell: Cell, query: Move) -> int:
    """Return the steps that a visit to the cell adds to the way between the query's cells."""
    start, end = query
    return distance(start, cell) + distance(cell, end) - distance(start, end)


def _shift_to_the_middle(lines: list[int], count: int) -> int:
    """Return how far these lines must move to lie in the middle of `count` lines."""
    before, after = min(lines), count - 1 - max(lines)
    return (after - before) // 2


def _with_lines(draft: Draft, axis: int, kept: list[int]) -> Draft:
    """Keep only some rows or columns, and move the queries along."""
    height, width = size_of(draft)
    kept_rows = kept if axis == 0 else list(range(height))
    kept_columns = kept if axis == 1 else list(range(width))

    def moved(cell: Cell) -> Cell:
        return kept_rows.index(cell[0]), kept_columns.index(cell[1])

    rows = [[draft.rows[row][column] for column in kept_columns] for row in kept_rows]
    return Draft(rows, [(moved(start), moved(end)) for start, end in draft.queries])


def _padded(draft: Draft, size: Size) -> Draft:
    """Add empty rows at the bottom, and empty columns at the right, up to this size."""
    rows = blank_rows(size)
    for row, values in zip(rows, draft.rows):
        row[: len(values)] = values
    return Draft(rows, draft.queries)
