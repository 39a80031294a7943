"""Folders of cases as tests of a user's project."""

import json
import os
import shlex
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from llk_judge.testing.pytest_plugin import pytest_addoption
from tests.helpers import fill, lines, llk, posix_only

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
        ("cases cases/build", [PAIR_TEST, RING_TEST]),
        ("--ignore cases", [OWN]),
        ("--ignore cases/build cases/build", [PAIR_TEST]),
        ("--ignore-glob */ring.*", [PAIR_TEST, OWN]),
        ("--ignore-glob */bui*", [RING_TEST, OWN]),
        ("--strict-markers -m llk", [PAIR_TEST, RING_TEST]),
        ("-m not(llk)", [OWN]),
    ],
)
@pytest.mark.parametrize("testpaths", [[], ["tests"]], ids=str)
def test_arguments_choose_cases_as_they_choose_tests(project, args, chosen, testpaths):
    assert outcomes(project(testpaths=testpaths), *args.split()) == (chosen, [])


@pytest.mark.parametrize(
    ("folder", "line", "left"),
    [
        (".", "collect_ignore = ['cases/build']", RING_TEST),
        ("cases", "collect_ignore = ['ring.in']", PAIR_TEST),
        ("cases/build", "collect_ignore_glob = ['*.in']", RING_TEST),
    ],
)
def test_a_conftest_can_leave_cases_out(project, folder, line, left):
    made = project({f"{folder}/conftest.py": line}, testpaths=["tests"])
    assert outcomes(made) == ([left, OWN], [])


@pytest.mark.parametrize(("folder", "testpaths"), [("cases", ["tests"]), ("cases/build", [])])
def test_no_test_that_pytest_leaves_out_is_found_on_the_way_to_a_case(project, folder, testpaths):
    made = project({f"{folder}/test_bad.py": "1 / 0"}, testpaths=testpaths)
    made.runpytest().assert_outcomes(passed=3)


def test_update_in_a_folder_writes_only_there(project, monkeypatch):
    made = project({**STALE, "cases/build/pair.out": "old\n"})
    monkeypatch.chdir("cases/build")
    assert outcomes(made, "--llk-update") == ([PAIR_TEST], [])
    assert (made.path / "cases/build/pair.out").read_text() == "Succeed!\n"
    assert (made.path / "cases/ring.out").read_text() == STALE["cases/ring.out"]


@posix_only
@pytest.mark.parametrize(
    ("root", "args", "failed"),
    [
        ("cases", "cases/hard", ["cases/hard/a.in::hard/a"]),
        ("cases", "cases/current", ["cases/current/a.in::current/a"]),
        ("cases", "-k hard", ["cases/hard/a.in::hard/a"]),
        ("cases/current", "cases/hard", ["cases/current/a.in::a"]),
    ],
)
def test_a_link_hides_no_case(project, root, args, failed):
    made = project({"cases/hard/a.in": RING, "cases/hard/a.out": "Succeed!"}, llk_cases=[root])
    (made.path / "cases/current").symlink_to("hard")
    assert outcomes(made, *args.split()) == ([], failed)


def test_options_hold_for_every_case_under_its_own_args(project):
    right = lines("Succeed! / (0,0) / (-1,0) / (-1,1) / (-1,2) / (0,2)")
    made = project({"cases/ring.out": right}, llk_options="--outside --route cells")
    assert outcomes(made, "cases") == ([PAIR_TEST, RING_TEST], [])


@pytest.mark.parametrize(
    ("options", "code", "shown"),
    [
        ("--turns 1", "print('Succeed!')", "repeat: llk-judge test cases?ring.in --turns 1 -- *"),
        ("--outside", "print('Failed!')", "ring.out: this expected output is wrong by the rule*"),
        ("--time-limit 0.1", "while True: pass", "TLE *after 0.1 s"),
        ("--lenient --jobs 2 --memory-limit 0", "print('Cells? Failed!')", "*1 passed*"),
        ("--file-io", "open('output.txt', 'w').write('Failed!')", "*1 passed*"),
        ("--lang zh", "print('Succeed!')", "*重现*"),
    ],
)
def test_options_reach_the_program(project, options, code, shown):
    made = project({"main.py": code}, llk_program="main.py", llk_options=options)
    made.runpytest("-k", "ring").stdout.fnmatch_lines([f"*{shown}"])


def test_each_folder_has_its_own_terms(project):
    files = {"main.py": "print('Cells? Failed!')", "easy/a.in": RING}
    files["easy/llk-terms.txt"] = "--lenient\n"
    made = project(files, llk_program="main.py", llk_cases=["cases", "easy"])
    assert outcomes(made, "cases/ring.in", "easy") == (["easy/a.in::a"], [RING_TEST])


def test_a_bad_line_of_the_terms_stops_pytest(project):
    done = project({"cases/llk-terms.txt": "\n--slow\n"}, llk_program="main.py").runpytest()
    assert done.ret == pytest.ExitCode.USAGE_ERROR
    assert "llk-terms.txt: line 2: found '--slow'" in done.stderr.str()


@pytest.mark.slow
def test_a_sandbox_hides_the_golden_files(project):
    code = f"print(open({os.path.abspath('cases/ring.out')!r}).read())"
    assert outcomes(project({"main.py": code}, llk_program="main.py"), "-k", "ring")[0]
    done = project(llk_program="main.py", llk_options="--sandbox").runpytest("-k", "ring")
    if done.ret == pytest.ExitCode.USAGE_ERROR and "llk_options" not in done.stderr.str():
        pytest.skip("needs a sandbox")
    done.stdout.fnmatch_lines(["RE *ring*Error*ring.out*"])


def test_every_difference_is_shown_under_vv(project):
    answers = ["Succeed!" if line in (40, 120) else "Failed!" for line in range(1, 131)]
    files = {"cases/ring.in": RING + "0 0 0 2\n" * 129, "cases/ring.out": "\n".join(answers)}
    brief, full = (
        project(files).inline_run(*args).getfailures()[0].longreprtext for args in ([], ["-vv"])
    )
    assert "line 40, query 40 (0 0 0 2, input line 42)" in brief and "1 more answer" in brief
    assert "line 120, query 120 (0 0 0 2, input line 122)" in full
    assert (brief.count("-Succeed!"), full.count("-Succeed!"), full.count("+Failed!")) == (1, 2, 2)


def test_paths_start_at_the_configuration_file(project, monkeypatch):
    program = shlex.join([sys.executable.replace("\\", "/"), "tools/say.py", "Failed!"])
    made = project({"tools/say.py": "import sys; print(sys.argv[1])"}, llk_program=program)
    monkeypatch.chdir("tests")
    assert outcomes(made, "..") == ([RING_TEST, OWN], [PAIR_TEST])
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
        ({"llk_options": "--outsid"}, "llk_options: found '--outsid'"),
        ({"llk_options": "cases"}, "llk_options: found 'cases'"),
        ({"llk_options": "--wall 0"}, "must be different values"),
        ({"llk_options": "--time-limit 5"}, "--time-limit is for a PROGRAM"),
        ({"llk_options": "--update"}, "--llk-update"),
        ({"llk_program": "main.py", "llk_options": "--compat blog"}, "is for golden files"),
        *(
            ({"llk_program": "main.py", "llk_options": f"--time-limit {value}"}, "cannot take")
            for value in ("''", "0", "nan", "soon")
        ),
    ],
)
def test_a_wrong_setting_is_an_error(project, settings, message):
    done = project(**settings).runpytest()
    assert done.ret == pytest.ExitCode.USAGE_ERROR
    assert message in done.stderr.str()


@pytest.mark.parametrize(
    ("files", "words", "as_an_error"),
    [
        ({"cases/gone.out": ""}, "gone.out belongs to no case", {"errors": 1}),
        (
            {"cases/ring.in": RING + "0 0 9 9\n", "cases/ring.out": "Failed!\n" * 2},
            "ring.in: line 4",
            {"passed": 2, "failed": 1},
        ),
    ],
)
def test_warning_filters_apply(project, files, words, as_an_error):
    made = project(files)
    shown, hidden, raised = (
        made.runpytest("-W", f"{way}::UserWarning") for way in ("default", "ignore", "error")
    )
    shown.assert_outcomes(passed=3, warnings=1)
    hidden.assert_outcomes(passed=3, warnings=0)
    raised.assert_outcomes(**as_an_error)
    assert words in shown.stdout.str() and words in raised.stdout.str()
    assert "pytest_items" not in raised.stdout.str()


def test_a_file_of_no_case_troubles_no_run_that_leaves_it_out(project):
    made = project({"cases/gone.out": ""})
    for args in ("tests", "cases/build", "cases/ring.in", "--ignore=cases/gone.out"):
        assert made.runpytest(args, "-W", "error::UserWarning").ret == 0


def test_a_program_is_not_built_unless_a_case_runs(project):
    made = project({"main.py": "def"}, llk_program="main.py")
    assert made.runpytest("tests").ret == made.runpytest("--collect-only").ret == 0


def test_a_program_that_does_not_build_fails_every_case_and_is_explained_once(project):
    first, second = project({"main.py": "def"}, llk_program="main.py").inline_run().getfailures()
    assert "SyntaxError" in first.longreprtext and "Traceback" not in first.longreprtext
    assert second.longreprtext == "the program is not ready to run; an earlier case says why"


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
    done.assert_outcomes(passed=3)
    done.stdout.fnmatch_lines(["updated ring: wrote cases?ring.out"])


def test_the_settings_have_only_types_that_pytest_6_2_knows():
    """Any other type stops that pytest in every project, whether or not it uses us."""
    types = []

    class Parser:
        def addini(self, name, help, type=None):
            types.append(type)

        def getgroup(self, name):
            return SimpleNamespace(addoption=lambda *names, **keywords: None)

    pytest_addoption(Parser())
    assert types and set(types) <= {None, "string", "pathlist", "args", "linelist", "bool"}
