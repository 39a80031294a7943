"""Every experiment, with the cause that it shows.

A failure has one or more symptoms. The experiments of each are tried from top to bottom, and the
first that gives evidence names the cause. None of them reads the program's source.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.acceptances import Acceptance, UnfitPair, WrongRoute
from llk_judge.testing.diagnose.assignments import other_rule
from llk_judge.testing.diagnose.bad_starts import BadStart, Misreading
from llk_judge.testing.diagnose.findings import Cause, Diagnosis
from llk_judge.testing.diagnose.lab import Failure, Lab
from llk_judge.testing.diagnose.refusals import Refusal
from llk_judge.testing.diagnose.symptoms import AnyFailure, Ending, NoAnswer, Symptom, WrongAnswer
from llk_judge.testing.run.outcome import Outcome

Experiment = Callable[[Any], "Message | None"]

EXPERIMENTS: dict[type[Symptom], list[tuple[Experiment, Cause]]] = {
    AnyFailure: [
        (AnyFailure.fails_what_it_passed, "stale-state"),
        (AnyFailure.answers_differently_again, "flaky"),
    ],
    Misreading: [
        (Misreading.misses_the_end_of_the_input, "input-output"),
        (Misreading.answers_once_too_often, "input-output"),
        (Misreading.answers_only_the_first_query, "input-output"),
        (Misreading.takes_no_cell_for_empty, "input-output"),
        (Misreading.counts_from_zero, "input-output"),
        (Misreading.crashes_after_its_last_answer, "crash"),
        (Misreading.is_right_in_another_form, "input-output"),
    ],
    BadStart: [
        (BadStart.prints_another_number, "input-output"),
        (BadStart.is_right_with_swapped_coordinates, "rows-and-columns"),
        (BadStart.is_right_on_another_shape_of_board, "rows-and-columns"),
    ],
    # From here on the failure is shrunk.
    WrongAnswer: [
        (WrongAnswer.is_right_with_small_numbers, "tile-values"),
        (WrongAnswer.matches_a_pair_twice, "stale-state"),
        (WrongAnswer.is_right_on_each_query_alone, "stale-state"),
    ],
    WrongRoute: [
        (WrongRoute.steps_off_the_board, "edge"),
        (WrongRoute.is_right_with_no_other_route, "bad-route"),
    ],
    Refusal: [
        (Refusal.is_misled_by_a_separate_shortcut, "shortest-path-first"),
        (Refusal.is_misled_by_paths_that_cross, "visited-marks"),
        (Refusal.is_misled_by_other_paths, "unknown"),
        (Refusal.is_right_away_from_the_edge, "edge"),
        (Refusal.is_right_within_a_square, "rows-and-columns"),
        (Refusal.is_right_at_another_place, "unknown"),
        (Refusal.refuses_every_easy_move, "unknown"),
        (Refusal.refuses_the_smallest_such_route, "missing-shape"),
        (Refusal.stops_at_the_shorter_side, "rows-and-columns"),
        (Refusal.otherwise, "short-reach"),
    ],
    UnfitPair: [
        (UnfitPair.is_wrong_on_an_empty_board, "pair-check"),
        (UnfitPair.needs_a_third_tile, "through-a-tile"),
        (UnfitPair.otherwise, "unknown"),
    ],
    Acceptance: [
        (Acceptance.is_right_without_the_ring, "edge"),
        (Acceptance.counts_too_few_segments, "unknown"),
        (Acceptance.needs_every_cell_of_a_winding_path, "too-many-turns"),
        (Acceptance.is_right_away_from_the_edge, "edge"),
        (Acceptance.is_right_within_a_square, "rows-and-columns"),
        (Acceptance.goes_round_the_outside, "edge"),
        (Acceptance.is_right_at_another_place, "unknown"),
        (Acceptance.otherwise, "through-a-tile"),
    ],
    NoAnswer: [
        (NoAnswer.lists_junk_for_a_route, "bad-route"),
        (NoAnswer.fails_at_a_second_case, "input-output"),
    ],
    Ending: [
        (Ending.crashes, "crash"),
        (Ending.runs_out_of_time, "slow"),
        (Ending.writes_too_much, "input-output"),
        (Ending.is_malformed, "input-output"),
        (Ending.otherwise, "unknown"),
    ],
}


def first_symptoms(lab: Lab, failure: Failure) -> Iterator[Symptom]:
    """Yield the symptoms that are worth a look before the failure is shrunk."""
    yield AnyFailure(lab, failure)
    if failure.drafts == lab.simplest_case():
        if not lab.subject.is_function:
            yield Misreading(lab, failure)
        if BadStart.is_shown_by(lab, failure):
            yield BadStart(lab, failure)


def later_symptoms(lab: Lab, failure: Failure) -> Iterator[Symptom]:
    """Yield the symptoms of a shrunk failure, each only when those before it gave no cause."""
    if failure.trial.outcome != Outcome.TLE:
        yield AnyFailure(lab, failure)
    if failure.trial.outcome == Outcome.WA:
        yield (wrong := WrongAnswer(lab, failure))
        failure = wrong.query_that_fails_alone() or failure
    if failure.trial.outcome == Outcome.WA:
        yield from _symptoms_of_one_query(lab, failure)
    yield NoAnswer(lab, failure)
    yield Ending(lab, failure)


def _symptoms_of_one_query(lab: Lab, failure: Failure) -> Iterator[Symptom]:
    draft, fault = failure.drafts[0], failure.trial.fault
    assert fault
    verdict = lab.board(draft).judge(*draft.queries[0], lab.settings.format.prefer)
    if fault.topic == "route":
        yield (route := WrongRoute(lab, failure))
        yield Acceptance(lab, failure, route.with_no_other_route())
    elif verdict.route and not _claims_fewer_segments(fault.said, verdict.route.turns + 1):
        yield Refusal(lab, failure, verdict.route)
    elif verdict.reason in (None, "no-route"):
        yield Acceptance(lab, failure, draft)
    else:
        yield UnfitPair(lab, failure)


def _claims_fewer_segments(said: str, segments: int) -> bool:
    """Only POJ 1101 answers so, as in "Pair 1: 3 segments."."""
    words = said.split()
    return words[-1] == "segments." and int(words[-2]) < segments


def diagnose(symptoms: Iterable[Symptom]) -> tuple[Failure, Diagnosis] | None:
    """Return the first cause that an experiment shows. Raises TimeoutError when time is up."""
    for symptom in symptoms:
        for experiment, cause in EXPERIMENTS[type(symptom)]:
            if evidence := experiment(symptom):
                match = symptom.better or other_rule(symptom.lab, symptom.failure, cause)
                meant_for, passed = (match.lab.assignment, match.passed) if match else (None, 0)
                return symptom.failure, Diagnosis(cause, evidence, meant_for, passed)
    return None
