"""Why does a program accept an illegal move, list an illegal route, or find too good a one?"""

from __future__ import annotations

from functools import cached_property

from llk_judge.core.formats.cases import Draft
from llk_judge.core.reader.sizes import MAX_SIDE, Size
from llk_judge.core.rules.plain_search import shapes
from llk_judge.core.rules.route import Cell, Route, distance, leg
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.lab import Failure, Lab
from llk_judge.testing.diagnose.patterns import Pattern, emptied, filled, pattern_of
from llk_judge.testing.diagnose.places import WrongVerdict
from llk_judge.testing.diagnose.symptoms import Symptom
from llk_judge.testing.generate.sketches import FILLER, framed, size_of, sketch, variants

GUESSES = 6  # blocked routes that the program may have taken, before cells are tried one by one
_NO_ROUTE = {"route.tile": "A# #B", "route.turns": "A.# #.. ##B"}  # by the rule that is broken


class WrongRoute(Symptom):
    """The verdict is right, and the route is not."""

    def __init__(self, lab: Lab, failure: Failure) -> None:
        super().__init__(lab, failure)
        assert failure.trial.fault
        self._draft, self._broken = failure.drafts[0], failure.trial.fault.broken
        border = int(lab.assignment.settings.rules.border)
        listed = [
            cell for cell in failure.trial.fault.cells if distance(cell, (0, 0)) < 3 * MAX_SIDE
        ]
        self._listed = [(row - border, column - border) for row, column in listed]

    def steps_off_the_board(self) -> Message | None:
        leaves = self._broken and self._broken.kind == "route.leaves"
        if leaves and (self._listed[0], self._listed[-1]) == self._draft.queries[0]:
            return Message("evidence.steps-off")
        return None

    def is_right_with_no_other_route(self) -> Message | None:
        """If it takes that route when there is no other, its search is wrong, not its printing."""
        draft = self.with_no_other_route()
        if self.lab.board(draft).judge(*draft.queries[0]).ok or not self.lab.fails(draft):
            return Message("evidence.bad-route")
        return None

    def with_no_other_route(self) -> Draft:
        legs = map(leg, self._listed, self._listed[1:])
        return filled(self._draft, [*self._listed[:1], *(cell for each in legs for cell in each)])


class UnfitPair(Symptom):
    """It accepts two cells that are not two equal tiles."""

    def is_wrong_on_an_empty_board(self) -> Message | None:
        (draft,) = self.failure.drafts
        bare = emptied(draft, draft.queries[0])
        reason = self.lab.board(draft).judge(*draft.queries[0]).reason
        return Message(f"evidence.{reason}") if self.lab.fails(bare) else None

    def needs_a_third_tile(self) -> Message | None:
        (draft,) = self.failure.drafts
        board = self.lab.board(draft)
        has_more = any(len(board.tiles().get(board[cell], ())) > 1 for cell in draft.queries[0])
        return Message("evidence.third-tile") if has_more else None


class Acceptance(WrongVerdict):
    """It accepts the pair of `draft`, which no legal route joins, or counts too few segments."""

    def __init__(self, lab: Lab, failure: Failure, draft: Draft) -> None:
        super().__init__(lab, failure)
        self._is_legal = lab.board(draft).judge(*draft.queries[0]).ok
        # The ring cannot be filled, so make ordinary cells of it.
        self._ring_is_on_the_board = lab.settings.rules.outside and lab.settings.size_varies
        self._draft = framed(framed(draft), FILLER) if self._ring_is_on_the_board else draft

    @cached_property
    def _blocked(self) -> Draft:
        """The draft with as many paths blocked as can be while it is still wrong."""
        lab, draft = self.lab, _filled_but_for_one_route(self.lab, self._draft)
        while route := lab.board(draft).straightest(*draft.queries[0]):
            fuller = next(filter(lab.fails, _each_cell_blocked(draft, route)), None)
            if fuller is None:
                break
            draft = fuller
        return draft

    def failing_pattern(self) -> tuple[Pattern, Size]:
        return pattern_of(self._blocked), size_of(self._blocked)

    def is_right_without_the_ring(self) -> Message | None:
        is_right = self._ring_is_on_the_board and not self.lab.fails(self._draft)
        return Message("evidence.away-from-the-edge") if is_right else None

    def counts_too_few_segments(self) -> Message | None:
        return Message("evidence.miscounts") if self._is_legal and self._path_left() else None

    def needs_every_cell_of_a_winding_path(self) -> Message | None:
        path = self._path_left()
        return Message("evidence.winding", turns=path.turns) if path else None

    def goes_round_the_outside(self) -> Message | None:
        is_the_only_way = self.place and self._path_left(outside=True)
        return Message("evidence.only-outside") if is_the_only_way else None

    def otherwise(self) -> Message:
        return Message("evidence.no-path")

    def _path_left(self, outside: bool = False) -> Route | None:
        board = self.lab.board(self._blocked)
        board.rules = board.rules._replace(outside=board.outside or outside)
        return board.straightest(*self._blocked.queries[0])


def wrong_verdict_behind(lab: Lab, failure: Failure) -> Failure | None:
    """A route through a tile, or with too many turns, may come from a search that allows that.

    Then the program also accepts a pair that has no route, and that failure tells more.
    """
    fault = failure.trial.fault
    if not fault or fault.topic != "route" or not fault.broken or lab.assignment.settled:
        return None
    picture = _NO_ROUTE.get(fault.broken.kind)
    for draft in lab.placed(*variants(sketch(picture))) if picture else ():
        trial = lab.trial([draft])
        if trial.fault and trial.fault.topic == "answer":
            return Failure([draft], trial)
    return None


def _filled_but_for_one_route(lab: Lab, draft: Draft) -> Draft:
    """Fill all but one route, if the program is still wrong then."""
    board, query = lab.board(draft), draft.queries[0]

    def obstacles_and_length(route: Route) -> tuple[int, int, tuple[Cell, ...]]:
        return sum(not board.is_free(cell) for cell in route.cells), len(route.cells), route.corners

    winding = board.straightest(*query)
    guesses = sorted(shapes(board, *query), key=obstacles_and_length)[:GUESSES]
    spared = [(), *(route.cells for route in [*([winding] if winding else []), *guesses])]
    return next((each for cells in spared if lab.fails(each := filled(draft, cells))), draft)


def _each_cell_blocked(draft: Draft, route: Route) -> list[Draft]:
    """Cells near the two tiles come first: a few of them cut every path."""
    height, width = size_of(draft)
    cells = [(r, c) for r, c in route.cells[1:-1] if 0 <= r < height and 0 <= c < width]
    drafts = []
    for row, column in sorted(
        cells, key=lambda cell: min(distance(cell, end) for end in draft.queries[0])
    ):
        drafts.append(Draft([line[:] for line in draft.rows], draft.queries))
        drafts[-1].rows[row][column] = FILLER
    return drafts
