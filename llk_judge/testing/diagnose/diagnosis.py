"""The one cause of a small failing case, found by experiment.

Each experiment changes one thing about the case and runs the program again. If the answer turns
right, that thing matters. The program's source is never read.
"""

from __future__ import annotations

import re
from contextlib import suppress

from llk_judge.core.formats.cases import Draft
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.rules.route import Route, leg
from llk_judge.messages.message import Message
from llk_judge.testing.cases.sketches import size_of
from llk_judge.testing.diagnose import assignments
from llk_judge.testing.diagnose.acceptances import explain_acceptance
from llk_judge.testing.diagnose.lab import Diagnosis, Lab
from llk_judge.testing.diagnose.patterns import filled
from llk_judge.testing.diagnose.refusals import explain_refusal
from llk_judge.testing.diagnose.shrinking import Counterexample, renumbered, split_queries
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.run.trial import Trial

REPEATS = 3


def is_flaky(lab: Lab, failure: Counterexample) -> bool:
    """Run the same input again. Junk may differ from run to run, but not the verdicts."""

    def outcome(trial: Trial) -> object:
        fault = trial.fault
        return trial.outcome.passed, (
            fault.case,
            fault.query,
        ) if fault and fault.topic == "answer" else None

    repeats = 1 if failure.trial.outcome == Outcome.TLE or failure.trial.seconds > 0.3 else REPEATS
    again = (lab.trial(failure.drafts, afresh=True) for _ in range(repeats))
    return any(outcome(trial) != outcome(failure.trial) for trial in again)


def at_a_glance(trial: Trial) -> Diagnosis:
    """Return what can be said with no experiment."""
    if trial.outcome == Outcome.RE:
        return Diagnosis("crash", Message("evidence.crash"))
    if trial.outcome in (Outcome.TLE, Outcome.OLE):
        return Diagnosis("slow", Message(f"evidence.{trial.outcome.code}"))
    if trial.outcome == Outcome.PE:
        return Diagnosis("input-output", Message("evidence.form"))
    return Diagnosis("unknown", Message("evidence.no-time"))


def diagnose(lab: Lab, failure: Counterexample) -> Diagnosis:
    """Raises TimeoutError when time is up."""
    drafts, trial = failure
    if trial.outcome != Outcome.WA:
        return _without_an_answer(lab, failure)
    for first in (1, 3):
        if not lab.fails(*(renumbered(draft, first) for draft in drafts)):
            return Diagnosis("tile-values", Message("evidence.renumbered"))
    draft = drafts[0]
    if failure.queries > 1:
        singles = [each for draft in drafts for each in split_queries(draft, lab.settings)]
        failing = next((each for each in singles[::-1] if lab.fails(each)), None)
        if failing is None:
            kind = "evidence.case-alone" if len(drafts) > 1 else "evidence.query-alone"
            return _or_another_rule(lab, Diagnosis("stale-state", Message(kind)))
        draft = failing
    return _or_another_rule(lab, _of_one_query(lab, draft))


def _without_an_answer(lab: Lab, failure: Counterexample) -> Diagnosis:
    drafts, trial = failure
    route_is_junk = (
        trial.fault and trial.fault.query and trial.answered and lab.settings.lists_routes
    )
    if trial.outcome == Outcome.OLE or (trial.outcome == Outcome.PE and route_is_junk):
        if (
            all(not lab.fails(each) for each in assignments.simplest_case(lab))
            and b"(" in trial.output
        ):
            return Diagnosis("bad-route", Message("evidence.junk-route"))
        return Diagnosis(
            "input-output",
            Message("evidence.form" if trial.outcome == Outcome.PE else "evidence.OLE"),
        )
    if trial.outcome == Outcome.PE and len(drafts) > 1:
        other = assignments.other_assignment(lab)
        return Diagnosis("input-output", Message("evidence.one-case"), other and other.meant_for)
    if trial.outcome == Outcome.RE and lab.settings.size_varies:
        return Diagnosis("crash", Message("evidence.crash-at", size=size_text(size_of(drafts[-1]))))
    return at_a_glance(trial)


def _of_one_query(lab: Lab, draft: Draft) -> Diagnosis:
    trial, board = lab.trial([draft]), lab.board(draft)
    verdict = board.judge(*draft.queries[0], lab.settings.format.prefer)
    if trial.fault is None:
        return at_a_glance(trial)
    if trial.fault.topic == "form":
        return Diagnosis("input-output", Message("evidence.form-alone", what=trial.fault.message))
    if trial.fault.topic == "route":
        # If it takes that route when there is no other, its search is wrong and not its printing.
        cells, broken = _printed_cells(trial, lab), trial.fault.broken
        if broken and broken.kind == "route.leaves" and (cells[0], cells[-1]) == draft.queries[0]:
            return Diagnosis("edge", Message("evidence.steps-off"))
        only = filled(draft, cells)
        verdict = lab.board(only).judge(*only.queries[0])
        if verdict.ok or not lab.fails(only):
            return Diagnosis("bad-route", Message("evidence.bad-route"))
        return explain_acceptance(lab, only, verdict.reason)
    if verdict.route and not _claims_fewer_turns(trial, verdict.route):
        return explain_refusal(lab, draft, verdict.route)
    return explain_acceptance(lab, draft, verdict.reason)


def _printed_cells(trial: Trial, lab: Lab) -> list[tuple[int, int]]:
    first = lab.settings.origin + lab.assignment.settings.rules.border
    found = re.findall(rb"\(\s*(-?\d{1,4})\s*,\s*(-?\d{1,4})\s*\)", trial.output)
    cells = [(int(row) - first, int(column) - first) for row, column in found]
    return cells[:1] + [cell for stretch in map(leg, cells, cells[1:]) for cell in stretch]


def _claims_fewer_turns(trial: Trial, route: Route) -> bool:
    segments = re.search(rb"(\d{1,9}) segments", trial.output)
    return bool(segments and int(segments[1]) <= route.turns)


def _or_another_rule(lab: Lab, diagnosis: Diagnosis) -> Diagnosis:
    """A program that uses the ring, or leaves its tiles, may be right for another rule."""
    with suppress(TimeoutError):
        other = diagnosis.cause in ("edge", "stale-state") and assignments.with_another_rule(lab)
        if other and (passed := assignments.passes_a_suite(other)):
            more = Message("evidence.right-otherwise", count=passed)
            evidence = Message("evidence.both", one=diagnosis.evidence, other=more)
            return Diagnosis(diagnosis.cause, evidence, other.assignment)
    return diagnosis
