import pytest

from llk_judge.core.settings import make_settings
from llk_judge.messages.errors import UsageError
from llk_judge.testing.diagnose.saving import check_case_target, save_case
from llk_judge.testing.run.trial import make_task
from tests.helpers import PROGRAMS, SAMPLE_IN, fill, llk, posix_only


def save(path, **options):
    settings = make_settings(**options)
    check_case_target(path, settings, [])
    save_case(path, make_task(SAMPLE_IN.encode(), settings))
    return {each.name: each.read_text() for each in path.parent.iterdir() if each != path}


def test_a_saved_input_is_a_case_with_its_options(tmp_path):
    program = PROGRAMS / "players.py", "matches-empty-cells", "hdu1175"
    llk("stress", "--format", "hdu1175", "--save", tmp_path / "bug.in", "--", *program)
    assert (tmp_path / "bug.args").read_text() == "--format hdu1175\n"
    assert llk("test", tmp_path, "--", *program).stdout.endswith("(1 WA)\n")


def test_the_default_options_get_no_file(tmp_path):
    assert save(tmp_path / "a.in") == {}


def test_another_kind_of_name_gets_no_file(tmp_path):
    assert save(tmp_path / "a.txt", outside=True) == {}


@pytest.mark.parametrize(("options", "left"), [({}, {}), ({"turns": 3}, {"a.args": "--turns 3\n"})])
def test_the_options_of_an_earlier_case_do_not_stay(tmp_path, options, left):
    save(tmp_path / "a.in", outside=True, words="a b,#")
    assert save(tmp_path / "a.in", **options) == left


@pytest.mark.parametrize("content", [b"-Xmx1g -cp .\n", b"--outside  # as in the game\n", b"\xff'"])
def test_somebody_elses_file_stops_the_search_before_it_starts(tmp_path, content):
    with pytest.raises(UsageError, match=r"a\.args exists"):
        save(fill(tmp_path, {"a.args": content}) / "a.in")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]


@posix_only
def test_options_that_other_cases_share_through_a_link_stay(tmp_path):
    fill(tmp_path, {"all.args": "--outside\n"})
    (tmp_path / "a.args").symlink_to("all.args")
    assert save(tmp_path / "a.in", turns=3) == {"all.args": "--outside\n", "a.args": "--turns 3\n"}
