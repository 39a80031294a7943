"""Small programs whose right answer is `Failed!`, and a way to build and run them."""

import os
import shutil
import subprocess
from functools import cache

import pytest

from llk_judge.core.settings import make_settings
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.sandbox import open_sandbox
from llk_judge.testing.run.trial import Conditions, make_task
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import CompileError
from tests.helpers import fill, lines

PROBLEM = lines("1 2 1 / 3 4 5 / 0 0 0 2")
TASK = make_task(PROBLEM.encode(), make_settings())
STDIO = "#include <stdio.h>\n"
STD = "#include <iostream>\nusing namespace std;\n"
BITS = "#include <bits/stdc++.h>\nusing namespace std;\n"
SAY = 'puts("Failed!");'

needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")


def prepared(tmp_path, files, megabytes=1024, **options):
    """Return a runner, and the program of the first file."""
    conditions = Conditions(limits=Limits(seconds=30, megabytes=megabytes), **options)
    runner = Runner(conditions, tmp_path, sandbox=open_sandbox([]) if conditions.sandbox else None)
    return runner, runner.prepare([str(fill(tmp_path / "张三", files) / next(iter(files)))])


def built_and_run(tmp_path, files, **options):
    """Return the remedies that it needed. It must pass, and nothing in the hand-in may change."""
    folder = fill(tmp_path / "张三", files)
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    runner, program = prepared(tmp_path, files, **options)
    _, [trial] = runner.trials(program, [TASK])
    assert (trial.outcome.code, trial.stderr) == ("AC", ())
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before
    return " ".join(program.needed)


def build_error(tmp_path, files):
    with pytest.raises(CompileError) as caught:
        prepared(tmp_path, files)
    return caught.value


@cache
def can_build(*command):
    """Say whether a compiler is there with all that these flags need."""
    if not shutil.which(command[0]):
        return False
    words = [*command, "-xc++", "-", "-o", os.devnull]
    code = b"#include <cstddef>\nint main() {}"
    return not subprocess.run(words, input=code, capture_output=True).returncode


def put_first_on_path(monkeypatch, folder, scripts):
    """Make shell scripts stand in for some tools."""
    for name, script in scripts.items():
        (fill(folder, {name: f"#!/bin/sh\n{script}\n"}) / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
