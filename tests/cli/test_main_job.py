"""The command as a Unix filter, in real processes."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import llk_judge
from llk_judge.cli.group import expand_wildcards
from tests.helpers import (
    ENVIRONMENT,
    SAMPLE_IN,
    SAMPLE_OUT,
    TESTDATA,
    fill,
    lines,
    llk,
    posix_only,
    start,
)

SAMPLE = TESTDATA / "blog-sample.in"


@pytest.mark.parametrize("args", [[], ["-"], ["judge"], [SAMPLE], ["--size", "14x10", SAMPLE]])
def test_the_sample(args):
    done = llk(*args, stdin="" if SAMPLE in args else SAMPLE_IN)
    assert (done.returncode, done.stdout, done.stderr) == (0, SAMPLE_OUT, "")


def test_version():
    assert llk("--version").stdout == f"llk-judge {llk_judge.__version__}\n"


def test_verdicts_before_an_error_are_printed():
    done = llk(stdin=SAMPLE_IN + "1 2 \x9b[2J 4\n")
    assert (done.returncode, done.stdout) == (2, SAMPLE_OUT)
    assert done.stderr == "llk-judge: error: line 24: found '\\x9b', expected a whole number\n"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["missing.txt"], "missing.txt: no such file"),
        (["."], ".: "),
        (["jugde"], "did you mean judge?"),
        (["--outside", "judge"], "the command comes before its options"),
        (["--wall", "check", "a.txt"], "--wall must be a whole number"),
        (["--words", "judge", "a.txt"], "--words takes two"),
        (["--size", "14"], "ROWSxCOLUMNS"),
        (["--bogus"], "--bogus"),
        (["--compat", "blog", "--outside"], "contradicts"),
    ],
)
def test_usage_errors_are_short(args, message):
    done = llk(*args)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("llk-judge: error: ")
    assert message in done.stderr
    assert done.stderr.count("\n") <= 2


@pytest.mark.parametrize(
    ("args", "opening", "query", "answer"),
    [
        ([], "1 2 1\n0 0 0\n", "0 0 0 1\n", b"Failed!\n"),
        ([], "1,2,1\r0,0,0\r", "0,0,0,1\r", b"Failed!\n"),
        ([], "1 2 1 0\n0 0 0 0\n\n", "0 0 0 1\n", b"Failed!\n"),
        ([], "1 2 1 0 0 0\n0 0 0 0 0 0\n", "0 0 0 1\n\n# next\n", b"Failed!\n"),
        ([], "int a[2][2] = {1,2,\n0,0};\n", "0 0 0 1\n", b"Failed!\n"),
        (["--size", "1x3"], "1\n2 1\n", "0 0 0 1\n", b"Failed!\n"),
        (["--size", "1x3"], "1 2 1\n", "0 0 0 1\n", b"Failed!\n"),
        (["--format", "hdu1175"], "1 2\n1 1\n3\n", "1 1 1 2\n", b"YES\n"),
        (["--format", "zoj2411"], "", "1 2\n1 1\n1\n1 1 1 2\n", b"2\n"),
    ],
)
def test_another_program_can_drive_it_over_pipes(args, opening, query, answer):
    with start(*args, bufsize=0) as process:
        process.stdin.write(opening.encode())
        for _ in range(3):
            process.stdin.write(query.encode())
            assert process.stdout.readline() == answer
    assert process.returncode == 0


@posix_only
def test_a_closed_pipe_ends_it_quietly(tmp_path):
    (tmp_path / "in").write_text(lines("1 2 1 / 0 0 0") + "0 0 0 1\n" * 100_000)
    with start(tmp_path / "in") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
def test_ctrl_c_ends_it_quietly():
    with start(bufsize=0) as process:
        process.stdin.write(lines("1 2 1 / 0 0 0 / 0 0 0 1").encode())
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full, start(SAMPLE, stdout=full) as process:
        assert process.stderr.read() == b"llk-judge: error: no space left on device\n"
        assert process.wait() == 2


@posix_only
def test_bare_on_a_terminal_it_shows_help():
    ours, theirs = os.openpty()
    with start(stdin=theirs) as process:
        assert b"Usage: llk-judge input.txt" in process.communicate(timeout=60)[1]
    os.close(ours)
    os.close(theirs)


def loaded_modules(code):
    script = f"import atexit, sys\natexit.register(lambda: print(*sys.modules))\n{code}"
    done = subprocess.run([sys.executable, "-c", script, SAMPLE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())


def test_the_library_does_not_import_click():
    assert "click" not in loaded_modules("import llk_judge")


def test_the_main_job_imports_nothing_slow():
    ours = loaded_modules("from llk_judge.cli import main; main()") - loaded_modules("")
    slow = {"click", "importlib.metadata", "subprocess", "json", "random", "pathlib", "dataclasses"}
    layers = {f"llk_judge.{name}" for name in ("core.check", "core.play", "testing", "teaching")}
    assert "llk_judge.core.replay" in ours
    assert not ours & (slow | layers)


PLAIN = [
    (SAMPLE_IN, ""),
    (SAMPLE_IN, "--strict"),
    ("\n".join(SAMPLE_IN.split()), ""),
    ("\ufeff\r\n2 4 \r\n1 0 -1 1 \r\n 12 0 0 12\r\n\r\n0 0 0 3\r\n", ""),
    ("1 2 7\n7 1\n1 1 1 2\n0 0\n", "--format hdu1175"),
    ("2 1\nXX\n1 1 2 1\n0 0 0 0\n0 0\n", "--format poj1101"),
]


def imports_the_tolerant_reader(text, args):
    code = "import llk_judge.cli as cli; cli.main()"
    command = [sys.executable, "-X", "importtime", "-c", code, *args.split()]
    done = subprocess.run(command, input=text.encode(), capture_output=True)
    assert done.returncode == 0 and done.stdout
    return b"llk_judge.core.reader.tolerant" in done.stderr


@pytest.mark.parametrize(("text", "args"), PLAIN, ids=range(len(PLAIN)))
def test_a_plain_input_never_imports_the_tolerant_reader(text, args):
    assert not imports_the_tolerant_reader(text, args)


def test_any_other_input_does():
    assert imports_the_tolerant_reader(SAMPLE_IN.replace(" ", ","), "")


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("s", "stress show shuffle solve"),
        ("--gr", "--gravity"),
        ("--outside --gravity d", "down down/up"),
        ("gen h", "handout"),
        ("grade --no-sandbox ex --len", "--lenient"),
    ],
)
def test_shell_completion(words, offered):
    variables = {"COMP_WORDS": f"llk-judge {words}", "COMP_CWORD": str(len(words.split()))}
    done = llk(env={"_LLK_JUDGE_COMPLETE": "bash_complete", **variables})
    assert done.stdout.split() == [f"plain,{word}" for word in offered.split()]


def test_wildcards_on_windows_are_only_for_our_own_file_names(tmp_path, monkeypatch):
    monkeypatch.chdir(fill(tmp_path, {"a[1].c": "", "a1.c": ""}))
    args = ["a[1].c", "a[1]*", "--run", "*", "*.py", "--", "*.c"]
    assert expand_wildcards(args) == ["a[1].c", "a[1].c", *args[2:]]


@pytest.mark.skipif(os.name != "nt", reason="only Windows has code pages")
def test_chinese_comes_out_of_a_pipe_on_windows(monkeypatch):
    monkeypatch.delitem(ENVIRONMENT, "PYTHONIOENCODING")
    with start("练习.txt") as process:
        error = process.communicate()[1]
    assert error.count(b"\r") == 0 and any(
        "练习".encode(each) in error for each in ("utf-8", "gbk")
    )


@pytest.mark.parametrize("debug", ["", "1"])
def test_a_bug_of_ours_shows_its_traceback_when_asked(debug):
    code = "import llk_judge.cli as cli; cli.judge_file = lambda *_: 1 / 0; cli.main()"
    environment = {**ENVIRONMENT, "LLK_JUDGE_DEBUG": debug}
    done = subprocess.run(
        [sys.executable, "-c", code], input="", env=environment, capture_output=True, text=True
    )
    assert done.returncode == 2 and "LLK_JUDGE_DEBUG=1" in done.stderr
    assert ("Traceback" in done.stderr) == bool(debug)
