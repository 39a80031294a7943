"""Giving a subject cases until it fails, and then finding out why."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from math import inf

from llk_judge.core.play.chance import Chance
from llk_judge.messages.errors import ignore
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.acceptances import wrong_verdict_behind
from llk_judge.testing.diagnose.assignments import with_other_rule
from llk_judge.testing.diagnose.experiments import (
    cause_after_shrinking,
    cause_before_shrinking,
    how_it_ended,
)
from llk_judge.testing.diagnose.findings import Finding
from llk_judge.testing.diagnose.lab import FailingInput, Lab
from llk_judge.testing.diagnose.patterns import emptied
from llk_judge.testing.diagnose.shrinking import Shrinker, halved
from llk_judge.testing.generate.suites import Input
from llk_judge.testing.run.outcome import Outcome

BATCH = 3000  # cells in one run, where the format lets cases share it
FAILURES = 3  # the search gives up after so many failures that tell too little
NEED_CLUES = ("crash", "flaky", "unknown")

# Within a given time:
TO_SHRINK = 0.6  # the share of the time left that shrinking may take
RUNS_TO_SHRINK = 6  # that shrinking gets at least, within that share
RUNS_LEFT = 16  # that shrinking should leave time for
OVERTIME = 0.4  # the share of the whole time that a failure gets, however late it is found

# A thorough search has no deadline, except for shrinking. That gets so many times the time limit:
LIMITS_TO_SHRINK = 30
LIMITS_TO_SHRINK_A_TIME_OUT = 3


class Stress:
    """One search for a fault, which takes about `seconds`.

    A `thorough` one goes on until a whole suite has run, and finishes every experiment.
    Afterwards `cases`, `queries` and `untried` say how far it got.
    """

    def __init__(
        self,
        lab: Lab,
        seconds: float,
        progress: Callable[[Message], object] = ignore,
        *,
        thorough: bool = False,
    ) -> None:
        self.cases = 0
        self.queries = 0
        self.untried = set(lab.families(Chance(0)))  # families yet to have a turn
        self.forgiven: set[str] = set()  # by `--lenient`
        self._lab = lab
        self._seconds = seconds
        self._progress = progress
        self._thorough = thorough
        self._deadline = time.monotonic() + seconds
        self._start_up = 0.0  # seconds for the first run that passed, which had the simplest case

    def hunt(self, seed: int, suspects: Iterable[Input] = ()) -> Finding | None:
        """Return a fault, or None. Try the simplest case, the `suspects`, and generated cases."""
        simplest = self._lab.simplest_case()
        unexplained: list[Finding] = []
        for drafts in chain([simplest], suspects, self._inputs(Chance(seed))):
            failure = self._try(drafts)
            if failure is None:
                continue
            finding = self._look_into(failure)
            if _tells_enough(finding):
                return self._with_clues(finding)
            unexplained.append(finding)
            if len(unexplained) == FAILURES or drafts is simplest:
                break
        return self._with_clues(unexplained[0]) if unexplained else None

    def summary(self) -> Message:
        """Say how far a search got that found no fault."""
        if self.untried:
            return Message("stress.unfinished", cases=self.cases, count=len(self.untried))
        return Message("stress.no-fault", cases=self.cases, queries=self.queries)

    def _try(self, drafts: Input) -> FailingInput | None:
        """Run and count one input, and return it if the subject fails it."""
        if not drafts:  # the board has no room for this case
            return None
        self._progress(Message("stress.progress", count=self.cases))
        self._lab.deadline = inf
        trial = self._lab.trial(drafts)
        self.forgiven |= trial.forgiven
        self.cases += len(drafts)
        self.queries += sum(len(draft.queries) for draft in drafts)
        if not trial.outcome.passed:
            return FailingInput(drafts, trial)
        if not self._start_up:
            self._start_up = trial.seconds
        return None

    def _look_into(self, failure: FailingInput) -> Finding:
        """Shrink a failure and find its cause, as far as there is time."""
        lab = self._lab
        if not self._thorough:
            lab.deadline = max(self._deadline, time.monotonic() + OVERTIME * self._seconds)
        is_minimal = False
        try:
            if explained := cause_before_shrinking(lab, failure):
                failure, diagnosis = explained
                is_minimal = True
            else:
                failure = wrong_verdict_behind(lab, failure) or failure
                if failure.trial.outcome == Outcome.TLE:
                    failure, is_minimal = self._shrunk_time_out(failure)
                else:
                    failure, is_minimal = self._shrunk(lab, failure)
                self._progress(Message("stress.experimenting"))
                failure, diagnosis = cause_after_shrinking(lab, failure)
        except TimeoutError:
            diagnosis = how_it_ended(lab, failure)
        diagnosis = with_other_rule(lab, failure, diagnosis)
        query = _query_to_show(failure, is_minimal)
        return Finding(lab.task(failure.drafts), failure.trial, query, diagnosis, is_minimal)

    def _shrunk(self, lab: Lab, failure: FailingInput) -> tuple[FailingInput, bool]:
        """Return a smaller failure, and whether there was time to make it as small as can be."""
        shrinker = Shrinker(failure, lab, self._progress)
        old_deadline = lab.deadline
        lab.deadline = time.monotonic() + self._time_to_shrink(failure)
        try:
            shrinker.shrink()
        except TimeoutError:
            return shrinker.best, False
        finally:
            lab.deadline = old_deadline
        return shrinker.best, True

    def _shrunk_time_out(self, failure: FailingInput) -> tuple[FailingInput, bool]:
        """Return a smaller input that times out, and whether it is down to one query.

        Waiting out the limit at every step takes too long. So shrink under a short limit, and
        then see what still fails under the real one.
        """
        lab = self._lab
        hurried = lab.hurried(max(lab.seconds / 8, 4 * self._start_up))
        guess = halved(hurried, failure)
        guesses = [guess.drafts]
        if guess.queries == 1 and not lab.assignment.settled:  # an open board has most paths
            guesses.append([emptied(draft, chain(*draft.queries)) for draft in guess.drafts])
        failure = lab.first_failure(guesses) or halved(lab, failure)
        if failure.queries > 1:
            return failure, False
        smallest, _ = self._shrunk(hurried, failure)
        with suppress(TimeoutError):
            failure = lab.first_failure([smallest.drafts]) or failure
        return failure, True

    def _time_to_shrink(self, failure: FailingInput) -> float:
        """Return the seconds that shrinking may take."""
        limit = self._lab.seconds
        if self._thorough and failure.trial.outcome == Outcome.TLE:
            return limit * LIMITS_TO_SHRINK_A_TIME_OUT
        if self._thorough:
            return limit * LIMITS_TO_SHRINK
        left = self._lab.deadline - time.monotonic()
        one_run = min(failure.trial.seconds, limit / 4)
        wanted = max(RUNS_TO_SHRINK * one_run, left - RUNS_LEFT * one_run)
        return min(wanted, TO_SHRINK * left)

    def _with_clues(self, finding: Finding) -> Finding:
        """Add the lines of source that fail, where the cause alone says little."""
        if finding.diagnosis.cause in NEED_CLUES or finding.diagnosis.is_vague:
            return replace(finding, clues=self._lab.subject.explain(finding.task))
        return finding

    def _inputs(self, chance: Chance) -> Iterator[Input]:
        """Yield a whole suite if the search is thorough, and then more until time is up."""
        if self._thorough:
            yield from self._suite(chance)
        while time.monotonic() < self._deadline:
            for drafts in self._suite(chance):
                yield drafts
                if time.monotonic() >= self._deadline:
                    return

    def _suite(self, chance: Chance) -> Iterator[Input]:
        """Yield one suite, taking from each family in turn so that none comes late."""
        families = self._lab.families(chance)
        enough = BATCH if self._lab.settings.format.many_cases else 1
        batch: Input = []
        had_a_turn = set()
        while families:
            for name, family in list(families.items()):
                drafts = next(family, [])
                if not drafts:
                    del families[name]
                batch += drafts
                had_a_turn.add(name)
                cells = sum(len(draft.rows) * len(draft.rows[0]) for draft in batch)
                if cells >= enough or not families:
                    self.untried -= had_a_turn
                    yield batch
                    batch = []


def _tells_enough(finding: Finding) -> bool:
    """Say whether the search can stop here. Otherwise another failure may tell more."""
    if finding.diagnosis.cause == "slow":
        return finding.is_minimal  # a time-out of many queries together tells little
    return finding.diagnosis.cause != "unknown"


def _query_to_show(failure: FailingInput, is_minimal: bool) -> int:
    """Return the query that goes wrong, counted from 1, or 0 if that is not known."""
    fault = failure.trial.fault
    if fault and fault.case and fault.query:
        return fault.query
    if fault and fault.case:  # a wrong count names no query, so take the last of its case
        return sum(len(draft.queries) for draft in failure.drafts[: fault.case])
    # Nor does a crash or a time-out. It is the last query, but only if none can be dropped.
    if (is_minimal or failure.queries == 1) and not failure.trial.forgivable:
        return failure.queries
    return 0
