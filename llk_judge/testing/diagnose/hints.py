"""Options that may suit somebody's game better than those that it was tested with.

`assert_rule` takes them as keywords, and `stress` as flags. `as_flags` chooses the spelling.
"""

from __future__ import annotations

from llk_judge.core.rules.rule import Rules
from llk_judge.messages.message import Message, Option
from llk_judge.testing.diagnose.findings import Finding
from llk_judge.testing.diagnose.functions import FunctionTrial

# The causes that we find if a game expects an empty border, and our boards have tiles there.
_MAY_BE_THE_RING = ("crash", "edge", "rows-and-columns", "unknown")
# On a board of another size it may also miss cells, or in C++ and JavaScript see cells that are
# not there, without a crash.
_MAY_BE_THE_SIZE = (*_MAY_BE_THE_RING, "short-reach", "missing-shape", "through-a-tile", "flaky")
# A function that sees only a corner of the board finds some routes and not others. So do these.
_MAY_BE_A_FUNCTIONS_SIZE = (*_MAY_BE_THE_SIZE, "visited-marks", "shortest-path-first")


def board_hints(finding: Finding, as_flags: bool) -> list[Message]:
    """Suggest a fixed size and a stored ring, if the cause could come from either."""
    settings = finding.task.settings
    cause = finding.diagnosis.cause
    hints = []
    is_function = isinstance(finding.trial, FunctionTrial)
    suspects = _MAY_BE_A_FUNCTIONS_SIZE if is_function else _MAY_BE_THE_SIZE
    if cause in suspects and settings.size_varies:
        option = "--size ROWSxCOLUMNS" if as_flags else "size=(rows, columns)"
        hints.append(Message("functions.one-size", option=option))
    if cause in _MAY_BE_THE_RING and not settings.rules.border:
        hints.append(border_hint(as_flags))
    return hints


def border_hint(as_flags: bool) -> Message:
    """Tell a game that stores its empty ring how to say so."""
    return Message("functions.own-ring", option="--border" if as_flags else "border=True")


def empty_hint(rules: Rules, as_flags: bool) -> Message:
    """Say which value an empty cell holds, and how to choose another."""
    option = "--empty VALUE" if as_flags else "empty=VALUE"
    return Message("functions.empty-value", value=rules.empty, option=option)


def other_rule_hint(asked: Rules, found: Rules, as_flags: bool) -> Message:
    """Name the options by which the rule that a function follows differs from the one asked."""
    options: list[object] = []
    for name, value in found._asdict().items():
        if value == getattr(asked, name):
            continue
        if not as_flags:
            options.append(f"{name}={value!r}")
        elif value is False:
            options.append(Message("functions.without", option=Option(name)))
        else:
            options.append(Option(name, value))
    return Message("functions.otherwise", options=options)
