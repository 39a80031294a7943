"""Feeding a program cases until it errs, and then finding out why, within a given time."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from llk_judge.core.play.chance import Chance
from llk_judge.messages.errors import ignore
from llk_judge.messages.message import Message
from llk_judge.testing.cases.suites import Input, family_inputs
from llk_judge.testing.diagnose.assignments import simplest_case
from llk_judge.testing.diagnose.bad_starts import accepts_nothing, explain_a_bad_start
from llk_judge.testing.diagnose.diagnosis import at_a_glance, diagnose, is_flaky
from llk_judge.testing.diagnose.lab import Diagnosis, Lab
from llk_judge.testing.diagnose.shrinking import Counterexample, Shrinker
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.run.trial import Task, Trial

BATCH = 3000  # cells in one run, where the format lets cases share it
FAILURES = 3  # that are looked into, for as long as none has a known cause
TO_SHRINK = 0.6  # the share of the time left that shrinking may take
EXPERIMENTS = 16  # runs that it should leave time for
OVERTIME = 0.4  # the share of the whole time that a failure gets, however late it is found


class Finding(NamedTuple):
    """A small input on which a program fails, and why."""

    task: Task
    trial: Trial
    query: int  # the one to look at, counted from 1; 0 if there is none
    diagnosis: Diagnosis
    is_minimal: bool  # whether there was time to finish shrinking


class Stress:
    """One hunt. Afterwards `cases`, `queries` and `untried` say how far it got."""

    def __init__(
        self, lab: Lab, seconds: float, progress: Callable[[Message], object] = ignore
    ) -> None:
        self.cases = self.queries = 0
        self.untried = set(family_inputs(lab.settings, Chance(0)))  # families yet to have a turn
        self.forgiven: set[str] = set()
        self._lab, self._seconds, self._progress = lab, seconds, progress
        self._deadline = time.monotonic() + seconds
        self._slowest = 0.0  # of the runs that passed

    def hunt(self, seed: int, suspects: Iterable[Input] = ()) -> Finding | None:
        """Try the simplest case, then the `suspects`, and then generated cases."""
        lab, findings = self._lab, list[Finding]()
        simplest = simplest_case(lab)
        for drafts in filter(None, chain([simplest], suspects, self._endless_inputs(Chance(seed)))):
            self._progress(Message("stress.progress", count=self.cases))
            lab.deadline = float("inf")
            trial = lab.first_trial(drafts) if not self.cases else lab.trial(drafts)
            self.forgiven |= trial.forgiven
            self.cases += len(drafts)
            self.queries += sum(len(draft.queries) for draft in drafts)
            if trial.outcome.passed:
                self._slowest = max(self._slowest, trial.seconds)
            else:
                findings.append(self._look_into(Counterexample(drafts, trial), drafts is simplest))
                if findings[-1].diagnosis.cause != "unknown":
                    return findings[-1]
                if len(findings) == FAILURES or drafts is simplest:
                    break
            if time.monotonic() > self._deadline:
                break
        return findings[0] if findings else None

    def _look_into(self, failure: Counterexample, is_simplest: bool) -> Finding:
        lab, is_minimal = self._lab, False
        lab.deadline = max(self._deadline, time.monotonic() + OVERTIME * self._seconds)
        diagnosis = at_a_glance(failure.trial)
        flaky = Diagnosis("flaky", Message("evidence.flaky"))
        with suppress(TimeoutError):
            if is_flaky(lab, failure):
                return self._finding(failure, flaky, True)
            if is_simplest and (misunderstanding := explain_a_bad_start(lab)):
                return self._finding(failure, misunderstanding, True)
            failure, is_minimal = self._shrunk(failure)
            diagnosis = at_a_glance(failure.trial)
            self._progress(Message("stress.experimenting"))
            if failure.trial.outcome != Outcome.TLE and is_flaky(lab, failure):
                return self._finding(failure, flaky, True)
            diagnosis = diagnose(lab, failure)
            if is_simplest and diagnosis.cause == "missing-shape" and accepts_nothing(lab):
                diagnosis = Diagnosis("unknown", Message("evidence.nothing-works"))
        return self._finding(failure, diagnosis, is_minimal)

    def _shrunk(self, failure: Counterexample) -> tuple[Counterexample, bool]:
        lab, limit, deadline = self._lab, self._lab.seconds, self._lab.deadline
        shrinker, finished = Shrinker(failure, lab, self._progress), False
        left, run = deadline - time.monotonic(), min(failure.trial.seconds, limit / 4)
        lab.deadline += min(TO_SHRINK * left, max(6 * run, left - EXPERIMENTS * run)) - left
        if failure.trial.outcome == Outcome.TLE:
            # Waiting out the limit at every step would use up the time. So shrink with a short
            # limit, and then see whether the result holds with the real one.
            lab.seconds = min(limit, max(limit / 8, 4 * self._slowest))
        with suppress(TimeoutError):
            shrinker.shrink()
            finished = True
        lab.seconds, lab.deadline = limit, float("inf")
        trial = lab.trial(shrinker.best.drafts)
        lab.deadline = deadline
        if not trial.outcome.passed:
            return Counterexample(shrinker.best.drafts, trial), finished
        return (
            (failure, False) if failure.trial.outcome == Outcome.TLE else (shrinker.best, finished)
        )

    def _finding(self, failure: Counterexample, diagnosis: Diagnosis, is_minimal: bool) -> Finding:
        drafts, trial = failure
        # A crash or a time-out names no query. It is the last, but only if none can be dropped.
        query = failure.queries if is_minimal or failure.queries == 1 else 0
        if trial.fault and trial.fault.case:  # a wrong count names no query, so take its last
            so_far = drafts[: trial.fault.case]
            query = trial.fault.query or sum(len(draft.queries) for draft in so_far)
        return Finding(self._lab.task(drafts), trial, query, diagnosis, is_minimal)

    def _endless_inputs(self, chance: Chance) -> Iterator[Input]:
        """Yield suite after suite, taking from each family in turn so that none comes late."""
        settings, batch = self._lab.settings, Input()
        families = family_inputs(settings, chance)
        in_batch = set()
        while True:
            for name, family in list(families.items()):
                drafts = next(family, [])
                if not drafts:
                    del families[name]
                batch += drafts
                in_batch.add(name)
                cells = sum(len(rows) * len(rows[0]) for rows, _ in batch)
                if cells >= (BATCH if settings.format.many_cases else 1):
                    self.untried -= in_batch
                    yield batch
                    batch = []
            families = families or family_inputs(settings, chance)
