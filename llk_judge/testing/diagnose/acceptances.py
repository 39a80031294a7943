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
_NO_ROUTE = {"tile": "A# #B", "turns": "A.# #.. ##B"}  # sketches, by what stops the route


def why_this_route(lab: Lab, draft: Draft, fault: Fault) -> Diagnosis:
    """Find out why it gives the right verdict with an illegal route."""
    query = draft.queries[0]
    near = [cell for cell in fault.cells if distance(cell, (0, 0)) < 3 * MAX_SIDE]  # not junk
    listed = [(row - lab.border, column - lab.border) for row, column in near]
    if fault.obstacle == "edge" and (listed[0], listed[-1]) == query:
        return Diagnosis("edge", Message("evidence.steps-off"))
    # If it takes that route when there is no other, its search is wrong, not its printing.
    on_its_route = listed[:1]
    for corner, next_corner in zip(listed, listed[1:]):
        on_its_route += leg(corner, next_corner)
    no_other = filled(draft, on_its_route)
    if lab.board(no_other).judge(*query).ok or not lab.fails(no_other):
        return Diagnosis("bad-route", Message("evidence.bad-route"))
    return why_accepted(lab, no_other)


def why_unfit_pair(lab: Lab, draft: Draft) -> Diagnosis:
    """Find out why it accepts two cells that are not two equal tiles."""
    board = lab.board(draft)
    query = draft.queries[0]
    if lab.fails(emptied(draft, query)):
        return Diagnosis("pair-check", Message(f"evidence.{board.judge(*query).reason}"))
    cells_by_kind = board.tiles()
    if any(len(cells_by_kind.get(board[cell], ())) > 1 for cell in query):
        return Diagnosis("through-a-tile", Message("evidence.third-tile"))
    return Diagnosis("unknown", Message("evidence.none"))


def why_accepted(lab: Lab, draft: Draft) -> Diagnosis:
    """Find out why it accepts a pair that no legal route joins, or counts too few segments."""
    is_legal = lab.board(draft).judge(*draft.queries[0]).ok
    if lab.settings.rules.outside and lab.settings.size_varies:
        draft = framed(framed(draft), FILLER)  # the ring cannot be filled, but these cells can
        if not lab.fails(draft):
            return AT_THE_EDGE
    draft = _blocked(lab, draft)
    board = lab.board(draft)
    query = draft.queries[0]
    if path := board.straightest(*query):  # it needs this path to go wrong
        if is_legal:
            return Diagnosis("unknown", Message("evidence.miscounts"))
        return Diagnosis("too-many-turns", Message("evidence.winding", turns=path.turns))
    about_the_place = what_moving_shows(lab, pattern_of(draft), size_of(draft))
    if about_the_place is None:
        return Diagnosis("through-a-tile", Message("evidence.no-path"))
    # No path lies inside the board. If the outside ring would open one, it may have gone that way.
    board.rules = board.rules._replace(outside=True)
    if about_the_place.cause == "unknown" and board.straightest(*query):
        return Diagnosis("edge", Message("evidence.only-outside"))
    return about_the_place


def wrong_verdict_behind(lab: Lab, failure: FailingInput) -> FailingInput | None:
    """For a failure that is only an illegal route, return a wrong verdict with the same root.

    A route through a tile, or with too many turns, may come from a search that allows that.
    Then the program also accepts a pair that has no route, and that failure tells more.
    """
    fault = failure.trial.fault
    if not fault or fault.topic != "route" or lab.assignment.settled:
        return None
    if fault.obstacle not in _NO_ROUTE:
        return None
    for draft in lab.placed(*variants(sketch(_NO_ROUTE[fault.obstacle]))):
        trial = lab.trial([draft])
        if trial.fault and trial.fault.topic == "answer":
            return FailingInput([draft], trial)
    return None


def _blocked(lab: Lab, draft: Draft) -> Draft:
    """Block as many paths as can be while the program is still wrong."""
    draft = _filled_but_for_one_route(lab, draft)
    while route := lab.board(draft).straightest(*draft.queries[0]):
        fuller = lab.first_failure([blocked] for blocked in _ways_to_block(draft, route))
        if fuller is None:
            break
        draft = fuller.drafts[0]
    return draft


def _filled_but_for_one_route(lab: Lab, draft: Draft) -> Draft:
    """Fill the whole board, or else all but one likely route, if it is then still wrong."""
    board = lab.board(draft)
    query = draft.queries[0]

    def obstacles_and_length(route: Route) -> tuple[int, int, tuple[Cell, ...]]:
        obstacles = [cell for cell in route.cells if not board.is_free(cell)]
        return len(obstacles), len(route.cells), route.corners

    routes = sorted(shapes(board, *query), key=obstacles_and_length)[:GUESSES]
    if winding := board.straightest(*query):
        routes.insert(0, winding)
    for spared in [(), *(route.cells for route in routes)]:
        fuller = filled(draft, spared)
        if lab.fails(fuller):
            return fuller
    return draft


def _ways_to_block(draft: Draft, route: Route) -> list[Draft]:
    """Return the draft with one more tile on the route, for each cell of it on the board.

    Cells near the query's two tiles come first: a few of them cut every path.
    """
    height, width = size_of(draft)
    start, end = draft.queries[0]
    cells = [(r, c) for r, c in route.cells[1:-1] if 0 <= r < height and 0 <= c < width]
    cells.sort(key=lambda cell: min(distance(cell, start), distance(cell, end)))
    drafts = []
    for row, column in cells:
        rows = [values[:] for values in draft.rows]
        rows[row][column] = FILLER
        drafts.append(Draft(rows, draft.queries))
    return drafts
