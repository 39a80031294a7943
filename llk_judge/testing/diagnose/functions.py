"""A Python function as a subject. Its results are written down and judged as a program's output."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from itertools import groupby, islice
from operator import index
from typing import Any

from llk_judge.core.formats.blog_format import WORDS
from llk_judge.core.formats.cases import Ruling
from llk_judge.core.replay import read_cases, replay
from llk_judge.core.rules.route import Cell, Route, Verdict
from llk_judge.messages.message import Message
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.process import Run
from llk_judge.testing.run.trial import Conditions, Task, Trial, judge_run

__tracebackhide__ = True

Connect = Callable[[list[list[int]], Cell, Cell], object]

MOST_CELLS = 10**5  # that are taken from a route, which may be an endless generator
SHOWN = 200  # characters of a result


class WrongTypeError(TypeError):
    """An argument of `assert_rule`, or a result of the function, is of no use. Holds a Message."""


@dataclass
class Call:
    name: str
    rows: list[list[int]]
    start: Cell
    end: Cell
    query: int  # counted from 1
    result: str = ""  # as `repr` shows it
    error: Exception | None = None

    def __str__(self) -> str:
        return f"{self.name}({self.rows}, {self.start}, {self.end})"


@dataclass(frozen=True, kw_only=True)
class FunctionTrial(Trial):
    calls: tuple[Call, ...]


class FunctionSubject:
    """Without `any_pair` it is asked only about two equal tiles, and we answer the rest."""

    is_function = True

    def __init__(self, connect: Connect, any_pair: bool) -> None:
        self._connect, self._any_pair = connect, any_pair
        name = getattr(connect, "__name__", "")
        self._name = name if name.isidentifier() else "connect"

    def trial(self, task: Task, conditions: Conditions) -> FunctionTrial:
        calls, lines = [], []
        case = next(read_cases(task.source(), task.settings))
        for number, ruling in enumerate(replay(case, task.settings), 1):
            answer: bool | list[Cell] = False
            if self._any_pair or ruling.verdict.reason in (None, "no-route"):
                calls.append(Call(self._name, case.board.rows, ruling.start, ruling.end, number))
                answer = self._make(calls[-1])
                if calls[-1].error:
                    return FunctionTrial(outcome=Outcome.RE, calls=tuple(calls))
            lines += _as_output(answer, ruling)
        run = Run(stdout="\n".join(lines).encode(), stderr=b"", status=0, seconds=0, overrun=None)
        return FunctionTrial(**vars(judge_run(run, task, conditions)), calls=tuple(calls))

    def explain(self, task: Task) -> tuple[Message, ...]:
        return ()  # its exception has the lines

    def _make(self, call: Call) -> bool | list[Cell]:
        try:
            result = _plain(self._connect([row[:] for row in call.rows], call.start, call.end))
        except Exception as error:
            call.error = error
            return False
        text = repr(result)
        call.result = text[:SHOWN] + ("..." if text[SHOWN:] else "")
        try:
            return _verdict_or_route(result)
        except (TypeError, ValueError):
            raise WrongTypeError(
                Message("stress.bad-result", found=call.result, call=call)
            ) from None


def _plain(result: Any) -> Any:
    """Turn our own results, those of NumPy, and a generator into built-in values."""
    if isinstance(result, Verdict):
        result = result.route
    if isinstance(result, Route):
        return list(result.corners)
    if hasattr(result, "tolist"):
        return result.tolist()
    if isinstance(result, Iterable) and not isinstance(result, str | bytes | tuple | Set | Mapping):
        return list(islice(result, MOST_CELLS))
    return result


def _verdict_or_route(result: Any) -> bool | list[Cell]:
    """Raises TypeError or ValueError if it is neither."""
    if result is None or (isinstance(result, int) and result in (0, 1)):
        return bool(result)
    if not isinstance(result, list | tuple):
        raise TypeError
    return [(index(row), index(column)) for row, column in result]


def _as_output(answer: bool | list[Cell], ruling: Ruling) -> list[str]:
    """A bare yes gets our own route. A corner that is listed twice over is listed once."""
    yes, no = WORDS
    if not answer:
        return [no]
    if isinstance(answer, list):
        cells = [cell for cell, _ in groupby(answer)]
        if cells[0] == ruling.end or cells[-1] == ruling.start:
            cells.reverse()
    else:
        cells = list(ruling.verdict.route.corners) if ruling.verdict.route else []
    return [yes, *(f"({row},{column})" for row, column in cells)]
