"""Marks, and the report on a class."""

import csv
import json
import re
import shlex
import sys
from html import unescape
from types import SimpleNamespace

import pytest

from llk_judge import judge_text
from llk_judge.core.check.checker import first_fault
from llk_judge.core.settings import make_settings
from llk_judge.teaching.grading.grades import Grade
from llk_judge.teaching.grading.marks import demand_of, scores
from llk_judge.teaching.grading.store import Store
from llk_judge.teaching.handins.handins import Handin
from llk_judge.testing.cases.suites import generate_suite
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.run.trial import Conditions, make_task
from tests.helpers import fill, lines, llk
from tests.programs import players
from tests.programs.classes import HOSTILE, make_class, playing
from tests.programs.in_process import stress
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


def test_straight_lines_earn_no_more_where_one_turn_is_allowed():
    suite = generate_suite(make_settings(turns=1), 1)
    assert mark_of(players.WRONG["straight-only"], suite, turns=1) <= 40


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


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = make_class(tmp_path_factory.mktemp("class"))
    assert llk("grade", "ex", "h", "--lenient", "--report", "r", cwd=folder).returncode == 1
    return folder


def marks_in(folder):
    return list(csv.reader((folder / "r/marks.csv").read_text("utf-8-sig").splitlines()))


def test_each_student_has_one_entry(graded):
    header, *rows = marks_in(graded)
    assert header[:4] == ["student", "mark", "cause", "forgiven"]
    assert [row[:4] for row in rows] == [
        ["'=cy", "0", "build", ""],
        [HOSTILE, "0", "crash", ""],
        ["bob", "74", "visited-marks", ""],  # all but the search, which is 12 of 45
        ["张三", "100", "", "exit"],
    ]
    assert "2 programs" in (graded / "r/students/张三.html").read_text("utf-8")


def test_a_students_page_has_a_case_that_fails_again(graded):
    page = (graded / "r/students/bob.html").read_text("utf-8")
    problem, command = (
        unescape(re.search(f'(?s)<pre class="{name}">(.*?)<', page)[1])
        for name in ("copy", "command")
    )
    fill(graded / "h", {"bug.in": problem})
    assert "(1 WA)" in llk(*shlex.split(command)[1:], cwd=graded / "h").stdout
    assert (
        "[visited-marks]" in page and "<svg" in page and "张三" not in page and "href" not in page
    )


def test_pages_load_nothing_and_text_stays_text(graded):
    for path in graded.glob("r/**/*.html"):
        assert not re.search(
            r"<(script|img|link)|url\(|https?://(?!www.w3.org)", path.read_text("utf-8")
        )


def test_a_second_run_does_only_what_changed(graded):
    def reused(*more):
        done = llk("grade", "ex", "h", "--report", "r", *more, cwd=graded)
        return int(re.search(r"(\d+) (result|份结果)", done.stderr)[1])

    before, page = marks_in(graded), (graded / "r/students/bob.html").read_bytes()
    assert reused("--lenient", "--lang", "zh") == 4
    assert "访问标记" in (graded / "r/students/bob.html").read_text("utf-8")
    assert (reused("--lenient"), marks_in(graded)) == (4, before)
    assert (graded / "r/students/bob.html").read_bytes() == page
    fill(graded, {"h/bob.py": playing("line-scan")})
    assert (reused("--lenient"), marks_in(graded)[3][1]) == (3, "100")
    edited = (graded / "r/marks.csv").read_bytes().replace(b"=cy,0", b"=cy,60")
    fill(graded, {"r/marks.csv": edited})
    assert reused("--lenient", "--time-limit", 9) == 0
    assert (graded / "r/marks.old.csv").read_bytes() == edited
    next(graded.glob("ex/01*")).unlink()
    assert reused("--lenient") == 0
    (graded / "r/marks.csv").chmod(0o444)
    assert "read-only" in llk("grade", "ex", "h", "--report", "r", cwd=graded).stderr


def test_a_diagnosis_keeps_the_size_of_a_teachers_own_case(tmp_path):
    code = "import sys\nprint(end='Failed!\\n' * (len(sys.stdin.readlines()) - 2))"
    fill(tmp_path, {"a.in": lines("1 1 0 / 0 0 0 / 0 0 0 1"), "a.py": code})
    llk("grade", "a.in", "a.py", "--report", "r", cwd=tmp_path)
    assert "llk-judge test bug.in --size 2x3 -- a.py" in (tmp_path / "r/students/a.html").read_text(
        "utf-8"
    )


def test_a_report_of_a_later_format_is_refused(tmp_path):
    fill(make_class(tmp_path), {"r/llk-judge-report.json": json.dumps({"format": 2})})
    assert "newer llk-judge" in llk("grade", "ex", "h", "--report", "r", cwd=tmp_path).stderr


def test_a_stored_result_keeps_the_assignment_that_a_program_was_meant_for(tmp_path):
    finding = stress(lambda text: judge_text(text, words="Y,N"))
    grades = iter([Grade([Outcome.PE], finding=finding)])  # so a second grading would raise
    grader = SimpleNamespace(
        tasks={},
        recipe=None,
        runner=SimpleNamespace(conditions=Conditions()),
        grade=lambda _: next(grades),
    )
    handin = Handin("a", "a", fill(tmp_path, {"a": ""}) / "a")
    *_, stored = (Store(tmp_path / "r", grader, "1").grade(handin).finding for _ in range(2))
    assert stored.diagnosis.meant_for == finding.diagnosis.meant_for
    assert (stored.diagnosis.meant_for.settings.words, stored.is_minimal) == (("Y", "N"), True)


def test_a_damaged_result_or_a_changed_script_is_graded_again(tmp_path):
    files = {"a.in": lines("1 2 1 / 3 4 5 / 0 0 0 2"), "a.txt": "", "run.py": "print('Failed!')"}
    options = (
        "--run",
        f"'{sys.executable}' run.py {{source}}",
        "--time-limit",
        30,
        "--report",
        "x/r",
    )

    def reused():
        done = llk("grade", "a.in", "a.txt", *options, cwd=tmp_path)
        assert done.returncode == 0
        return int(re.search(r"(\d+) result", done.stderr)[1])

    fill(tmp_path, files)
    assert (reused(), reused()) == (0, 1)
    next(tmp_path.glob("x/r/results/*.json")).write_text('{"codes": ')
    assert reused() == 0
    fill(tmp_path, {"run.py": "print('Failed!')  # new"})
    assert reused() == 0
