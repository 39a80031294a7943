"""Hand-ins that are built and run, and the gradebook."""

import csv
import io
import shutil
import signal
import sys
import time
from pathlib import Path

import pytest

from tests.helpers import fill, lines, llk, needs_compiler, posix_only, start, zipped

PROBLEM = lines("1 2 1 / 3 4 5 / 0 0 0 2")
RIGHT = "print('Failed!')"


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"))))


@needs_compiler
def test_a_class_is_graded(tmp_path):
    files = {
        "cases/=a.in": PROBLEM,
        "cases/b.in": lines("1 1 0 / 0 0 0 / 0 0 0 1"),
        "class/张\u3000三/main.py": RIGHT,
        "class/李四/main.py": "def",
        "class/王五.zip": zipped(
            {
                "p/main.c": "extern char* t;\nint puts(const char*);\nvoid main() { puts(t); }",
                "p/text.c": 'char* t = "=1+1";',
            }
        ),
        "class/赵六/main.c": "int main() { oops }",
        "class/=cmd.py": "raise SystemExit(3)",
    }
    args = "cases", "class", "--csv", "out.csv"
    done = llk("grade", "--no-sandbox", *args, cwd=fill(tmp_path, files))
    header, *rows = rows_of(tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert header == ["submission", "score", "cases", "verdict", "'=a", "b", "first fault"]
    assert [[row[0].replace("\\", "/"), *row[1:6]] for row in rows] == [
        ["class/=cmd.py", "0", "2", "RE", "RE", "RE"],
        ["class/张\u3000三/main.py", "1", "2", "WA", "AC", "WA"],
        ["class/李四/main.py", "0", "2", "CE", "CE", "CE"],
        ["class/王五.zip", "0", "2", "PE", "PE", "PE"],
        ["class/赵六/main.c", "0", "2", "CE", "CE", "CE"],
    ]
    assert "oops" in rows[4][6] and "void main" in rows[3][6]
    assert not any(cell.startswith("=") for row in rows for cell in row)
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 6)
    assert done.stderr == "llk-judge: read the plain layout with 5 students\n"


def test_a_row_has_the_worst_verdict_and_the_first_fault(tmp_path):
    cases = {f"{name}.in": lines(f"{n} 2 1 / 3 4 5 / 0 0 0 2") for n, name in enumerate("abcd")}
    code = "print({'0': 'Succeed!', '2': '?', '3': 'Failed!'}[input()[0]])"
    llk(
        "grade",
        "--no-sandbox",
        ".",
        "a.py",
        "--csv",
        "out.csv",
        cwd=fill(tmp_path, {**cases, "a.py": code}),
    )
    row = rows_of(tmp_path / "out.csv")[1]
    assert row[1:-1] == ["1", "4", "RE", "WA", "RE", "PE", "AC"]
    assert row[-1].startswith("a: query 1")


EACH = ["h/a.py", "h/b.py", "h/queue.py"]
OWN_COMMAND = ["--run", f'"{Path(sys.executable).as_posix()}" {{source}}']


@pytest.mark.parametrize("args", [["h"], EACH, EACH + OWN_COMMAND], ids=range(3))
def test_nobody_sees_a_classmates_files(tmp_path, args):
    files = {
        "a.in": PROBLEM,
        "h/a.py": f"import queue\n{RIGHT}",
        "h/b.py": "import a\npass",
        "h/queue.py": RIGHT,
    }
    done = llk("grade", "--no-sandbox", "a.in", *args, cwd=fill(tmp_path, files))
    assert [line.split()[3] == "AC" for line in done.stdout.splitlines()[1:]] == [True, False, True]


@posix_only
def test_templates_are_split_before_they_are_filled(tmp_path):
    name = "a b; touch {exe} $(x).sh"
    options = "--build", "cp {source} {exe}", "--run", "env LANGUAGE=C# sh {exe}"
    done = llk(
        "grade",
        "--no-sandbox",
        ".",
        name,
        *options,
        cwd=fill(tmp_path, {"a.in": PROBLEM, name: "echo Failed!"}),
    )
    assert (done.returncode, done.stdout.split()[-2:]) == (0, ["1/1", "AC"])


def test_a_missing_compiler_is_no_students_fault(tmp_path):
    fill(tmp_path, {"a.in": PROBLEM, "x.java": "class X {}"})
    done = llk("grade", "--no-sandbox", ".", "x.java", "--build", "javacc {source}", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, "llk-judge: error: javacc: no such program\n")
    done = llk("grade", "--no-sandbox", ".", "x.java", cwd=tmp_path, env={"PATH": str(tmp_path)})
    assert (done.returncode, "Install a JDK" in done.stderr) == (2, True)


@posix_only
def test_an_interrupted_grade_prints_the_finished_rows(tmp_path):
    hanging = f"import time\nopen(r'{tmp_path}/started', 'w')\ntime.sleep(600)"
    fill(tmp_path, {"a.in": PROBLEM, "h/a.py": RIGHT, "h/b.py": hanging})
    with start(
        "grade", "--no-sandbox", "a.in", "h", "--jobs", 1, "--time-limit", 600, cwd=tmp_path
    ) as process:
        while not (tmp_path / "started").exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        table = process.communicate(timeout=60)[0].decode()
    assert (process.returncode, [row.split() for row in table.splitlines()[1:]]) == (
        130,
        [["a", "100", "1/1", "AC"]],
    )


def test_python_brings_its_data_along_from_a_folder_and_from_a_zip(tmp_path):
    files = {"main.py": "print(open(__file__[:-7] + 'word.ini').read())", "word.ini": "Failed!"}
    fill(tmp_path, {"a.in": PROBLEM, "h/b.zip": zipped(files)})
    fill(tmp_path / "h/c", files)
    assert llk("grade", "--no-sandbox", "a.in", "h", cwd=tmp_path).returncode == 0


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_two_java_programs_of_one_student_stay_apart(tmp_path):
    main = "import lib.Say; class Main { public static void main(String[] a) { Game.go(); } }"
    game = "import lib.*; class Game { static void go() { System.out.println(Say.WORD); } }"
    files = {
        f"h/s/{v}/{name}.java": text
        for v in "ab"
        for name, text in (("Main", main), ("Game", game))
    }
    files["h/s/lib/Say.java"] = (
        'package lib; public class Say { public static String WORD = "Failed!"; }'
    )
    done = llk(
        "grade",
        "--no-sandbox",
        "a.in",
        "h/s",
        "--layout=students",
        "--time-limit",
        30,
        cwd=fill(tmp_path, {**files, "a.in": PROBLEM}),
    )
    assert (done.returncode, done.stdout.count("AC")) == (0, 2)


@pytest.mark.parametrize(
    "command", ["grade --no-sandbox ex h --lenient", "test ex --lenient -- h/ann/a.py"]
)
def test_lenient_serves_the_files_beside_a_python_program(tmp_path, command):
    code = """import pathlib, words
here = pathlib.Path(__file__).parent
first = (here / "input.txt").read_text()[0]
with (here / "output.txt").open("a") as file:
    file.write(words.BY_TILE[first])
"""
    files = {
        "ex/a.in": lines("1 2 1 / 3 4 5 / 0 0 0 2"),
        "ex/b.in": lines("2 2 1 / 3 4 5 / 0 0 0 1"),
        "h/ann/a.py": code,
        "h/ann/words.py": r"BY_TILE = {'1': 'Failed!', '2': 'Succeed!\n(0,0)\n(0,1)'}",
    }
    if command.startswith("grade"):
        files |= {"h/ann/input.txt": "1", "h/ann/output.txt": "Failed!\n"}
    done = llk(*command.split(), cwd=fill(tmp_path, files))
    assert done.returncode == 0 and "its own" in done.stdout


@pytest.mark.parametrize(
    ("use", "other", "rows"),
    [
        ("import heapq\nheapq.heapify([])", "def solve(): pass", 1),
        ("import heapq as h\nh.heapify([])", "def solve(): pass", 1),
        ("from heapq import heapify", "def main(): heapify\nstatus = main()", 2),
    ],
)
def test_a_file_named_for_a_standard_module_does_not_hide_it(tmp_path, use, other, rows):
    fill(tmp_path, {"a.in": PROBLEM, "h/amy.py": f"{use}\n{RIGHT}", "h/heapq.py": other})
    llk("grade", "--no-sandbox", "a.in", "h", "--csv", "out.csv", cwd=tmp_path)
    _, *table = rows_of(tmp_path / "out.csv")
    assert (table[0][3], len(table)) == ("AC", rows)
    assert llk("test", "a.in", "--", "h/amy.py", cwd=tmp_path).returncode == 0


SAYS = '#include <stdio.h>\nvoid say() { puts("Failed!"); }'
READS = "import os\nprint(open(os.path.join(os.path.dirname(__file__), 'say.txt')).read())"


def including(name):
    return f'#include "{name}"\nint main() {{ say(); }}'


LAYOUTS = {
    "guarded-module": {
        "src/main.py": "import game\ngame.run()",
        "src/game.py": f"def run(): {RIGHT}\nif __name__ == '__main__': run()",
    },
    "library-beside": {
        "src/main.py": "import sys\nsys.path.append(sys.path[0] + '/../lib')\nimport game",
        "lib/game.py": RIGHT,
    },
    "data-folder": {"src/main.py": READS.replace("say", "data/say"), "src/data/say.txt": "Failed!"},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_source_named_inside_a_students_folder_has_that_folder(tmp_path, layout):
    students = ["ann", "bob"]
    for student in students:
        fill(tmp_path / "h" / student, LAYOUTS[layout])
    names = [f"h/{student}/src/main.py" for student in students]
    assert (
        llk(
            "grade", "--no-sandbox", "a.in", *names, cwd=fill(tmp_path, {"a.in": PROBLEM})
        ).returncode
        == 0
    )


@needs_compiler
def test_a_named_source_may_include_its_authors_program_and_no_classmates(tmp_path):
    files = {
        "a.in": PROBLEM,
        "ann/main.c": '#include "game.c"',
        "ann/game.c": '#define NAME "say.h"\n#include NAME\nint main() { say(); }',
        "ann/say.h": SAYS,
        "bob/main.c": '#include "../ann/game.c"',
    }
    llk(
        "grade",
        "--no-sandbox",
        "a.in",
        "ann/main.c",
        "bob/main.c",
        "--csv",
        "x",
        cwd=fill(tmp_path, files),
    )
    assert [row[3] for row in rows_of(tmp_path / "x")[1:]] == ["AC", "CE"]
    assert llk("test", "a.in", "--", "ann/main.c", cwd=tmp_path).returncode == 0
