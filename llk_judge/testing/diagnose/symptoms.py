"""What a symptom is, and those that are not about one move, each with its experiments.

An experiment is a method that returns its evidence, or None if it showed nothing.
"""

from __future__ import annotations

from llk_judge.core.reader.sizes import size_text
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose import assignments
from llk_judge.testing.diagnose.lab import Failure, Lab
from llk_judge.testing.diagnose.shrinking import renumbered, split_queries
from llk_judge.testing.generate.sketches import size_of
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Trial

REPEATS = 3
SLOW_RUN = 0.3  # seconds; a slower run is repeated only once


class Symptom:
    """An experiment may replace `failure` by a more telling one, or find a `better` assignment."""

    def __init__(self, lab: Lab, failure: Failure) -> None:
        self.lab, self.failure = lab, failure
        self.better: assignments.Match | None = None

    def otherwise(self) -> Message:
        return Message("evidence.none")


class AnyFailure(Symptom):
    def fails_what_it_passed(self) -> Message | None:
        lab, simplest = self.lab, self.lab.simplest_case()
        if not lab.subject.is_function or not simplest or lab.fails(*simplest):
            return None
        if any(lab.trial(simplest, afresh=True).outcome.passed for _ in range(REPEATS)):
            return None
        self.failure = Failure(simplest, lab.trial(simplest))
        return Message("evidence.remembers")

    def answers_differently_again(self) -> Message | None:
        first = self.failure.trial
        repeats = 1 if first.outcome == Outcome.TLE or first.seconds > SLOW_RUN else REPEATS
        again = (self.lab.trial(self.failure.drafts, afresh=True) for _ in range(repeats))
        differs = any(_result(trial) != _result(first) for trial in again)
        return Message("evidence.flaky") if differs else None


class WrongAnswer(Symptom):
    def is_right_with_small_numbers(self) -> Message | None:
        inputs = ([renumbered(draft, first) for draft in self.failure.drafts] for first in (1, 3))
        is_right = any(not self.lab.fails(*drafts) for drafts in inputs)
        return Message("evidence.renumbered") if is_right else None

    def matches_a_pair_twice(self) -> Message | None:
        lab = self.lab
        if (
            lab.subject.is_function
            or lab.settings.rules.keep_tiles
            or self.query_that_fails_alone()
        ):
            return None
        keeping = lab.with_rules(keep_tiles=True)
        keeps = assignments.fails_a_second_match(lab) and not keeping.fails(*self.failure.drafts)
        return Message("evidence.keeps-tiles") if keeps else None

    def is_right_on_each_query_alone(self) -> Message | None:
        if self.query_that_fails_alone():
            return None
        return Message("evidence.case-alone" if self.failure.drafts[1:] else "evidence.query-alone")

    def query_that_fails_alone(self) -> Failure | None:
        lab = self.lab
        singles = [
            one for draft in self.failure.drafts for one in split_queries(draft, lab.settings)
        ]
        if len(singles) <= 1:
            return self.failure
        draft = next(filter(lab.fails, reversed(singles)), None)
        return Failure([draft], lab.trial([draft])) if draft else None


class NoAnswer(Symptom):
    """The run crashed or was stopped, or its output is malformed."""

    def lists_junk_for_a_route(self) -> Message | None:
        lab, trial = self.lab, self.failure.trial
        at_a_route = trial.fault and trial.fault.query and trial.answered
        is_junk = trial.outcome == Outcome.OLE or (at_a_route and lab.settings.lists_routes)
        if is_junk and b"(" in trial.output and not any(map(lab.fails, lab.simplest_case())):
            return Message("evidence.junk-route")
        return None

    def fails_at_a_second_case(self) -> Message | None:
        if self.failure.trial.outcome != Outcome.PE or len(self.failure.drafts) == 1:
            return None
        self.better = assignments.other_form(self.lab)
        return Message("evidence.one-case")


class Ending(Symptom):
    """How the run ended. These need no further run, so they work when time is up."""

    def crashes(self) -> Message | None:
        if self.failure.trial.outcome != Outcome.RE:
            return None
        if not self.lab.settings.size_varies:
            return Message("evidence.crash")
        return Message("evidence.crash-at", size=size_text(size_of(self.failure.drafts[-1])))

    def runs_out_of_time(self) -> Message | None:
        return Message("evidence.TLE") if self.failure.trial.outcome == Outcome.TLE else None

    def writes_too_much(self) -> Message | None:
        return Message("evidence.OLE") if self.failure.trial.outcome == Outcome.OLE else None

    def is_malformed(self) -> Message | None:
        return Message("evidence.form") if self.failure.trial.outcome == Outcome.PE else None

    def otherwise(self) -> Message:
        return Message("evidence.no-time")


def _result(trial: Trial) -> tuple[bool, tuple[int, int] | None]:
    """Junk may differ from run to run, so only passing and the first wrong verdict count."""
    fault = trial.fault
    wrong = (fault.case, fault.query) if fault and fault.topic == "answer" else None
    return trial.outcome.passed, wrong
