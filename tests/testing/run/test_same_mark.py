"""Right programs, which must pass in either sandbox as they do without one."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from llk_judge.testing.toolchains.programs import Program, make_recipe
from tests.helpers import ROOT, fill, needs_compiler, posix_only
from tests.testing.run.test_sandbox import runner_in, verdicts
from tests.testing.toolchains.common import (
    PROBLEM,
    SAY,
    STDIO,
    TASK,
    built_and_run,
    needs_java,
    needs_node,
)

pytestmark = posix_only

PYTHON = """
import multiprocessing, os, tempfile
if __name__ == "__main__":
    with tempfile.TemporaryFile(), open(os.devnull, "w"), open(__file__ + ".log", "w"):
        assert open("/dev/stdin").read()
    with multiprocessing.Pool(1) as pool:
        print(pool.apply(str, ["Failed!"]), file=open("/dev/stdout", "w"), flush=True)
"""
C = f"""{STDIO}int main() {{
    FILE *file = tmpfile(); fputc('x', file); rewind(file);
    if (fgetc(file) == 'x' && fgetc(fopen("/dev/stdin", "r")) == '1') {SAY}
}}"""
JAVA = """class Main { public static void main(String[] a) throws Exception {
    java.io.File.createTempFile("abc", null); java.nio.file.Files.createTempFile("a", null);
    if (new java.io.FileReader("/dev/stdin").read() == '1') System.out.println("Failed!");
} }"""
NODE = """const fs = require("fs"); fs.mkdtempSync(require("os").tmpdir() + "/a");
if (fs.readFileSync("/dev/stdin").length) console.log("Failed!")"""


@pytest.mark.parametrize(
    ("name", "code"),
    [
        pytest.param("a.py", PYTHON, marks=pytest.mark.slow),
        pytest.param("a.c", C, marks=needs_compiler),
        pytest.param("a.cpp", C, marks=[needs_compiler, pytest.mark.slow]),
        pytest.param("A.java", JAVA, marks=[needs_java, pytest.mark.slow]),
        pytest.param("a.js", NODE, marks=[needs_node, pytest.mark.slow]),
    ],
    ids=["python", "c", "c++", "java", "node"],
)
def test_temporary_files_and_devices(tmp_path, way, name, code):
    built_and_run(tmp_path, {name: code}, sandbox=True)


def test_a_teachers_own_commands_have_their_files(tmp_path, monkeypatch, way):
    script = 'cat "${1#-I}/start" "$2" > "$3"; chmod +x "$3"'
    fill(tmp_path, {"ex/build.sh": script, "include/start": "#!/bin/sh\n"})
    source = fill(tmp_path / "scratch/ann", {"a.txt": "echo Failed!"}) / "a.txt"
    monkeypatch.chdir(tmp_path)
    runner = runner_in(tmp_path, [tmp_path / "ex"])
    recipe = make_recipe(f"sh ex/build.sh -I{tmp_path}/include {{source}} {{exe}}", None)
    assert runner.trial(runner.builder().follow(recipe, source), TASK).outcome.passed


def test_a_program_under_the_teachers_commands_may_write_beside_itself(tmp_path, way):
    runner = runner_in(tmp_path)
    builder = runner.builder()
    source = fill(builder.folder, {"a.sh": 'echo > "$0.log" && echo Failed!'}) / "a.sh"
    program = builder.follow(make_recipe(None, "sh {source}"), source)
    assert runner.trial(program, TASK).outcome.passed


def test_a_ready_executable_sees_itself_and_no_other(tmp_path, way):
    script = f"#!/bin/sh\ncat {tmp_path}/scratch/bob || echo Failed!"
    ready = fill(tmp_path / "scratch", {"ann": script, "bob": "x"}) / "ann"
    ready.chmod(0o755)
    program = Program(command=[str(ready)], in_scratch=True)
    assert runner_in(tmp_path).trial(program, TASK).outcome.passed


def test_a_tool_at_the_end_of_a_chain_of_links_has_its_library(tmp_path, monkeypatch, way):
    """That is how uv keeps a Python."""
    script = f"#!/bin/sh\ncat {tmp_path}/tools/1.2/lib/word"
    (fill(tmp_path / "tools/1.2.3/bin", {"tool": script}) / "tool").chmod(0o755)
    fill(tmp_path, {"tools/1.2.3/lib/word": "Failed!", "env/bin/other": ""})
    (tmp_path / "tools/1.2").symlink_to("1.2.3")
    (tmp_path / "env/bin/tool").symlink_to("../../tools/1.2/bin/tool")
    monkeypatch.setenv("HOME", str(tmp_path))
    program = Program(command=[str(tmp_path / "env/bin/tool")])
    assert runner_in(tmp_path).trial(program, TASK).outcome.passed


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["--copies", "--symlinks"])
def test_installed_in_a_venv_its_neighbours_are_in_sight_and_we_are_not(tmp_path, way, kind):
    subprocess.run(
        [sys.executable, "-m", "venv", "--without-pip", kind, tmp_path / "v"], check=True
    )
    [packages] = tmp_path.glob("v/lib/python*/site-packages")
    shutil.copytree(ROOT / "llk_judge", packages / "llk_judge")
    dependencies = Path(sysconfig.get_path("purelib"))
    fill(packages, {"word.py": "IT = 'Failed!'", "more.pth": str(dependencies)})
    handins = {
        "h/ann.py": "import word, decimal\nprint(word.IT)",
        "h/bob.py": "from llk_judge import judge_text\nprint('Failed!')",
    }
    fill(tmp_path, {**handins, "a.in": PROBLEM})
    command = [tmp_path / "v/bin/python", "-m", "llk_judge", "grade", "a.in", "h"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert verdicts(done) == ["AC", "RE"], done.stderr
