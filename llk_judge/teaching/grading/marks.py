"""Marks out of 100, by skill.

Each case belongs to one skill, and asks the program to accept moves, to refuse them, or both. A
skill earns its weight times the lowest share passed: of all its cases, of those that ask to accept,
and of those that ask to refuse. So answering "yes" to everything earns as little as answering "no".
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from llk_judge.core.formats.cases import Ruling
from llk_judge.core.replay import read_cases, replay
from llk_judge.testing.generate.families import FAMILIES, Skill
from llk_judge.testing.run.outcome import Outcome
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


@dataclass(frozen=True)
class Demand:
    """What one case tests."""

    name: str
    skill: Skill
    verdicts: frozenset[bool]  # which of "legal" and "illegal" occur in it


@dataclass(frozen=True)
class Share:
    """How many of some cases were passed."""

    of: str  # which cases they are; the table `skills` has a sentence for each
    passed: int
    cases: int


@dataclass(frozen=True, kw_only=True)
class Score:
    skill: Skill
    most: int  # points
    whole: Share  # of all its cases
    lowest: Share
    failed: list[str]  # the names of those cases

    @property
    def points(self) -> int:
        return self.most * self.lowest.passed // self.lowest.cases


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
    return Demand(name, skill, frozenset(ok for _, ok in sorts))


def points_by_skill(skills: Sequence[Skill]) -> dict[Skill, int]:
    """Share 100 points among the skills that a suite has cases for."""
    present = [skill for skill in WEIGHTS if skill in skills]
    total = sum(WEIGHTS[skill] for skill in present)
    points = {skill: 100 * WEIGHTS[skill] // total for skill in present}
    points[max(present, key=WEIGHTS.__getitem__)] += 100 - sum(points.values())
    return points


def scores(demands: Sequence[Demand], outcomes: Sequence[Outcome]) -> list[Score]:
    passed = {demand for demand, outcome in zip(demands, outcomes) if outcome.passed}

    def share(of: str, cases: list[Demand]) -> Share:
        return Share(of, len(passed.intersection(cases)), len(cases))

    result = []
    for skill, most in points_by_skill([demand.skill for demand in demands]).items():
        own = [demand for demand in demands if demand.skill == skill]
        shares = [share("all", own)]
        for ok, sort in ((True, "legal"), (False, "illegal")):
            only = [demand for demand in own if demand.verdicts == {ok}]
            side = only or [demand for demand in own if ok in demand.verdicts]
            # Where a skill's cases all ask for one verdict, the other has to come from the rest.
            rest = [demand for demand in demands if ok in demand.verdicts]
            if side:
                shares.append(share(sort, side))
            elif rest and passed.isdisjoint(rest):
                shares.append(share(f"other-{sort}", rest))
        lowest = min(shares, key=lambda each: Fraction(each.passed, each.cases))
        failed = [demand.name for demand in own if demand not in passed]
        result.append(Score(skill=skill, most=most, whole=shares[0], lowest=lowest, failed=failed))
    return result


def _skill_in(ruling: Ruling) -> Skill:
    route, reason = ruling.verdict.route, ruling.verdict.reason
    if reason == "no-route" or (route and route.turns):
        return "turns"
    return "matching" if reason == "different-tiles" else "straight"
