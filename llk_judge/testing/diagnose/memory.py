"""Does the subject's answer depend on what came before: earlier runs, queries or moves?"""

from __future__ import annotations

from dataclasses import replace

from llk_judge.core.formats.cases import Draft
from llk_judge.core.rules.gravity import slides_in_columns
from llk_judge.messages.message import Message, Option
from llk_judge.testing.diagnose.assignments import fails_a_second_match
from llk_judge.testing.diagnose.findings import Diagnosis, known_mistake
from llk_judge.testing.diagnose.functions import FunctionSubject
from llk_judge.testing.diagnose.lab import Explained, FailingInput, Lab
from llk_judge.testing.diagnose.shrinking import split_queries
from llk_judge.testing.generate.sketches import FILLER, size_of, turned
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Trial

REPEATS = 3
SLOW_RUN = 0.3  # seconds; a slower run is repeated only once


def changes_between_runs(lab: Lab, failure: FailingInput) -> Explained | None:
    """Run inputs again unchanged, and return the cause if that changes an answer."""
    simplest = lab.simplest_case()
    if lab.subject.is_function and simplest and not lab.fails(*simplest):
        # It passed that case when it was first asked.
        again = (lab.trial(simplest, afresh=True) for _ in range(REPEATS))
        if not any(trial.outcome.passed for trial in again):
            diagnosis = replace(known_mistake("stale-state", "remembers"), needs_two_runs=True)
            return FailingInput(simplest, lab.trial(simplest)), diagnosis
    first = failure.trial
    is_slow = first.outcome == Outcome.TLE or first.seconds > SLOW_RUN
    for _ in range(1 if is_slow else REPEATS):
        if _differ(first, lab.trial(failure.drafts, afresh=True)):
            return failure, Diagnosis("flaky", Message("evidence.flaky"), needs_a_look=True)
    return None


def right_after_a_restart(lab: Lab, failure: FailingInput) -> Diagnosis | None:
    """Start a function's process anew, and return the cause if the failure is then gone."""
    if not isinstance(lab.subject, FunctionSubject) or not lab.subject.function.restart():
        return None
    if not lab.trial(failure.drafts, afresh=True).outcome.passed:
        return None
    return Diagnosis(
        "stale-state",
        Message("evidence.afresh"),
        remedy=Message("evidence.remembers-advice"),
        needs_earlier_runs=True,
    )


def query_that_fails_alone(lab: Lab, failure: FailingInput) -> FailingInput | None:
    """Return a query that still fails when asked alone, on the board as it stood at its turn."""
    singles = [single for draft in failure.drafts for single in split_queries(draft, lab.settings)]
    if len(singles) <= 1:
        return failure
    return lab.first_failure([single] for single in reversed(singles))


def why_stale(lab: Lab, failure: FailingInput) -> Diagnosis:
    """Find out why it fails an input, though it gets each of its queries right alone."""
    rules = lab.settings.rules
    should_remove = not lab.subject.is_function and not rules.keep_tiles
    may_keep_tiles = should_remove and fails_a_second_match(lab)
    if may_keep_tiles and not lab.with_rules(keep_tiles=True).fails(*failure.drafts):
        return known_mistake("stale-state", "keeps-tiles")
    if rules.gravity and _follows_a_move(lab, failure) and _is_right_where_nothing_slides(lab):
        return _slides_otherwise(lab, failure.drafts[0])
    if len(failure.drafts) > 1:
        return Diagnosis("stale-state", Message("evidence.case-alone"))
    return Diagnosis("stale-state", Message("evidence.query-alone"))


def _differ(one: Trial, other: Trial) -> bool:
    """Say whether two trials of one input differ in their verdicts. Junk output is ignored."""
    if one.outcome.passed != other.outcome.passed:
        return True
    return _first_wrong_verdict(one) != _first_wrong_verdict(other)


def _first_wrong_verdict(trial: Trial) -> tuple[int, int] | None:
    """Return the numbers of the case and the query, if the first fault is a wrong verdict."""
    if trial.fault and trial.fault.topic == "answer":
        return trial.fault.case, trial.fault.query
    return None


def _follows_a_move(lab: Lab, failure: FailingInput) -> bool:
    """Say whether a query succeeds before the one that the subject gets wrong."""
    assert failure.trial.fault
    draft = failure.drafts[0]
    board = lab.board(draft)
    earlier = draft.queries[: failure.trial.fault.query - 1]
    return any(board.judge(*query).ok for query in earlier)


def _is_right_where_nothing_slides(lab: Lab) -> bool:
    """Say whether it plays several moves rightly on a board whose tiles have nowhere to go.

    Then it clears its marks and removes its tiles. It may slide them along rows or along columns,
    and into a border or not, so one such board that it gets right is enough.
    """
    labs = [lab.with_rules(gravity=None)]  # so that the right answers are those with no slide
    if lab.border:
        labs.append(lab.with_rules(gravity=None, border=False))
    for other in labs:
        height, width = other.size
        if width >= 5 and not other.fails(_full_columns(height, width)):
            return True
        if height >= 5:
            full_rows = turned(_full_columns(width, height), False, False, transpose=True)
            if not other.fails(full_rows):
                return True
    return False


def _full_columns(height: int, width: int) -> Draft:
    """Return two moves, the second through the cells of the first, with no room to slide down.

    Each column is full, or else empty after the first move:

        9 . . . 9 9
        2 1 . 1 2 9
        9 . . . 9 9
    """
    rows = [[FILLER, 0, 0, 0] + [FILLER] * (width - 4) for _ in range(height)]
    middle = height // 2
    rows[middle][:5] = [2, 1, 0, 1, 2]
    inner = ((middle, 1), (middle, 3))
    outer = ((middle, 0), (middle, 4))
    return Draft(rows, [inner, inner, outer])


def _slides_otherwise(lab: Lab, draft: Draft) -> Diagnosis:
    """Return the diagnosis for another gravity. Where ours has two halves, say where they meet."""
    rules = lab.settings.rules
    assert rules.gravity
    remedy = Message("evidence.slides-otherwise-advice")
    if "/" in rules.gravity:
        height, width = size_of(draft)
        if slides_in_columns(rules):
            count, lines = height + 2 * lab.border, Message("evidence.rows")
        else:
            count, lines = width + 2 * lab.border, Message("evidence.columns")
        remedy = Message(
            "evidence.slides-otherwise-halves", count=count, lines=lines, first=count // 2
        )
    evidence = Message("evidence.slides-otherwise", option=Option("gravity", rules.gravity))
    return Diagnosis("stale-state", evidence, remedy=remedy, is_about_sliding=True)
