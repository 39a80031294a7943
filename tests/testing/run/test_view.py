"""A hand-in sees tools, and no place where people keep their work."""

import os
import sys
from pathlib import Path

import pytest

from llk_judge.testing.run import tools
from llk_judge.testing.run.view import Needs, Views
from llk_judge.testing.toolchains.programs import Program, make_recipe
from tests.helpers import fill, llk, needs_compiler
from tests.testing.run.test_sandbox import runner_in
from tests.testing.toolchains.common import TASK, put_first_on_path

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux isolates")

READ_ALL = 'for name in $NAMES; do cat "$ROOT/$name" 2>/dev/null; done; true'


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A folder that counts as a second root of this machine, with its own usr, etc and opt."""
    root = tmp_path / "root"
    monkeypatch.setattr(tools, "SYSTEM", (*tools.SYSTEM, root, root / "usr", root / "usr/local"))
    monkeypatch.setattr(tools, "SOFTWARE", (root / "usr", root / "opt"))
    return root


def make(root, names):
    """Make files that hold their own names."""
    fill(root, {name: f"{name}\n" for name in names})


def readable(root, names, secrets=(), arguments=()):
    """Return those of the files that a program can read."""
    script = READ_ALL.replace("$ROOT", str(root)).replace("$NAMES", " ".join(names))
    runner = runner_in(root.parent, secrets)
    program = runner.prepare(["sh", "-c", script, *arguments])
    return runner.trial(program, TASK).output.decode().split()


def test_of_the_system_only_the_parts_of_tools_are_in_sight(root, way):
    parts = [
        "usr/lib/a.so",
        "usr/include/a.h",
        "usr/local/bin/a",
        "usr/share/nodejs/a.js",
        "etc/java-21-openjdk/a",
        "etc/mono/config",
        "etc/ssl/openssl.cnf",
    ]
    work = [
        "usr/src/app/solution.py",
        "usr/app/solution.py",
        "usr/local/app/solution.py",
        "usr/local/src/solution.py",
        "usr/local/share/course/solution.py",
        "usr/share/nginx/html/index.html",
        "usr/share/python_keyring/passwords",
        "etc/course/roster.csv",
        "etc/shadow",
        "etc/ssl/private/key",
        "opt/course/solution.py",
        "opt/course/lib/solution.py",
    ]
    make(root, parts + work)
    assert readable(root, parts + work) == parts


def test_under_opt_only_a_tool_on_the_path_is_in_sight(root, monkeypatch, way):
    on_path = ["opt/gcc/lib/a", "opt/jdk/lib/jrt-fs.jar", "opt/jdk/conf/a", "opt/dotnet/host/fxr/a"]
    others = ["opt/gcc/VERSION", "opt/gcc/solution.py", "opt/other/lib/a", "opt/course/solution.py"]
    make(root, [*on_path, *others, "opt/gcc/bin/a", "opt/jdk/bin/java", "opt/other/bin/a"])
    put_first_on_path(monkeypatch, root / "usr/bin", {"a": ""})
    (root / "usr/bin/java").symlink_to(root / "opt/jdk/bin/java")
    (root / "usr/bin/solve").symlink_to(root / "opt/course/solution.py")
    for folder in ("opt/gcc/bin", "opt/dotnet", "opt/course"):
        put_first_on_path(monkeypatch, root / folder, {})
    assert readable(root, on_path + others) == on_path


@pytest.mark.parametrize("place", ["usr/lib/course", "usr/local/bin", "opt/course"])
def test_the_current_folder_is_hidden_wherever_it_lies(root, monkeypatch, way, place):
    work = [f"{place}/solution.py", f"{place}/old-report/sources/ann.c"]
    parts = ["usr/lib/a.so", f"{place}/.venv/lib/a.py"]
    make(root, work + parts)
    put_first_on_path(monkeypatch, root / place / ".venv/bin", {"a": ""})
    monkeypatch.chdir(root / place)
    assert readable(root, work + parts) == parts
    assert readable(root, work, arguments=[".."]) == []
    assert readable(root, work, arguments=["solution.py"]) == work[:1]


def test_what_lies_beside_a_secret_is_hidden_too(root, way):
    names = ["usr/lib/course/class.zip", "usr/lib/course/class/ann.c", "usr/lib/a.so"]
    make(root, names)
    assert readable(root, names, [root / names[0]]) == ["usr/lib/a.so"]


@pytest.mark.parametrize("place", ["opt/course", "usr/lib/course"])
def test_the_view_does_not_grow_with_the_class(root, place):
    names = [f"{place}/{number}.c" for number in range(200)]
    make(root, names)

    def changes(count):
        views = Views(root / name for name in names[:count])
        return views.view_for(Path("/bin/sh"), Needs(), root / "scratch").changes

    assert changes(200) == changes(2)


def test_a_library_elsewhere_is_in_sight_once_the_build_names_it(root, way):
    fill(root, {"opt/course/include/start": "#!/bin/sh\necho Failed!\n"})
    runner = runner_in(root.parent)
    build = f"sh -c 'cat {root}/opt/course/include/start > $1; chmod +x $1' {{source}} {{exe}}"

    def passes(words):
        builder = runner.builder()
        source = fill(builder.folder, {"a.c": ""}) / "a.c"
        return runner.trial(builder.follow(make_recipe(words, None), source), TASK).outcome.passed

    assert not passes(build)
    assert passes(f"{build} -I{root}/opt/course/include")


def test_a_hand_in_that_looks_like_a_venv_is_no_tool(tmp_path, way):
    fill(tmp_path, {"course/lib/solution": "x", "course/bin/a": ""})
    script = f"#!/bin/sh\ncat {tmp_path}/course/lib/solution || echo Failed!"
    files = {"bin/program": script, "pyvenv.cfg": f"home = {tmp_path}/course/bin\n"}
    ready = fill(tmp_path / "scratch/ann", files) / "bin/program"
    os.chmod(ready, 0o755)
    program = Program(command=[str(ready)], in_scratch=True)
    assert runner_in(tmp_path).trial(program, TASK).output == b"Failed!\n"


@pytest.mark.parametrize("place", ["current", "home", "beside the cases"])
def test_a_bin_on_the_path_shows_no_more_of_a_place_of_work(root, way, monkeypatch, place):
    names = ["course/bin/tool", "course/lib/solution.c", "course/include/solution.h"]
    make(root, [*names, "course/cases/a.in"])
    monkeypatch.setenv("PATH", f"{root / 'course/bin'}{os.pathsep}{os.environ['PATH']}")
    if place == "current":
        monkeypatch.chdir(root / "course")
    elif place == "home":
        monkeypatch.setenv("HOME", str(root / "course"))
    secrets = [root / "course/cases"] if place == "beside the cases" else []
    assert readable(root, names, secrets) == ["course/bin/tool"]


@needs_compiler
def test_an_exercise_that_the_build_names_is_shown_without_its_cases(tmp_path, way):
    code = '#include <stdio.h>\n#include "%s"\nint main() { puts(WORD); }'
    files = {"ex/a.in": "1 2 1\n3 4 5\n0 0 0 2\n", "ex/a.args": '#define WORD "Failed!"'}
    files |= {
        "ex/word.h": files["ex/a.args"],
        "h/ann.c": code % "word.h",
        "h/eve.c": code % "a.args",
    }
    build = "gcc -I ex {source} -o {exe}"
    done = llk("grade", "ex", "h", "--build", build, cwd=fill(tmp_path, files))
    assert [row.split()[:2] for row in done.stdout.splitlines()[1:]] == [
        ["ann", "100"],
        ["eve", "0"],
    ]
