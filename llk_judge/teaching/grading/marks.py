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
# The name of a generated case. In `easy/07-one-turn-2` the family is `one-turn`.
_GENERATED_NAME = re.compile(r"(?:.*/)?\d+-(?P<family>.*?)(?:-\d+)?")


@dataclass(frozen=True)
class Demand:
    """What one case tests."""

    name: str
    skill: Skill
    verdicts: frozenset[bool]  # True if it has a legal move, and False if it has an illegal one


@dataclass(frozen=True)
class Share:
    """How many of some cases were passed."""

    of: str  # which cases they are; the table `skills` has a sentence for each
    passed: int
    cases: int


@dataclass(frozen=True, kw_only=True)
class Score:
    """What one program earned for one skill."""

    skill: Skill
    most: int  # points
    whole: Share  # of all its cases
    lowest: Share

    @property
    def points(self) -> int:
        return self.most * self.lowest.passed // self.lowest.cases


def demand_of(name: str, task: Task) -> Demand:
    """Return what a case tests. A generated one is known by its name, any other by its queries."""
    skills: set[Skill] = set()
    verdicts = set()
    for case in read_cases(task.source(), task.settings):
        for ruling in replay(case, task.settings):
            skills.add(_skill_in(ruling))
            verdicts.add(ruling.verdict.ok)
    generated = _GENERATED_NAME.fullmatch(name)
    if generated and generated["family"] in _FAMILIES:
        skill = _FAMILIES[generated["family"]].skill_under(task.settings)
    elif len(skills) == 1:
        skill = skills.pop()
    else:
        skill = "games"
    return Demand(name, skill, frozenset(verdicts))


def points_by_skill(skills: Sequence[Skill]) -> dict[Skill, int]:
    """Share 100 points among the skills that a suite has cases for."""
    present = [skill for skill in WEIGHTS if skill in skills]
    total = sum(WEIGHTS[skill] for skill in present)
    points = {skill: 100 * WEIGHTS[skill] // total for skill in present}
    heaviest = max(present, key=lambda skill: WEIGHTS[skill])
    points[heaviest] += 100 - sum(points.values())  # what was lost by rounding down
    return points


def scores(demands: Sequence[Demand], outcomes: Sequence[Outcome]) -> list[Score]:
    """Return a program's score for each skill, from its outcome on each case."""
    passed = {demand for demand, outcome in zip(demands, outcomes) if outcome.passed}
    result = []
    for skill, most in points_by_skill([demand.skill for demand in demands]).items():
        shares = _shares_of(skill, demands, passed)
        lowest = min(shares, key=lambda share: Fraction(share.passed, share.cases))
        result.append(Score(skill=skill, most=most, whole=shares[0], lowest=lowest))
    return result


def _shares_of(skill: Skill, demands: Sequence[Demand], passed: set[Demand]) -> list[Share]:
    """Return the share passed of all a skill's cases, and then of its legal and illegal moves.

    For each verdict, the cases that ask for it alone count. If there are none, those that ask for
    both verdicts do.
    """

    def share(of: str, cases: list[Demand]) -> Share:
        return Share(of, len(passed.intersection(cases)), len(cases))

    own = [demand for demand in demands if demand.skill == skill]
    shares = [share("all", own)]
    for verdict, sort in ((True, "legal"), (False, "illegal")):
        pure = [demand for demand in own if demand.verdicts == {verdict}]
        mixed = [demand for demand in own if verdict in demand.verdicts]
        elsewhere = [demand for demand in demands if verdict in demand.verdicts]
        if pure:
            shares.append(share(sort, pure))
        elif mixed:
            shares.append(share(sort, mixed))
        elif elsewhere and passed.isdisjoint(elsewhere):
            # This skill never asks for the verdict, so the program must give it in another.
            shares.append(share(f"other-{sort}", elsewhere))
    return shares


def _skill_in(ruling: Ruling) -> Skill:
    """Return the skill that one query tests."""
    route, reason = ruling.verdict.route, ruling.verdict.reason
    if reason == "no-route" or (route and route.turns):
        return "turns"
    return "matching" if reason == "different-tiles" else "straight"
