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
    cause: Cause
    evidence: Message
    meant_for: Assignment | None = None  # other options that suit the program better
    passed_there: int = 0  # cases of a suite under those; 0 if it fails one of them too

    def advice(self) -> Message:
        """Say what to change, for the assignment that was asked for."""
        return self.exact_advice() or Message(f"causes.{self.cause}-advice")

    def exact_advice(self) -> Message | None:
        """Some evidence tells what the mistake is. Other evidence leaves a list of guesses."""
        advice = Message(f"{self.evidence.kind}-advice")
        return advice if advice.is_known() else None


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
        """Clues take the place of a list of guesses."""
        return self.diagnosis.exact_advice() if self.clues else self.diagnosis.advice()
