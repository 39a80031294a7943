"""Is the subject wrong, or does it follow another rule?"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Literal

from llk_judge.core.play.chance import Chance
from llk_judge.testing.diagnose.findings import Cause, Diagnosis
from llk_judge.testing.diagnose.lab import FailingInput, Lab
from llk_judge.testing.generate.settling import is_at_rest
from llk_judge.testing.generate.sketches import sketch

_TWICE = sketch("AB", "AB AB")
_OVER_THE_EDGE = sketch("A#B")
_LIMITS_ON_TURNS: tuple[int | Literal["any"], ...] = (2, 0, 1, 3, "any")


def with_other_rule(lab: Lab, failure: FailingInput, diagnosis: Diagnosis) -> Diagnosis:
    """Add another rule under which the subject passes a whole suite, if there is one."""
    if diagnosis.cause in ("flaky", "slow", "input-output"):
        return diagnosis
    rules_to_try = _rules_for_a_function if lab.subject.is_function else _rules_for_a_program
    with suppress(TimeoutError):
        for other in rules_to_try(lab, failure, diagnosis.cause):
            if passed := passes_a_suite(other):
                return replace(diagnosis, meant_for=other.assignment, passed_there=passed)
    return diagnosis


def passes_a_suite(lab: Lab) -> int:
    """Return how many cases the subject passes while time lasts, or 0 if it fails one."""
    passed = 0
    with suppress(TimeoutError):
        for inputs in lab.families(Chance(1)).values():
            for drafts in inputs:
                if lab.fails(*drafts):
                    return 0
                passed += 1
    return passed


def fails_a_second_match(lab: Lab) -> bool:
    """Say whether it goes wrong when the same pair is asked about twice."""
    return lab.fails_any(lab.placed(_TWICE))


def with_its_own_rule(lab: Lab) -> Lab | None:
    """Return a lab whose ring, or whose way with matched tiles, suits the program better."""
    settings = lab.assignment.settings
    if settings.format.rules or settings.rules.gravity:  # only a contest's format has `rules`
        return None
    changes = {}
    if fails_a_second_match(lab):
        changes["keep_tiles"] = not settings.rules.keep_tiles
    # Inside a border no route needs the outside ring, so allowing that would change nothing.
    if not settings.rules.border and lab.fails_any(lab.placed(_OVER_THE_EDGE, margin=0)):
        changes["outside"] = not settings.rules.outside
    return lab.with_rules(**changes) if changes else None


def _rules_for_a_program(lab: Lab, failure: FailingInput, cause: Cause) -> Iterator[Lab]:
    """Yield a lab for the one other rule that is worth a suite, if any. Runs are dear."""
    if not all(is_at_rest(draft, lab.settings) for draft in failure.drafts):
        yield lab.under(replace(lab.assignment, settled=True))
    elif cause in ("edge", "stale-state") and (its_own := with_its_own_rule(lab)):
        yield its_own


def _rules_for_a_function(lab: Lab, failure: FailingInput, cause: Cause) -> Iterator[Lab]:
    """Yield a lab for each usual rule under which the failing input passes. Calls are cheap."""
    rules = lab.assignment.settings.rules
    # `dict.fromkeys` drops repeats and keeps the order, so the smallest changes come first.
    empties = [value for value in dict.fromkeys((rules.empty, 0, -1)) if value != rules.wall]
    limits = dict.fromkeys((rules.turns, *_LIMITS_ON_TURNS))
    rings = (rules.outside, not rules.outside)
    for empty, turns, outside in product(empties, limits, rings):
        other = lab.with_rules(outside=outside, turns=turns, empty=empty)
        if other.assignment != lab.assignment and not other.fails(*failure.drafts):
            yield other
    if cause not in ("crash", "edge", "unknown") or rules.border or min(lab.size) <= 3:
        return
    for empty in empties:
        other = lab.with_rules(border=True, empty=empty)
        # Where the size is fixed, the failure has no room for a border, and cannot be tried first.
        if not lab.settings.size_varies or not other.fails(*failure.drafts):
            yield other
