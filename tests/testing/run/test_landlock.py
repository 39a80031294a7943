"""Landlock on systems where it does less than it says."""

import errno
import os
import struct
import tempfile
from pathlib import Path

import pytest

from llk_judge.testing.run import landlock
from llk_judge.testing.run.sandbox import SandboxError
from llk_judge.testing.toolchains.programs import make_recipe
from tests.helpers import fill, llk
from tests.testing.run.test_sandbox import PROBE, is_stopped, runner_in, verdicts
from tests.testing.toolchains.common import PROBLEM

pytestmark = pytest.mark.parametrize("way", ["landlock"], indirect=True)


@pytest.fixture
def shared_memory():
    if not os.access("/dev/shm", os.W_OK):
        pytest.skip("needs /dev/shm")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as name:
        yield Path(name)


def test_with_tmpdir_in_shared_memory_semaphores_work_and_we_work_elsewhere(
    tmp_path, way, shared_memory
):
    if tmp_path.is_relative_to("/dev/shm"):
        pytest.skip("the exercise must lie elsewhere")
    code = "import multiprocessing, os; multiprocessing.Lock()\n"
    code += "assert not os.getcwd().startswith('/dev/shm'); print('Failed!')"
    fill(tmp_path, {"a.in": PROBLEM, "h/ann.py": code})
    env = {"TMPDIR": str(shared_memory)}
    assert verdicts(llk("grade", "a.in", "h", "--time-limit", 30, cwd=tmp_path, env=env)) == ["AC"]


def test_an_exercise_in_shared_memory_stays_out_of_reach(tmp_path, way, shared_memory):
    fill(shared_memory, {"a.in": PROBLEM})
    fill(tmp_path, {"h/ann.py": PROBE.format(f"open('{shared_memory}/a.in')")})
    done = llk("grade", shared_memory, "h", "--time-limit", 30, cwd=tmp_path)
    assert verdicts(done) == ["AC"]


def test_a_file_system_where_rules_have_no_effect_is_nobodys_fault(tmp_path, monkeypatch, way):
    """Such are the drives of Windows in WSL 2."""
    restrict = landlock.restrict_this_thread
    monkeypatch.setattr(
        landlock,
        "restrict_this_thread",
        lambda rules: restrict([rule for rule in rules if "/mnt/c/" not in rule[0]]),
    )
    fill(tmp_path, {"mnt/c/build.sh": "", "home/build.sh": "", "a.c": ""})
    builder = runner_in(tmp_path).builder()
    builder.follow(make_recipe(f"sh {tmp_path}/home/build.sh {{source}}", "sh"), tmp_path / "a.c")
    recipe = make_recipe(f"sh {tmp_path}/mnt/c/build.sh {{source}}", "sh")
    with pytest.raises(SandboxError, match=r"mnt/c/build\.sh.*install bubblewrap"):
        builder.follow(recipe, tmp_path / "a.c")


def test_a_file_that_nobody_may_read_is_not_blamed_on_landlock(tmp_path, way):
    (fill(tmp_path, {"shut": "", "a.c": ""}) / "shut").chmod(0)
    recipe = make_recipe(f"true {tmp_path}/shut {{source}}", "true")
    assert runner_in(tmp_path).builder().follow(recipe, tmp_path / "a.c").command


class KernelOfRhel:
    """It reports version 6, but refuses the scope for signals."""

    def __init__(self, libc):
        self._libc = libc

    def __getattr__(self, name):
        return getattr(self._libc, name)

    def syscall(self, number, *arguments):
        if number == 444 and arguments[0] is None:
            return min(6, self._libc.syscall(number, *arguments))
        if number == 444 and struct.unpack("=QQQ", arguments[0])[2] & 0b10:
            raise OSError(errno.EINVAL, "Invalid argument")
        return self._libc.syscall(number, *arguments)


def test_a_kernel_that_reports_more_than_it_has_still_isolates(tmp_path, monkeypatch, way):
    if landlock.version() < 6:
        pytest.skip("needs a newer Landlock")
    kernel = KernelOfRhel(landlock._libc())
    monkeypatch.setattr(landlock, "_libc", lambda: kernel)
    assert landlock.version() == 5
    assert is_stopped(runner_in(tmp_path), f"open('{fill(tmp_path, {'a': 'x'})}/a')")
