"""Programs that open files of their own, by any names."""

import pytest

from tests.helpers import needs_compiler
from tests.testing.toolchains.common import STDIO, TASK, needs_java, needs_node, prepared

# Each prints the right answer only if the input's first character, 1, was there to read.
NOIP = f"""{STDIO}int main() {{ freopen("link.in", "r", stdin); freopen("link.out", "w", stdout);
if (getchar() == '1') puts("Failed!"); }}"""
JAVA = """import java.io.*; class A { public static void main(String[] a) throws Exception {
if (new FileReader("llk.in").read() == '1') new PrintStream("llk.ans").println("Failed!"); } }"""
NODE = """const fs = require('fs'); if (fs.readFileSync(__dirname + '/a.in')[0] == 49)
fs.writeFileSync(__dirname + '/b.out', 'Failed!')"""
PYTHON = "assert open({}).read(1) == '1'; print('Done'); open({}).write('Failed!')"


@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"a.c": NOIP}, marks=needs_compiler),
        pytest.param({"A.java": JAVA}, marks=[needs_java, pytest.mark.slow]),
        pytest.param({"a.js": NODE}, marks=[needs_node, pytest.mark.slow]),
        {"a.py": PYTHON.format("'link.in'", "'link.out', 'w'"), "link.in": "9"},
        {"a.py": PYTHON.format("'data/题.txt'", "'data/b.txt', 'a'")},
        {"a.py": "name = 'link'\n" + PYTHON.format("name + '.in'", "name + '.out', 'w'")},
    ],
    ids=range(6),
)
def test_lenient_serves_any_two_names(tmp_path, files):
    runner, program = prepared(tmp_path, files, lenient=True)
    _, [trial] = runner.trials(program, [TASK])
    assert (trial.outcome.code, trial.forgiven) == ("AC", {"files"})


def test_without_the_flag_there_is_a_note(tmp_path):
    runner, program = prepared(tmp_path, {"a.py": PYTHON.format("'x.in'", "'x.out', 'w'")})
    _, [trial] = runner.trials(program, [TASK])
    assert trial.outcome.code == "RE"
    assert "files of its own, so add --lenient" in trial.message.text("en")


def test_a_log_is_not_taken_for_the_output(tmp_path):
    code = "open('x.in'); open('log.txt', 'w').write('Succeed!'); print('Failed!')"
    runner, program = prepared(tmp_path, {"a.py": code}, lenient=True)
    assert runner.trials(program, [TASK])[1][0].outcome.code == "AC"


def test_no_input_is_written_outside_the_folder_of_the_run(tmp_path):
    code = f"open('../up.in'); open('{tmp_path.as_posix()}/far.in')"
    runner, program = prepared(tmp_path, {"a.py": code}, lenient=True)
    runner.trials(program, [TASK])
    assert not list(tmp_path.glob("*.in"))
