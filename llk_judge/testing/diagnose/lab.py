"""A program on the bench: it can be tried on any draft, for as long as there is time."""

from __future__ import annotations

import time
from dataclasses import replace
from typing import Literal, NamedTuple

from llk_judge.core.formats.cases import Draft
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.sizes import Size
from llk_judge.core.rules.board import Board, board_under
from llk_judge.messages.message import Message
from llk_judge.testing.build.programs import Program
from llk_judge.testing.cases.sketches import framed
from llk_judge.testing.cases.suites import Input, board_size, input_text, inside_the_border
from llk_judge.testing.run.trial import Assignment, Conditions, Task, Trial, make_task
from llk_judge.testing.runner import Runner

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


class Diagnosis(NamedTuple):
    cause: Cause
    evidence: Message
    meant_for: Assignment | None = None  # other options that suit the program better

    def advice(self) -> Message | None:
        """Say what to look for in the code, unless the code may be right for another assignment."""
        advice = Message(f"causes.{self.cause}-advice")
        if not self.meant_for or self.cause == "crash":
            return advice
        return None if self.cause == "input-output" else Message("stress.otherwise", advice=advice)


class Lab:
    """Drafts leave out a written border, so to them `settings` has the ring in its place."""

    def __init__(self, runner: Runner, program: Program, assignment: Assignment) -> None:
        self.runner, self.program, self.assignment = runner, program, assignment
        self.settings = inside_the_border(assignment.settings)
        self.deadline = float("inf")
        self.seconds = assignment.conditions.limits.seconds  # for each run
        self._known: dict[tuple[bytes, float], Trial] = {}

    @property
    def size(self) -> Size:
        return board_size(self.settings)

    def under(self, settings: Settings, conditions: Conditions | None = None) -> Lab:
        """Return a lab for the same program and other options."""
        assignment = Assignment(settings, conditions or self.assignment.conditions)
        lab = Lab(self.runner, self.program, assignment)
        lab.deadline, lab.seconds = self.deadline, self.seconds
        return lab

    def board(self, draft: Draft) -> Board:
        rows = draft.rows
        if not self.settings.format.has_kinds:
            rows = [[min(value, 1) for value in row] for row in rows]
        return board_under(self.settings.draft_rules, rows)

    def task(self, drafts: Input) -> Task:
        settings = self.assignment.settings
        drafts = list(map(framed, drafts)) if settings.rules.border else drafts
        return make_task(input_text(drafts, settings).encode(), settings)

    def trial(self, drafts: Input, afresh: bool = False) -> Trial:
        """Raises TimeoutError when time is up. A run that has started gets its whole limit."""
        task, conditions = self.task(drafts), self.assignment.conditions
        key = task.data, self.seconds
        if afresh or key not in self._known:
            if time.monotonic() > self.deadline:
                raise TimeoutError
            limits = replace(conditions.limits, seconds=self.seconds)
            self._known[key] = self.runner.trial(
                self.program, task, replace(conditions, limits=limits)
            )
        return self._known[key]

    def first_trial(self, drafts: Input) -> Trial:
        """As `trial`, and learn from it whether the program opens files of its own."""
        trial = self.trial(drafts)
        before, self.program = (
            self.program,
            self.runner.detect_file_io(self.program, self.task(drafts), trial),
        )
        return trial if self.program is before else self.trial(drafts, afresh=True)

    def fails(self, *drafts: Draft) -> bool:
        return not self.trial(list(drafts)).outcome.passed
