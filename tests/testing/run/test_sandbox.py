"""Each probe prints `Failed!`, the right answer, only if it could not do what it tried."""

import os
import shutil
import socket
import subprocess

import pytest

from tests.helpers import PROGRAMS, fill, lines, llk, needs_compiler, posix_only

PROBLEM = lines("1 2 1 / 3 4 5 / 0 0 0 2")
PROBE = "import os, socket\ntry:\n    {}\nexcept OSError:\n    print('Failed!')"

pytestmark = posix_only
needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")


def verdicts(done):
    return {row.split()[0]: row.split()[2] for row in done.stdout.splitlines()[1:]}


@needs_bubblewrap
def test_what_a_program_can_do_outside_it_cannot_do_inside(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        deeds = {
            "answers": f"open('{tmp_path}/ex/a.out')",
            "classmate": f"open('{tmp_path}/h/answers.py')",
            "home": f"open('{tmp_path}/home/diary')",
            "network": f"socket.create_connection({server.getsockname()})",
            "writes": f"open('{tmp_path}/new', 'w')",
            "writes-beside": "open(__file__ + '.new', 'w')",
            "variables": "os.stat(os.environ.get('SECRET', ''))",
        }
        files = {f"h/{name}.py": PROBE.format(deed) for name, deed in deeds.items()}
        fill(tmp_path, {**files, "ex/a.in": PROBLEM, "ex/a.out": "Failed!\n", "home/diary": ""})
        env = {"HOME": str(tmp_path / "home"), "SECRET": "/"}
        inside = llk("grade", "ex", "h", "--sandbox", cwd=tmp_path, env=env)
        assert verdicts(inside) == dict.fromkeys(files, "AC")
        assert verdicts(
            llk("grade", "--no-sandbox", "ex", "h", cwd=tmp_path, env=env)
        ) == dict.fromkeys(files, "PE")


@needs_bubblewrap
@needs_compiler
def test_a_build_is_inside_too(tmp_path):
    code = f'int puts(const char*);\nint main() {{ puts(\n#include "{tmp_path}/word"\n); }}'
    fill(tmp_path, {"a.in": PROBLEM, "word": '"Failed!"', "a.c": code})
    assert verdicts(llk("grade", "--no-sandbox", "a.in", "a.c", cwd=tmp_path)) == {"a.c": "AC"}
    done = llk("grade", "a.in", "a.c", PROGRAMS / "shortest_path.cpp", "--sandbox", cwd=tmp_path)
    assert list(verdicts(done).values()) == ["CE", "RE"]  # the second builds, and wants 14x10


@needs_bubblewrap
def test_a_tool_under_the_home_folder_works_and_nothing_is_left_running(tmp_path):
    mark = f"600.{os.getpid()}"
    script = f"#!/bin/sh\nsetsid sleep {mark} >&- 2>&- &\ncat {tmp_path}/.tool/lib/word"
    fill(tmp_path, {"ex/a.in": PROBLEM, ".tool/bin/run": script, ".tool/lib/word": "Failed!"})
    (tmp_path / ".tool/bin/run").chmod(0o755)
    done = llk(
        "test", "ex", "--sandbox", "--", ".tool/bin/run", cwd=tmp_path, env={"HOME": str(tmp_path)}
    )
    assert done.returncode == 0
    assert mark not in subprocess.run(["ps", "-eo", "args"], capture_output=True, text=True).stdout


@needs_bubblewrap
def test_a_folder_that_a_command_names_is_shown_without_the_answers(tmp_path):
    fill(tmp_path, {"ex/a.in": PROBLEM, "ex/a.out": "x", "word": "Failed!"})
    script = 'cat "$0/word" "$0/ex/a.out" || true'
    assert (
        llk("test", "ex", "--sandbox", "--", "sh", "-c", script, ".", cwd=tmp_path).returncode == 0
    )


@pytest.mark.parametrize("bwrap", [None, "#!/bin/sh\necho no namespaces >&2; exit 1"])
@pytest.mark.parametrize(
    "command", ["test a.in --sandbox --", "grade a.in --sandbox", "stress --sandbox --"]
)
def test_without_a_working_bubblewrap_nothing_runs(tmp_path, command, bwrap):
    fill(tmp_path, {"a.in": PROBLEM, "a.py": f"open('{tmp_path}/ran', 'w')"})
    if bwrap:
        (fill(tmp_path, {"bwrap": bwrap}) / "bwrap").chmod(0o755)
    done = llk(*command.split(), "a.py", cwd=tmp_path, env={"PATH": str(tmp_path)})
    assert (done.returncode, "bubblewrap" in done.stderr) == (2, True)
    assert not (tmp_path / "ran").exists()
