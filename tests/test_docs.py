"""The examples in the README, the docs and the help run as shown."""

import doctest
import re
import shlex
import shutil

import pytest

from llk_judge import judge_text
from llk_judge.cli.console import COMMANDS
from llk_judge.teaching.grading.marks import WEIGHTS
from tests.helpers import PROGRAMS, ROOT, fill, llk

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


GAME = """
const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]];
exports.canConnect = (board, r1, c1, r2, c2) => {
    const reaches = (r, c, legs) => legs > 0 && STEPS.some(([down, right]) => {
        for (let y = r + down, x = c + right; ; y += down, x += right) {
            if (y === r2 && x === c2) return true;
            if (board[y]?.[x] !== 0) return false;
            if (reaches(y, x, legs - 1)) return true;
        }
    });
    const isPair = (r1 !== r2 || c1 !== c2) && board[r1][c1] && board[r1][c1] === board[r2][c2];
    return isPair && reaches(r1, c1, LEGS);
};"""


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_adapter_for_game_authors(tmp_path):
    page = (ROOT / "docs" / "game-authors.md").read_text("utf-8")
    generate, test, stress = (line.split() for line in re.findall(r"(?m)^llk-judge (.*)", page))
    adapter = re.search(r"(?s)```js\n(.*?)```", page)[1]
    fill(tmp_path, {"adapter.js": adapter, "game.js": GAME.replace("LEGS", "3")})
    assert (llk(*generate, cwd=tmp_path).returncode, llk(*test, cwd=tmp_path).returncode) == (0, 0)
    fill(tmp_path, {"game.js": GAME.replace("LEGS", "2")})
    assert llk(stress[0], "--seconds", 600, *stress[1:], cwd=tmp_path).stdout.startswith(
        "[missing-shape]"
    )


def test_the_table_of_points_is_true():
    page = (ROOT / "docs" / "teachers.md").read_text("utf-8")
    assert {skill: int(n) for skill, n in re.findall(r"(?m)^\| `(\w+)` \| (\d+) ", page)} == WEIGHTS
