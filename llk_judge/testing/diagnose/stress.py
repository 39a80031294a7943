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
from llk_judge.testing.diagnose.findings import Diagnosis, Finding
from llk_judge.testing.diagnose.lab import FailingInput, Lab
from llk_judge.testing.diagnose.patterns import emptied
from llk_judge.testing.diagnose.shrinking import Shrinker, halved
from llk_judge.testing.generate.suites import Input
from llk_judge.testing.run.outcome import Outcome

BATCH = 3000  # cells in one run, where the format lets cases share it
FAILURES = 3  # that are looked into, for as long as none has a known cause
NEED_CLUES = ("crash", "flaky", "unknown")

# Within a given time:
TO_SHRINK = 0.6  # the share of the time left that shrinking may take
RUNS_LEFT = 16  # that shrinking should leave time for
OVERTIME = 0.4  # the share of the whole time that a failure gets, however late it is found

# In a thorough search only shrinking has an end. It is counted in time limits.
LIMITS_TO_SHRINK, LIMITS_TO_SHRINK_A_TIME_OUT = 30, 3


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
        self.cases = self.queries = 0
        self.untried = set(lab.families(Chance(0)))  # families yet to have a turn
        self.forgiven: set[str] = set()
        self._lab, self._seconds, self._progress, self._thorough = lab, seconds, progress, thorough
        self._deadline = time.monotonic() + seconds
        self._start_up = 0.0  # seconds for the first run that passed, which had the simplest case

    def hunt(self, seed: int, suspects: Iterable[Input] = ()) -> Finding | None:
        """Try the simplest case, then the `suspects`, and then generated cases."""
        lab, unexplained = self._lab, list[Finding]()
        simplest = lab.simplest_case()
        for drafts in filter(None, chain([simplest], suspects, self._inputs(Chance(seed)))):
            self._progress(Message("stress.progress", count=self.cases))
            lab.deadline = inf
            trial = lab.trial(drafts)
            self.forgiven |= trial.forgiven
            self.cases += len(drafts)
            self.queries += sum(len(draft.queries) for draft in drafts)
            if trial.outcome.passed:
                self._start_up = self._start_up or trial.seconds
                continue
            finding = self._look_into(FailingInput(drafts, trial))
            # A time-out that only many queries together bring about tells little, too.
            cause = finding.diagnosis.cause
            if cause != "unknown" and (cause != "slow" or finding.is_minimal):
                return self._with_clues(finding)
            unexplained.append(finding)
            if len(unexplained) == FAILURES or drafts is simplest:
                break
        return self._with_clues(unexplained[0]) if unexplained else None

    def _look_into(self, failure: FailingInput) -> Finding:
        lab, is_minimal = self._lab, False
        if not self._thorough:
            lab.deadline = max(self._deadline, time.monotonic() + OVERTIME * self._seconds)
        try:
            if found := cause_before_shrinking(lab, failure):
                (failure, diagnosis), is_minimal = found, True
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
        return self._finding(failure, with_other_rule(lab, failure, diagnosis), is_minimal)

    def _shrunk(self, lab: Lab, failure: FailingInput) -> tuple[FailingInput, bool]:
        """Return a smaller failure, and whether there was time to make it as small as can be."""
        shrinker, deadline = Shrinker(failure, lab, self._progress), lab.deadline
        lab.deadline = time.monotonic() + self._time_to_shrink(failure)
        try:
            shrinker.shrink()
        except TimeoutError:
            return shrinker.best, False
        finally:
            lab.deadline = deadline
        return shrinker.best, True

    def _shrunk_time_out(self, failure: FailingInput) -> tuple[FailingInput, bool]:
        """Waiting out the limit at every step takes too long. So shrink under a short limit, and
        then see what still fails under the real one. One query is small enough.
        """
        lab = self._lab
        hurried = lab.hurried(max(lab.seconds / 8, 4 * self._start_up))
        one_query = halved(hurried, failure)
        guesses = [one_query.drafts]
        if one_query.queries == 1 and not lab.assignment.settled:  # an open board has most paths
            guesses.append([emptied(each, chain(*each.queries)) for each in one_query.drafts])
        failure = lab.first_failure(guesses) or halved(lab, failure)
        if failure.queries > 1:
            return failure, False
        smallest, _ = self._shrunk(hurried, failure)
        with suppress(TimeoutError):
            failure = lab.first_failure([smallest.drafts]) or failure
        return failure, True

    def _time_to_shrink(self, failure: FailingInput) -> float:
        limit, timed_out = self._lab.seconds, failure.trial.outcome == Outcome.TLE
        if self._thorough:
            return limit * (LIMITS_TO_SHRINK_A_TIME_OUT if timed_out else LIMITS_TO_SHRINK)
        left, run = self._lab.deadline - time.monotonic(), min(failure.trial.seconds, limit / 4)
        return min(TO_SHRINK * left, max(6 * run, left - RUNS_LEFT * run))

    def _finding(self, failure: FailingInput, diagnosis: Diagnosis, is_minimal: bool) -> Finding:
        drafts, trial, fault = failure.drafts, failure.trial, failure.trial.fault
        # A crash or a time-out names no query. It is the last, but only if none can be dropped.
        is_the_last = (is_minimal or failure.queries == 1) and not trial.forgivable
        query = failure.queries if is_the_last else 0
        if fault and fault.case:  # a wrong count names no query, so take the last of its case
            query = fault.query or sum(len(draft.queries) for draft in drafts[: fault.case])
        return Finding(self._lab.task(drafts), trial, query, diagnosis, is_minimal)

    def _with_clues(self, finding: Finding) -> Finding:
        if finding.diagnosis.cause not in NEED_CLUES and not finding.diagnosis.is_vague:
            return finding
        return replace(finding, clues=self._lab.subject.explain(finding.task))

    def _inputs(self, chance: Chance) -> Iterator[Input]:
        if self._thorough:
            yield from self._suite(chance)
        while time.monotonic() < self._deadline:
            for drafts in self._suite(chance):
                yield drafts
                if time.monotonic() >= self._deadline:
                    return

    def _suite(self, chance: Chance) -> Iterator[Input]:
        """Yield one suite, taking from each family in turn so that none comes late."""
        families, batch, names = self._lab.families(chance), Input(), set()
        enough = BATCH if self._lab.settings.format.many_cases else 1
        while families:
            for name, family in list(families.items()):
                drafts = next(family, [])
                if not drafts:
                    del families[name]
                batch += drafts
                names.add(name)
                if not families or sum(len(rows) * len(rows[0]) for rows, _ in batch) >= enough:
                    self.untried -= names
                    yield batch
                    batch = []
