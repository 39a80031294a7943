"""A write happens whole or not at all, and the next one removes what a killed one left."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from llk_judge.messages.errors import UsageError
from llk_judge.testing.cases.writing import write_file, write_folder
from tests.helpers import fill

SUITE = "write_folder(target, dict.fromkeys('abcde', 'old'))"
FILE = "write_file(target, b'old')"
SCRIPT = """
import itertools, os, pathlib, sys
from llk_judge.testing.cases.writing import write_file, write_folder
target, real, calls = pathlib.Path(sys.argv[1]), pathlib.Path.{step}, itertools.count()
def step(*args):
    if next(calls) == {after}:
        print("waiting", flush=True)
        if not sys.stdin.readline():
            os._exit(9)
    return real(*args)
pathlib.Path.{step} = step
{write}
"""


@contextmanager
def halfway(write, target, step, after=2):
    """Yield a process that waits in the middle of a write. It goes on if told, and else dies."""
    command = [sys.executable, "-c", SCRIPT.format(step=step, after=after, write=write), target]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"waiting"
        yield process


def kill_halfway(*args):
    with halfway(*args) as process:
        pass
    assert process.returncode == 9


def test_a_failure_halfway_leaves_nothing(tmp_path):
    with pytest.raises(OSError, match="package"):
        write_folder(tmp_path / "package", {"a": "", "a/b": ""})
    assert os.listdir(tmp_path) == []


def test_a_failure_while_moving_into_a_folder_is_undone(tmp_path, monkeypatch):
    def rename_only_one(path, target):
        if len(os.listdir(tmp_path)) > 1:
            raise KeyboardInterrupt
        os.rename(path, target)

    monkeypatch.setattr(Path, "rename", rename_only_one)
    with pytest.raises(KeyboardInterrupt):
        write_folder(tmp_path, dict.fromkeys("abc", ""))
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("step", ["write_bytes", "rename"])
def test_a_folder_that_was_half_filled_can_be_filled_again(tmp_path, step):
    kill_halfway(SUITE, tmp_path, step)
    write_folder(tmp_path, {"z": "new"})
    assert os.listdir(tmp_path) == ["z"]


def test_the_work_folder_of_a_new_folder_is_removed_by_the_next_run(tmp_path):
    kill_halfway(SUITE, tmp_path / "suite", "write_bytes")
    assert len(os.listdir(tmp_path)) == 1
    write_folder(tmp_path / "suite", {"z": "new"})
    assert os.listdir(tmp_path) == ["suite"]


def test_the_work_folder_of_a_file_is_removed_by_the_next_run(tmp_path):
    kill_halfway(FILE, tmp_path / "a.zip", "replace", 0)
    assert len(os.listdir(tmp_path)) == 1
    write_file(tmp_path / "a.zip", b"new")
    assert os.listdir(tmp_path) == ["a.zip"]


def test_the_work_folder_of_a_live_run_stays(tmp_path):
    with halfway(SUITE, tmp_path / "slow", "write_bytes") as process:
        write_folder(tmp_path / "quick", {"z": "new"})
        process.communicate(b"go on\n")
    assert (process.returncode, sorted(os.listdir(tmp_path / "slow"))) == (0, list("abcde"))


def test_a_folder_that_a_live_run_is_filling_is_refused(tmp_path):
    with halfway(SUITE, tmp_path, "write_bytes"), pytest.raises(UsageError, match="exists"):
        write_folder(tmp_path, {"z": "new"})


def test_what_only_looks_like_a_work_folder_stays(tmp_path):
    theirs = [".notes.0123456789ab.tmp", ".suite.0123456789ab.tmp/a", "copy/llk-judge.lock"]
    write_folder(fill(tmp_path, dict.fromkeys(theirs, "mine")) / "suite", {"z": "new"})
    assert [(tmp_path / name).read_text() for name in theirs] == ["mine"] * 3


def test_a_users_file_is_not_taken_for_one_that_a_killed_run_was_about_to_move(tmp_path):
    kill_halfway(SUITE, tmp_path, "rename", 0)
    with pytest.raises(UsageError, match="exists"):
        write_folder(fill(tmp_path, {"a": "mine"}), {"z": "new"})
    assert (tmp_path / "a").read_text() == "mine"
