"""A program that fails the simplest case has more likely misread the task than the rule."""

from __future__ import annotations

from llk_judge.core.check.lenience import tidied
from llk_judge.core.check.output import verdicts_in
from llk_judge.core.formats.cases import Draft
from llk_judge.core.output import answer_to
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.rules.route import Cell, Move
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose import assignments
from llk_judge.testing.diagnose.findings import Diagnosis, known_mistake
from llk_judge.testing.diagnose.lab import FailingInput, Lab
from llk_judge.testing.generate.sketches import blank_rows, shifted
from llk_judge.testing.generate.suites import board_size
from llk_judge.testing.run.outcome import Outcome


def misreading(lab: Lab, failure: FailingInput) -> Diagnosis | None:
    """Does a program fail because of how it reads or writes?"""
    draft, outcome = failure.drafts[0], failure.trial.outcome
    said, right = _answers(lab, draft)
    if outcome in (Outcome.TLE, Outcome.OLE) and said[: len(right)] == right:
        return known_mistake("input-output", "never-ends")
    if outcome == Outcome.PE and said[:-1] == right and said[-1] in right:
        return known_mistake("input-output", "once-too-often")
    if outcome == Outcome.PE and said == right[:1] and _answers_one_legal_move(lab, draft):
        return known_mistake("input-output", "only-the-first")
    if outcome == Outcome.WA and _takes_no_cell_for_empty(lab):
        return known_mistake("input-output", "nothing-is-empty")
    if outcome == Outcome.WA and lab.settings.format.rules and _counts_from_zero(lab, draft):
        return Diagnosis("input-output", Message("evidence.counts-from-zero"))
    if outcome == Outcome.RE and failure.trial.forgivable and not lab.has_own_files:
        return known_mistake("crash", "ends-badly")
    if outcome == Outcome.TLE and _hangs_on_zeros(lab):
        return None
    return assignments.other_form(lab)


def bad_start(lab: Lab, failure: FailingInput) -> Diagnosis | None:
    """Why is it wrong on the first two queries, which need no tile removed?"""
    draft, outcome = failure.drafts[0], failure.trial.outcome
    queries = draft.queries[:2]
    # A program may crash on input that it misreads. A function's exception says enough.
    crashes = outcome == Outcome.RE and not lab.subject.is_function
    if not (crashes or outcome in (Outcome.WA, Outcome.PE)) or _understands(lab, draft, queries):
        return None
    refusal, success = (lab.trial([Draft(draft.rows, [query])]) for query in queries)
    if verdicts_in(success.output) != verdicts_in(refusal.output):
        only_the_success = (refusal.outcome, success.outcome) == (Outcome.AC, Outcome.WA)
        if only_the_success and not lab.settings.lists_routes:
            return Diagnosis("input-output", Message("evidence.other-number"))
    elif min(lab.size) > 5 and _understands(lab, draft, [(a[::-1], b[::-1]) for a, b in queries]):
        return Diagnosis("rows-and-columns", Message("evidence.swapped"), needs_a_look=True)
    settings = lab.assignment.settings
    transposed = board_size(settings)[::-1]
    for size in [transposed, (8, 8)] if settings.size_varies else [transposed]:
        reshaped = lab.with_settings(settings._replace(size=size))
        if any(_understands(reshaped, each, queries) for each in reshaped.simplest_case()):
            return Diagnosis("rows-and-columns", Message("evidence.reshaped", size=size_text(size)))
    return None


def _answers(lab: Lab, draft: Draft) -> tuple[list[str], list[str]]:
    """Return the verdicts that it gives, without any prompts, and the right ones."""
    task = lab.task([draft])
    right = answer_to(task.data, task.settings, "none")
    output, _ = tidied(lab.trial([draft]).output, right, task.settings)
    return verdicts_in(output), verdicts_in(right.encode())


def _answers_one_legal_move(lab: Lab, draft: Draft) -> bool:
    """One refusal may be chance, so ask a legal move first and see whether it stops there too."""
    if lab.settings.format.many_cases:
        return False
    refused, legal = draft.queries[:2]
    said, right = _answers(lab, Draft(draft.rows, [legal, refused]))
    return said == right[:1]


def _takes_no_cell_for_empty(lab: Lab) -> bool:
    """Then it joins neighbours, be they tiles or empty cells, and nothing else."""
    if "empty-cell" in lab.settings.format.never_asked:
        return False
    neighbours, apart = _lone_pair(lab, (1, 1), (1, 2)), _lone_pair(lab, (1, 1), (1, 3))
    empty_cells = Draft(blank_rows(lab.size), neighbours.queries)
    return lab.fails(apart) and not lab.fails(neighbours) and lab.fails(empty_cells)


def _counts_from_zero(lab: Lab, draft: Draft) -> bool:
    """Among many tiles a wrong reading can be right by chance, so a lone pair has to agree."""
    both = draft, _lone_pair(lab, (1, 3), (1, 4))
    return all(_understands(lab, each, shifted(each.queries, -1, -1)) for each in both)


def _hangs_on_zeros(lab: Lab) -> bool:
    """Zeros end the input in every form, so then there is no need to wait on each of them."""
    probe = lab.hurried(assignments.SHORT_LIMIT)
    zeros = Draft(blank_rows(probe.size), [((0, 0), (0, 0))])
    return not probe.has_own_files and probe.trial([zeros]).outcome == Outcome.TLE


def _lone_pair(lab: Lab, start: Cell, end: Cell) -> Draft:
    rows = blank_rows(lab.size)
    rows[start[0]][start[1]] = rows[end[0]][end[1]] = 1
    return Draft(rows, [(start, end)])


def _understands(lab: Lab, draft: Draft, asked: list[Move]) -> bool:
    """Say whether the draft's first verdicts come out when its queries are `asked` that way."""
    task = lab.task([Draft(draft.rows, draft.queries[: len(asked)])])
    right = answer_to(task.data, task.settings).encode()
    return verdicts_in(lab.trial([Draft(draft.rows, asked)]).output) == verdicts_in(right)
