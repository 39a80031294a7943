"""The formula for marks."""

import pytest

from llk_judge.core.check.checker import first_fault
from llk_judge.core.settings import make_settings
from llk_judge.teaching.grading.marks import demand_of, scores
from llk_judge.testing.generate.suites import generate_suite
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import make_task
from tests.helpers import lines
from tests.programs import players
from tests.release.record import RECORDS


def mark_of(player, suite, format="blog", **rule):
    settings = make_settings(format, **rule)
    tasks = {name: make_task(text.encode(), settings) for name, text in suite.items()}
    outputs = [players.answer(player, text, format).encode() for text in suite.values()]
    faults = [
        first_fault(task.source(), [out], task.settings)
        for task, out in zip(tasks.values(), outputs)
    ]
    demands = [demand_of(name, task) for name, task in tasks.items()]
    return sum(
        each.points
        for each in scores(demands, [Outcome.WA if fault else Outcome.AC for fault in faults])
    )


@pytest.mark.parametrize("format", ["blog", "hdu1175", "zoj2411", "released"])
@pytest.mark.slow
def test_marks_are_fair(format):
    if format == "released":
        files = RECORDS["1.0.0"]["suites"]["--seed 1"]
        format, suite = (
            "blog",
            {name[:-3]: text for name, text in files.items() if name.endswith(".in")},
        )
    else:
        suite = generate_suite(make_settings(format), 2)

    def mark(player):
        return mark_of(players.WRONG.get(player, player), suite, format)

    assert mark(players.RIGHT["line-scan"]) == 100
    assert max(mark(lambda table, a, b: None), mark(lambda table, a, b: [a, b])) <= 5
    assert mark("straight-only") <= 40 and mark("compares-nothing") <= 70
    assert all(60 <= mark(name) < 100 for name in players.ORDER_MATTERS if "shortest" not in name)


@pytest.mark.slow
def test_straight_lines_earn_no_more_where_one_turn_is_allowed():
    suite = generate_suite(make_settings(turns=1), 1)
    assert mark_of(players.WRONG["straight-only"], suite, turns=1) <= 40


@pytest.mark.slow
def test_poj_has_no_points_for_matching_tiles():
    settings = make_settings("poj1101")
    suite = generate_suite(settings, 1).items()
    skills = {demand_of(name, make_task(text.encode(), settings)).skill for name, text in suite}
    assert skills == {"straight", "turns", "history", "search", "edges", "games"}


def test_a_teachers_own_cases_need_both_verdicts_too():
    def case(row, query):
        return lines(" / ".join([row, *[" ".join("0" * 10)] * 13, query]))

    row = "1 1 2 1 0 0 0 0 0 0"
    suite = {"yes": case(row, "0 0 0 1"), "no": case(row, "0 1 0 2"), "bent": case(row, "0 0 0 3")}
    assert mark_of(players.RIGHT["line-scan"], suite) == 100
    assert (
        mark_of(lambda table, a, b: None, suite) == mark_of(lambda table, a, b: [a, b], suite) == 0
    )
    assert mark_of(players.WRONG["straight-only"], suite) == 100 - 49  # all but the turns, 30 of 63
