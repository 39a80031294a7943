"""The examples in the README, the docs and the help run as shown."""

import doctest
import re
import shlex
import shutil

import pytest

from llk_judge import judge_text
from llk_judge.cli.console import COMMANDS
from llk_judge.teaching.grading.marks import WEIGHTS
from tests.helpers import PROGRAMS, ROOT, fill, llk, needs_compiler

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SESSIONS = [
    pytest.param(block, id=f"{page.name}-{number}")
    for page in PAGES
    for number, block in enumerate(re.findall(r"(?s)```console\n(.*?)```", page.read_text("utf-8")))
]


@pytest.mark.parametrize("session", SESSIONS)
def test_console_examples(session, tmp_path):
    if ".cpp" in session and not shutil.which("g++"):
        pytest.skip("needs g++")
    shutil.copytree(PROGRAMS, tmp_path / "tests" / "programs")
    for step in re.split(r"(?m)^\$ ", session)[1:]:
        command, shown = step.split("\n", 1)
        program, *args = shlex.split(command)
        if program == "cat":
            (tmp_path / args[0]).write_bytes(shown.encode())
        else:
            done = llk(*args, cwd=tmp_path)
            assert (program, done.stdout + done.stderr) == ("llk-judge", shown)


def test_library_examples():
    failed, attempted = doctest.testfile(str(ROOT / "docs" / "library.md"), module_relative=False)
    assert attempted and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        if target.startswith("https:"):
            continue
        text = (page.parent / (target or page.name)).read_text("utf-8")
        headings = [re.sub(r"[^\w -]", "", each) for each in re.findall(r"(?m)^#+ (.*)", text)]
        assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings]


@pytest.mark.parametrize(
    "command", [*COMMANDS, "gen board", "gen case", "gen suite", "gen handout", "gen adapter"]
)
def test_every_command_has_an_example(command):
    done = llk(*command.split(), "--help")
    assert done.returncode == 0
    assert re.search(rf"Example: .*llk-judge {command}", done.stdout)


@pytest.mark.parametrize(("args", "route"), [([], None), (["judge"], "corners")])
def test_the_example_in_the_help_is_true(args, route):
    table = llk(*args, "--help").stdout.split("Example:")[1].split("\n\n")[0].splitlines()[2:]
    problem, answer = (
        "\n".join(row[part].strip() for row in table) for part in (slice(19), slice(19, None))
    )
    assert judge_text(problem, route=route) == answer + "\n"


def example(page, language):
    return re.search(rf"(?s)```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))[1]


PYTHON_GAME = """
class Game:
    def __init__(self, rows):
        self.tiles = {(r, c) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile}
        self.cells = {(r, c) for r in range(-1, len(rows) + 1) for c in range(-1, len(rows[0]) + 1)}

    def find_path(self, a, b):
        queue, seen = [([a], None, -1)], set()
        for path, heading, turns in queue:
            for step in (0, 1), (1, 0), (0, -1), (-1, 0):
                cell = path[-1][0] + step[0], path[-1][1] + step[1]
                now = turns + (step != heading)
                if now <= 2 and cell == b:
                    return [*path, b]
                if now <= 2 and cell in self.cells and cell not in self.tiles and MARK not in seen:
                    seen.add(MARK)
                    queue.append(([*path, cell], step, now))
"""


@pytest.mark.parametrize(("mark", "is_right"), [("(cell, step, now)", True), ("cell", False)])
@pytest.mark.slow
def test_the_test_for_a_game_in_python(pytester, monkeypatch, mark, is_right):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    test = example("game-authors.md", "python")
    pytester.makepyfile(game=PYTHON_GAME.replace("MARK", mark), test_game=test)
    done = pytester.runpytest()
    done.assert_outcomes(passed=is_right, failed=not is_right)
    assert ("[visited-marks]" in done.stdout.str()) != is_right


@pytest.mark.slow
@needs_compiler
@pytest.mark.parametrize(("answer", "outcome"), [("Failed!", "passed"), ("Succeed!", "failed")])
def test_the_settings_for_pytest(pytester, monkeypatch, answer, outcome):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    files = {
        "pyproject.toml": example("ci.md", "toml"),
        "testdata/a.in": "1 2 1\n3 4 5\n0 0 0 2\n",
        "main.cpp": f'#include <cstdio>\nint main() {{ puts("{answer}"); }}',
    }
    fill(pytester.path, files)
    pytester.runpytest("-p", "llk_judge.testing.pytest_plugin").assert_outcomes(**{outcome: 1})


def test_the_table_of_points_is_true():
    page = (ROOT / "docs" / "marks.md").read_text("utf-8")
    assert {skill: int(n) for skill, n in re.findall(r"(?m)^\| `(\w+)` \| (\d+) ", page)} == WEIGHTS
