"""The limits are Hydro's defaults: hydrojudge's cases.ts and config.ts, and hydrooj's settings."""

import re
from itertools import product

import pytest

from llk_judge.core.settings import FORMATS, make_settings
from llk_judge.teaching.export.hydro import hydro_files
from llk_judge.teaching.export.problem import Problem
from llk_judge.testing.generate.families import FAMILIES
from tests.helpers import SAMPLE_IN, llk
from tests.programs import players
from tests.teaching.export.exported import alone, inputs_of

SHIPPED_RATES = {"cc": 1, "py.py3": 1, "java": 2, "kt": 2, "kt.jvm": 2}


def most_cases():
    """Return the most cases that a suite can have, in any format and under any rule."""
    rules = product((0, 1, 2, 3, "any"), (None, -1), (None, "down"), (False, True))
    every = [make_settings(turns=t, wall=w, gravity=g, size_line=s) for t, w, g, s in rules]
    every += [make_settings(format=name) for name in FORMATS]
    return max(sum(family.boards for family in FAMILIES if family.applies(s)) for s in every)


@pytest.fixture(scope="module", params=[1, 47, 48, 61, most_cases()])
def files(request):
    """A package with so many cases."""
    suite = {f"{number:02}-neighbours": SAMPLE_IN for number in range(request.param)}
    fields = {"name": "a", "language": "en", "seed": 1, "sample": "", "wrong_solutions": []}
    return hydro_files(Problem(settings=make_settings(), suite=suite, **fields))


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hydro") / "A b"
    assert llk("export", folder, "--for", "hydro", "--seed", 1).returncode == 0
    return folder


def test_no_language_passes_60_seconds_in_all(files):
    config = files["testdata/config.yaml"].replace("time: 1s", "time: 1000ms")
    milliseconds = int(re.search(r"(?m)^time: (\d+)ms$", config)[1])
    section = re.search(r"(?m)^time_limit_rate:\n((?:  .*\n)+)", config)[1]
    rates = {**SHIPPED_RATES, **dict(re.findall(r"  (\S+): (.*)", section))}
    assert config.count("input:") * milliseconds * max(map(float, rates.values())) <= 60_000
    assert milliseconds * min(map(float, rates.values())) >= 700


def test_a_teacher_can_still_upload_a_file(files):
    """Hydro refuses the upload that would make a hundred data files."""
    assert len(files) <= 100
    assert sum(name.startswith("testdata/") for name in files) + 1 < 100


def test_every_data_file_is_named_and_there(files):
    named = re.findall(r"(?:input|output|checker): (.*)", files["testdata/config.yaml"])
    data = {name.removeprefix("testdata/") for name in files if name.startswith("testdata/")}
    assert data == {*named, "config.yaml"}


def test_answers_are_left_out_only_where_they_do_not_fit(files):
    cases = sum(name.endswith(".in") for name in files)
    assert sum(name.endswith(".ans") for name in files) == (cases if cases <= 47 else 1)


def test_the_subtasks_hold_the_whole_suite_and_100_points(package):
    config = (package / "testdata/config.yaml").read_text()
    names = sorted(re.findall(r"input: (.*)", config))
    assert names == sorted(path.name for path in package.glob("testdata/*.in"))
    assert [(package / "testdata" / name).read_text() for name in names] == inputs_of("blog")
    assert sum(map(int, re.findall(r"score: (\d+)", config))) == 100


def test_the_statement_is_in_both_languages(package):
    names = {path.name for path in package.glob("*.*")}
    assert names == {"problem.yaml", "problem_en.md", "problem_zh.md"}


@pytest.mark.parametrize(("player", "status"), [("depth-first", 42), ("compares-nothing", 43)])
def test_the_checker_needs_no_answer(package, tmp_path, player, status):
    data = package / "testdata"
    case = max(data.glob("*-whole-game*.in"))
    output = players.answer({**players.RIGHT, **players.WRONG}[player], case.read_text())
    done = alone(data / "check.py.py3", case, data / "unused.ans", tmp_path, stdin=output)
    assert done.returncode == status
