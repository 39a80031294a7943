"""What scripts and stored files rely on. The expected values were recorded from each release."""

import csv

import pytest

from tests.helpers import fill, llk
from tests.release import record
from tests.release.record import RECORDS

# That case had 1,000 columns, where the problem promises fewer.
CORRECTED = {("1.0.0", "--seed 1 --format hdu1175"): "long-sides"}


def today(*args, cwd):
    """Today's command, with the changelog's step for a machine that cannot isolate."""
    return llk(*args, *(["--no-sandbox"] if args[0] == "grade" else []), cwd=cwd)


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
    assert record.report(today, words, tmp_path) == expected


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
    assert record.run(today, record.GRADE, tmp_path).returncode == 1
    assert [row[: len(before[0])] for row in marks()] == before
    assert all((tmp_path / name).exists() for name in stored["report folder"])
