"""What scripts and stored files rely on. The expected values were recorded from each release."""

import csv
import inspect
import pickle

import pytest

import llk_judge
from llk_judge import Board, InputError, Route, Verdict
from tests.helpers import fill, llk
from tests.release import record
from tests.release.record import RECORDS

# That case had 1,000 columns, where the problem promises fewer.
CORRECTED = {("1.0.0", "--seed 1 --format hdu1175"): "long-sides"}


def each_of(part):
    rows = [
        pytest.param(release, words, expected, id=f"{release} {words}")
        for release, parts in RECORDS.items()
        for words, expected in parts[part].items()
    ]
    return pytest.mark.parametrize(("release", "words", "expected"), rows)


@each_of("results")
def test_results(release, words, expected, tmp_path):
    assert record.result(llk, words, tmp_path) == expected


@each_of("reports")
def test_statuses_gradebooks_and_junit(release, words, expected, tmp_path):
    assert record.report(llk, words, tmp_path) == expected


@each_of("seeds")
def test_a_seed_keeps_its_cases(release, words, expected, tmp_path):
    cases = record.case_digests(record.suite(llk, words, tmp_path))
    changed = [name for name, old in expected.items() if cases.get(name) != old]
    assert [name for name in changed if name[3:] != CORRECTED.get((release, words))] == []


@each_of("suites")
def test_a_stored_suite_passes(release, words, expected, tmp_path):
    count = sum(name.endswith(".in") for name in expected)
    done = llk("test", fill(tmp_path, expected))
    assert (done.returncode, done.stdout) == (0, f"{count} of {count} cases passed\n")


def test_a_stored_report_opens_and_its_class_keeps_its_marks(tmp_path):
    def marks():
        text = (tmp_path / "r/marks.csv").read_text("utf-8-sig").replace("\\", "/")
        return list(csv.reader(text.splitlines()))

    stored = RECORDS["1.1.0"]
    fill(record.fill_class(tmp_path, stored["suites"]["--seed 1"]), stored["report folder"])
    before = marks()
    assert record.run(llk, record.GRADE, tmp_path).returncode == 1
    assert [row[: len(before[0])] for row in marks()] == before
    assert all((tmp_path / name).exists() for name in stored["report folder"])


@pytest.mark.parametrize(
    ("name", "positional", "keywords"),
    [
        ("Board", "rows outside", ""),
        ("Board.judge", "self start end prefer", ""),
        ("Board.play", "self start end prefer", ""),
        ("Board.route", "self start end prefer", ""),
        ("Route", "corners", ""),
        ("Verdict", "route reason", ""),
        ("Solution", "status moves", ""),
        ("InputError", "line message", ""),
        ("judge_text", "text", "format size outside one_based route prefer compat json strict"),
        ("deal", "size", "kinds outside solvable seed"),
        ("hint", "board", ""),
        ("shuffle", "board", "solvable seed"),
        ("solve", "board", "seconds progress"),
    ],
)
def test_the_librarys_names_and_arguments(name, positional, keywords):
    owner, _, member = name.partition(".")
    assert owner in llk_judge.__all__
    function = getattr(llk_judge, owner)
    signature = inspect.signature(getattr(function, member) if member else function)
    bound = signature.bind(*positional.split(), **{word: word for word in keywords.split()})
    assert all(name == value for name, value in bound.arguments.items())


def test_the_librarys_values():
    board = Board([[1, 2, 1]])
    assert (board.height, board.width, board[0, 1], board[5, 5]) == (1, 3, 2, 0)
    assert (repr(board), {board: 1}[board]) == ("Board([[1, 2, 1]], outside=False)", 1)
    assert repr(board.judge((0, 0), (0, 2))) == "Verdict(reason='no-route', route=None)"
    board.outside = True
    verdict = board.judge((0, 0), (0, 2))
    assert {verdict} == {Verdict(Route(((0, 0), (-1, 0), (-1, 2), (0, 2))), None)}
    assert pickle.loads(pickle.dumps(verdict)) == verdict
    assert pickle.loads(pickle.dumps(board)).tiles() == {1: [(0, 0), (0, 2)], 2: [(0, 1)]}
    error = pickle.loads(pickle.dumps(InputError(3, "why")))
    assert (error.line, str(error), isinstance(error, ValueError)) == (3, "line 3: why", True)
