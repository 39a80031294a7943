"""`stress --adapter`, with adapters in Python, so that these tests run everywhere."""

import ast
import re
import shlex
import shutil
import subprocess
import sys
import threading
import time
from contextlib import nullcontext

import pytest

from llk_judge.testing import assert_rule
from tests import oracle
from tests.helpers import PROGRAMS, fill, llk, posix_only
from tests.programs import players
from tests.programs.in_process import as_function

SMALL = ("--size", "4x5")
PROTOCOL = "ROWS COLUMNS r1 c1 r2 c2"


@pytest.fixture
def stress(tmp_path, monkeypatch):
    """Return a function that runs `stress --adapter` on a script, which may use `adapter.py`."""
    for name in ("adapter.py", "players.py"):
        shutil.copy(PROGRAMS / name, tmp_path)

    def run(code, *options):
        fill(tmp_path, {"a.py": f"import os, sys, time\nfrom adapter import *\n{code}"})
        command = [sys.executable, "-S", "a.py"]
        return llk("stress", "--adapter", "--seed", 0, *options, "--", *command, cwd=tmp_path)

    return run


@pytest.fixture
def impatient(monkeypatch):
    """For a test that has to wait until we give up on a first answer."""
    monkeypatch.setattr("llk_judge.testing.adapters.adapter.TO_START", 1.0)


def words(text):
    return " ".join(text.split())


def player(name):
    return f"serve(lambda rows, a, b: players.WRONG[{name!r}](players.Table(rows), a, b))"


def when_blocked(action):
    """An adapter that does this for a pair with no route, and is right otherwise."""
    return f"def bad():\n    {action}\nserve(lambda *call: right(*call) or bad())"


def test_a_right_function_passes_and_is_started_once(stress, tmp_path):
    done = stress("print('started', file=open('log', 'a'), flush=True)\nserve(right)", *SMALL)
    assert (done.returncode, done.stdout[:17]) == (0, "No fault found in")
    assert (tmp_path / "log").read_text() == "started\n"


def test_the_end_of_its_input_ends_it(stress, tmp_path, monkeypatch):
    monkeypatch.setattr("llk_judge.testing.adapters.conversation.TO_LEAVE", 60)
    stress("serve(right)\nopen('ended', 'w').close()", *SMALL)
    assert (tmp_path / "ended").exists()


def test_one_that_outlives_its_input_is_ended_with_our_threads(stress):
    before = set(threading.enumerate())
    assert stress("serve(right)\ntime.sleep(600)", *SMALL).returncode == 0
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


@pytest.mark.parametrize(
    "connect",
    [
        "lambda *call: bool(right(*call))",
        "lambda *call: (right(*call) or [])[::-1]",
        "lambda *call: print('llk game', 'yes', '连连看'.encode(), end='no') or right(*call)",
        "lambda *call: print('x' * 10**5, file=sys.stderr) or right(*call)",
    ],
    ids=["bare-yes", "backwards", "own-prints", "own-errors"],
)
def test_what_is_no_fault(stress, connect):
    assert stress(f"serve({connect})", *SMALL).returncode == 0


def test_a_question_may_be_larger_than_a_pipe(stress, monkeypatch):
    monkeypatch.setattr("llk_judge.testing.diagnose.stress.Stress._inputs", lambda *args: [])
    code = "print('x' * 10**6, flush=True)\nserve(lambda rows, a, b: len(rows[199]) == 200)"
    assert stress(code, "--size", "200x200").returncode == 0


@pytest.mark.parametrize(
    "name", ["visited-cell", pytest.param("no-top-row", marks=pytest.mark.slow)]
)
def test_the_cause_and_the_picture_are_those_of_assert_rule(stress, name):
    with pytest.raises(AssertionError) as raised:
        assert_rule(as_function(players.WRONG[name]))
    theirs, done = str(raised.value), stress(player(name))
    assert done.returncode == 1 and done.stdout.startswith(f"[{players.CAUSES[name]}]")
    assert done.stdout.splitlines()[:3] == theirs.splitlines()[:3]
    rows, a, b = ast.literal_eval(theirs.rpartition("connect")[2])
    numbers = [len(rows), len(rows[0]), *a, *b, *(value for row in rows for value in row)]
    assert f"echo {' '.join(map(str, numbers))} | " in done.stdout
    assert not re.search(r"\w=", done.stdout)  # no keywords


@posix_only
def test_the_command_repeats_the_wrong_answer_and_save_keeps_the_case(stress, tmp_path):
    done = stress("serve(lambda *call: False)", "--save", "bug.in", "--outside")
    *_, repeat, saved = done.stdout.splitlines()
    again = subprocess.run(repeat, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert again.stdout.split() == ["llk", "no"]
    _, *rows, query = [
        list(map(int, line.split())) for line in (tmp_path / "bug.in").read_text().splitlines()
    ]
    assert oracle.reason(rows, tuple(query[:2]), tuple(query[2:]), outside=True) is None
    assert (tmp_path / "bug.args").read_text() == "--outside --size-line\n"
    shown = llk(*shlex.split(saved.partition("llk-judge")[2]), cwd=tmp_path)
    assert "Query 1 succeeds" in shown.stdout


def test_a_source_that_we_build_gets_its_input_and_the_line_that_fails(stress, tmp_path):
    fill(tmp_path, {"b.py": "from adapter import *\nserve(lambda rows, a, b: rows[99])"})
    done = llk("stress", "--adapter", "--size", "1x2", "--", "b.py", cwd=tmp_path)
    assert done.stdout.startswith("[crash]") and "\nb.py:2: IndexError" in done.stdout
    assert "give the adapter this input:\n1 2 0 " in done.stdout


@pytest.mark.parametrize(
    ("asked", "played", "advice", "flags"),
    [
        ([], "outside=True", "--outside", "--size 4x5 --outside"),
        (["--outside"], "", "no --outside", "--size 4x5"),
    ],
)
def test_another_rule_is_named_in_flags(stress, asked, played, advice, flags):
    done = stress(f"serve(lambda *call: right(*call, {played}))", *SMALL, *asked)
    assert done.stdout.startswith(f"The function is right with {advice}.")
    assert f"Test it with: llk-judge stress --adapter {flags} -- " in done.stdout


STORES_ITS_RING = """
def connect(rows, a, b):
    assert not any([*rows[0], *rows[-1], *(row[0] or row[-1] for row in rows)])
    return right(rows, a, b)
serve(connect)"""


def test_a_game_that_stores_its_ring_passes_with_border(stress):
    assert stress(STORES_ITS_RING, "--size", "6x7", "--border").returncode == 0


@pytest.mark.slow
def test_a_game_that_stores_its_ring_is_told_of_the_flag(stress):
    assert "is right with --border." in words(stress(STORES_ITS_RING, "--size", "6x7").stdout)


@pytest.mark.slow
def test_a_game_of_one_size_is_told_of_the_flag(stress):
    done = stress("serve(lambda rows, a, b: rows[15][15] is None or right(rows, a, b))")
    assert done.stdout.startswith("[crash]") and "stderr: IndexError" in done.stdout
    assert "one size only, pass --size ROWSxCOLUMNS" in words(done.stdout)


@pytest.mark.parametrize(
    ("action", "how"), [("os._exit(7)", "status 7"), ("sys.exit()", "status 0")]
)
@pytest.mark.slow
def test_an_end_in_the_middle_is_a_crash(stress, action, how):
    done = stress(when_blocked(action), "--size", "5x7")
    assert done.stdout.startswith("[crash]") and f"ended with exit {how}" in done.stdout


def test_a_crash_before_any_question_is_not_blamed_on_a_board(stress):
    done = stress("import absent_game")
    assert done.returncode == 1 and done.stdout.startswith("[crash]")
    assert "before it is asked" in words(done.stdout) and "absent_game" in done.stdout
    assert "--size" not in done.stdout


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ("time.sleep(600)", "slow"),
        ("os.close(1); time.sleep(600)", "slow"),
        ("while True: print('searching\\n' * 9999)", "input-output"),
        ("while True: print('x' * 99999, end='')", "input-output"),
    ],
    ids=["hang", "closes-its-output", "flood", "endless-line"],
)
def test_a_call_with_no_end_gets_a_cause_and_its_board(stress, action, cause):
    limit = 0.3 if cause == "slow" else 60
    done = stress(when_blocked(action), "--size", "5x7", "--time-limit", limit)
    assert (done.returncode, done.stdout.split()[0]) == (1, f"[{cause}]")
    assert "should fail" in done.stdout


def test_the_first_answer_has_time_to_start_and_each_has_the_whole_limit(stress):
    code = "time.sleep(1)\nwaits = [0.2] * 5\n"
    code += "serve(lambda *call: time.sleep(waits.pop() if waits else 0) or right(*call))"
    assert stress(code, *SMALL, "--time-limit", 0.6).returncode == 0


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("print('Welcome\\x1b[2J')", "ended before its first answer"),
        ("while True: print('y\\n' * 99999)", "printed without end"),
        ("input(); print('llk yes')", "ended after one answer"),
        ("while True: print('llk no')", "more answers than"),
        ("for _ in sys.stdin: print('llk no\\nllk no', flush=True)", "more answers than"),
    ],
    ids=["ends", "flood", "once", "unasked", "twice"],
)
def test_a_command_that_is_no_adapter_gets_the_protocol(stress, code, said):
    done = stress(code, "--time-limit", 60)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr and PROTOCOL in done.stderr and "\x1b" not in done.stderr


@pytest.mark.parametrize(
    ("code", "size"),
    [("sys.stdin.read()", "4x5"), ("time.sleep(600)", "200x200")],
    ids=["reads-it-all", "never-reads"],
)
def test_a_silent_command_gets_the_protocol(stress, impatient, code, size):
    done = stress(code, "--time-limit", 0.1, "--size", size)
    assert done.returncode == 2 and "no answer in 1.1 s" in done.stderr and PROTOCOL in done.stderr


@pytest.mark.parametrize(
    "answer",
    ["yes 1", "yes 1,1 1,3", "yes 1 1 1 3.0", "no 1 1", "no!", "yes 1 " + "9" * 5000],
    ids=lambda answer: answer[:20],
)
def test_a_malformed_answer_is_quoted(stress, answer):
    done = stress(f"for _ in sys.stdin: print('llk {answer}', flush=True)")
    assert done.returncode == 2 and f"printed 'llk {answer[:100]}" in done.stderr
    assert PROTOCOL in done.stderr and len(done.stderr) < 1000


@pytest.mark.parametrize("line", ["llk true", "searching...llk yes"])
def test_a_line_that_was_meant_as_an_answer_is_not_called_slow(stress, line):
    done = stress(when_blocked(f"print({line!r}, flush=True); input()"), "--time-limit", 0.5)
    assert done.returncode == 2 and f"printed '{line}'" in done.stderr


def test_an_answer_may_come_in_pieces_and_end_as_on_windows(stress):
    code = """
for line in sys.stdin:
    for piece in (b"ll", b"k n", b"o\\r", b"\\n"):
        os.write(1, piece)
        time.sleep(0.001)"""
    assert "The adapter answered 'llk no'." in stress(code, "--size", "1x2").stdout


def test_a_failure_that_a_fresh_start_mends_is_stale_state(stress):
    code = """
first = []
def connect(rows, a, b):
    first.append(len(rows))
    return len(rows) == first[0] and right(rows, a, b)
serve(connect)"""
    done = stress(code)
    assert done.stdout.startswith("[stale-state]") and "just started" in words(done.stdout)
    assert "To repeat it: llk-judge stress --adapter --seed 0 -- " in done.stdout


def test_seconds_go_on_beyond_one_suite(stress, monkeypatch):
    class Clock:
        """Time is up once the adapter has been given 200 cases."""

        cases = 0

        def monotonic(self):
            return 0 if self.cases < 200 else time.monotonic() + 99

        def show(self, message):
            self.cases = message.fields["count"]

    clock = Clock()
    monkeypatch.setattr("llk_judge.testing.diagnose.stress.time", clock)
    monkeypatch.setattr("llk_judge.cli.stress.progress_line", lambda: nullcontext(clock.show))
    assert "in 201 cases" in stress("serve(right)", *SMALL, "--seconds", 9).stdout


@pytest.mark.parametrize(
    "option",
    [
        *("--format hdu1175", "--one-based", "--size-line", "--count-line", "--letters"),
        *("--words Y,N", "--route none", "--lenient", "--file-io"),
        *("--gravity down", "--settled", "--keep-tiles"),
    ],
)
def test_an_option_that_means_nothing_to_an_adapter_is_refused(stress, option):
    done = stress("open('ran', 'w')", *option.split())
    assert done.returncode == 2
    assert f"error: {option.split()[0]} does not go with --adapter" in done.stderr
