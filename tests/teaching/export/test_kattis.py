import zipfile

import pytest

from tests.helpers import lines, llk
from tests.programs import players
from tests.teaching.export.exported import alone

in_two_formats = pytest.mark.parametrize("format", ["blog", "hdu1175"])


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kattis")
    for format in ("blog", "hdu1175"):
        assert llk("export", folder / format, "--format", format, "--seed", 1).returncode == 0
    return folder


@pytest.fixture
def package(packages, format):
    return packages / format


@pytest.fixture
def case(package):
    return max(package.glob("data/secret/*-whole-game*.in"))


@pytest.fixture
def verdict(package, case, tmp_path):
    files = case, case.with_suffix(".ans"), tmp_path, "case_sensitive"
    checker = package / "output_validators/check.py"
    return lambda output: alone(checker, *files, stdin=output).returncode


def output_of(submission, package, case):
    return alone(package / "submissions" / submission, stdin=case.read_text()).stdout.decode()


def validity(text, package):
    return alone(package / "input_validators/validate.py", stdin=text).returncode


@in_two_formats
@pytest.mark.slow
def test_right_programs_are_accepted(format, package, case, verdict):
    assert verdict(players.answer(players.RIGHT["depth-first"], case.read_text(), format)) == 42
    assert verdict(output_of("accepted/line_scan.py", package, case)) == 42


@in_two_formats
def test_rubbish_is_refused(verdict):
    assert verdict("\0" + "9" * 9999) == 43


@in_two_formats
def test_a_wrong_example_is_refused_with_a_message(package, case, verdict, tmp_path):
    assert verdict(output_of("wrong_answer/ignores_the_kinds.py", package, case)) == 43
    assert (tmp_path / "judgemessage.txt").read_text().startswith("wrong answer")


@pytest.mark.parametrize("format", ["blog"])
def test_a_wrong_answer_file_is_the_judges_fault(package, case, tmp_path):
    done = alone(package / "output_validators/check.py", case, case, tmp_path)
    assert (done.returncode, done.stderr[:4]) == (3, b"FAIL")


@in_two_formats
def test_wrong_examples_are_short_and_name_their_mistake(package):
    texts = [path.read_text() for path in package.glob("submissions/wrong_answer/*.py")]
    assert len(texts) == 5
    assert all(text.startswith("# Wrong: ") and text.count("\n") < 200 for text in texts)


@in_two_formats
@pytest.mark.slow
def test_only_strict_input_is_valid(package, case):
    text = case.read_text()
    assert [validity(each, package) for each in (text, text + "\n", "0" + text)] == [42, 43, 43]


@pytest.mark.parametrize(
    ("format", "width", "status"), [("hdu1175", 999, 42), ("hdu1175", 1000, 43)]
)
def test_a_board_must_be_within_the_stated_size(package, width, status):
    assert validity(lines(f"1 {width} / {' '.join('0' * width)} / 0 / 0 0"), package) == status


def test_a_zip_for_domjudge_has_a_statement_and_limits(tmp_path):
    assert llk("export", tmp_path / "llk.zip", "--seed", 1, "--lang", "zh").returncode == 0
    with zipfile.ZipFile(tmp_path / "llk.zip") as archive:
        assert b"memory: 512" in archive.read("problem.yaml")
        assert archive.read("domjudge-problem.ini") == b"timelimit = 2\n"
        assert "输入格式" in archive.read("problem_statement/problem.html").decode()


def test_the_uuid_is_that_of_release_110(tmp_path):
    """A judge knows a problem by it, and so can update one that was exported before."""
    options = "--size 5x6 --turns 3 --wall 9 --outside --size-line --words y,n --route none"
    assert llk("export", tmp_path / "llk", "--seed", 1, *options.split()).returncode == 0
    assert (
        "uuid: db40012e-fe5b-50eb-8b0f-efce0cbbab31\n"
        in (tmp_path / "llk/problem.yaml").read_text()
    )
