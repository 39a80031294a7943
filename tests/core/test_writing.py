"""Whenever a write stops, each file is whole: the old one or the new one."""

import os
import subprocess
import sys

import pytest

from llk_judge.core.writing import write_folder
from llk_judge.messages.errors import UsageError
from tests.helpers import fill

# It dies at the given call to the system, with no chance to tidy up.
KILLED = """
import itertools, os, pathlib, sys
from llk_judge.core.writing import write_file, write_folder
target, calls = pathlib.Path(sys.argv[1]), itertools.count()
def die(event, _):
    if event in ("open", "os.rename") and next(calls) == {at}:
        os._exit(9)
sys.addaudithook(die)
{write}
"""


def is_killed(write, target, at):
    code = KILLED.format(at=at, write=write)
    return subprocess.run([sys.executable, "-c", code, target]).returncode == 9


def test_a_failure_halfway_leaves_nothing(tmp_path):
    with pytest.raises(OSError, match="package"):
        write_folder(tmp_path / "package", {"a": "", "a/b": ""})
    assert os.listdir(tmp_path) == []


def test_a_kill_at_any_step_leaves_the_old_file_or_the_new(tmp_path):
    path, seen = fill(tmp_path, {"a": "old"}) / "a", []
    while is_killed("write_file(target, b'new')", path, at=len(seen)):
        seen.append(path.read_text())
    assert seen[0] == "old" and set(seen) <= {"old", "new"} and path.read_text() == "new"


@pytest.mark.parametrize("name", [".", "suite"])
def test_a_folder_can_be_filled_again_after_a_kill(tmp_path, name):
    assert is_killed("write_folder(target, dict.fromkeys('abcde', 'old'))", tmp_path / name, at=3)
    write_folder(tmp_path / name, {"z": "new"})
    assert [each for each in os.listdir(tmp_path / name) if each[0] != "."] == ["z"]


def test_a_folder_with_a_users_hidden_file_is_not_empty(tmp_path):
    with pytest.raises(UsageError, match="exists"):
        write_folder(fill(tmp_path, {".notes": "mine"}), {"z": "new"})
