"""Why does a program fail the simplest case? It has more likely misread the task than the rule."""

from __future__ import annotations

from llk_judge.core.check.lenience import tidied
from llk_judge.core.check.output import verdicts_in
from llk_judge.core.formats.cases import Draft
from llk_judge.core.output import answer_to
from llk_judge.core.reader.sizes import Size, size_text
from llk_judge.core.rules.route import Cell, Move
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose import forms
from llk_judge.testing.diagnose.findings import Diagnosis, known_mistake
from llk_judge.testing.diagnose.lab import FailingInput, Lab
from llk_judge.testing.generate.sketches import blank_rows, shifted
from llk_judge.testing.generate.suites import board_size
from llk_judge.testing.run.outcome import Outcome


def misreading(lab: Lab, failure: FailingInput) -> Diagnosis | None:
    """Return the cause, if a program fails because of how it reads or writes."""
    draft = failure.drafts[0]
    outcome = failure.trial.outcome
    said, right = _verdicts(lab, draft)
    if outcome in (Outcome.TLE, Outcome.OLE) and said[: len(right)] == right:
        return known_mistake("input-output", "never-ends")
    if outcome == Outcome.PE and said[:-1] == right and said[-1] in right:
        return known_mistake("input-output", "once-too-often")
    if outcome == Outcome.PE and said == right[:1] and _stops_after_a_legal_move(lab, draft):
        return known_mistake("input-output", "only-the-first")
    if outcome == Outcome.WA and _takes_no_cell_for_empty(lab):
        return known_mistake("input-output", "nothing-is-empty")
    if outcome == Outcome.WA and lab.settings.format.rules and _counts_from_zero(lab, draft):
        return Diagnosis("input-output", Message("evidence.counts-from-zero"))
    if outcome == Outcome.RE and failure.trial.forgivable and not lab.has_own_files:
        return known_mistake("crash", "ends-badly")
    if outcome == Outcome.TLE and _hangs_on_zeros(lab):
        return None  # zeros end the input in every form, so there is no need to wait on each
    return forms.other_form(lab)


def bad_start(lab: Lab, failure: FailingInput) -> Diagnosis | None:
    """Return the cause, if it is wrong on the first two queries, which need no tile removed."""
    draft = failure.drafts[0]
    outcome = failure.trial.outcome
    queries = draft.queries[:2]  # one that fails, and one that succeeds
    if outcome in (Outcome.TLE, Outcome.OLE):
        return None
    if outcome == Outcome.RE and lab.subject.is_function:
        return None  # a program may crash on input that it misreads, but a function reads none
    if _understands(lab, draft, queries):
        return None
    refusal = lab.trial([Draft(draft.rows, queries[:1])])
    success = lab.trial([Draft(draft.rows, queries[1:])])
    if verdicts_in(success.output) != verdicts_in(refusal.output):  # it tells the two apart
        only_the_success = refusal.outcome == Outcome.AC and success.outcome == Outcome.WA
        if only_the_success and not lab.settings.lists_routes:
            return Diagnosis("input-output", Message("evidence.other-number"))
    elif _swaps_coordinates(lab, draft, queries):
        return Diagnosis("rows-and-columns", Message("evidence.swapped"), needs_a_look=True)
    if size := _shape_that_suits(lab, queries):
        return Diagnosis("rows-and-columns", Message("evidence.reshaped", size=size_text(size)))
    return None


def _verdicts(lab: Lab, draft: Draft) -> tuple[list[str], list[str]]:
    """Return the verdicts that it gives, without any prompts, and the right ones."""
    task = lab.task([draft])
    right = answer_to(task.data, task.settings, "none")
    output, _ = tidied(lab.trial([draft]).output, right, task.settings)
    return verdicts_in(output), verdicts_in(right.encode())


def _stops_after_a_legal_move(lab: Lab, draft: Draft) -> bool:
    """Say whether it also stops after one answer when the first query is a legal move.

    The simplest case starts with a refusal, and to print one refusal may be chance.
    """
    if lab.settings.format.many_cases:
        return False
    refused, legal = draft.queries[:2]
    said, right = _verdicts(lab, Draft(draft.rows, [legal, refused]))
    return said == right[:1]


def _takes_no_cell_for_empty(lab: Lab) -> bool:
    """Say whether it joins neighbours, be they tiles or empty cells, and nothing else."""
    if "empty-cell" in lab.settings.format.never_asked:
        return False
    neighbours = _lone_pair(lab, (1, 1), (1, 2))
    apart = _lone_pair(lab, (1, 1), (1, 3))
    empty_cells = Draft(blank_rows(lab.size), neighbours.queries)
    return lab.fails(apart) and not lab.fails(neighbours) and lab.fails(empty_cells)


def _counts_from_zero(lab: Lab, draft: Draft) -> bool:
    """Say whether it is right once every number of the queries is one less.

    Among many tiles a wrong reading can be right by chance, so a lone pair has to agree.
    """
    both = (draft, _lone_pair(lab, (1, 3), (1, 4)))
    return all(_understands(lab, case, shifted(case.queries, -1, -1)) for case in both)


def _hangs_on_zeros(lab: Lab) -> bool:
    """Say whether it runs out of time even on an input of nothing but zeros."""
    if lab.has_own_files:
        return False
    zeros = Draft(blank_rows(lab.size), [((0, 0), (0, 0))])
    return lab.hurried(forms.SHORT_LIMIT).trial([zeros]).outcome == Outcome.TLE


def _swaps_coordinates(lab: Lab, draft: Draft, queries: list[Move]) -> bool:
    """Say whether it is right once each cell is given as its column and then its row."""
    if min(lab.size) <= 5:  # a swapped cell would lie off the board
        return False
    return _understands(lab, draft, [(start[::-1], end[::-1]) for start, end in queries])


def _shape_that_suits(lab: Lab, queries: list[Move]) -> Size | None:
    """Return a size at which it gets these queries right: ours the other way round, or a square."""
    settings = lab.assignment.settings
    height, width = board_size(settings)
    sizes = [(width, height)]
    if settings.size_varies:
        sizes.append((8, 8))
    for size in sizes:
        reshaped = lab.with_settings(settings._replace(size=size))
        if any(_understands(reshaped, draft, queries) for draft in reshaped.simplest_case()):
            return size
    return None


def _lone_pair(lab: Lab, start: Cell, end: Cell) -> Draft:
    """Return a board with only two tiles, and a query about them."""
    rows = blank_rows(lab.size)
    for row, column in (start, end):
        rows[row][column] = 1
    return Draft(rows, [(start, end)])


def _understands(lab: Lab, draft: Draft, asked: list[Move]) -> bool:
    """Say whether it answers `asked` with the verdicts that the draft's first queries should get.

    `asked` is those queries, perhaps written another way, such as with row and column swapped.
    """
    task = lab.task([Draft(draft.rows, draft.queries[: len(asked)])])
    right = answer_to(task.data, task.settings).encode()
    return verdicts_in(lab.trial([Draft(draft.rows, asked)]).output) == verdicts_in(right)
