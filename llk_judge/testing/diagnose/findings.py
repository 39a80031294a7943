"""What a search for a fault ends with."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from llk_judge.messages.message import Message
from llk_judge.testing.run.trial import Assignment, Task, Trial

Cause = Literal[
    "visited-marks",
    "shortest-path-first",
    "missing-shape",
    "edge",
    "rows-and-columns",
    "short-reach",
    "too-many-turns",
    "through-a-tile",
    "pair-check",
    "tile-values",
    "stale-state",
    "bad-route",
    "input-output",
    "crash",
    "slow",
    "flaky",
    "build",
    "unknown",
]


@dataclass(frozen=True)
class Diagnosis:
    """A cause, with its evidence."""

    cause: Cause
    evidence: Message
    meant_for: Assignment | None = None  # other options that suit the program better
    passed_there: int = 0  # cases of a suite under those; 0 if it fails one of them too
    remedy: Message | None = None  # what to change, where the evidence tells that
    needs_a_look: bool = False  # by a teacher: the machine or the statement may be to blame
    needs_two_runs: bool = False  # the input fails only when it is run a second time
    needs_earlier_runs: bool = False  # it fails only after other inputs, which we do not keep
    is_about_sliding: bool = False  # so draw the board before the last move too
    is_vague: bool = False  # the cause is no more than a symptom, so look for clues

    def advice(self) -> Message:
        """Return what to change, for the assignment that was asked for."""
        return self.remedy or Message(f"causes.{self.cause}-advice")


def known_mistake(cause: Cause, name: str) -> Diagnosis:
    """Return a diagnosis whose evidence tells just what the mistake is, and so has its own advice.

    `name` is its row in the table `evidence`.
    """
    return Diagnosis(cause, Message(f"evidence.{name}"), remedy=Message(f"evidence.{name}-advice"))


@dataclass(frozen=True)
class Finding:
    """A small input on which a program fails, and why."""

    task: Task
    trial: Trial
    query: int  # the one to look at, counted from 1; 0 if there is none
    diagnosis: Diagnosis
    is_minimal: bool  # False if there was no time to finish shrinking
    clues: tuple[Message, ...] = ()  # lines of its source, and warnings about them

    def advice(self) -> Message | None:
        """Return what to change. Where there are clues, a mere list of guesses is left out."""
        return self.diagnosis.remedy if self.clues else self.diagnosis.advice()
