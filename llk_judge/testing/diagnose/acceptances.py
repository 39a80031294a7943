"""Why does a program accept an illegal move, or find a better route than there is?"""

from __future__ import annotations

from llk_judge.core.formats.cases import Draft
from llk_judge.core.rules.plain_search import shapes
from llk_judge.core.rules.route import Cell, Reason, Route, distance
from llk_judge.messages.message import Message
from llk_judge.testing.cases.sketches import FILLER, blank_rows, framed, size_of
from llk_judge.testing.diagnose.lab import Diagnosis, Lab
from llk_judge.testing.diagnose.patterns import filled, pattern_of
from llk_judge.testing.diagnose.places import diagnose_position

GUESSES = 6  # blocked routes that the program may have taken, before cells are tried one by one


def explain_acceptance(lab: Lab, draft: Draft, reason: Reason | None) -> Diagnosis:
    if reason not in (None, "no-route"):
        return _unfit_pair(lab, draft, reason)
    if lab.settings.rules.outside and lab.settings.size_varies:
        # The ring cannot be filled, so make ordinary cells of it.
        inside = framed(framed(draft), FILLER)
        if not lab.fails(inside):
            return Diagnosis("edge", Message("evidence.away-from-the-edge"))
        draft = inside
    draft = _with_a_guess_filled(lab, draft)
    while route := lab.board(draft).straightest(*draft.queries[0]):
        blocked = next((each for each in _each_cell_blocked(draft, route) if lab.fails(each)), None)
        if blocked is None:
            if reason is None:
                return Diagnosis("unknown", Message("evidence.miscounts"))
            return Diagnosis("too-many-turns", Message("evidence.winding", turns=route.turns))
        draft = blocked
    diagnosis = diagnose_position(lab, pattern_of(draft), size_of(draft))
    if diagnosis and diagnosis.cause == "unknown" and _leaves_the_board(lab, draft):
        return Diagnosis("edge", Message("evidence.only-outside"))
    return diagnosis or Diagnosis("through-a-tile", Message("evidence.no-path"))


def _unfit_pair(lab: Lab, draft: Draft, reason: Reason | None) -> Diagnosis:
    bare = Draft(blank_rows(size_of(draft)), draft.queries)
    for row, column in draft.queries[0]:
        bare.rows[row][column] = draft.rows[row][column]
    if lab.fails(bare):
        return Diagnosis("pair-check", Message(f"evidence.{reason}"))
    board = lab.board(draft)
    if any(len(board.tiles().get(board[cell], ())) > 1 for cell in draft.queries[0]):
        return Diagnosis("through-a-tile", Message("evidence.third-tile"))
    return Diagnosis("unknown", Message("evidence.none"))


def _with_a_guess_filled(lab: Lab, draft: Draft) -> Draft:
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


def _leaves_the_board(lab: Lab, draft: Draft) -> bool:
    board = lab.board(draft)
    board.outside = True
    return board.straightest(*draft.queries[0]) is not None
