"""What a program gets from a case, and what becomes of the case's files."""

import re
import sys
from pathlib import Path

import pytest

from llk_judge.testing.cases.restoring import restoring
from tests.helpers import fill, lines, llk

RING = lines("1 2 1 / 3 4 5 / 0 0 0 2")
PAIR = lines("1 1 0 / 3 4 5 / 0 0 0 1")
REFUSES = ["--", sys.executable, "-c", "print('Failed!')"]


def input_of_the_program(folder, case, args=""):
    code = "import sys; open('got', 'wb').write(sys.stdin.buffer.read())"
    fill(folder, {"a.in": case, "a.args": args})
    done = llk("test", "a.in", "--", sys.executable, "-c", code, cwd=folder)
    assert done.returncode == 1, done.stderr
    return (folder / "got").read_bytes().decode()


@pytest.mark.parametrize(
    "case",
    [
        "\ufeff" + RING,
        RING.replace("\n", "\r\n").encode("utf-16"),
        RING.replace("\n", "\r").rstrip(),
        RING.replace(" ", ","),
        RING.replace(" ", "\xa0"),
        "# by hand\n" + RING,
        ("第一关\n" + RING).encode("gbk"),
        "board = [[1, 2, 1],\n  [3, 4, 5]]\n0 0 0 2\n",
        RING.replace("1", "１") + "\x1a",
    ],
)
def test_a_program_gets_a_clean_input(tmp_path, case):
    assert input_of_the_program(tmp_path, case) == RING


@pytest.mark.parametrize(
    ("args", "case", "clean"),
    [
        ("", "2,3 / 1,2,1 / 3,4,5 / 0,0,0,2", "2 3 / 1 2 1 / 3 4 5 / 0 0 0 2"),
        ("--count-line", "1,2,1 / 3,4,5 / 1 / 0,0,0,2", "1 2 1 / 3 4 5 / 1 / 0 0 0 2"),
        ("--one-based", "1,2,1 / 3,4,5 / 1,1,0,3", "1 2 1 / 3 4 5 / 1 1 0 3"),
        ("--empty -1 --wall 7", "0,-1,0 / 7,9,-5 / 0,0,0,2", "0 -1 0 / 7 9 -5 / 0 0 0 2"),
        ("", "1,2,1,0 / 3,4,5,0 /  / 0,0,0,2", "1 2 1 0 / 3 4 5 0 / 0 0 0 2"),
        ("--format hdu1175", "1,2 / 7,7 / 1 / 1,1,1,2", "1 2 / 7 7 / 1 / 1 1 1 2 / 0 0"),
        ("--format poj1101", "2,1 / XX / 1,1,2,1 / 0,0,0,0", "2 1 / XX / 1 1 2 1 / 0 0 0 0 / 0 0"),
        ("--letters", '["Z.Z", "q.甲"] / 0 0 0 2', "Z.Z / q.甲 / 0 0 0 2"),
    ],
)
def test_a_rewritten_case_keeps_its_form_and_its_values(tmp_path, args, case, clean):
    assert input_of_the_program(tmp_path, lines(case), args) == lines(clean)


@pytest.mark.parametrize(
    ("args", "case"),
    [("", " 01\t2  1\n3 -4 5\n\n0 0 0 2\n"), ("--letters", "甲 . 甲\n乙 . 丙\n0 0 0 2\n")],
)
def test_plain_cells_are_only_decoded(tmp_path, args, case):
    assert input_of_the_program(tmp_path, case.encode("gbk"), args) == case


def test_a_message_gives_the_line_of_the_users_file(tmp_path):
    case = "# by hand\n\n1,1,0,0\n3,4,5,6\n\n0,0,0,1\n"
    done = llk("test", ".", *REFUSES, cwd=fill(tmp_path, {"a.in": case}))
    assert "query 1 (0 0 0 1, input line 6)" in done.stdout


@pytest.mark.parametrize(
    ("case", "expected"), [("a.in", "a.out"), ("a.in", "a.ans"), ("input01.txt", "output01.txt")]
)
def test_a_wrong_expected_file_is_an_error(tmp_path, case, expected):
    done = llk("test", ".", *REFUSES, cwd=fill(tmp_path, {case: RING, expected: "Succeed!\n"}))
    assert (done.returncode, done.stdout) == (2, "")
    assert f"error: {expected}: this expected output is wrong by the rule" in done.stderr


def test_an_expected_file_may_have_any_legal_route_even_under_route_none(tmp_path):
    files = {"a.in": lines("1 0 1 / 0 0 0 / 0 0 0 2")}
    files["a.out"] = lines("Succeed! / (0,0) / (1,0) / (1,2) / (0,2)")
    program = ["--", sys.executable, "-c", "print('Succeed!')"]
    done = llk("test", ".", "--route", "none", *program, cwd=fill(tmp_path, files))
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"a.out": b"\x7fELF\0\0"}, "a.out is not text"),
        ({"a.out": "../b.out"}, "a.out holds only the path '../b.out'"),
        ({"a.out": "Failed!\n", "a.ans": "Succeed!\n"}, "a.ans is not used"),
    ],
)
def test_a_file_that_is_no_expected_output_is_named(tmp_path, files, warning):
    done = llk("test", ".", *REFUSES, cwd=fill(tmp_path, {"a.in": RING, **files}))
    assert done.returncode == 0 and f"warning: {warning}" in done.stderr


FEOF = """import sys
print("Succeed!\\n(0,0)\\n(0,1)")
for _ in range(int(sys.argv[1])):
    print("Failed!")
"""


@pytest.mark.parametrize(
    ("options", "extra", "status", "shown"),
    [
        ("--lenient", 1, 0, "forgiven: one answer too many"),
        ("--lenient", 2, 1, "expected the end of the output"),
        ("", 1, 1, "--lenient would help"),
    ],
)
def test_one_answer_too_many(tmp_path, options, extra, status, shown):
    fill(tmp_path, {"a.in": PAIR, "main.py": FEOF})
    done = llk("test", ".", *options.split(), "--", "main.py", extra, cwd=tmp_path)
    assert done.returncode == status and shown in done.stdout + done.stderr


def test_an_edit_stays_while_programs_are_in_the_sandbox(tmp_path):
    case, notes = fill(tmp_path, {"a.in": RING}) / "a.in", []
    with restoring([case], True, notes.append):
        case.write_text(PAIR)
    assert (case.read_text(), notes) == (PAIR, [])


def test_outside_the_sandbox_a_changed_file_is_put_back_and_the_change_is_kept(tmp_path):
    fill(tmp_path, {"ex/a.in": RING, "ex/llk-terms.txt": "--time-limit 9\n", "tmp/keep": ""})
    code = "open('ex/llk-terms.txt', 'w').write('--lenient')"
    env = {"TMPDIR": str(tmp_path / "tmp")}
    done = llk("test", "ex", "--", sys.executable, "-c", code, cwd=tmp_path, env=env)
    assert (tmp_path / "ex/llk-terms.txt").read_text() == "--time-limit 9\n"
    [copy] = re.findall(r"was put back; the changed file is kept as (.*\S)", done.stderr)
    assert Path(copy).read_text() == "--lenient"
