"""The examples of docs/game-authors.md that are not in Python run as shown."""

import json
import re
import shlex
import shutil

import pytest

from tests.helpers import ROOT, fill, llk

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("node"), reason="needs Node")]

GAME = """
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
    return from([[r1, c1]], STEPS);
}"""
PLAY = """
export function play(board, [r1, c1], [r2, c2]) {
    const isPair = (r1 !== r2 || c1 !== c2) && board[r1][c1] && board[r1][c1] === board[r2][c2];
    if (!isPair || !findPath(board, [r1, c1], [r2, c2])) return false;
    board[r1][c1] = board[r2][c2] = 0;
    for (const c of [c1, c2]) {
        const tiles = board.map((row) => row[c]).filter(Boolean);
        for (const row of [...board].reverse()) row[c] = tiles.pop() ?? 0;
    }
    return true;
}"""


def examples(language):
    page = (ROOT / "docs" / "game-authors.md").read_text("utf-8")
    return re.findall(rf"(?s)```{language}\n(.*?)```", page)


def run(line, folder):
    _, *words = shlex.split(line, comments=True)
    return llk(*words, cwd=folder)


def project(folder, game, kind="module"):
    """Make the adapter by the first command, and put the page's `connect` into it."""
    command, _ = examples("sh")[0].split(" > adapter.mjs")
    template = run(command, folder).stdout
    adapter = re.sub(r"(?s)function connect.*?\n}\n", lambda found: examples("js")[0], template)
    files = {"game.js": game, "package.json": json.dumps({"type": kind}), "adapter.mjs": adapter}
    return fill(folder, files)


@pytest.mark.parametrize("kind", ["module", "commonjs"])
def test_two_commands_name_a_bug(tmp_path, kind):
    game = GAME.replace("<= 3", "<= 2")
    if kind == "commonjs":
        game = game.replace("export function", "exports.findPath = function")
    done = run(examples("sh")[0].splitlines()[1], project(tmp_path, game, kind))
    assert done.returncode == 1 and "\n[missing-shape]" in done.stdout


def test_a_source_brings_its_imports_into_the_sandbox(tmp_path, sandbox):
    line = f"llk-judge stress --adapter {'--sandbox' if sandbox else ''} --size 4x5 -- adapter.mjs"
    assert run(line, project(tmp_path, GAME)).returncode == 0


@pytest.mark.parametrize("is_right", [True, False])
def test_the_workflow_fails_when_the_game_is_wrong(tmp_path, is_right):
    game = GAME if is_right else GAME.replace("return [...path, [r", "return [path[0], [r")
    (step,) = re.findall(r"- run: (llk-judge .*)", examples("yaml")[0])
    assert run(step, project(tmp_path, game)).returncode == (0 if is_right else 1)


@pytest.mark.parametrize("is_right", [True, False])
def test_the_program_for_gravity(tmp_path, is_right):
    play = PLAY if is_right else PLAY.replace("of [c1, c2]", "of [c1]")
    fill(project(tmp_path, GAME + play), {"play.mjs": examples("js")[1]})
    done = run(examples("sh")[1].replace("stress", "stress --seed 1"), tmp_path)
    assert done.stdout.startswith("No fault found") == is_right
    assert ("Before the move:" in done.stdout) != is_right
