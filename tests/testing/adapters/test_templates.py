"""`gen adapter`: each template is filled in, built by its own tools, and run by its own comment."""

import re
import shlex
import shutil
import subprocess

import pytest

from tests.helpers import fill, llk

# The same search in each language: try every lane, and walk its three legs. LANES is how far beyond
# the board a lane may lie: 1 is right with --outside, and 0 is not. Each prints with no line break.
JAVASCRIPT = """
  process.stdout.write("searching");
  for (let n = -LANES; n < Math.max(rows.length, rows[0].length) + LANES; n++) {
    for (const route of [[a, [n, a[1]], [n, b[1]], b], [a, [a[0], n], [b[0], n], b]]) {
      let [r, c] = a, ok = true;
      const seen = new Set([`${a}`]);
      for (const [toR, toC] of route) {
        while (r !== toR || c !== toC) {
          r += Math.sign(toR - r); c += Math.sign(toC - c);
          ok &&= !seen.has(`${r},${c}`) && r < rows.length + LANES && c < rows[0].length + LANES;
          ok &&= !rows[r]?.[c] || (r === b[0] && c === b[1]);
          seen.add(`${r},${c}`);
        }
      }
      if (ok) return route;
    }
  }
  return null;"""
C_LIKE = """
    PRINT;
    int height = HEIGHT, width = WIDTH;
    for (int n = -LANES; n < height + width; n++) {
        for (int way = 0; way < 2; way++) {
            int R[] = {A0, way == 0 ? n : A0, way == 0 ? n : B0, B0};
            int C[] = {A1, way == 0 ? A1 : n, way == 0 ? B1 : n, B1};
            int r = A0, c = A1;
            BOOL ok = n < (way == 0 ? height : width) + LANES && (R[1] != R[2] || C[1] != C[2]);
            for (int k = 1; k < 4; k++) {
                while (r != R[k] || c != C[k]) {
                    r += R[k] > r ? 1 : R[k] < r ? -1 : 0;
                    c += C[k] > c ? 1 : C[k] < c ? -1 : 0;
                    BOOL inside = r >= 0 && c >= 0 && r < height && c < width;
                    if (inside && rows[r][c] != 0 && (r != B0 || c != B1)) ok = false;
                }
            }
            if (ok) return ROUTE;
        }
    }
    return false;"""
INDEXED = {"A0": "a[0]", "A1": "a[1]", "B0": "b[0]", "B1": "b[1]"}
CORNERS = [f"{{R[{k}], C[{k}]}}" for k in range(4)]


def spelt(**words):
    return re.sub("|".join(words), lambda found: words[found[0]], C_LIKE)


BODIES = {
    "js": JAVASCRIPT,
    "java": spelt(
        **INDEXED,
        PRINT='System.out.print("searching")',
        HEIGHT="rows.length",
        WIDTH="rows[0].length",
        BOOL="boolean",
        ROUTE=f"java.util.List.of({', '.join('new int[]' + cell for cell in CORNERS)})",
    ),
    "cs": spelt(
        **INDEXED,
        PRINT='Console.Write("searching")',
        HEIGHT="rows.Length",
        WIDTH="rows[0].Length",
        BOOL="bool",
        ROUTE=f"new List<int[]> {{{', '.join('new[]' + cell for cell in CORNERS)}}}",
    )
    .replace("int R[]", "int[] R")
    .replace("int C[]", "int[] C"),
    "cpp": spelt(
        **{"A0": "a.first", "A1": "a.second", "B0": "b.first", "B1": "b.second"},
        PRINT='std::cout << "searching"',
        HEIGHT="rows.size()",
        WIDTH="rows[0].size()",
        BOOL="bool",
        ROUTE=f"std::vector<Cell>{{{', '.join(CORNERS)}}}",
    ),
}
TOOLS = {"js": "node", "java": "javac", "cs": "mcs", "cpp": "g++"}
each_language = pytest.mark.parametrize("language", TOOLS)


def filled_in(language, body):
    template = llk("gen", "adapter", language).stdout
    return re.sub(r'throw .*"fill in connect"\);', lambda found: body, template)


def stress(folder, language, source, *options):
    """Do what the first comment of an adapter says."""
    if not shutil.which(TOOLS[language]):
        pytest.skip(f"needs {TOOLS[language]}")
    name = re.match(r"// Save this as ([\w.]*\w)", source)[1]
    fill(folder, {name: source, "Game.cs": "class Game {}"})
    for line in re.findall(r"(?m)^//   (.*)", source):
        tool, *words = shlex.split(line)
        if tool == "llk-judge":
            return llk(words[0], "--seed", 1, *options, *words[1:], cwd=folder)
        subprocess.run([tool, *words], cwd=folder, check=True, capture_output=True)
    raise AssertionError("the comment has no command")


@each_language
def test_an_adapter_is_short_and_has_one_place_to_fill_in(language):
    text = llk("gen", "adapter", language).stdout
    assert len(text.splitlines()) <= 50 and text.isascii()
    assert text.count('"fill in connect"') == 1


def test_another_language_is_told_the_choices():
    done = llk("gen", "adapter", "go")
    assert done.returncode == 2 and all(language in done.stderr for language in TOOLS)


@pytest.mark.slow
@each_language
def test_a_right_function_passes(tmp_path, language, sandbox):
    source = filled_in(language, BODIES[language].replace("LANES", "1"))
    options = ["--outside", "--sandbox"] if sandbox else ["--outside"]
    done = stress(tmp_path, language, source, *options)
    assert (done.returncode, done.stdout[:14]) == (0, "No fault found")


@pytest.mark.slow
@each_language
def test_a_wrong_function_gets_its_cause(tmp_path, language):
    source = filled_in(language, BODIES[language].replace("LANES", "0"))
    done = stress(tmp_path, language, source, "--outside")
    assert done.stdout.startswith("The function is right with no --outside.")
    assert done.returncode == 1 and "\n[edge]" in done.stdout


@pytest.mark.slow
@each_language
def test_one_that_is_not_filled_in_says_so(tmp_path, language):
    source = llk("gen", "adapter", language).stdout
    done = stress(tmp_path, language, source, "--size", "1x2")
    assert done.stdout.startswith("[crash]") and "fill in connect" in done.stdout


@pytest.mark.slow
def test_javascript_also_runs_as_common_js(tmp_path):
    body = "require('node:fs');" + JAVASCRIPT.replace("LANES", "0")
    source = filled_in("js", body).replace("adapter.mjs", "adapter.cjs")
    assert stress(tmp_path, "js", source, "--size", "4x5").returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "result"),
    [("java", 'java.util.Arrays.asList("a", "b")'), ("java", "7"), ("cs", "new List<string>()")],
)
def test_a_route_of_the_games_own_type_is_no_crash(tmp_path, language, result):
    done = stress(tmp_path, language, filled_in(language, f"return {result};"))
    assert done.returncode == 2 and "connect must return" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("result", ["{ ok: false }", "[{ x: 1, y: 2 }]", "'no'", "-1"])
def test_a_javascript_result_that_is_no_answer_is_not_taken_for_one(tmp_path, result):
    done = stress(tmp_path, "js", filled_in("js", f"return {result};"))
    assert done.returncode == 2 and "not an answer" in done.stderr
