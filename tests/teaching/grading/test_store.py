"""A second run does only what has changed, and loses nothing that the teacher typed."""

import errno
import json
import os
import re
import shutil
import sys

import pytest

from llk_judge.messages.message import Message, Option
from llk_judge.teaching.grading import grader, store
from llk_judge.teaching.grading.digests import tree_digests
from tests.helpers import fill, lines, llk, needs_compiler, posix_only
from tests.teaching.grading.small_class import BROKEN, CASES, RIGHT, grade, marks_in, reused

CLASS = {"h/a.py": RIGHT, "h/b.py": BROKEN}


def test_only_a_changed_hand_in_is_graded_again(tmp_path):
    grade(tmp_path, CLASS)
    assert reused(grade(tmp_path, {"h/b.py": RIGHT})) == 1
    assert marks_in(tmp_path) == [("a", "100"), ("b", "100")]
    assert not list(tmp_path.glob("r/*.old*"))


@pytest.mark.parametrize(
    ("files", "options"),
    [({}, ["--time-limit", 9]), ({"ex/more.in": lines("2 2 0 / 0 0 0 / 0 0 0 1")}, [])],
)
def test_other_options_or_cases_have_everybody_graded_again(tmp_path, files, options):
    grade(tmp_path, CLASS)
    assert reused(grade(tmp_path, files, *options)) == 0


@pytest.mark.parametrize("deletes_results", [False, True])
def test_an_edit_of_the_marks_is_kept(tmp_path, deletes_results):
    grade(tmp_path, CLASS)
    edited = (tmp_path / "r/marks.csv").read_bytes().replace(b"b,0", b"b,60")
    if deletes_results:
        shutil.rmtree(tmp_path / "r/results")
    grade(tmp_path, {"r/marks.csv": edited})
    assert (tmp_path / "r/marks.old.csv").read_bytes() == edited


def test_an_edit_of_a_gradebook_is_kept(tmp_path):
    grade(tmp_path, CLASS, "--csv", "g.csv")
    edited = (tmp_path / "g.csv").read_bytes().replace(b"b.py,0", b"b.py,1")
    grade(tmp_path, {"g.csv": edited}, "--csv", "g.csv")
    assert (tmp_path / "g.old.csv").read_bytes() == edited


@pytest.mark.parametrize(
    "start",
    ["import library\nprint()", "try: import library\nexcept ImportError: exit(print('Sorry'))"],
)
@pytest.mark.slow
def test_a_result_is_not_reused_once_a_missing_library_is_there(tmp_path, monkeypatch, start):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    grade(tmp_path, {"h/a.py": f"{start}\n{RIGHT}"})
    assert (marks_in(tmp_path), reused(grade(tmp_path, {}))) == ([("a", "0")], 1)
    assert reused(grade(tmp_path, {"site/library.py": ""})) == 0
    assert marks_in(tmp_path) == [("a", "100")]


def test_a_full_disk_is_an_error_and_no_mark(tmp_path, monkeypatch):
    def fail(*args, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", fail)
    done = grade(tmp_path, CLASS)
    assert (done.returncode, done.stdout) == (2, "")
    assert not [*tmp_path.glob("r/marks.csv"), *tmp_path.glob("r/results/*")]


def test_a_damaged_result_or_a_changed_script_is_graded_again(tmp_path):
    files = {"a.in": lines("1 2 1 / 3 4 5 / 0 0 0 2"), "a.txt": "", "run.py": "print('Failed!')"}
    options = (
        "--run",
        f"'{sys.executable}' run.py {{source}}",
        "--time-limit",
        30,
        "--report",
        "x/r",
    )

    def count():
        done = llk("grade", "--no-sandbox", "a.in", "a.txt", *options, cwd=tmp_path)
        assert done.returncode == 0
        return int(re.search(r"(\d+) result", done.stderr)[1])

    fill(tmp_path, files)
    assert (count(), count()) == (0, 1)
    next(tmp_path.glob("x/r/results/*.json")).write_text('{"codes": ')
    assert count() == 0
    fill(tmp_path, {"run.py": "print('Failed!')  # new"})
    assert count() == 0


@needs_compiler
@pytest.mark.parametrize("flags", ["-I inc", "-Iinc", "-I./inc", "-I . -Iinc"])
def test_a_header_in_a_folder_that_the_build_names_is_part_of_the_result(tmp_path, flags):
    main = '#include <stdio.h>\n#include "deep/word.h"\nint main() { puts(WORD); }'
    files = {"a.c": main, "inc/deep/word.h": '#define WORD "Failed!"'}
    files["ex/yes.in"] = CASES["ex/no.in"]
    args = "a.c", "--build", f"gcc {flags} {{source}} -o {{exe}}"
    grade(tmp_path, files, *args)
    assert (marks_in(tmp_path), reused(grade(tmp_path, files, *args))) == ([("a", "100")], 1)
    grade(tmp_path, {**files, "inc/deep/word.h": '#define WORD "Succeed!"'}, *args)
    assert marks_in(tmp_path) == [("a", "0")]


@posix_only
def test_a_tool_that_is_replaced_has_everybody_graded_again(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    script = f'#!/bin/sh\nexec "{sys.executable}" "$1"\n'
    (fill(tmp_path, {"bin/snake": script, "a.py": RIGHT}) / "bin/snake").chmod(0o755)
    args = "a.py", "--run", "snake {source}"
    assert [reused(grade(tmp_path, {}, *args)) for _ in range(2)] == [0, 1]
    assert reused(grade(tmp_path, {"bin/snake": script + "# newer"}, *args)) == 0


@posix_only
def test_links_that_go_in_a_circle_are_read_once(tmp_path):
    fill(tmp_path, {"inc/a.h": "a", "inc/r/out": "b", "other/b.h": "c"})
    (tmp_path / "inc/again").symlink_to(tmp_path / "inc")
    (tmp_path / "inc/more").symlink_to(tmp_path / "other")
    found = tree_digests([tmp_path / "inc"], skipped=[tmp_path / "inc/r"])
    assert sorted(os.path.relpath(path, tmp_path) for path in found) == ["inc/a.h", "inc/more/b.h"]


def test_after_an_answer_only_what_a_library_might_mend_is_tried_again(tmp_path, monkeypatch):
    def still_holds(self, stored, submission):
        tried.append(submission.path.stem)
        return True

    tried = []
    files = {
        "h/ok.py": RIGHT,
        "h/lacks.py": "import library\nprint()",
        "h/slow.py": "while True: print()",
    }
    monkeypatch.setattr(grader, "find_cause", lambda *args: None)  # which takes long
    monkeypatch.setattr(grader, "feedback_on", lambda *args: None)
    grade(tmp_path, files, "--time-limit", 0.5, "--jobs", 1)
    monkeypatch.setattr(grader.Grader, "still_holds", still_holds)
    appeal = {"r/adjust.csv": "student,mark,reason\nslow,10,"}
    grade(tmp_path, appeal, "--time-limit", 0.5, "--jobs", 1)
    assert tried == ["lacks"]
    grade(tmp_path, {}, "--time-limit", 0.5, "--jobs", 1)
    assert tried == ["lacks", "lacks", "slow"]


def test_a_stored_message_keeps_its_option():
    message = Message("adapter.no-form", option=Option("gravity", "up"))
    stored = json.loads(json.dumps(message, default=store._to_json), object_hook=store._from_json)
    assert stored.text("en").startswith("--gravity up does not go")
