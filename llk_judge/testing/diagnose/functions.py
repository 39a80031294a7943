"""A Python function as a subject. Its results are written down and judged as a program's output."""

from __future__ import annotations

import signal
import threading
import time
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
AGAIN = 0.1  # seconds until a function that has caught our interruption gets another


class WrongTypeError(TypeError):
    """An argument of `assert_rule`, or a result of the function, is of no use. Holds a Message."""


class _Overtime(BaseException):
    """A call has used up its time. It is no Exception, so `except Exception` lets it pass."""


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


@dataclass
class FunctionSubject:
    """Without `any_pair` it is asked only about two equal tiles, and we answer the rest."""

    connect: Connect
    any_pair: bool
    seconds: float | None  # for each call
    adds_ends: bool = False  # to its routes, as an experiment
    is_function = True

    def trial(self, task: Task, conditions: Conditions) -> FunctionTrial:
        calls, lines, name = [], [], getattr(self.connect, "__name__", "")
        name = name if name.isidentifier() else "connect"
        case = next(read_cases(task.source(), task.settings))
        for number, ruling in enumerate(replay(case, task.settings), 1):
            answer: bool | list[Cell] = False
            if self.any_pair or ruling.verdict.reason in (None, "no-route"):
                calls.append(Call(name, case.board.rows, ruling.start, ruling.end, number))
                try:
                    answer = self._make(calls[-1])
                except _Overtime:
                    return FunctionTrial(outcome=Outcome.TLE, calls=tuple(calls))
                if calls[-1].error:
                    return FunctionTrial(outcome=Outcome.RE, calls=tuple(calls))
            lines += _as_output(answer, ruling, self.adds_ends)
        run = Run(stdout="\n".join(lines).encode(), stderr=b"", status=0, seconds=0, overrun=None)
        return FunctionTrial(**vars(judge_run(run, task, conditions)), calls=tuple(calls))

    def explain(self, task: Task) -> tuple[Message, ...]:
        return ()  # its exception has the lines

    def _make(self, call: Call) -> bool | list[Cell]:
        def work() -> Any:
            return _plain(self.connect([row[:] for row in call.rows], call.start, call.end))

        try:
            result = work() if self.seconds is None else _within(self.seconds, work)
        except Exception as error:
            call.error = error
            return False
        text = repr(result)
        call.result = text[:SHOWN] + ("..." if text[SHOWN:] else "")
        try:
            return _verdict_or_route(result)
        except (TypeError, ValueError):
            raise WrongTypeError(Message("stress.bad-result", found=call.result)) from None


def _within(seconds: float, work: Callable[[], Any]) -> Any:
    """Raise _Overtime if `work` takes longer. Where Python cannot interrupt it, wait for it."""
    began = time.perf_counter()
    has_alarm = (
        hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    )
    result = _with_alarm(seconds, work) if has_alarm else work()
    if time.perf_counter() - began > seconds:
        raise _Overtime
    return result


def _with_alarm(seconds: float, work: Callable[[], Any]) -> Any:
    """A process has only one alarm. Another's, such as pytest-timeout's, is put back after."""

    def interrupt(number: int, frame: object) -> None:
        raise _Overtime

    began, (left, interval) = time.perf_counter(), signal.setitimer(signal.ITIMER_REAL, 0)
    handler = signal.signal(signal.SIGALRM, interrupt)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds, AGAIN)
            return work()
        finally:  # even this may be interrupted, so the rest has a `finally` of its own
            signal.setitimer(signal.ITIMER_REAL, 0)
    finally:
        left = left and max(left - (time.perf_counter() - began), 0.001)
        signal.setitimer(signal.ITIMER_REAL, left, interval)
        signal.signal(signal.SIGALRM, handler or signal.SIG_DFL)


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


def _as_output(answer: bool | list[Cell], ruling: Ruling, adds_ends: bool) -> list[str]:
    """A bare yes gets our own route. A corner that is listed twice over is listed once."""
    yes, no = WORDS
    if not answer:
        return [no]
    if isinstance(answer, list):
        cells = answer[::-1] if answer[0] == ruling.end or answer[-1] == ruling.start else answer
        if adds_ends:
            cells = [ruling.start, *cells, ruling.end]
    else:
        cells = list(ruling.verdict.route.corners) if ruling.verdict.route else []
    return [yes, *(f"({row},{column})" for (row, column), _ in groupby(cells))]
