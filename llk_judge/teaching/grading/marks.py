"""Marks out of 100, by skill.

Each case belongs to one skill, and asks the program to accept moves, to refuse them, or both. A
skill earns its weight times the lowest share passed: of all its cases, of those that ask to accept,
and of those that ask to refuse. So answering "yes" to everything earns as little as answering "no".
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from llk_judge.core.formats.cases import Ruling
from llk_judge.core.replay import read_cases, replay
from llk_judge.testing.cases.families import FAMILIES, Skill
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.run.trial import Task

WEIGHTS: dict[Skill, int] = {
    "matching": 28,
    "straight": 5,
    "turns": 30,
    "history": 7,
    "search": 12,
    "edges": 8,
    "games": 10,
}
_FAMILIES = {family.name: family for family in FAMILIES}


class Demand(NamedTuple):
    """What one case tests."""

    skill: Skill
    verdicts: frozenset[bool]  # which of "legal" and "illegal" occur in it


class Score(NamedTuple):
    skill: Skill
    points: int
    most: int
    passed: int
    cases: int


def demand_of(name: str, task: Task) -> Demand:
    """A generated case is known by its name, and any other by what its queries have in common."""
    cases = read_cases(task.source(), task.settings)
    sorts = {
        (_skill_in(each), each.verdict.ok) for case in cases for each in replay(case, task.settings)
    }
    skills = {skill for skill, _ in sorts}
    stem = re.fullmatch(r"(?:.*/)?\d+-(.*?)(?:-\d+)?", name)
    if family := _FAMILIES.get(stem[1] if stem else ""):
        skill = family.skill_under(task.settings)
    else:
        skill = skills.pop() if len(skills) == 1 else "games"
    return Demand(skill, frozenset(ok for _, ok in sorts))


def points_by_skill(skills: Sequence[Skill]) -> dict[Skill, int]:
    """Share 100 points among the skills that a suite has cases for."""
    present = [skill for skill in WEIGHTS if skill in skills]
    total = sum(WEIGHTS[skill] for skill in present)
    points = {skill: 100 * WEIGHTS[skill] // total for skill in present}
    points[max(present, key=WEIGHTS.__getitem__)] += 100 - sum(points.values())
    return points


def scores(demands: Sequence[Demand], results: Sequence[Outcome]) -> list[Score]:
    outcomes = [(demand, result.passed) for demand, result in zip(demands, results)]
    # Where a skill's cases all ask for one verdict, the other has to come from the rest.
    overall: Mapping[bool, list[bool]] = {
        ok: [passed for demand, passed in outcomes if ok in demand.verdicts] for ok in (True, False)
    }
    result = []
    for skill, most in points_by_skill([demand.skill for demand in demands]).items():
        own = [(demand, passed) for demand, passed in outcomes if demand.skill == skill]
        passes = [passed for _, passed in own]
        shares = [Fraction(sum(passes), len(passes))]
        for ok in (True, False):
            only = [passed for demand, passed in own if demand.verdicts == {ok}]
            if side := only or [passed for demand, passed in own if ok in demand.verdicts]:
                shares.append(Fraction(sum(side), len(side)))
            elif overall[ok] and not any(overall[ok]):
                shares.append(Fraction(0))
        result.append(Score(skill, floor(most * min(shares)), most, sum(passes), len(passes)))
    return result


def _skill_in(ruling: Ruling) -> Skill:
    route, reason = ruling.verdict.route, ruling.verdict.reason
    if reason == "no-route" or (route and route.turns):
        return "turns"
    return "matching" if reason == "different-tiles" else "straight"
