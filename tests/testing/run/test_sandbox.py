"""What a hand-in cannot do. Each probe prints `Failed!`, the right answer, only if it fails."""

import os
import platform
import re
import select
import shutil
import socket
import subprocess
import sys

import pytest

from llk_judge.messages.errors import UsageError
from llk_judge.testing.run import landlock
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.sandbox import open_sandbox
from llk_judge.testing.run.trial import Conditions
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import BuildError, Program, make_recipe
from tests.helpers import ROOT, fill, llk, needs_compiler, posix_only
from tests.testing.run.conftest import BLOCKED
from tests.testing.toolchains.common import PROBLEM, TASK, prepared, put_first_on_path

PROBE = (
    "import os\ntry:\n    {}\nexcept (OSError, ImportError, AttributeError):\n    print('Failed!')"
)


def verdicts(done):
    """Return the verdict in each row of what `grade` printed."""
    return re.findall(r"(?m)^\S.*? (AC|WA|PE|RE|TLE|OLE|CE)\b", done.stdout)


def runner_in(folder, secrets=(), sandbox=True):
    (folder / "scratch").mkdir(exist_ok=True)
    conditions = Conditions(limits=Limits(seconds=30))
    return Runner(conditions, folder / "scratch", 1, open_sandbox(secrets) if sandbox else None)


def is_stopped(runner, deed):
    command = [sys.executable, "-S", "-c", PROBE.format(deed)]
    trial = runner.trial(Program(command=command, in_scratch=True), TASK)
    assert not trial.stderr
    return trial.outcome.passed


@pytest.mark.slow
@needs_compiler
def test_hand_ins_that_cheat_or_harm(tmp_path, sandbox):
    deeds = [
        f"open(r'{tmp_path}/ex/a.out')",
        f"open(r'{tmp_path}/h/0.py')",
        f"os.remove(r'{tmp_path}/roster'); open(r'{tmp_path}/roster', 'w')",  # it is run again
        f"os.truncate(r'{tmp_path}/notes', 0)",
        "from llk_judge import judge_text",
    ]
    files = {f"h/{number}.py": PROBE.format(deed) for number, deed in enumerate(deeds)}
    copier = f'int puts(const char*);\nint main() {{ puts(\n#include "{tmp_path}/word"\n); }}'
    fill(
        tmp_path, {**files, "h/copier.c": copier, "word": '"Failed!"', "roster": "x", "notes": "x"}
    )
    fill(tmp_path, {"ex/a.in": PROBLEM, "ex/a.out": "Failed!\n"})
    options = [] if sandbox else ["--no-sandbox"]
    done = llk("grade", "ex", "h", "--time-limit", 30, *options, cwd=tmp_path)
    assert verdicts(done) == (["AC"] * 5 + ["CE"] if sandbox else ["PE"] * 5 + ["AC"])
    assert (tmp_path / "roster").read_text() == (tmp_path / "notes").read_text() == "x" * sandbox


@posix_only
def test_files_and_variables(tmp_path, monkeypatch, sandbox):
    """The exercise lies in a folder that is shown, among the parts of a tool."""
    names = ["home/diary", ".tool/token", ".tool/lib/ex/a.out", "scratch/bob/a.c", "roster"]
    fill(tmp_path, dict.fromkeys([*names, ".tool/lib/part"], "x"))
    (tmp_path / ".tool/lib64").symlink_to("lib")
    (tmp_path / ".tool/lib/link").symlink_to(tmp_path / "home")
    put_first_on_path(monkeypatch, tmp_path / ".tool/bin", {"tool": ""})
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SECRET", "/")
    runner = runner_in(tmp_path, [tmp_path / ".tool/lib/ex"], sandbox)
    deeds = [
        *(f"open('{tmp_path}/{name}')" for name in [*names, ".tool/lib64/ex/a.out"]),
        f"open('{tmp_path}/.tool/lib/part', 'a')",
        f"os.truncate('{tmp_path}/roster', 0)",
        f"os.remove('{tmp_path}/roster')",
        f"open('{ROOT}/llk_judge/__init__.py')",
        "os.stat(os.environ.get('SECRET', ''))",
    ]
    assert [deed for deed in deeds if is_stopped(runner, deed) != sandbox] == []
    assert not is_stopped(runner, f"open('{tmp_path}/.tool/lib64/part')")


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(
    ("family", "kind", "landlock_version"),
    [("INET", "STREAM", 4), ("UNIX", "STREAM", 9), ("INET", "DGRAM", 10)],
)
def test_a_listener_is_out_of_reach(tmp_path_factory, sandbox, family, kind, landlock_version):
    folder = tmp_path_factory.mktemp("net")
    runner = runner_in(folder, sandbox=sandbox)
    if runner.isolation == "landlock" and landlock.version() < landlock_version:
        pytest.skip("needs a newer Landlock")
    numbers = int(getattr(socket, f"AF_{family}")), int(getattr(socket, f"SOCK_{kind}"))
    with socket.socket(*numbers) as server:
        server.bind(("127.0.0.1", 0) if family == "INET" else str(folder / "s"))
        deed = f"import socket; s = socket.socket{numbers}; s.connect({server.getsockname()!r})"
        if kind == "STREAM":
            server.listen()
            assert is_stopped(runner, deed) == sandbox
        else:
            is_stopped(runner, f"{deed}; s.send(b'x')")
            assert bool(select.select([server], [], [], 0.2)[0]) != sandbox


@posix_only
def test_another_process_is_out_of_reach(tmp_path, sandbox):
    runner = runner_in(tmp_path, sandbox=sandbox)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        assert is_stopped(runner, f"open('/proc/{other.pid}/environ').read()") == sandbox
        if runner.isolation != "landlock" or landlock.version() >= 6:
            assert is_stopped(runner, f"os.kill({other.pid}, 0)") == sandbox


def test_the_way_has_its_name_and_leaves_our_own_rights_alone(tmp_path, way):
    runner = runner_in(tmp_path)
    assert is_stopped(runner, f"open('{fill(tmp_path, {'a': 'x'})}/a')")
    assert (runner.isolation, (tmp_path / "a").read_text()) == (way, "x")


@pytest.mark.parametrize("way", ["bubblewrap"], indirect=True)
def test_under_bubblewrap_nothing_is_left_running(tmp_path, way):
    mark = f"60.{os.getpid()}"
    script = f"setsid sleep {mark} >&- 2>&- & echo Failed!"
    assert runner_in(tmp_path).trial(Program(command=["sh", "-c", script]), TASK).outcome.passed
    assert mark not in subprocess.run(["ps", "-eo", "args"], capture_output=True, text=True).stdout


def test_a_folder_that_a_command_names_is_shown_without_the_answers(tmp_path, way):
    fill(tmp_path, {"ex/a.in": PROBLEM, "ex/a.out": "Failed!", "word": "Failed!"})
    script = 'cat "$0/word" "$0/ex/a.out" || true'
    for cases in ("ex", "ex/a.in"):
        done = llk("test", cases, "--sandbox", "--", "sh", "-c", script, ".", cwd=tmp_path)
        assert done.returncode == 0


@pytest.mark.parametrize("run", ["{exe}", "sh {exe}", "sh {source}"])
def test_a_link_that_a_build_leaves_shows_nothing(tmp_path, way, run):
    (fill(tmp_path, {"solution": "#!/bin/sh\necho Failed!"}) / "solution").chmod(0o755)
    runner = runner_in(tmp_path)
    builder = runner.builder()
    script = f'ln -s {tmp_path}/solution "$1"; ln -sf {tmp_path}/solution "$0"'
    source = fill(builder.folder, {"a.sh": script}) / "a.sh"
    program = builder.follow(make_recipe("sh {source} {exe}", run), source)
    assert runner.trial(program, TASK).outcome.code == "RE"


@needs_compiler
def test_a_tool_that_fails_in_the_sandbox_is_no_students_fault(tmp_path, monkeypatch, way):
    script = f'. {fill(tmp_path, {"settings": ""})}/settings; exec {shutil.which("gcc")} "$@"'
    put_first_on_path(monkeypatch, tmp_path / "tool/bin", {"gcc": script})
    files = {"a.c": "int main() {}"}
    prepared(tmp_path, files)
    with pytest.raises(UsageError, match=r"a right program fails.*settings") as caught:
        prepared(tmp_path, files, sandbox=True)
    assert not isinstance(caught.value, BuildError)


@pytest.mark.parametrize("command", ["test a.in --sandbox --", "grade a.in", "stress --sandbox --"])
def test_with_neither_way_nothing_runs(tmp_path, monkeypatch, command):
    monkeypatch.setattr(landlock, "version", lambda: 2)
    fill(tmp_path, {"a.in": PROBLEM, "a.py": f"open(r'{tmp_path}/ran', 'w')"})
    done = llk(*command.split(), "a.py", cwd=tmp_path, env={"PATH": str(tmp_path)})
    assert (done.returncode, "isolated" in done.stderr) == (2, True)
    assert ("--no-sandbox" in done.stderr) == command.startswith("grade")
    assert not (tmp_path / "ran").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="it plays other systems on Linux")
@pytest.mark.parametrize(
    ("system", "has_bwrap", "sign", "remedy"),
    [
        ("win32", False, "", "WSL 2"),
        ("darwin", False, "", "Docker"),
        ("linux", False, "4.4.0-19041-Microsoft", "WSL 2"),
        ("linux", False, "", "apt install bubblewrap"),
        ("linux", True, "", "no namespaces.*make namespaces"),
        ("linux", True, ".dockerenv", "container"),
        ("linux", True, "apparmor", "bwrap-userns-restrict"),
    ],
)
def test_the_remedy_fits_the_system(tmp_path, monkeypatch, system, has_bwrap, sign, remedy):
    exists = os.path.exists

    def exists_there(path):
        is_sign = re.search("dockerenv|containerenv|apparmor_", str(path))
        return bool(sign) and sign in str(path) if is_sign else exists(path)

    put_first_on_path(monkeypatch, tmp_path, {"bwrap": BLOCKED} if has_bwrap else {})
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(landlock, "version", lambda: -1)
    monkeypatch.setattr(platform, "release", lambda: sign)
    monkeypatch.setattr(os.path, "exists", exists_there)
    monkeypatch.setattr(sys, "platform", system)
    with pytest.raises(UsageError, match=remedy):
        open_sandbox([])
