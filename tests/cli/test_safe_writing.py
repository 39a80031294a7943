"""An output option replaces only what is empty or of its own kind."""

import subprocess
import sys

import pytest

from tests.helpers import COMMAND, few_quick, fill, lines, llk, posix_only

PROBLEM = lines("1 2 1 / 3 4 5 / 0 0 0 2")
FILES = {
    "ex/a.in": PROBLEM,
    "ex/a.out": "Failed!\n",
    "ex/a.args": "",
    "ex/b.in": PROBLEM,
    "h/ann.py": "print('Failed!')",
    "h/bob/main.py": "print('Failed!')",
    "h/bob/empty.py": "",
    "notes.txt": "mine",
    "routes.out": "Succeed!\n(0,1)\n(0,2)\n(1,2)\n",
    "marks.csv": "学号,成绩\n2021001,90\n2021002,85\n2021003,77\n",
    "level.json": "[[1, 0, 1], [2, 0, 2]]",
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "args",
    [
        "grade --no-sandbox ex --csv h/ann.py h/bob",
        "grade --no-sandbox ex h --csv h/bob/empty.py",
        "grade --no-sandbox ex --csv h/bob/empty.py h/ann.py",
        "grade --no-sandbox ex h --csv ex/a.out",
        "grade --no-sandbox ex h --report h",
        "show --svg ex/a.in ex/b.in",
        "test ex --junit ex/a.args",
        "test ex --junit ex/b.args",
        "test ex --junit notes.txt",
        "stress --save notes.txt -- h/ann.py",
        "stress --save routes.out -- h/ann.py",
        "stress --save marks.csv -- h/ann.py",
        "stress --save level.json -- h/ann.py",
        "check ex/a.in ex/a.out ex/a.out notes.txt",
        "export notes.txt --for fps",
    ],
)
def test_a_slip_is_refused_before_the_work(tmp_path, args):
    before = contents(fill(tmp_path, FILES))
    done = llk(*args.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (3 if "check" in args else 2, "")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "args",
    few_quick(
        [
            "grade --no-sandbox ex h --csv x",
            "test ex --junit x",
            "show ex/a.in --svg x",
            "stress --save x -- h/ann.py",
        ],
        3,
    ),
)
def test_a_file_of_our_kind_is_replaced_unless_it_is_read_only(tmp_path, args):
    target = fill(tmp_path, {**FILES, "x": ""}) / "x"
    assert llk(*args.split(), cwd=tmp_path).returncode < 2
    target.write_bytes(target.read_bytes() + b"\n\n")
    assert llk(*args.split(), cwd=tmp_path).returncode < 2
    assert target.read_bytes().strip() and not target.read_bytes().endswith(b"\n\n")
    target.chmod(0o444)
    assert "read-only" in llk(*args.split(), cwd=tmp_path).stderr


@posix_only
def test_standard_input_is_an_input_too(tmp_path):
    with (fill(tmp_path, {"a": ""}) / "a").open() as file:
        done = subprocess.run(
            [*COMMAND, "show", "--svg", file.name], stdin=file, capture_output=True
        )
    assert b"is also an input" in done.stderr


@posix_only
def test_update_spares_links_to_inputs_programs_and_read_only_files(tmp_path):
    fill(
        tmp_path,
        {**dict.fromkeys(["a.in", "b.in", "c.in"], PROBLEM), "b.out": b"\x7fELF\0", "c.out": "x"},
    )
    (tmp_path / "a.out").symlink_to("a.in")
    (tmp_path / "c.out").chmod(0o444)
    before = contents(tmp_path)
    assert llk("test", tmp_path, "--update").stdout.endswith("(3 ERROR)\n")
    assert contents(tmp_path) == before


def test_a_gradebook_that_would_lose_rows_is_kept(tmp_path):
    llk("grade", "--no-sandbox", "ex", "h", "--csv", "g.csv", cwd=fill(tmp_path, FILES))
    whole = (tmp_path / "g.csv").read_bytes()
    assert (
        "kept" not in llk("grade", "--no-sandbox", "ex", "h", "--csv", "g.csv", cwd=tmp_path).stderr
    )
    assert (
        "kept as g.old.csv"
        in llk("grade", "--no-sandbox", "ex", "h/ann.py", "--csv", "g.csv", cwd=tmp_path).stderr
    )
    assert (tmp_path / "g.old.csv").read_bytes() == whole


@posix_only
def test_a_stream_is_written_to_and_not_replaced(tmp_path):
    with (fill(tmp_path, FILES) / "notes.txt").open("a") as log:
        subprocess.run(
            [*COMMAND, "grade", "--no-sandbox", "ex", "h", "--csv", "/dev/stdout"],
            stdout=log,
            cwd=tmp_path,
        )
    text = (tmp_path / "notes.txt").read_text()
    assert text.startswith("mine") and "submission,score" in text and "first fault\nann" in text


def test_a_program_cannot_cost_a_golden_file(tmp_path):
    before = contents(fill(tmp_path, {"input.txt": PROBLEM, "output.txt": "Failed!\n"}))
    code = "import os; open('output.txt', 'w'); os.remove('input.txt')"
    done = llk("test", ".", "--", sys.executable, "-c", code, cwd=tmp_path)
    assert (contents(tmp_path), done.stderr.count("was put back")) == (before, 2)


@pytest.mark.parametrize("name", ["marks.csv", "index.html", "students/ann.html"])
def test_a_read_only_file_of_a_report_stays(tmp_path, name):
    args = "grade", "--no-sandbox", "ex", "h/ann.py", "--report", "r"
    assert llk(*args, cwd=fill(tmp_path, FILES)).returncode == 0
    (fill(tmp_path / "r", {name: "mine"}) / name).chmod(0o444)
    assert "read-only" in llk(*args, cwd=tmp_path).stderr
    assert (tmp_path / "r" / name).read_text() == "mine"
