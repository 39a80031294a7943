"""The examples in the README, the docs and the help run as shown."""

import doctest
import json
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
    "command", [*COMMANDS, "gen board", "gen case", "gen suite", "gen handout"]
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
JAVASCRIPT_GAME = """
const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]];
export function findPath(board, [r1, c1], [r2, c2]) {
    function from(path, steps) {
        for (const [down, right] of path.length <= 3 ? steps : []) {
            const turned = STEPS.filter((step) => step[0] * down + step[1] * right === 0);
            for (let [r, c] = path.at(-1); ; ) {
                [r, c] = [r + down, c + right];
                if (r === r2 && c === c2) return [...path, [r, c]];
                if (board[r]?.[c] !== 0) break;
                const found = from([...path, [r, c]], turned);
                if (found) return found;
            }
        }
        return null;
    }
    const isPair = (r1 !== r2 || c1 !== c2) && board[r1][c1] && board[r1][c1] === board[r2][c2];
    return isPair ? from([[r1, c1]], STEPS) : null;
}"""
ONE_TURN = JAVASCRIPT_GAME.replace("<= 3", "<= 2")
DIAGONAL_ROUTE = JAVASCRIPT_GAME.replace("return [...path, [r, c]]", "return [path[0], [r, c]]")
COMMON_JS = JAVASCRIPT_GAME.replace("export function", "exports.findPath = function")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")


@pytest.mark.parametrize(("mark", "is_right"), [("(cell, step, now)", True), ("cell", False)])
@pytest.mark.slow
def test_the_test_for_a_game_in_python(pytester, monkeypatch, mark, is_right):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    test = example("game-authors.md", "python")
    pytester.makepyfile(game=PYTHON_GAME.replace("MARK", mark), test_game=test)
    done = pytester.runpytest()
    done.assert_outcomes(passed=is_right, failed=not is_right)
    assert ("[visited-marks]" in done.stdout.str()) != is_right


def javascript_project(folder, game, kind="module"):
    files = {"game.js": game, "package.json": json.dumps({"type": kind})}
    return fill(folder, {**files, "adapter.mjs": example("game-authors.md", "js")})


@pytest.mark.slow
@needs_node
@pytest.mark.parametrize(
    ("game", "status"), [(JAVASCRIPT_GAME, 0), (DIAGONAL_ROUTE, 1)], ids=["right", "diagonal"]
)
def test_the_workflow_fails_when_the_game_is_wrong(tmp_path, game, status):
    steps = re.findall(r"- run: llk-judge (.*)", example("game-authors.md", "yaml"))
    javascript_project(tmp_path, game)
    assert [llk(*step.split(), cwd=tmp_path).returncode for step in steps] == [0, status]
    assert ('type="WA"' in (tmp_path / "report.xml").read_text("utf-8")) == bool(status)


@pytest.mark.slow
@needs_node
def test_stress_names_a_bug_through_the_adapter(tmp_path):
    _, *args = shlex.split(example("game-authors.md", "sh"), comments=True)
    done = llk(*args, cwd=javascript_project(tmp_path, ONE_TURN))
    assert done.stdout.startswith("[missing-shape]")


@needs_node
def test_the_adapter_also_loads_common_js(tmp_path):
    javascript_project(fill(tmp_path, {"a.in": "2 2\n1 0\n2 1\n0 0 1 1\n"}), COMMON_JS, "commonjs")
    done = llk("test", "a.in", "--size-line", "--", "node", "adapter.mjs", cwd=tmp_path)
    assert done.stdout == "1 of 1 case passed\n"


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
    page = (ROOT / "docs" / "teachers.md").read_text("utf-8")
    assert {skill: int(n) for skill, n in re.findall(r"(?m)^\| `(\w+)` \| (\d+) ", page)} == WEIGHTS
