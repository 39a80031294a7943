"""A function as a subject. Its answers are written down and judged as a program's output.

The function is a Python callable (`python_functions.py`), or lies behind an adapter
(`testing/adapters/`).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple, Protocol

from llk_judge.core.formats.blog_format import WORDS
from llk_judge.core.formats.cases import Ruling
from llk_judge.core.replay import read_cases, replay
from llk_judge.core.rules.route import Cell
from llk_judge.messages.message import Message
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.process import Run
from llk_judge.testing.run.trial import Conditions, Task, Trial, judge_run

__tracebackhide__ = True  # pytest leaves the frames of this module out

MOST_CELLS = 10**5  # that are taken from a route, which may be endless

Answer = bool | list[Cell]  # a verdict, or a route. An empty route means no
Repair = Literal["no-ends", "swapped-route", "shifted-route"]  # by the mistake that it undoes


class Question(NamedTuple):
    """The arguments of one call."""

    rows: list[list[int]]
    start: Cell
    end: Cell


@dataclass(frozen=True, kw_only=True)
class Reply:
    """What came of one call."""

    description: Message  # such as "The function returned None."
    answer: Answer = False
    failure: Outcome | None = None  # RE, TLE or OLE, if the call gave no answer
    error: Exception | None = None  # that a Python function raised
    stderr: tuple[str, ...] = ()  # of an adapter that crashed


class Function(Protocol):
    """Somebody's `connect(rows, a, b)`, in whatever language."""

    def call(self, question: Question) -> Reply:
        """Call it once. Raises if its result is neither a verdict nor a route."""

    def restart(self) -> bool:
        """Make it forget all earlier calls. Return False if that cannot be done."""

    def explain(self, task: Task, questions: Sequence[Question]) -> tuple[Message, ...]:
        """Return what can be said about the lines that fail on these questions of the task."""


class Call(NamedTuple):
    """One query of a task, as it was put to the function."""

    query: int  # counted from 1
    question: Question
    reply: Reply


@dataclass(frozen=True, kw_only=True)
class FunctionTrial(Trial):
    """A trial, with the calls that it was made of."""

    calls: tuple[Call, ...]


@dataclass
class FunctionSubject:
    """A function that is called for each query of a task.

    Without `any_pair` it is asked only about two equal tiles, and we refuse the other queries.
    """

    function: Function
    any_pair: bool = False
    repair: Repair | None = None  # is done to each of its routes, as an experiment
    is_function = True

    def trial(self, task: Task, conditions: Conditions) -> FunctionTrial:
        calls: list[Call] = []
        lines: list[str] = []
        for query, (ruling, question) in enumerate(self._queries(task), 1):
            answer: Answer = False
            if question:
                reply = self.function.call(question)
                calls.append(Call(query, question, reply))
                if reply.failure:
                    return FunctionTrial(outcome=reply.failure, calls=tuple(calls))
                answer = reply.answer
            lines += self._as_output(answer, ruling)
        run = Run(stdout="\n".join(lines).encode(), stderr=b"", status=0, seconds=0, overrun=None)
        return FunctionTrial(**vars(judge_run(run, task, conditions)), calls=tuple(calls))

    def explain(self, task: Task) -> tuple[Message, ...]:
        questions = [question for _, question in self._queries(task) if question]
        return self.function.explain(task, questions)

    def _queries(self, task: Task) -> Iterator[tuple[Ruling, Question | None]]:
        """Yield our ruling on each query, and the question for the function, if it is asked."""
        case = next(read_cases(task.source(), task.settings))
        for ruling in replay(case, task.settings):
            if self.any_pair or ruling.verdict.reason in (None, "no-route"):
                yield ruling, Question(case.board.rows, ruling.start, ruling.end)
            else:
                yield ruling, None

    def _as_output(self, answer: Answer, ruling: Ruling) -> list[str]:
        """Return the lines that a program would print for this answer."""
        yes, no = WORDS
        if not answer:
            return [no]
        if isinstance(answer, list):
            cells = self._from_start_to_end(answer, ruling)
        elif ruling.verdict.route:
            cells = list(ruling.verdict.route.corners)  # a bare yes gets our own route
        else:
            cells = []
        # A corner that is listed twice running is listed once.
        return [yes, *(f"({row},{column})" for (row, column), _ in groupby(cells))]

    def _from_start_to_end(self, cells: list[Cell], ruling: Ruling) -> list[Cell]:
        """Return a route in the direction of the query. A function may list it either way."""
        if self.repair == "swapped-route":
            cells = [(row, column) for column, row in cells]
        elif self.repair == "shifted-route":
            cells = [(row - 1, column - 1) for row, column in cells]
        if cells[0] == ruling.end or cells[-1] == ruling.start:
            cells = cells[::-1]
        if self.repair == "no-ends":
            return [ruling.start, *cells, ruling.end]
        return cells
