"""A program that fails the simplest case has more likely misread the task than the rule."""

from __future__ import annotations

from llk_judge.core.formats.cases import Draft
from llk_judge.core.output import answer_to
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.rules.route import Move
from llk_judge.messages.message import Message
from llk_judge.testing.cases.sketches import blank_rows, packed, sketch
from llk_judge.testing.diagnose.assignments import other_assignment, simplest_case, verdicts_in
from llk_judge.testing.diagnose.lab import Diagnosis, Lab
from llk_judge.testing.outcome import Outcome


def explain_a_bad_start(lab: Lab) -> Diagnosis | None:
    """Return the misunderstanding, or None if the program does read the input rightly."""
    (draft,) = simplest_case(lab)
    trial = lab.trial([draft])
    if lab.settings.format.rules and trial.outcome == Outcome.WA and _counts_from_zero(lab, draft):
        return Diagnosis("input-output", Message("evidence.counts-from-zero"))
    if diagnosis := other_assignment(lab):
        only_its_exit = (
            trial.outcome == Outcome.RE and trial.forgivable and not lab.program.own_files
        )
        return diagnosis._replace(cause="crash") if only_its_exit else diagnosis
    return _mix_up(lab, draft) if trial.outcome in (Outcome.WA, Outcome.PE, Outcome.RE) else None


def accepts_nothing(lab: Lab) -> bool:
    """Say whether the program is wrong on every other easy move too."""
    easy = [sketch(picture) for picture in ("AB", "A B", "A. #B")]
    return all(lab.fails(draft) for each in easy for draft in packed([each], lab.size, margin=1))


def _counts_from_zero(lab: Lab, draft: Draft) -> bool:
    """Among many tiles a wrong reading can be right by chance, so a lone pair has to agree."""
    lone = Draft(blank_rows(lab.size), [((1, 3), (1, 4))])
    lone.rows[1][3:5] = 1, 1
    return all(
        _understands(
            lab, each, [((a - 1, b - 1), (c - 1, d - 1)) for (a, b), (c, d) in each.queries]
        )
        for each in (draft, lone)
    )


def _mix_up(lab: Lab, draft: Draft) -> Diagnosis | None:
    """Look for a misunderstanding that no option describes. Two queries need no removal."""
    queries = draft.queries[:2]
    if _understands(lab, draft, queries):
        return None
    refusal, success = (lab.trial([Draft(draft.rows, [query])]) for query in queries)
    accepts = verdicts_in(success.output) != verdicts_in(refusal.output)
    if (
        accepts
        and (refusal.outcome, success.outcome) == (Outcome.AC, Outcome.WA)
        and not lab.settings.lists_routes
    ):
        return Diagnosis("input-output", Message("evidence.other-number"))
    swapped = [(start[::-1], end[::-1]) for start, end in queries]
    if min(lab.size) > 5 and not accepts and _understands(lab, draft, swapped):
        return Diagnosis("rows-and-columns", Message("evidence.swapped"))
    transposed = lab.size[1], lab.size[0]
    for size in [transposed, (8, 8)] if lab.settings.size_varies else [transposed]:
        reshaped = lab.under(lab.assignment.settings._replace(size=size))
        if any(_understands(reshaped, each, queries) for each in simplest_case(reshaped)):
            return Diagnosis("rows-and-columns", Message("evidence.reshaped", size=size_text(size)))
    return None


def _understands(lab: Lab, draft: Draft, asked: list[Move]) -> bool:
    """Say whether the draft's first verdicts come out when its queries are `asked` that way."""
    task = lab.task([Draft(draft.rows, draft.queries[: len(asked)])])
    right = answer_to(task.data, task.settings).encode()
    return verdicts_in(lab.trial([Draft(draft.rows, asked)]).output) == verdicts_in(right)
