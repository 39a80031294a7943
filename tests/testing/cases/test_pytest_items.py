"""Folders of cases as tests of a user's project."""

import json
import os
import shlex
import sys
from xml.etree import ElementTree

import pytest

from llk_judge.testing.runner import Runner
from tests.helpers import fill, lines, llk

PLUGIN = "llk_judge.testing.pytest_plugin"
RING = lines("1 2 1 / 3 4 5 / 0 0 0 2")
PAIR = lines("1 1 0 / 3 4 5 / 0 0 0 1")
PROJECT = {
    "tests/test_own.py": "def test_own(): pass",
    "cases/ring.in": RING,
    "cases/ring.out": "Failed!\n",
    "cases/build/pair.in": PAIR,  # pytest does not walk into a folder of this name
    "cases/build/pair.args": "--route none",
    "cases/build/pair.out": "Succeed!\n",
}
OWN, RING_TEST = "tests/test_own.py::test_own", "cases/ring.in::ring"
PAIR_TEST = "cases/build/pair.in::build/pair"
STALE = {"cases/ring.out": "Succeed!\n"}


@pytest.fixture
def project(pytester, monkeypatch):
    """Return a function that writes the project, with more files and settings."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTEST_PLUGINS", PLUGIN)

    def write(files=(), **settings):
        settings = {"llk_cases": ["cases"], **settings}
        rows = [f"{name} = {json.dumps(value)}\n" for name, value in settings.items()]
        configuration = "[tool.pytest.ini_options]\n" + "".join(rows)
        fill(pytester.path, {**PROJECT, **dict(files), "pyproject.toml": configuration})
        return pytester

    return write


def outcomes(project, *args):
    """Run pytest, and return the ids of the tests that passed and of those that failed."""
    passed, _, failed = project.inline_run(*args).listoutcomes()
    return tuple(sorted(report.nodeid for report in each) for each in (passed, failed))


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"testpaths": ["tests"]},
        {"testpaths": ["tests", "cases"]},
        {"llk_cases": ["cases", "./cases/", "cases/ring.in"]},
    ],
)
def test_each_case_runs_once_whatever_testpaths_says(project, settings):
    assert outcomes(project(**settings)) == ([PAIR_TEST, RING_TEST, OWN], [])


@pytest.mark.parametrize(
    ("args", "chosen"),
    [
        ("tests", [OWN]),
        (".", [PAIR_TEST, RING_TEST, OWN]),
        ("cases", [PAIR_TEST, RING_TEST]),
        ("cases/build", [PAIR_TEST]),
        ("cases/build/pair.in", [PAIR_TEST]),
        ("cases cases/ring.in", [PAIR_TEST, RING_TEST]),
        (f"{PAIR_TEST} {OWN}", [PAIR_TEST, OWN]),
        ("-k pair", [PAIR_TEST]),
        ("--ignore cases/build", [RING_TEST, OWN]),
        ("--deselect cases/ring.in", [PAIR_TEST, OWN]),
    ],
)
def test_arguments_choose_cases_as_they_choose_tests(project, args, chosen):
    assert outcomes(project(), *args.split()) == (chosen, [])


def test_paths_start_at_the_configuration_file(project, monkeypatch):
    program = shlex.join([sys.executable.replace("\\", "/"), "tools/say.py", "Failed!"])
    made = project({"tools/say.py": "import sys; print(sys.argv[1])"}, llk_program=program)
    monkeypatch.chdir("tests")
    assert outcomes(made) == ([RING_TEST, OWN], [PAIR_TEST])
    assert os.path.samefile(".", made.path / "tests")


def test_a_folder_may_lie_outside_the_project(project, monkeypatch):
    made = project({"inner/pytest.ini": "[pytest]\nllk_cases = ../cases", **STALE})
    monkeypatch.chdir("inner")
    assert outcomes(made) == ([f"../{PAIR_TEST}"], [f"../{RING_TEST}"])
    assert outcomes(made, "--lf") == ([], [f"../{RING_TEST}"])


def test_the_projects_hooks_apply_to_cases(project):
    hook = "import pytest\ndef pytest_runtest_setup(item):\n    pytest.skip()"
    project({"conftest.py": hook}, testpaths=["tests"]).runpytest().assert_outcomes(skipped=3)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("files", "program"),
    [(STALE, []), ({"cases/ring.in": "1 x\n"}, []), ({"main.py": "print('Failed!')"}, ["main.py"])],
)
def test_a_failure_reads_as_that_of_the_command(project, monkeypatch, files, program, language):
    monkeypatch.setenv("LLK_JUDGE_LANG", language)
    made = project(files, llk_program=" ".join(program))
    (failure,) = made.inline_run().getfailures()
    shown = llk("test", "cases", "--", *program).stdout.splitlines()[:-1]
    assert failure.longreprtext == "\n".join(shown).strip()


def test_the_last_failures_run_again_alone(project):
    made = project({**STALE, "tests/test_bad.py": "def test_bad(): 1 / 0"})
    made.runpytest().assert_outcomes(passed=2, failed=2)
    assert outcomes(made, "--lf") == ([], [RING_TEST, "tests/test_bad.py::test_bad"])


def test_the_first_failure_can_end_the_run(project):
    assert outcomes(project({"cases/build/pair.out": ""}), "-x") == ([OWN], [PAIR_TEST])


def test_junit_has_a_row_for_each_case(project):
    project(STALE).runpytest("cases", "--junitxml", "report.xml")
    rows = ElementTree.parse("report.xml").findall("*/testcase")
    assert [row.get("name") for row in rows] == ["build/pair", "ring"]
    assert "differs at line 1" in rows[1].find("failure").text


def test_a_missing_golden_file_names_the_flag_of_pytest(project):
    assert "--llk-update writes it" in project({"cases/new.in": RING}).runpytest().stdout.str()


def test_update_writes_the_chosen_files_and_names_them(project):
    made = project({**STALE, "cases/new.in": RING})
    done = made.runpytest("--llk-update", "-k", "ring")
    done.assert_outcomes(passed=1)
    done.stdout.fnmatch_lines(["updated ring: wrote cases?ring.out"])
    assert (made.path / "cases/ring.out").read_text() == "Failed!\n"
    assert not (made.path / "cases/new.out").exists()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"llk_cases": ["cases", "tests"]}, "found no cases in tests"),
        ({"llk_cases": ["absent"]}, "absent: no such file"),
        ({"llk_program": "'main.py"}, "a quote is not closed"),
        ({"llk_program": "main.py", "addopts": "--llk-update"}, "is for golden files"),
    ],
)
def test_a_wrong_setting_is_an_error(project, settings, message):
    done = project(**settings).runpytest()
    assert done.ret == pytest.ExitCode.USAGE_ERROR
    assert message in done.stderr.str()


def test_notes_are_shown_and_fail_nothing(project):
    made = project({"cases/gone.out": "", "cases/ring.in": "Title\n" + RING})
    done = made.runpytest("-W", "error::UserWarning")
    done.assert_outcomes(passed=3, warnings=2)
    done.stdout.fnmatch_lines(["*gone.out belongs to no case*", "*ring.in: line 1: skipped*"])


@pytest.fixture
def builds(monkeypatch):
    """A list with an entry for each time that a program was built."""
    calls, prepare = [], Runner.prepare
    monkeypatch.setattr(Runner, "prepare", lambda *args: calls.append(args) or prepare(*args))
    return calls


@pytest.mark.parametrize(("args", "count"), [([], 1), (["tests"], 0), (["--collect-only"], 0)])
def test_the_program_is_built_once_and_only_if_a_case_runs(project, builds, args, count):
    project({"main.py": "print('Failed!')"}, llk_program="main.py").runpytest(*args)
    assert len(builds) == count


def test_a_program_that_does_not_build_fails_every_case_and_is_explained_once(project, builds):
    first, second = project({"main.py": "def"}, llk_program="main.py").inline_run().getfailures()
    assert "SyntaxError" in first.longreprtext and "Traceback" not in first.longreprtext
    assert second.longreprtext == "the program is not ready to run; an earlier case says why"
    assert len(builds) == 1


def test_a_program_cannot_cost_a_case_its_golden_file(project):
    program = shlex.join([sys.executable.replace("\\", "/"), "-c", "open('cases/ring.out', 'w')"])
    made = project(llk_program=program)
    assert "was put back" in made.runpytest("-k", "ring").stdout.str()
    assert (made.path / "cases/ring.out").read_text() == "Failed!\n"


@pytest.mark.slow
def test_cases_run_side_by_side(project):
    pytest.importorskip("xdist")
    made = project({**STALE, "cases/gone.out": ""}, testpaths=["tests"])
    done = made.runpytest_subprocess("-p", "xdist.plugin", "-n", "2", "--llk-update")
    done.assert_outcomes(passed=3, warnings=1)
    done.stdout.fnmatch_lines(["updated ring: wrote cases?ring.out"])
