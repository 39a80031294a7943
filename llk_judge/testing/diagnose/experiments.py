"""From a failure to its cause.

Each function here, and in the files that it calls on, tries its experiments from top to bottom.
The first that shows something names the cause. None of them reads the program's source.
Any experiment raises TimeoutError when time is up.

    bad_starts.py   It fails even the simplest case
    memory.py       Its answer depends on what came before
    refusals.py     It refuses a legal move
    acceptances.py  It accepts an illegal move, or lists an illegal route
    assignments.py  It is right under another rule
    forms.py        It is right with another form of input and output
"""

from __future__ import annotations

from dataclasses import replace
from typing import get_args

from llk_judge.messages.message import Message
from llk_judge.testing.diagnose import forms, memory
from llk_judge.testing.diagnose.acceptances import why_accepted, why_this_route, why_unfit_pair
from llk_judge.testing.diagnose.bad_starts import bad_start, misreading
from llk_judge.testing.diagnose.findings import Diagnosis, known_mistake
from llk_judge.testing.diagnose.functions import FunctionSubject, Repair
from llk_judge.testing.diagnose.lab import Explained, FailingInput, Lab
from llk_judge.testing.diagnose.refusals import why_refused
from llk_judge.testing.diagnose.shrinking import renumbered
from llk_judge.testing.generate.sketches import size_of, sketch
from llk_judge.testing.run.outcome import Outcome


def cause_before_shrinking(lab: Lab, failure: FailingInput) -> Explained | None:
    """Return the cause, if it is one that a smaller input would hide, or would add nothing to."""
    # Of a function we know which call never ended, so there is no need to wait for it again.
    if lab.subject.is_function and failure.trial.outcome == Outcome.TLE:
        return failure, known_mistake("slow", "endless-call")
    if lab.subject.is_function and failure.trial.outcome == Outcome.OLE:
        return failure, known_mistake("input-output", "flood")
    if explained := memory.changes_between_runs(lab, failure):
        return explained
    if explained := _lists_routes_otherwise(lab):
        return explained
    if failure.drafts != lab.simplest_case():
        return None
    if not lab.subject.is_function and (diagnosis := misreading(lab, failure)):
        return failure, diagnosis
    if diagnosis := bad_start(lab, failure):
        return failure, diagnosis
    return None


def cause_after_shrinking(lab: Lab, failure: FailingInput) -> Explained:
    """Return the cause of a failure that is as small as we could make it."""
    if failure.trial.outcome == Outcome.TLE:
        return failure, how_it_ended(lab, failure)
    if explained := memory.changes_between_runs(lab, failure):
        return explained
    if failure.trial.outcome != Outcome.WA:
        return failure, _why_no_answer(lab, failure)
    if diagnosis := memory.right_after_a_restart(lab, failure):
        return failure, diagnosis
    if _is_right_with_other_values(lab, failure):
        return failure, Diagnosis("tile-values", Message("evidence.renumbered"))
    alone = memory.query_that_fails_alone(lab, failure)
    if alone is None:
        return failure, memory.why_stale(lab, failure)
    if alone.trial.outcome != Outcome.WA:
        return alone, _why_no_answer(lab, alone)
    return alone, _why_wrong(lab, alone)


def how_it_ended(lab: Lab, failure: FailingInput) -> Diagnosis:
    """Return what the outcome alone tells. This needs no run, so it works when time is up."""
    outcome = failure.trial.outcome
    if outcome == Outcome.RE and lab.settings.size_varies:
        size = lab.size_text(size_of(failure.drafts[-1]))
        return Diagnosis("crash", Message("evidence.crash-at", size=size))
    if outcome == Outcome.RE:
        return Diagnosis("crash", Message("evidence.crash"))
    if outcome == Outcome.TLE:
        return Diagnosis("slow", Message("evidence.TLE"))
    if outcome == Outcome.OLE:
        return Diagnosis("input-output", Message("evidence.OLE"))
    if outcome == Outcome.PE:
        # Output that is malformed in no known way may come from an index beyond an array.
        is_vague = not failure.trial.forgivable
        return Diagnosis("input-output", Message("evidence.form"), is_vague=is_vague)
    return Diagnosis("unknown", Message("evidence.no-time"))


def _lists_routes_otherwise(lab: Lab) -> Explained | None:
    """Find out whether a simple repair, such as adding its ends, mends a function's route."""
    if not isinstance(lab.subject, FunctionSubject):
        return None
    pair = sketch("A.B") if lab.settings.rules.turns == 0 else sketch("A. #B")
    for draft in lab.placed(pair, margin=0):
        if not lab.fails(draft):
            continue
        for repair in get_args(Repair):
            repaired = lab.with_subject(replace(lab.subject, repair=repair))
            # One that reads its query swapped passes a diagonal pair too, but not a pair in a row.
            if not any(map(repaired.fails, [draft, *lab.placed(sketch("A.B"), margin=0)])):
                return FailingInput([draft], lab.trial([draft])), known_mistake("bad-route", repair)
    return None


def _is_right_with_other_values(lab: Lab, failure: FailingInput) -> bool:
    """Say whether it passes once the tiles are numbered from 1, or else from 3."""
    for first in (1, 3):
        drafts = [renumbered(draft, first) for draft in failure.drafts]
        if not lab.fails(*drafts):
            return True
    return False


def _why_wrong(lab: Lab, failure: FailingInput) -> Diagnosis:
    """Find out why it gives a wrong answer to an input's only query."""
    draft = failure.drafts[0]
    fault = failure.trial.fault
    assert fault
    if fault.topic == "route":
        return why_this_route(lab, draft, fault)
    verdict = lab.board(draft).judge(*draft.queries[0], lab.settings.format.prefer)
    if verdict.route and not _claims_fewer_segments(fault.said, verdict.route.turns + 1):
        return why_refused(lab, size_of(draft), verdict.route)
    if verdict.reason in (None, "no-route"):
        return why_accepted(lab, draft)
    return why_unfit_pair(lab, draft)


def _claims_fewer_segments(said: str, segments: int) -> bool:
    """Say whether an answer such as POJ 1101's "Pair 1: 3 segments." is below the right count."""
    words = said.split()
    return words[-1] == "segments." and int(words[-2]) < segments


def _why_no_answer(lab: Lab, failure: FailingInput) -> Diagnosis:
    """Find out why a run crashed or was stopped, or why its output is malformed."""
    if _prints_junk_for_a_route(lab, failure):
        return Diagnosis("bad-route", Message("evidence.junk-route"))
    if failure.trial.outcome == Outcome.PE and len(failure.drafts) > 1:
        diagnosis = known_mistake("input-output", "one-case")
        if other := forms.other_form(lab):
            return replace(diagnosis, meant_for=other.meant_for, passed_there=other.passed_there)
        return diagnosis
    return how_it_ended(lab, failure)


def _prints_junk_for_a_route(lab: Lab, failure: FailingInput) -> bool:
    """Say whether a program that can print a route starts one here, and then goes astray."""
    trial = failure.trial
    is_after_a_verdict = trial.fault is not None and trial.fault.query > 0 and trial.answered
    is_in_a_route = is_after_a_verdict and lab.settings.lists_routes
    if not is_in_a_route and trial.outcome != Outcome.OLE:
        return False
    return b"(" in trial.output and not lab.fails_any(lab.simplest_case())
