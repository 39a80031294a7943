"""What a program leaves in its folder troubles nobody else."""

import os
import sys

import pytest

from llk_judge.testing.run.folders import temporary_folder
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.sandbox import open_sandbox
from llk_judge.testing.run.trial import Conditions
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import Program
from tests.helpers import fill, posix_only
from tests.testing.toolchains.common import TASK

MESSES = {
    "deep": "for _ in range(1200): os.mkdir('a'); os.chdir('a')\nopen('log', 'w')",
    "long": "for _ in range(60): os.mkdir('a' * 99); os.chdir('a' * 99); open('b', 'w')",
    "shut": "os.makedirs('a/b/c'); open('a/b/d', 'w')\nfor a in ('a/b', 'a', '.'): os.chmod(a, 0)",
}


@posix_only
@pytest.mark.parametrize("own_files", [False, True])
@pytest.mark.parametrize("mess", MESSES)
def test_a_mess_gets_its_verdict_and_is_removed(tmp_path, sandbox, mess, own_files):
    conditions = Conditions(limits=Limits(seconds=60), lenient=True)
    runner = Runner(conditions, tmp_path, 1, open_sandbox([]) if sandbox else None)
    command = [sys.executable, "-S", "-c", f"import os\n{MESSES[mess]}\nprint('Failed!')"]
    program = Program(command=command, in_scratch=True, own_files=own_files)
    assert runner.trial(program, TASK).outcome.code == "AC"
    assert os.listdir(tmp_path) == []


def test_read_only_files_are_removed(tmp_path):
    with temporary_folder(tmp_path) as folder:
        (fill(folder, {"a/b": "x"}) / "a/b").chmod(0o400)
        (folder / "a").chmod(0o500)
    assert os.listdir(tmp_path) == []


@posix_only
def test_removal_follows_no_link(tmp_path):
    kept = fill(tmp_path / "kept", {"a": "x"})
    kept.chmod(0o750)
    with temporary_folder(tmp_path) as folder:
        (folder / "link").symlink_to(kept)
    assert os.listdir(tmp_path) == ["kept"]
    assert (os.listdir(kept), kept.stat().st_mode & 0o777) == (["a"], 0o750)
