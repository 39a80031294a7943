import random
import re
import subprocess
import sys
import zipfile
from functools import cache
from xml.etree import ElementTree

import pytest

from llk_judge import judge_text
from llk_judge.core.check.checker import first_fault
from llk_judge.core.reader.source import Source
from llk_judge.core.settings import make_settings
from llk_judge.teaching.export.cpp import cpp_checker, cpp_solution
from llk_judge.teaching.export.document import as_html, as_markdown, as_tex
from llk_judge.teaching.export.handout import handout
from llk_judge.teaching.export.solutions import example
from llk_judge.teaching.export.statement import Statement
from llk_judge.testing.cases.suites import generate_suite
from tests.helpers import fill, lines, llk, needs_compiler, posix_only
from tests.programs import players

VARIANTS = [
    {},
    {"format": "hdu1175"},
    {"format": "zoj2411"},
    {"format": "poj1101"},
    {
        "turns": 3,
        "wall": 0,
        "empty": -1,
        "gravity": "up/down",
        "size_line": True,
        "one_based": True,
    },
    {"letters": True, "wall": "墙", "gravity": "right", "border": True, "words": ("是?\\", '"否"')},
    {"turns": "any", "keep_tiles": True, "outside": True, "count_line": True, "route": "none"},
]


def alone(script, *args, stdin):
    """Run a file where it can import nothing but the standard library."""
    command = [sys.executable, "-I", "-S", script, *args]
    return subprocess.run(command, input=stdin.encode(), capture_output=True, timeout=120)


@cache
def suite(number):
    return list(generate_suite(make_settings(**VARIANTS[number]), 1).values())


def compiled(folder, source):
    fill(folder, {"a.cpp": source})
    subprocess.run(
        ["g++", "-std=c++11", "-Wall", "-Werror", "-o", "a", "a.cpp"], cwd=folder, check=True
    )
    return folder / "a"


@pytest.mark.parametrize("format", ["blog", "hdu1175"])
def test_the_package_works_without_llk_judge(tmp_path, format):
    package = tmp_path / "llk1"
    assert llk("export", package, "--format", format, "--seed", 1).returncode == 0
    problem = max(package.glob("data/secret/*-whole-game*.in"))
    text = problem.read_text()

    def verdict(output):
        files = problem, problem.with_suffix(".ans"), tmp_path, "case_sensitive"
        return alone(package / "output_validators/check.py", *files, stdin=output).returncode

    def run(submission):
        return alone(package / "submissions" / submission, stdin=text).stdout.decode()

    assert verdict(players.answer(players.RIGHT["depth-first"], text, format)) == 42
    assert verdict(run("accepted/line_scan.py")) == 42
    assert verdict("\0" + "9" * 9999) == 43
    assert verdict(run("wrong_answer/ignores_the_kinds.py")) == 43
    assert (tmp_path / "judgemessage.txt").read_text().startswith("wrong answer")
    for wrong in package.glob("submissions/wrong_answer/*.py"):
        assert wrong.read_text().startswith("# Wrong: ") and wrong.read_text().count("\n") < 200
    inputs = [(text, 42), (text + "\n", 43), ("0" + text, 43)]
    if format == "hdu1175":
        inputs += [
            (lines(f"1 {n} / {' '.join('0' * n)} / 0 / 0 0"), 42 + (n > 999)) for n in (999, 1000)
        ]
    for data, status in inputs:
        assert alone(package / "input_validators/validate.py", stdin=data).returncode == status


@pytest.mark.parametrize("number", range(len(VARIANTS)))
def test_the_right_example_passes_its_suite(number):
    settings = make_settings(**VARIANTS[number])
    assert not example(settings).fails_any(suite(number), settings)
    assert example(settings, "shortest_path_first").fails_any(suite(number), settings) == (
        number != 6
    )


@pytest.mark.slow
@needs_compiler
@posix_only
@pytest.mark.parametrize("number", range(1, len(VARIANTS)))
def test_the_cpp_solution_passes_its_suite(tmp_path, number):
    settings = make_settings(**VARIANTS[number])
    program = compiled(tmp_path, cpp_solution(settings))
    for data in map(str.encode, suite(number)):
        output = subprocess.run([program], input=data, capture_output=True, check=True).stdout
        assert first_fault(Source([data]), [output], settings) is None


def mutated(output, rng):
    rows = output.splitlines() or [""]
    at, other = rng.randrange(len(rows)), rng.choice(rows)
    rows[at : at + 1] = rng.choice(
        [
            [],
            [other],
            [rows[at], other],
            [
                re.sub(
                    r"\d+",
                    lambda n: str(int(n[0]) + rng.choice([-1, 0, 1, 10**17, 10**18])),
                    rows[at],
                )
            ],
            [rows[at].replace(",", rng.choice([" , ", ",,", ",+", ",-", ",0", "，", ",\x1a"]))],
            [
                rng.choice(["", " \t", "\x1a", "\0", "x"])
                + rows[at]
                + rng.choice(["", " \x1a", "\0", ")"])
            ],
        ]
    )
    text = rng.choice(["\n", "\r\n", "\r", "\n\n"]).join(rows)
    return text.encode(rng.choice(["utf-8"] * 5 + ["utf-8-sig", "utf-16", "gbk"]))


@pytest.mark.slow
@needs_compiler
@posix_only
@pytest.mark.parametrize("number", [0, 4, 5])
def test_the_cpp_checker_never_disagrees_with_check(tmp_path, number):
    settings, rng, seen = make_settings(**VARIANTS[number]), random.Random(1), set()
    checker = compiled(tmp_path, cpp_checker(settings))
    for text in suite(number):
        outputs = {judge_text(text, route=each, **VARIANTS[number]) for each in ("auto", "corners")}
        for player in {**players.RIGHT, **players.WRONG}.values() if number == 0 else ():
            outputs.add(players.answer(player, text))
        mutants = [mutated(rng.choice(sorted(outputs)), rng) for _ in range(8)]
        for output in [*map(str.encode, outputs), *mutants]:
            fault = first_fault(Source([text.encode()]), [output], settings)
            status = 0 if not fault else 2 if fault.topic == "form" else 1
            fill(tmp_path, {"in": text, "out": output})
            assert subprocess.call([checker, "in", "in", "out"], cwd=tmp_path) == status, output
            if status not in seen:
                assert subprocess.call([checker, "in", "out"], cwd=tmp_path) == min(status, 1)
            seen.add(status)
    assert seen == {0, 1, 2}


@pytest.mark.parametrize(
    ("options", "phrases"),
    [
        (
            {},
            ["14 rows and 10 columns", "counted from 0", "never leaves", "then removed", "2 turns"],
        ),
        ({"size": (6, 7), "outside": True, "one_based": True}, ["row and column 0", "from 1"]),
        ({"format": "hdu1175"}, ["No tile is ever removed", "`YES`", "`0 0`", "999 columns"]),
        (
            VARIANTS[4],
            ["3 turns", "`0` is a wall", "`-1` is an empty", "slide up, and", "first line"],
        ),
        (VARIANTS[6], ["any number of times", "number of queries", "print one line"]),
    ],
)
def test_the_handout_matches_the_options_and_its_example_is_true(options, phrases):
    text = handout(make_settings(**options), "en")
    assert [phrase for phrase in phrases if phrase not in text] == []
    problem, answer, *_ = re.findall(r"(?s)```text\n(.*?)```", text)
    assert judge_text(problem, **options) == answer
    assert sum(map(int, re.findall(r"(?m)^- .*: (\d+)$", text))) == 100


@pytest.mark.parametrize("options", VARIANTS, ids=range(len(VARIANTS)))
def test_the_chinese_handout_has_no_english_sentence(options):
    text = re.sub(r"(?s)```.*?```|`.*?`", "", handout(make_settings(**options), "zh"))
    assert not re.search("[a-z]+ [a-z]+ [a-z]+", text)


def test_users_text_stays_text():
    blocks = [Statement(make_settings(words=(r"\input{x}%", "<b>`&")), "en").output()]
    assert r"\texttt{\textbackslash{}input\{x\}\%}" in as_tex(blocks)
    assert "<code>&lt;b&gt;`&amp;</code>" in as_html(blocks)
    assert "`` <b>`& ``" in as_markdown(blocks)


def test_a_zip_for_domjudge_has_a_statement_and_limits(tmp_path):
    assert llk("export", tmp_path / "llk.zip", "--seed", 1, "--lang", "zh").returncode == 0
    with zipfile.ZipFile(tmp_path / "llk.zip") as archive:
        assert b"memory: 512" in archive.read("problem.yaml")
        assert archive.read("domjudge-problem.ini") == b"timelimit = 2\n"
        assert "输入格式" in archive.read("problem_statement/problem.html").decode()


def test_hydros_subtasks_cover_the_cases_within_its_limits(tmp_path):
    assert (
        llk("export", tmp_path / "A b", "--for", "hydro", "--size-line", "--seed", 1).returncode
        == 0
    )
    config = (tmp_path / "A b/testdata/config.yaml").read_text()
    inputs = re.findall(r"input: (.*)", config)
    assert sorted(inputs) == sorted(path.name for path in tmp_path.glob("*/testdata/*.in"))
    assert sum(map(int, re.findall(r"score: (\d+)", config))) == 100
    assert (
        len(inputs) * int(re.search(r"time: (\d+)ms", config.replace("1s", "1000ms"))[1]) <= 60_000
    )
    assert {path.name for path in tmp_path.glob("*/*.*")} == {
        "problem.yaml",
        "problem_en.md",
        "problem_zh.md",
    }


@pytest.mark.parametrize("route", [[], ["--route", "none"]])
def test_fps_has_its_cases_in_turn_and_a_checker_only_for_routes(tmp_path, route):
    llk("export", tmp_path / "a.xml", "--for", "fps", "--words", "]]>,<&", "--seed", 1, *route)
    (item,) = ElementTree.parse(tmp_path / "a.xml").getroot()
    cases = [each for each in item if each.tag.startswith("test_")]
    assert [each.tag for each in cases] == ["test_input", "test_output"] * (len(cases) // 2)
    assert cases[1].text.startswith("]]>\n") and all(each.text.strip() for each in item)
    assert (item.find("spj") is None) == bool(route)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("My-Problem", "a-z and 0-9"),
        ("old", "exists already"),
        ("new --format poj1101 --size 1x2", "too small"),
    ],
)
def test_what_cannot_be_served_is_refused(tmp_path, args, message):
    (tmp_path / "old" / "work").mkdir(parents=True)
    done = llk("export", *args.split(), cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.rglob("*")] == ["old", "work"]
