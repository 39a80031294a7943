"""`assert_rule`: `stress` for a Python function, from a test."""

from __future__ import annotations

import sys
from math import inf
from operator import index
from typing import Literal

from llk_judge.core.draw.terminal import Look
from llk_judge.core.settings import make_settings
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, environment_language
from llk_judge.testing.diagnose.explanation import paragraphs
from llk_judge.testing.diagnose.function_explanation import calls_that_show, function_finding_text
from llk_judge.testing.diagnose.functions import FunctionSubject
from llk_judge.testing.diagnose.lab import Lab
from llk_judge.testing.diagnose.python_functions import Connect, PythonFunction, WrongTypeError
from llk_judge.testing.diagnose.stress import Stress
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.trial import Assignment, Conditions

__tracebackhide__ = True  # pytest leaves the frames of this module out

MOST_SECONDS = 10**6  # a system's alarm cannot be set to any time at all


def assert_rule(
    connect: Connect,
    *,
    size: tuple[int, int] | None = None,
    any_pair: bool = False,
    seed: int = 0,
    outside: bool = False,
    turns: int | Literal["any"] = 2,
    empty: int = 0,
    wall: int | None = None,
    border: bool = False,
    seconds: float | None = 10,
) -> None:
    """Raise an AssertionError, with the cause and a small board, if `connect` breaks the rule.

    `connect(rows, a, b)` gets a fresh list of lists and two cells `(row, column)`, counted from 0.
    It returns False, None or an empty list for no, and True or a route for yes. A route lists
    both ends and every corner, or every cell, in either direction.

    Boards vary in size unless `size` is given. The two cells hold equal tiles unless `any_pair`
    is set. The cases depend on `seed` alone. A call that takes longer than `seconds` fails.
    With `border`, the outermost cells of `rows` are empty, and `size` includes them. The other
    keywords are the rule, as for `Board`.

    >>> from llk_judge import Board
    >>> assert_rule(lambda rows, a, b: Board(rows).route(a, b), size=(4, 5))
    """
    is_unicode = str(getattr(sys.stdout, "encoding", "")).lower().startswith("utf")
    look = Look(unicode=is_unicode, language=environment_language())
    function = PythonFunction(connect, seconds)
    try:
        _check_arguments(connect, size, seconds)
        _check_integer("seed", seed)
        _check_integer("empty", empty)
        if wall is not None:
            _check_integer("wall", wall)
        settings = make_settings(
            size=size,
            size_line=size is None,
            outside=bool(outside),
            turns=turns,
            empty=empty,
            wall=wall,
            border=bool(border),
        )
        no_clock = Conditions(limits=Limits(seconds=inf))
        lab = Lab(FunctionSubject(function, any_pair), Assignment(settings, no_clock))
        finding = Stress(lab, 0, thorough=True).hunt(index(seed))
    except UsageError as error:
        raise ValueError(error.message.text(look.language, flags=False)) from None
    except WrongTypeError as error:
        raise TypeError(error.args[0].text(look.language, flags=False)) from None
    if finding is None:
        return
    calls = calls_that_show(finding)
    lines = [
        function_finding_text(finding, look, as_flags=False),
        *paragraphs(look, Message("functions.repeat")),
        *(function.call_text(call.question) for call in calls),
    ]
    raise AssertionError("\n".join(lines)) from calls[-1].reply.error


def _check_arguments(connect: object, size: object, seconds: object) -> None:
    """Raise WrongTypeError or UsageError if one of these is of no use."""
    if not callable(connect):
        raise WrongTypeError(Message("functions.not-callable", found=repr(connect)))
    is_a_size = isinstance(size, tuple | list) and [type(side) for side in size] == [int, int]
    if size is not None and not is_a_size:
        raise WrongTypeError(Message("functions.not-a-size", found=repr(size)))
    if seconds is None:
        return
    if isinstance(seconds, bool) or not isinstance(seconds, int | float):
        raise WrongTypeError(Message("functions.not-seconds", found=repr(seconds)))
    if not 0 < seconds <= MOST_SECONDS:
        raise UsageError(Message("functions.not-seconds", found=repr(seconds)))


def _check_integer(name: str, value: object) -> None:
    """Raise WrongTypeError unless the value is a whole number, Python's or NumPy's."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise WrongTypeError(Message("functions.not-an-int", name=name, found=repr(value)))
