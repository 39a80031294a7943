"""`assert_rule`: `stress` for a function, from a test."""

from __future__ import annotations

import sys
from dataclasses import replace
from math import inf
from operator import index
from typing import Literal

from llk_judge.core.draw.terminal import Look, draw
from llk_judge.core.formats.format import Settings
from llk_judge.core.settings import make_settings
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, environment_language
from llk_judge.testing.diagnose.explanation import headline, paragraphs, scene_of
from llk_judge.testing.diagnose.findings import Finding
from llk_judge.testing.diagnose.functions import (
    Call,
    Connect,
    FunctionSubject,
    FunctionTrial,
    WrongTypeError,
)
from llk_judge.testing.diagnose.lab import Lab
from llk_judge.testing.diagnose.stress import Stress
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Assignment, Conditions

__tracebackhide__ = True  # pytest leaves the frames of this module out

MOST_SECONDS = 10**6  # a system's alarm cannot be set to any time at all

_MAY_BE_THE_SIZE = ("crash", "edge", "rows-and-columns", "unknown")
_NOT_ABOUT_THE_SIZE = (TypeError, AttributeError, NameError, ImportError)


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
    no_clock = Conditions(limits=Limits(seconds=inf))
    is_unicode = str(getattr(sys.stdout, "encoding", "")).lower().startswith("utf")
    look = Look(unicode=is_unicode, language=environment_language())
    try:
        _check_arguments(
            connect, size, seconds, seed=seed, empty=empty, wall=0 if wall is None else wall
        )
        settings = make_settings(
            size=size,
            size_line=size is None,
            outside=bool(outside),
            turns=turns,
            empty=empty,
            wall=wall,
        )
        # The judge has a border only under gravity, so `make_settings` would refuse this one.
        settings = settings._replace(rules=settings.rules._replace(border=bool(border)))
        lab = Lab(FunctionSubject(connect, any_pair, seconds), Assignment(settings, no_clock))
        finding = Stress(lab, 0, thorough=True).hunt(index(seed))
    except UsageError as error:
        raise ValueError(error.message.text(look.language, flags=False)) from None
    except WrongTypeError as error:
        raise TypeError(error.args[0].text(look.language, flags=False)) from None
    if finding:
        calls = _calls_that_show(finding)
        raise AssertionError(_failure_text(finding, calls, settings, look)) from calls[-1].error


def _check_arguments(connect: object, size: object, seconds: object, **numbers: object) -> None:
    if not callable(connect):
        raise WrongTypeError(Message("stress.not-callable", found=repr(connect)))
    is_a_size = isinstance(size, tuple | list) and [type(side) for side in size] == [int, int]
    if size is not None and not is_a_size:
        raise WrongTypeError(Message("stress.not-a-size", found=repr(size)))
    if seconds is not None and (isinstance(seconds, bool) or not isinstance(seconds, int | float)):
        raise WrongTypeError(Message("stress.not-seconds", found=repr(seconds)))
    if seconds is not None and not 0 < seconds <= MOST_SECONDS:
        raise UsageError(Message("stress.not-seconds", found=repr(seconds)))
    for name, value in numbers.items():
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            raise WrongTypeError(Message("stress.not-an-int", name=name, found=repr(value)))


def _calls_that_show(finding: Finding) -> list[Call]:
    """Return the call that goes wrong, after those that have to be made before it."""
    trial, diagnosis = finding.trial, finding.diagnosis
    assert isinstance(trial, FunctionTrial)
    calls = [call for call in trial.calls if not trial.fault or call.query <= trial.fault.query]
    if diagnosis.needs_two_runs:
        return [*trial.calls, *calls]
    return calls if diagnosis.cause == "stale-state" else calls[-1:]


def _what_to_change(finding: Finding, call: Call, settings: Settings) -> list[Message]:
    """The fault may lie in the function, or in the keywords that it was tested with."""
    diagnosis, rules = finding.diagnosis, settings.rules
    said = [headline(finding)] if call.error else [headline(finding), diagnosis.advice()]
    if diagnosis.meant_for:
        its = diagnosis.meant_for.settings.rules
        keywords = [
            f"{name}={new!r}" for name, old, new in zip(its._fields, rules, its) if new != old
        ]
        otherwise = Message("stress.function-otherwise", keywords=keywords)
        # A border would also hide a real bug at the edge, so then the cause comes first.
        said = [*said, otherwise] if its.border and not rules.border else [otherwise, *said]
        if rules.outside and not its.outside:
            said.append(Message("stress.own-ring"))
    elif diagnosis.cause in _MAY_BE_THE_SIZE and not isinstance(call.error, _NOT_ABOUT_THE_SIZE):
        if settings.size_varies:
            said.append(Message("stress.one-size"))
        if not rules.border:
            said.append(Message("stress.own-ring"))
    if any(rules.empty in row for row in call.rows):
        said.append(Message("stress.empty-value", value=rules.empty))
    return said


def _failure_text(finding: Finding, calls: list[Call], settings: Settings, look: Look) -> str:
    call, fault = calls[-1], finding.trial.fault
    answer = Message("pictures.returned", result=call.result)
    if finding.trial.outcome == Outcome.TLE:
        answer = Message("pictures.not-returned")
    elif call.error:
        answer = Message("pictures.raised", error=repr(call.error))
    elif fault and fault.broken:
        answer = Message("pictures.returned-route", result=call.result, broken=fault.broken)
    scene = scene_of(replace(finding, query=call.query), with_answer=False)
    assert scene
    lines = [
        *paragraphs(look, *_what_to_change(finding, call, settings), flags=False),
        "",
        draw(scene, look) + answer.text(look.language),
        "",
    ]
    return "\n".join([*lines, *paragraphs(look, Message("stress.call")), *map(str, calls)])
