"""Running a subject on drafts, each draft only once, for as long as there is time."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Protocol

from llk_judge.core.formats.cases import Draft
from llk_judge.core.formats.format import Settings
from llk_judge.core.play.chance import Chance
from llk_judge.core.reader.sizes import Size, size_text
from llk_judge.core.rules.board import Board, board_under
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.findings import Diagnosis
from llk_judge.testing.diagnose.patterns import filled
from llk_judge.testing.generate.sketches import packed, sketch
from llk_judge.testing.generate.suites import (
    Input,
    board_size,
    family_inputs,
    input_text,
    inside_the_border,
    with_border,
)
from llk_judge.testing.run.trial import Assignment, Conditions, Task, Trial, make_task
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import Program

# Two pairs in a straight line, and two queries that fail for more than one reason.
_SIMPLEST = sketch("A.B#X ##### C.D#Y", "AY AB CX CD")
_SIMPLEST_AT_REST = sketch("AB#X", "AX AB")  # on a board that is full


class Subject(Protocol):
    """What is tested: a whole program, or a function."""

    is_function: bool  # then it reads no input, and all its calls share one process

    def trial(self, task: Task, conditions: Conditions) -> Trial:
        """Run it on a task, and judge what it does."""

    def explain(self, task: Task) -> tuple[Message, ...]:
        """Return what can be said about the lines of its source that fail on this task."""


class ProgramSubject:
    """A built program. Its first trial tells whether it opens files of its own."""

    is_function = False

    def __init__(self, runner: Runner, program: Program) -> None:
        self.runner = runner
        self.program = program
        self._is_new = True

    def trial(self, task: Task, conditions: Conditions) -> Trial:
        trial = self.runner.trial(self.program, task, conditions)
        if not self._is_new:
            return trial
        self._is_new = False
        detected = self.runner.detect_file_io(self.program, task, trial)
        if detected is self.program:
            return trial
        self.program = detected
        return self.runner.trial(self.program, task, conditions)

    def explain(self, task: Task) -> tuple[Message, ...]:
        return self.runner.explain(self.program, task)


@dataclass(frozen=True)
class FailingInput:
    """An input on which the subject is wrong, with the trial that shows it."""

    drafts: Input
    trial: Trial

    @property
    def queries(self) -> int:
        """How many queries it has in all."""
        return sum(len(draft.queries) for draft in self.drafts)


Explained = tuple[FailingInput, Diagnosis]  # an experiment may find a more telling input


class Lab:
    """A subject under one assignment. It remembers each trial, so asking twice costs nothing.

    With `--border`, a draft holds only what lies inside the empty ring, and the lab adds that ring
    at the last moment. So no experiment can put a tile on it. `settings` and `size` describe the
    drafts: they have the outside ring in the place of the border.
    """

    def __init__(self, subject: Subject, assignment: Assignment) -> None:
        self.subject = subject
        self.assignment = assignment
        self.settings = inside_the_border(assignment.settings)
        self.size: Size = board_size(self.settings)
        self.border = 1 if assignment.settings.rules.border else 0  # how many cells wide it is
        self.deadline = float("inf")  # by `time.monotonic`; no run starts after it
        self.seconds = assignment.conditions.limits.seconds  # for each run
        self._known: dict[tuple[str, float], Trial] = {}  # by the input and its time limit

    @property
    def has_own_files(self) -> bool:
        """Whether the subject is a program that opens files in place of its streams."""
        return isinstance(self.subject, ProgramSubject) and self.subject.program.own_files

    # Each of the next methods returns a new lab that differs from this one in one thing.

    def under(self, assignment: Assignment) -> Lab:
        lab = Lab(self.subject, assignment)
        lab.deadline = self.deadline
        lab.seconds = self.seconds
        return lab

    def with_subject(self, subject: Subject) -> Lab:
        lab = self.under(self.assignment)
        lab.subject = subject
        return lab

    def hurried(self, seconds: float) -> Lab:
        """Return a lab that waits no longer than this for a run."""
        lab = self.under(self.assignment)
        lab.seconds = min(self.seconds, seconds)
        return lab

    def with_settings(self, settings: Settings) -> Lab:
        settled = self.assignment.settled and settings.rules.gravity is not None
        return self.under(replace(self.assignment, settings=settings, settled=settled))

    def with_rules(self, **changes: Any) -> Lab:
        settings = self.assignment.settings
        return self.with_settings(settings._replace(rules=settings.rules._replace(**changes)))

    def with_conditions(self, **changes: Any) -> Lab:
        conditions = replace(self.assignment.conditions, **changes)
        return self.under(replace(self.assignment, conditions=conditions))

    def families(self, chance: Chance) -> dict[str, Iterator[Input]]:
        """Return the inputs of one suite, by family."""
        return family_inputs(self.settings, chance, self.assignment.settled)

    def placed(self, *parts: Draft, margin: int = 1) -> list[Draft]:
        """Return boards of the usual size that hold these parts, or none if there is no room."""
        return list(packed(parts, self.size, margin))

    def simplest_case(self) -> Input:
        """Return an input that any program for the assignment gets right, if there is room."""
        if self.assignment.settled:
            return [filled(draft, ()) for draft in self.placed(_SIMPLEST_AT_REST)]
        return self.placed(_SIMPLEST)

    def board(self, draft: Draft) -> Board:
        """Return a draft's board under the rule, to see what the right answer is."""
        rows = draft.rows
        if not self.settings.format.has_kinds:
            rows = [[min(value, 1) for value in row] for row in rows]  # all tiles are alike
        return board_under(self.settings.draft_rules, rows)

    def task(self, drafts: Input) -> Task:
        """Return the drafts as the subject gets them."""
        return make_task(self._text(drafts).encode(), self.assignment.settings)

    def trial(self, drafts: Input, afresh: bool = False) -> Trial:
        """Run the subject on the drafts, unless that was done before and `afresh` is not set.

        Raises TimeoutError when time is up. A run that has started gets its whole limit.
        """
        key = (self._text(drafts), self.seconds)
        if afresh or key not in self._known:
            if time.monotonic() > self.deadline:
                raise TimeoutError
            conditions = self.assignment.conditions
            limits = replace(conditions.limits, seconds=self.seconds)
            conditions = replace(conditions, limits=limits)
            self._known[key] = self.subject.trial(self.task(drafts), conditions)
        return self._known[key]

    def fails(self, *drafts: Draft) -> bool:
        """Say whether the subject fails the one input that these drafts make."""
        return not self.trial(list(drafts)).outcome.passed

    def fails_any(self, drafts: Iterable[Draft]) -> bool:
        """Say whether it fails one of these drafts, each as an input of its own."""
        return any(self.fails(draft) for draft in drafts)

    def first_failure(self, inputs: Iterable[Input]) -> FailingInput | None:
        for drafts in inputs:
            if self.fails(*drafts):
                return FailingInput(drafts, self.trial(drafts))
        return None

    def size_text(self, size: Size) -> str:
        """Return the size of a draft as the subject sees it, with any border."""
        return size_text((size[0] + 2 * self.border, size[1] + 2 * self.border))

    def _text(self, drafts: Input) -> str:
        settings = self.assignment.settings
        return input_text([with_border(draft, settings) for draft in drafts], settings)
