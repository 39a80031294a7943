"""What scripts and stored files rely on. The expected values were recorded from each release."""

import csv

import pytest

from tests.helpers import fill, llk
from tests.release import record
from tests.release.record import RECORDS

# That case had 1,000 columns, where the problem promises fewer.
CORRECTED = {("1.0.0", "--seed 1 --format hdu1175"): "long-sides"}


today = record.after_upgrade_steps(llk)


def each_of(part, is_quick=lambda release, words: release == max(RECORDS)):
    rows = [
        pytest.param(
            release,
            words,
            expected,
            id=f"{release} {words}",
            marks=[] if is_quick(release, words) else pytest.mark.slow,
        )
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


@each_of("seeds", lambda release, words: (release, words) == (max(RECORDS), "--seed 1"))
def test_a_seed_keeps_its_cases(release, words, expected, tmp_path):
    cases = record.case_digests(record.suite(llk, words, tmp_path))
    changed = [name for name, old in expected.items() if cases.get(name) != old]
    assert [name for name in changed if name[3:] != CORRECTED.get((release, words))] == []


@each_of("suites")
def test_a_stored_suite_passes(release, words, expected, tmp_path):
    count = sum(name.endswith(".in") for name in expected)
    done = llk("test", fill(tmp_path, expected))
    assert (done.returncode, done.stdout) == (0, f"{count} of {count} cases passed\n")


@pytest.mark.slow
@pytest.mark.parametrize("release", ["1.1.0", "1.2.0"])
def test_a_stored_report_opens_and_its_class_keeps_its_marks(tmp_path, release):
    def marks():
        text = (tmp_path / "r/marks.csv").read_text("utf-8-sig").replace("\\", "/")
        return list(csv.reader(text.splitlines()))

    stored = RECORDS[release]["report folder"]
    fill(record.fill_class(tmp_path, RECORDS[release]["suites"]["--seed 1"]), stored)
    before = marks()
    done = record.run(today, record.GRADE, tmp_path)
    assert done.returncode == 1 and "changed" not in done.stderr
    assert [row[: len(before[0])] for row in marks()] == before
    assert all((tmp_path / name).exists() for name in stored)
    if release != "1.1.0":
        assert (tmp_path / "r/adjust.csv").read_bytes().decode() == record.APPEALS
        assert [row[1] for row in before if row[0] in ("di", "张三")] == ["55.5", "60"]
        assert "was adjusted" not in (tmp_path / "r/index.html").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("release", ["2.0.0"])
def test_a_stored_course_keeps_its_marks_its_upload_and_its_appeals(tmp_path, release):
    def table(text):
        return list(csv.reader(text.lstrip("\ufeff").replace("\\", "/").splitlines()))

    def now(name):
        return (tmp_path / name).read_bytes().decode()

    stored = RECORDS[release]["course folder"]
    done = record.run(today, record.GRADE_WITH_ROSTER, fill(tmp_path, stored))
    assert done.returncode == 1 and "changed" not in done.stderr
    assert all((tmp_path / name).exists() for name in stored)
    assert not list(tmp_path.rglob("*.old*"))  # nothing of ours is taken for the teacher's
    for name in ("r/adjust.csv", "r/upload.csv", "r/roster.csv"):
        assert now(name) == stored[name]
    before = table(stored["r/marks.csv"])
    assert [row[: len(before[0])] for row in table(now("r/marks.csv"))] == before
    assert [row[-1] for row in table(now("r/upload.csv"))[-3:]] == ["11.5", "12", "20"]
    assert "was adjusted" not in now("r/index.html")
