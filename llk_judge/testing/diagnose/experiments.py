"""From a failure to its cause.

Each function here, and in the files that it calls on, tries its experiments from top to bottom.
The first that shows something names the cause. None of them reads the program's source.
Any experiment raises TimeoutError when time is up.
"""

from __future__ import annotations

from dataclasses import replace

from llk_judge.messages.message import Message
from llk_judge.testing.diagnose import assignments
from llk_judge.testing.diagnose.acceptances import why_accepted, why_this_route, why_unfit_pair
from llk_judge.testing.diagnose.bad_starts import bad_start, misreading
from llk_judge.testing.diagnose.findings import Diagnosis, known_mistake
from llk_judge.testing.diagnose.functions import FunctionSubject
from llk_judge.testing.diagnose.lab import FailingInput, Lab
from llk_judge.testing.diagnose.refusals import why_refused
from llk_judge.testing.diagnose.shrinking import renumbered, split_queries
from llk_judge.testing.generate.sketches import size_of, sketch
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Trial

Explained = tuple[FailingInput, Diagnosis]  # an experiment may find a more telling input

REPEATS = 3
SLOW_RUN = 0.3  # seconds; a slower run is repeated only once


def cause_before_shrinking(lab: Lab, failure: FailingInput) -> Explained | None:
    if lab.subject.is_function and failure.trial.outcome == Outcome.TLE:
        return failure, known_mistake("slow", "endless-call")  # we know the call, so wait no more
    if found := _changes_between_runs(lab, failure) or _leaves_out_the_ends(lab):
        return found
    if failure.drafts != lab.simplest_case():
        return None
    diagnosis = None if lab.subject.is_function else misreading(lab, failure)
    diagnosis = diagnosis or bad_start(lab, failure)
    return (failure, diagnosis) if diagnosis else None


def cause_after_shrinking(lab: Lab, failure: FailingInput) -> Explained:
    if failure.trial.outcome != Outcome.TLE and (found := _changes_between_runs(lab, failure)):
        return found
    if failure.trial.outcome == Outcome.WA:
        for first in (1, 3):
            if not lab.fails(*(renumbered(draft, first) for draft in failure.drafts)):
                return failure, Diagnosis("tile-values", Message("evidence.renumbered"))
        alone = _query_that_fails_alone(lab, failure)
        if alone is None:
            return failure, _why_stale(lab, failure)
        failure = alone
    if failure.trial.outcome == Outcome.WA:
        return failure, _why_wrong(lab, failure)
    return failure, _why_no_answer(lab, failure)


def how_it_ended(lab: Lab, failure: FailingInput) -> Diagnosis:
    """This needs no further run, so it works when time is up."""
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


def _changes_between_runs(lab: Lab, failure: FailingInput) -> Explained | None:
    simplest, first = lab.simplest_case(), failure.trial
    if lab.subject.is_function and simplest and not lab.fails(*simplest):
        again = (lab.trial(simplest, afresh=True) for _ in range(REPEATS))
        if not any(trial.outcome.passed for trial in again):
            diagnosis = replace(known_mistake("stale-state", "remembers"), needs_two_runs=True)
            return FailingInput(simplest, lab.trial(simplest)), diagnosis
    for _ in range(1 if first.outcome == Outcome.TLE or first.seconds > SLOW_RUN else REPEATS):
        if _gist(lab.trial(failure.drafts, afresh=True)) != _gist(first):
            return failure, Diagnosis("flaky", Message("evidence.flaky"), needs_a_look=True)
    return None


def _leaves_out_the_ends(lab: Lab) -> Explained | None:
    if not isinstance(lab.subject, FunctionSubject):
        return None
    helped = lab.under(lab.assignment)
    helped.subject = replace(lab.subject, adds_ends=True)
    for draft in lab.placed(sketch("A. #B" if lab.settings.rules.turns else "A.B"), margin=0):
        if lab.fails(draft) and not helped.fails(draft):
            return FailingInput([draft], lab.trial([draft])), known_mistake("bad-route", "no-ends")
    return None


def _gist(trial: Trial) -> tuple[bool, tuple[int, int] | None]:
    """Junk may differ from run to run, so only passing and the first wrong verdict count."""
    fault = trial.fault
    wrong = (fault.case, fault.query) if fault and fault.topic == "answer" else None
    return trial.outcome.passed, wrong


def _query_that_fails_alone(lab: Lab, failure: FailingInput) -> FailingInput | None:
    singles = [one for draft in failure.drafts for one in split_queries(draft, lab.settings)]
    if len(singles) <= 1:
        return failure
    return lab.first_failure([draft] for draft in reversed(singles))


def _why_stale(lab: Lab, failure: FailingInput) -> Diagnosis:
    """It gets each query right when that is asked alone."""
    should_remove = not lab.subject.is_function and not lab.settings.rules.keep_tiles
    keeps = should_remove and assignments.fails_a_second_match(lab)
    if keeps and not lab.with_rules(keep_tiles=True).fails(*failure.drafts):
        return known_mistake("stale-state", "keeps-tiles")
    kind = "evidence.case-alone" if failure.drafts[1:] else "evidence.query-alone"
    return Diagnosis("stale-state", Message(kind))


def _why_wrong(lab: Lab, failure: FailingInput) -> Diagnosis:
    """It gives a wrong answer to one query."""
    draft, fault = failure.drafts[0], failure.trial.fault
    assert fault
    verdict = lab.board(draft).judge(*draft.queries[0], lab.settings.format.prefer)
    if fault.topic == "route":
        return why_this_route(lab, draft, fault)
    if verdict.route and not _claims_fewer_segments(fault.said, verdict.route.turns + 1):
        return why_refused(lab, size_of(draft), verdict.route)
    if verdict.reason in (None, "no-route"):
        return why_accepted(lab, draft)
    return why_unfit_pair(lab, draft)


def _claims_fewer_segments(said: str, segments: int) -> bool:
    """Only POJ 1101 answers so, as in "Pair 1: 3 segments."."""
    words = said.split()
    return words[-1] == "segments." and int(words[-2]) < segments


def _why_no_answer(lab: Lab, failure: FailingInput) -> Diagnosis:
    """The run crashed or was stopped, or its output is malformed."""
    trial = failure.trial
    at_a_route = trial.fault and trial.fault.query and trial.answered
    is_junk = trial.outcome == Outcome.OLE or (at_a_route and lab.settings.lists_routes)
    if is_junk and b"(" in trial.output and not any(map(lab.fails, lab.simplest_case())):
        return Diagnosis("bad-route", Message("evidence.junk-route"))
    if trial.outcome == Outcome.PE and len(failure.drafts) > 1:
        diagnosis = known_mistake("input-output", "one-case")
        if other := assignments.other_form(lab):
            return replace(diagnosis, meant_for=other.meant_for, passed_there=other.passed_there)
        return diagnosis
    return how_it_ended(lab, failure)
