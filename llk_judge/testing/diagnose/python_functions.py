"""Calling a Python function under a time limit, and reading what it returns."""

from __future__ import annotations

import signal
import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice
from operator import index
from typing import Any

from llk_judge.core.rules.route import Cell, Route, Verdict
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose.functions import MOST_CELLS, Answer, Question, Reply
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Task

__tracebackhide__ = True  # pytest leaves the frames of this module out

Connect = Callable[[list[list[int]], Cell, Cell], object]

SHOWN = 200  # characters of a result
AGAIN = 0.1  # seconds until a function that has caught our interruption gets another


class WrongTypeError(TypeError):
    """An argument of `assert_rule`, or a result of the function, is of no use. Holds a Message."""


class _Overtime(BaseException):
    """A call has used up its time. It is no Exception, so `except Exception` lets it pass."""


@dataclass(frozen=True)
class PythonFunction:
    """A `Function` that runs in our own process."""

    connect: Connect
    seconds: float | None  # for each call; None for no limit

    def call(self, question: Question) -> Reply:
        """Call it on a copy of the board. Raises WrongTypeError if its result is no answer."""

        def work() -> Any:
            rows = [row[:] for row in question.rows]
            return _built_in(self.connect(rows, question.start, question.end))

        try:
            result = work() if self.seconds is None else _within(self.seconds, work)
        except _Overtime:
            description = Message("functions.not-returned", seconds=self.seconds)
            return Reply(description=description, failure=Outcome.TLE)
        except Exception as error:
            description = Message("functions.raised", error=repr(error))
            return Reply(description=description, failure=Outcome.RE, error=error)
        shown = repr(result)
        if len(shown) > SHOWN:
            shown = shown[:SHOWN] + "..."
        try:
            answer = _verdict_or_route(result)
        except (TypeError, ValueError):
            raise WrongTypeError(Message("functions.bad-result", found=shown)) from None
        return Reply(description=Message("functions.returned", result=shown), answer=answer)

    def restart(self) -> bool:
        return False

    def explain(self, task: Task, questions: Sequence[Question]) -> tuple[Message, ...]:
        return ()  # its exception has the lines

    def call_text(self, question: Question) -> str:
        """Return a call as Python source."""
        name = getattr(self.connect, "__name__", "")
        if not name.isidentifier():  # such as <lambda>
            name = "connect"
        return f"{name}({question.rows}, {question.start}, {question.end})"


def _within(seconds: float, work: Callable[[], Any]) -> Any:
    """Return the result of `work`, or raise _Overtime if that takes longer than `seconds`.

    Where Python cannot interrupt the work, this waits for its end first.
    """
    began = time.perf_counter()
    is_main_thread = threading.current_thread() is threading.main_thread()
    has_alarm = hasattr(signal, "setitimer") and is_main_thread
    result = _with_alarm(seconds, work) if has_alarm else work()
    if time.perf_counter() - began > seconds:
        raise _Overtime
    return result


def _with_alarm(seconds: float, work: Callable[[], Any]) -> Any:
    """Return the result of `work`, or interrupt it with _Overtime after `seconds`.

    A process has only one alarm. Another's, such as pytest-timeout's, is put back afterwards.
    """

    def interrupt(number: int, frame: object) -> None:
        raise _Overtime

    began = time.perf_counter()
    old_delay, old_interval = signal.setitimer(signal.ITIMER_REAL, 0)
    old_handler = signal.signal(signal.SIGALRM, interrupt)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, seconds, AGAIN)
            return work()
        finally:  # even this may be interrupted, so the rest has a `finally` of its own
            signal.setitimer(signal.ITIMER_REAL, 0)
    finally:
        if old_delay:
            left = max(old_delay - (time.perf_counter() - began), 0.001)  # 0 would turn it off
            signal.setitimer(signal.ITIMER_REAL, left, old_interval)
        signal.signal(signal.SIGALRM, old_handler or signal.SIG_DFL)


def _built_in(result: Any) -> Any:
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


def _verdict_or_route(result: Any) -> Answer:
    """Read a result as an answer. Raises TypeError or ValueError if it is none."""
    if result is None:
        return False
    if isinstance(result, int) and result in (0, 1):
        return bool(result)
    if not isinstance(result, list | tuple):
        raise TypeError
    return [(index(row), index(column)) for row, column in result]
