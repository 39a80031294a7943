"""Real child processes, the unruly ones included."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
import time

import pytest

from llk_judge.core.settings import make_settings
from llk_judge.messages.errors import of_system
from llk_judge.testing.run import clock
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import STDERR_KEPT, Launch, Run
from llk_judge.testing.run.trial import Conditions, make_task
from llk_judge.testing.run.watching import run_process
from llk_judge.testing.run.workers import Workers
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import Program
from tests.helpers import (
    ENVIRONMENT,
    PROGRAMS,
    SAMPLE_IN,
    as_input,
    fill,
    lines,
    llk,
    needs_compiler,
    posix_only,
    start,
)

PROBLEM = lines("1 2 1 / 3 4 5 / 0 0 0 2")
TASK = make_task(PROBLEM.encode(), make_settings())
RIGHT = "print('Failed!')"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can")


def shell(script):
    return Program(command=["sh", "-c", script])


def python(code):
    return Program(command=[sys.executable, "-c", f"import os, sys, time\n{code}"], in_scratch=True)


@pytest.fixture
def run(tmp_path):
    def trial(program, seconds=30, megabytes=1024, task=TASK, **conditions):
        runner = Runner(
            Conditions(limits=Limits(seconds=seconds, megabytes=megabytes), **conditions), tmp_path
        )
        return runner.trials(program, [task])[1][0]

    return trial


def is_gone(pid_file):
    """A killed process may linger as a zombie where nothing reaps it."""
    for _ in range(500):
        ps = ["ps", "-o", "stat=", "-p", pid_file.read_text().strip()]
        if subprocess.run(ps, capture_output=True, text=True).stdout.strip()[:1] in ("", "Z"):
            return True
        time.sleep(0.01)
    return False


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        (RIGHT, "AC"),
        (f"{RIGHT}; sys.stderr.write('x' * 3000000)", "AC"),
        ("print('Succeed!')", "WA"),
        ("print('failed')", "PE"),
        (f"{RIGHT}; sys.exit(1)", "RE"),
        ("print('Succeed!', flush=True); os.abort()", "RE"),
        ("while True: print('Failed!' * 999)", "OLE"),
        ("print('x' * 20000000); sys.exit(1)", "OLE"),
        ("with open('log', 'w') as file:\n  while True: file.write('x' * 9999)", "OLE"),
        (
            f"{RIGHT}; os.mkdir('a')\nfor n in range(99): open(f'a/{{n}}', 'w').write('x' * 2**20)",
            "OLE",
        ),
    ],
    ids=range(10),
)
def test_verdicts(run, code, verdict):
    assert run(python(code)).outcome.code == verdict


def test_the_cap_on_output_grows_with_the_answer(tmp_path):
    task = make_task(
        as_input([[1] + [0] * 998 + [1]] * 2, [((0, 0), (1, 999))]).encode(), make_settings()
    )
    runner = Runner(Conditions(limits=Limits(seconds=30, output=100)), tmp_path)
    program = python(
        "print('Succeed!', *(f'(0,{n})' for n in range(999)), '(1,998)', '(1,999)', sep='\\n')"
    )
    assert runner.trial(program, task).outcome.code == "AC"
    assert runner.trial(program, TASK).outcome.code == "OLE"


@posix_only
@pytest.mark.parametrize(
    ("script", "seconds", "verdict"),
    [("echo Failed!", 30, "AC"), ("exec >&- 2>&-; sleep 600", 0.2, "TLE"), ("kill 0", 30, "RE")],
)
def test_children_end_with_the_run(run, tmp_path, script, seconds, verdict):
    assert (
        run(shell(f"sleep 600 & echo $! > {tmp_path}/pid; {script}"), seconds).outcome.code
        == verdict
    )
    assert is_gone(tmp_path / "pid")


@pytest.mark.slow
@posix_only
def test_a_child_that_leaves_the_group_with_the_pipe_does_not_hang_us(run, tmp_path):
    code = f"import subprocess as s; {RIGHT}; p = s.Popen(['sleep', '600'], start_new_session=True)"
    assert (
        run(python(f"{code}; open(r'{tmp_path}/pid', 'w').write(str(p.pid))")).outcome.code == "AC"
    )
    os.kill(int((tmp_path / "pid").read_text()), signal.SIGKILL)


def test_unread_input_blocks_nothing_and_only_the_ends_of_stderr_are_kept():
    launch = Launch(command=python("sys.stderr.write('x' * 999999)").command)
    done = run_process(launch, b"0" * 10**7, Limits(seconds=30))
    assert (done.status, done.overrun, len(done.stderr)) == (0, None, STDERR_KEPT)


@linux_only
@pytest.mark.parametrize(("megabytes", "verdict"), [(100, "RE"), (1024, "AC"), (0, "AC")])
def test_the_memory_limit(run, megabytes, verdict):
    assert (
        run(python(f"x = bytes(200 * 2**20); {RIGHT}"), megabytes=megabytes).outcome.code == verdict
    )


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("java"), reason="needs Java")
@posix_only
def test_java_starts_under_a_small_limit_whatever_its_options(run, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Dunrelated=1")
    assert run(shell("java -version && echo Failed!"), megabytes=256).outcome.code == "AC"
    assert run(Program(command=["java", "-version"]), megabytes=256).outcome.code == "PE"


@pytest.mark.parametrize("code", ["time.sleep(600)", "while True: pass"])
def test_a_sleeper_and_a_spinner_run_out_of_time(run, code):
    assert run(python(code), seconds=0.15).outcome.code == "TLE"


@pytest.mark.slow
@linux_only
def test_waiting_for_a_core_does_not_count(run):
    """Eight busy processes on its core stretch a third of a second of work to about three."""
    pinned = f"os.sched_setaffinity(0, {{{min(os.sched_getaffinity(0))}}})\n"
    rivals = [subprocess.Popen(python(pinned + "while True: pass").command) for _ in range(8)]
    try:
        trial = run(python(f"{pinned}while time.process_time() < 0.35: pass\n{RIGHT}"), seconds=1)
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert trial.outcome.code == "AC"


@pytest.mark.slow
def test_where_the_clock_is_unfair_a_time_out_is_run_again_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(clock, "IS_FAIR", False)
    mark = repr(str(tmp_path / "ran"))
    slow_once = python(f"if not os.path.exists({mark}): os.mkdir({mark}); time.sleep(600)\n{RIGHT}")
    assert (
        Runner(Conditions(limits=Limits(seconds=3)), tmp_path, jobs=2)
        .trial(slow_once, TASK)
        .outcome.code
        == "AC"
    )


@pytest.mark.slow
@posix_only
def test_a_program_that_always_hangs_is_spared_most_cases(tmp_path):
    runner = Runner(Conditions(limits=Limits(seconds=0.3)), tmp_path, jobs=2)
    _, trials = runner.trials(shell(f"echo >> {tmp_path}/runs; sleep 600"), [TASK] * 50)
    assert len((tmp_path / "runs").read_text()) <= 8
    assert {
        (trial.outcome.code, "the rest were not run" in str(trial.message)) for trial in trials
    } == {("TLE", True)}


def test_a_full_disk_is_our_error(run, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: type("Usage", (), {"free": 2**20}))
    assert run(python("sys.exit(1)")).outcome.code == "RE"
    with pytest.raises(OSError, match="No space"):
        run(python("sys.exit('No space left on device')"))


def test_a_complaint_of_no_space_stops_nobody_while_a_run_has_room(run, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: type("Usage", (), {"free": 2**26}))
    assert run(python("sys.exit('No space left on device')")).outcome.code == "RE"


def test_a_full_tmpdir_is_our_error_though_we_work_elsewhere(run, tmp_path, monkeypatch):
    def usage(path):
        return type("Usage", (), {"free": 0 if path == os.environ["TMPDIR"] else 2**40})

    monkeypatch.setenv("TMPDIR", str(fill(tmp_path / "full", {"filler": ""})))
    monkeypatch.setattr(shutil, "disk_usage", usage)
    with pytest.raises(OSError, match=r"No space.*full"):
        run(python(RIGHT))


@posix_only
def test_a_run_that_the_system_killed_is_run_again(run, tmp_path):
    assert run(shell(f"mkdir {tmp_path}/ran && kill -9 $$; echo Failed!")).outcome.code == "AC"
    assert run(shell("kill -9 $$")).outcome.code == "RE"


@pytest.mark.parametrize(
    ("status", "words"),
    [(3221225477, "access violation"), (3221225781, "missing DLL"), (3, "status 3")],
)
def test_windows_statuses_in_words(status, words):
    assert words in str(
        Run(stdout=b"", stderr=b"", status=status, seconds=0, overrun=None).ending()
    )


@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_program_too(tmp_path, number):
    fill(tmp_path, {"a.in": PROBLEM})
    script = "sleep 600 & echo $! > draft; mv draft pid; wait"
    with start("test", ".", "--time-limit", 600, "--", "sh", "-c", script, cwd=tmp_path) as process:
        while not (tmp_path / "pid").exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(number)
        assert (process.communicate(timeout=60), process.returncode) == ((b"", b""), 128 + number)
    assert is_gone(tmp_path / "pid")


def test_file_io_is_suggested_and_works_with_a_relative_path(tmp_path):
    code = "assert open('input.txt').read(); open('output.txt', 'w').write('Failed!')"
    fill(
        tmp_path,
        {"cases/a.in": PROBLEM, "my program.py": code, "input.txt": "x", "output.txt": "x"},
    )
    assert "or --file-io if" in llk("test", "cases", "--", "my program.py", cwd=tmp_path).stdout
    done = llk("test", "cases", "--file-io", "--", sys.executable, "my program.py", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "1 of 1 case passed\n")
    assert (tmp_path / "output.txt").read_text() == "x"
    assert os.listdir(tmp_path / "cases") == ["a.in"]


@posix_only
def test_a_failure_has_a_picture_and_a_command_that_repeats_it(tmp_path):
    fill(tmp_path, {"a b.in": PROBLEM, "c.in": SAMPLE_IN})
    script = r"echo Failed!; printf '\033[2J' >&2"
    done = llk("test", ".", "--outside", "--time-limit", 30, "--", "sh", "-c", script, cwd=tmp_path)
    assert done.returncode == 1
    assert "WA   a b: query 1 (0 0 0 2, input line 3)" in done.stdout
    assert "[1] 2 [1]" in done.stdout
    assert "stderr: \\x1b[2J" in done.stdout
    report = done.stdout.split("\n\n")[0]
    again = llk(*shlex.split(report.split("repeat: llk-judge ")[1]), cwd=tmp_path)
    assert again.stdout == f"{report}\n\n0 of 1 case passed (1 WA)\n"


@pytest.mark.slow
@needs_compiler
@posix_only  # it is C++17, and the g++ that runs under Wine is older
def test_the_model_solution_passes_a_generated_suite(tmp_path):
    llk("gen", "suite", tmp_path, "--seed", 5)
    assert llk("test", tmp_path, "--exact", "--", PROGRAMS / "line_scan.cpp").returncode == 0


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_gets_progress_and_colour(tmp_path, monkeypatch, no_colour):
    monkeypatch.setitem(ENVIRONMENT, "NO_COLOR", no_colour)
    monkeypatch.setitem(ENVIRONMENT, "TERM", "xterm")
    fill(tmp_path, {"a.in": PROBLEM, "b.in": PROBLEM})
    ours, theirs = os.openpty()
    args = "test", tmp_path, "--jobs", 1, "--", "sleep", 0.25
    with start(*args, stdout=theirs, stderr=theirs):
        shown = b""
        while b"cases passed" not in shown:
            shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"\rrun 2 of 2" in shown
    assert (b"\x1b[" in shown) == (not no_colour)


@pytest.mark.parametrize(
    ("code", "error", "advised"),
    [
        ("def f(n): return [][n] if n > 1 else f(n + 1)\nf(0)", "IndexError", False),
        ("open('input.txt'); 1 / 0", "FileNotFoundError", False),
        (f"open('in.txt'); {RIGHT}", "FileNotFoundError", True),
    ],
)
def test_a_crash_names_its_error_and_advice_needs_evidence(run, code, error, advised):
    trial = run(python(code))
    assert f"ended with exit status 1 ({error}" in str(trial.message)
    assert trial.stderr[-1].startswith(error)
    assert ("--file-io" in trial.message.text("en")) == advised


@pytest.mark.parametrize(
    ("code", "forgiven"),
    [
        (RIGHT, set()),
        (f"{RIGHT}; sys.stdin.read(); input()", {"exit"}),
        ("print('Your move: failed')", {"prompts", "case", "punctuation"}),
        ("open('in.txt').read(); open('out.txt', 'w').write('Failed!')", {"files"}),
        (
            "print('Done.'); open('output.txt', 'w').write('Failed!'); sys.exit(1)",
            {"files", "exit"},
        ),
    ],
)
def test_lenient_says_what_it_forgave_and_when_it_would_have_helped(run, code, forgiven):
    trial, strict = run(python(code), lenient=True), run(python(code))
    assert (trial.outcome.code, trial.forgiven) == ("AC", forgiven)
    assert (strict.outcome.code != "AC", strict.forgivable) == (bool(forgiven), bool(forgiven))


@pytest.mark.parametrize(
    "code", ["sys.exit(1)", "print('succeed'); sys.exit(1)", f"{RIGHT}; {RIGHT}; {RIGHT}"]
)
def test_lenient_forgives_no_substance(run, code):
    assert run(python(code), lenient=True).outcome.code != "AC"
    assert not run(python(code)).forgivable


@pytest.mark.parametrize(
    "command", ["test . -- a.py", pytest.param("grade --no-sandbox . a.py", marks=pytest.mark.slow)]
)
def test_exact_and_lenient_and_route_none_reach_the_program(tmp_path, command):
    code = "print('Succeed!\\n(0,0)\\n(0,1)\\n(0,2)')"
    fill(
        tmp_path,
        {"a.in": lines("1 0 1 / 2 2 2 / 0 0 0 2"), "a.py": code, "b.py": "print('SUCCEED')"},
    )

    def status(*options, program="a.py"):
        name, *rest = command.replace("a.py", program).split()
        return llk(name, *options, *rest, cwd=tmp_path).returncode

    assert (status(), status("--exact"), status("--route", "none")) == (0, 1, 1)
    assert status("--route", "none", program="b.py") == 1
    assert status("--route", "none", "--lenient", program="b.py") == 0


@pytest.mark.parametrize("megabytes", [250, 1024])
def test_large_stacks_leave_room_for_many_threads(run, megabytes):
    code = "for _ in range(5): threading.Thread(target=time.sleep, args=[0.1]).start()"
    assert (
        run(python(f"import threading\n{code}\n{RIGHT}"), megabytes=megabytes).outcome.code == "AC"
    )


@pytest.mark.parametrize(
    ("format", "problem", "answer"),
    [
        ("zoj2411", "1 2 / 1 1 / 1 / 1 1 1 2 / 0 0", "2"),
        ("poj1101", "1 1 / X / 0 0 0 0", "Board #1:"),
    ],
)
def test_own_files_are_noticed_in_every_format(run, format, problem, answer):
    task = make_task(lines(problem).encode(), make_settings(format))
    program = python(f"open('Output.txt', 'w').write({answer!r})")
    assert run(program, task=task, lenient=True).forgiven == {"files"}


def test_own_files_are_noticed_behind_a_complaint_that_looks_like_a_verdict(run):
    program = python("print('Failed!' if os.path.exists('input.txt') else 'Open failed\\nFailed')")
    assert run(program, lenient=True).outcome.code == "AC"


def test_ctrl_c_while_work_is_being_handed_out_ends_the_work_that_began():
    workers, began, ended = Workers(2), threading.Event(), []

    def items():
        yield 1
        began.wait()
        raise KeyboardInterrupt

    def work(item):
        began.set()
        ended.append(workers.cancelled.wait(20))

    with pytest.raises(KeyboardInterrupt):
        workers.map(work, items())
    assert ended == [True]


def test_a_start_that_the_system_refuses_names_the_program(monkeypatch):
    def refuse(*args, **options):
        raise OSError(22, "Internal error")

    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(OSError) as caught:
        run_process(Launch(command=["a.exe"]), b"", Limits())
    assert str(of_system(caught.value)) == "a.exe: internal error"


def test_own_files_may_be_named_as_on_windows(run):
    program = python(r"open('.\\input.txt'); open('.\\output.txt', 'w').write('Failed!')")
    assert run(program, lenient=True).forgiven == {"files"}
