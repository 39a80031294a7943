"""A program that stays running while we talk to it."""

import os
import sys
import time

import pytest

from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.sandbox import open_sandbox
from llk_judge.testing.run.trial import Conditions
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import Program
from tests.helpers import fill

EVALUATE = "import os, sys\nfor line in sys.stdin: print(eval(line), flush=True)"


def started(folder, sandbox=False, megabytes=1024):
    conditions = Conditions(limits=Limits(megabytes=megabytes))
    runner = Runner(conditions, folder, 1, open_sandbox([]) if sandbox else None)
    return runner.started(Program(command=[sys.executable, "-c", EVALUATE], in_scratch=True))


def ask(process, expression):
    process.stdin.write(f"{expression}\n".encode())
    return process.stdout.readline().decode().strip()


def test_it_answers_in_turn_in_a_scratch_folder_and_in_the_sandbox(tmp_path, sandbox):
    secret = fill(tmp_path, {"secret": "x"}) / "secret"
    with started(tmp_path, sandbox) as process, process.stdout:
        assert ask(process, "os.listdir()") == "[]"
        assert ask(process, "open('note', 'w').write('abc')") == "3"
        assert ask(process, f"open({str(secret)!r}).read()") == ("" if sandbox else "x")
    assert process.has_ended()
    assert os.listdir(tmp_path) == ["secret"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
def test_the_limit_on_memory_holds_and_the_crash_is_told(tmp_path):
    with started(tmp_path, megabytes=100) as process, process.stdout:
        assert ask(process, "len(bytes(200 * 2**20))") == ""
        while not process.has_ended():
            time.sleep(0.01)
        run = process.end()
    assert (run.status, run.log()[-1]) == (1, "MemoryError")


def test_its_children_end_with_it_even_after_it_has_exited(tmp_path):
    """The child shares the pipe, so the pipe ends only when the child has ended."""
    child = "import time; print('began', flush=True); time.sleep(20); print('survived')"
    spawn = f"__import__('subprocess').Popen([sys.executable, '-c', {child!r}], stdout=1)"
    with started(tmp_path) as process:
        assert ask(process, f"{spawn} and os._exit(0)") == "began"
    with process.stdout:
        assert process.stdout.read() == b""
