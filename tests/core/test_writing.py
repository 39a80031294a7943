"""Whenever a write stops, each file is whole: the old one or the new one."""

import os
import subprocess
import sys

import pytest

from llk_judge.core.writing import CODE_SUFFIXES, write_folder
from llk_judge.messages.errors import UsageError
from llk_judge.testing.toolchains.languages import toolchains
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


SUITE = "write_folder(target, dict.fromkeys(['a', 'b', 'sub/c'], 'old'))"


def visible_files(folder):
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return sorted(name for name in names if not name.startswith("."))


@pytest.mark.parametrize("name", [".", "suite"])
def test_a_folder_can_be_filled_again_after_a_kill_at_any_step(tmp_path, name):
    seen = []
    for _ in range(50):
        (tmp_path / str(len(seen))).mkdir()
        folder = tmp_path / str(len(seen)) / name
        is_killed(SUITE, folder, at=len(seen))
        if visible_files(folder) == ["a", "b", "sub/c"]:
            break
        seen.append(visible_files(folder))
        write_folder(folder, {"z": "new", "sub/y": "new"})
        assert visible_files(folder) == ["sub/y", "z"]
    assert (["a", "b"] in seen) == (name == ".")  # a new folder appears all at once


def test_a_file_that_is_edited_after_a_kill_is_the_users(tmp_path):
    for step in range(50):
        folder = tmp_path / str(step)
        folder.mkdir()
        assert is_killed(SUITE, folder, at=step)
        if (folder / "a").exists():
            break
    with pytest.raises(UsageError, match="exists"):
        write_folder(fill(folder, {"a": "my own case"}), {"z": "new"})
    assert (folder / "a").read_text() == "my own case"


def test_ctrl_c_takes_back_the_files_that_have_appeared(tmp_path, monkeypatch):
    def rename(source, target):
        if visible_files(tmp_path):
            raise KeyboardInterrupt
        os.rename(source, target)

    monkeypatch.setattr(type(tmp_path), "rename", rename)
    with pytest.raises(KeyboardInterrupt):
        write_folder(tmp_path, {"a": "", "b": ""})
    assert os.listdir(tmp_path) == []


def test_no_empty_source_of_any_language_is_replaced():
    known = {
        suffix.lower() for kind in toolchains() for suffix in kind.suffixes + kind.other_suffixes
    }
    assert known == set(CODE_SUFFIXES)


def test_a_folder_with_a_users_hidden_file_is_not_empty(tmp_path):
    with pytest.raises(UsageError, match="exists"):
        write_folder(fill(tmp_path, {".notes": "mine"}), {"z": "new"})
