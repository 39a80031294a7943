"""A hand-in's trouble is its own. Only a fault of the machine stops the class."""

import errno
import re
import shutil
import subprocess

import pytest

from llk_judge.messages.message import Message
from llk_judge.teaching.grading import grader
from llk_judge.teaching.report import folder, report
from llk_judge.testing.run.sandbox import SandboxError
from llk_judge.testing.runner import Runner
from tests.helpers import posix_only
from tests.teaching.grading.small_class import RIGHT, grade, marks_in, page, reused

CLASS = {"h/ann.py": RIGHT, "h/eve.py": "print('Failed!')", "h/zoe.py": RIGHT + "pass"}
FULL = OSError(errno.ENOSPC, "No space left on device")


def failing_for_eve(function, error, mentioned_in=2):
    """Return `function`, except that it raises when its first arguments name a file of Eve's."""

    def replacement(*args):
        if re.search(r"eve\.(py|html)", repr(args[:mentioned_in])):
            raise error
        return function(*args)

    return replacement


@pytest.mark.parametrize("error", [RecursionError("deep"), MemoryError(), FULL])
def test_an_error_while_one_program_runs_leaves_it_without_a_mark(tmp_path, monkeypatch, error):
    with monkeypatch.context() as patch:
        patch.setattr(Runner, "trials", failing_for_eve(Runner.trials, error))
        done = grade(tmp_path, CLASS, "--csv", "g.csv")
    assert done.returncode == 1 and "what to do: eve" in done.stderr
    rows = [("ann", "100", ""), ("eve", "", "not-graded"), ("zoe", "100", "")]
    assert marks_in(tmp_path, "student", "mark", "cause") == rows
    assert "eve.py,,2,ERROR" in (tmp_path / "g.csv").read_text("utf-8")
    assert "Need a look: 1" in page(tmp_path, "index.html")
    assert reused(grade(tmp_path, {})) == 2 and marks_in(tmp_path)[1] == ("eve", "0")


def test_an_error_that_our_own_program_meets_too_stops_everybody(tmp_path, monkeypatch):
    def fail(*args, **options):
        raise FULL

    monkeypatch.setattr(subprocess, "Popen", fail)
    done = grade(tmp_path, CLASS)
    assert (done.returncode, done.stdout) == (2, "")
    assert not (tmp_path / "r/marks.csv").exists()


def test_a_fault_that_the_sandbox_finds_in_itself_stops_everybody(tmp_path, monkeypatch):
    error = SandboxError(Message("running.landlock-cannot-show", path="build.sh"))
    monkeypatch.setattr(Runner, "trials", failing_for_eve(Runner.trials, error))
    done = grade(tmp_path, CLASS)
    assert done.returncode == 2 and "build.sh" in done.stderr and "--no-sandbox" in done.stderr


def test_verdicts_stand_when_the_search_for_a_cause_fails(tmp_path, monkeypatch):
    monkeypatch.setattr(grader, "find_cause", failing_for_eve(grader.find_cause, MemoryError()))
    done = grade(tmp_path, CLASS)
    assert "eve.py: its verdicts stand" in done.stderr
    assert marks_in(tmp_path, "mark", "cause")[1] == ("0", "unknown")
    assert "query 1" in page(tmp_path, "students/eve.html")


def test_a_page_that_cannot_be_made_costs_no_mark_and_no_other_page(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "student_page", failing_for_eve(report.student_page, MemoryError()))
    assert "eve: its page or its sources may be missing" in grade(tmp_path, CLASS).stderr
    assert sorted(path.stem for path in tmp_path.glob("r/students/*")) == ["ann", "zoe"]
    assert len(marks_in(tmp_path)) == 3 and "may be missing" in page(tmp_path, "index.html")


def test_a_file_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    too_long = OSError(errno.ENAMETOOLONG, "File name too long")
    monkeypatch.setattr(folder, "write_file", failing_for_eve(folder.write_file, too_long, 1))
    done = grade(tmp_path, CLASS)
    assert "eve.py could not be written" in done.stderr and len(marks_in(tmp_path)) == 3
    assert (tmp_path / "r/sources/zoe/zoe.py").exists()


@posix_only
def test_the_longest_names_get_a_page(tmp_path):
    names = ["\U00020000" * 63, "\U00020000" * 62 + "a"]  # 4 bytes each, and a file's name has 255
    assert grade(tmp_path, {f"h/{name}/a.py": RIGHT for name in names}).returncode == 0
    assert len(list(tmp_path.glob("r/students/*.html"))) == 2


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_a_script_that_lacks_a_loose_module_has_no_mark(tmp_path):
    files = {"h/ann.js": "require('./board'); console.log(1)", "h/board.js": "exports.a = 1"}
    grade(tmp_path, {**files, "h/bob.js": "console.log(1); process.exit(3)"})
    assert marks_in(tmp_path) == [("ann", ""), ("bob", "0")]
