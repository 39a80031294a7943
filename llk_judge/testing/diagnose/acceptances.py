"""Why does a program accept an illegal move, list an illegal route, or find too good a one?"""

from __future__ import annotations

from llk_judge.core.check.checker import Fault
from llk_judge.core.formats.cases import Draft
from llk_judge.core.reader.sizes import MAX_SIDE
from llk_judge.core.rules.plain_search import shapes
from llk_judge.core.rules.route import Cell, Route, distance, leg
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.findings import Diagnosis
from llk_judge.testing.diagnose.lab import FailingInput, Lab
from llk_judge.testing.diagnose.patterns import emptied, filled, pattern_of
from llk_judge.testing.diagnose.places import AT_THE_EDGE, what_moving_shows
from llk_judge.testing.generate.sketches import FILLER, framed, size_of, sketch, variants

GUESSES = 6  # blocked routes that the program may have taken, before cells are tried one by one
_NO_ROUTE = {"tile": "A# #B", "turns": "A.# #.. ##B"}  # by what stops the route


def why_this_route(lab: Lab, draft: Draft, fault: Fault) -> Diagnosis:
    """The verdict is right, and the route is not."""
    near = [cell for cell in fault.cells if distance(cell, (0, 0)) < 3 * MAX_SIDE]
    listed = [(row - lab.border, column - lab.border) for row, column in near]
    if fault.obstacle == "edge" and (listed[0], listed[-1]) == draft.queries[0]:
        return Diagnosis("edge", Message("evidence.steps-off"))
    # If it takes that route when there is no other, its search is wrong, not its printing.
    passed = [cell for each in map(leg, listed, listed[1:]) for cell in each]
    no_other = filled(draft, [*listed[:1], *passed])
    if lab.board(no_other).judge(*draft.queries[0]).ok or not lab.fails(no_other):
        return Diagnosis("bad-route", Message("evidence.bad-route"))
    return why_accepted(lab, no_other)


def why_unfit_pair(lab: Lab, draft: Draft) -> Diagnosis:
    """It accepts two cells that are not two equal tiles."""
    board, query = lab.board(draft), draft.queries[0]
    if lab.fails(emptied(draft, query)):
        return Diagnosis("pair-check", Message(f"evidence.{board.judge(*query).reason}"))
    if any(len(board.tiles().get(board[cell], ())) > 1 for cell in query):
        return Diagnosis("through-a-tile", Message("evidence.third-tile"))
    return Diagnosis("unknown", Message("evidence.none"))


def why_accepted(lab: Lab, draft: Draft) -> Diagnosis:
    """It accepts a pair that no legal route joins, or counts too few segments."""
    is_legal = lab.board(draft).judge(*draft.queries[0]).ok
    if lab.settings.rules.outside and lab.settings.size_varies:
        draft = framed(framed(draft), FILLER)  # the ring cannot be filled, but these cells can
        if not lab.fails(draft):
            return AT_THE_EDGE
    draft = _blocked(lab, draft)
    board, query = lab.board(draft), draft.queries[0]
    if path := board.straightest(*query):
        if is_legal:
            return Diagnosis("unknown", Message("evidence.miscounts"))
        return Diagnosis("too-many-turns", Message("evidence.winding", turns=path.turns))
    place = what_moving_shows(lab, pattern_of(draft), size_of(draft))
    board.rules = board.rules._replace(outside=True)
    if place and place.cause == "unknown" and board.straightest(*query):
        return Diagnosis("edge", Message("evidence.only-outside"))
    return place or Diagnosis("through-a-tile", Message("evidence.no-path"))


def wrong_verdict_behind(lab: Lab, failure: FailingInput) -> FailingInput | None:
    """A route through a tile, or with too many turns, may come from a search that allows that.

    Then the program also accepts a pair that has no route, and that failure tells more.
    """
    fault = failure.trial.fault
    if not fault or fault.topic != "route" or lab.assignment.settled:
        return None
    picture = _NO_ROUTE.get(fault.obstacle or "")
    for draft in lab.placed(*variants(sketch(picture))) if picture else ():
        trial = lab.trial([draft])
        if trial.fault and trial.fault.topic == "answer":
            return FailingInput([draft], trial)
    return None


def _blocked(lab: Lab, draft: Draft) -> Draft:
    """Block as many paths as can be while the program is still wrong."""
    draft = _filled_but_for_one_route(lab, draft)
    while route := lab.board(draft).straightest(*draft.queries[0]):
        fuller = next(filter(lab.fails, _each_cell_blocked(draft, route)), None)
        if fuller is None:
            break
        draft = fuller
    return draft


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
