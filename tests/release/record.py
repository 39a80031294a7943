"""Record what a released llk-judge does for scripts. `test_release.py` holds us to the record.

usage: python -m tests.release.record PATH/TO/THE/RELEASED/llk-judge

It writes VERSION.json beside this file. The record of an older release has fewer of these commands.
"""

import csv
import json
import shlex
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path
from xml.etree import ElementTree

from tests.helpers import SAMPLE_IN, fill, lines
from tests.programs.classes import playing

RECORDS = {
    path.stem: json.loads(path.read_text()) for path in sorted(Path(__file__).parent.glob("*.json"))
}

FILES = {
    "sample.in": SAMPLE_IN,
    "ring.in": lines("1 2 1 / 3 -4 3 / 0 0 0 2 / 1 0 1 2 / 0 1 0 1 / 0 1 1 1 / 0 0 0 2 / 9 9 0 0"),
    "zigzag.in": lines("1 0 2 / 0 0 2 / 0 0 1 / 0 0 2 2"),
    "contest.in": lines("2 3 / 1 2 1 / 3 3 2 / 3 / 1 1 1 3 / 2 1 2 2 / 2 1 2 2 / 0 0"),
    "board.in": lines("2 3 / 1 1 2 / 1 2 1"),
    "dead.in": lines("1 2 0 / 2 1 3"),
    "bad.in": lines("1 1 0 / 0 0 0 / 0 0 0 1 / 0 x 0 0"),
    "cases/a.in": lines("1 2 1 / 3 4 5 / 0 0 0 2"),
    "cases/a.out": "Failed!\n",
    "cases/b.in": lines("1 1 0 / 0 0 0 / 1 1 1 2"),
    "cases/b.args": "--one-based --size=2x3  # a comment\n",
    "cases/b.ans": "Failed!\n",
    "wrong.out": "Succeed!\n",
    "class/ann/main.py": "print('Failed!')",
    "class/bob.py": "def",
    "class/cy.py": "raise SystemExit(3)",
    "class/di.py": "print('?')",
    "walls.in": lines("1 -1 1 / 2 0 0 / 3 3 2 / 0 0 0 2 / 2 0 2 1 / 2 0 2 2"),
    "letters.in": lines("A.B / B.A / 0 0 1 2 / 0 2 1 0"),
    "counted.in": lines("2 3 / 1 2 1 / 0 0 0 / 1 / 0 0 0 2"),
    "level.json": "[[1, 2, 1], [0, 0, 2]]",
    "poj.in": "3 2\nX X\n X \n1 1 3 1\n1 1 2 2\n0 0 0 0\n0 0\n",
}

# Commands whose standard output is a result.
RESULTS = """
sample.in
judge sample.in --route cells
sample.in --route corners --strict
sample.in --route none
sample.in --json
sample.in --compat blog
ring.in --outside
ring.in --outside --json --route cells
ring.in --one-based --json
zigzag.in --prefer turns
zigzag.in --size 3x3
contest.in --format hdu1175
contest.in --format zoj2411
contest.in --format zoj2411 --json --prefer turns
bad.in
absent.in
sample.in --format hdu1175 --outside
moves sample.in
moves board.in --outside --one-based
hint sample.in
hint dead.in
solve board.in --outside
solve dead.in
shuffle board.in --seed 1
shuffle sample.in --seed 2
shuffle board.in --seed 3 --solvable --outside
shuffle dead.in --seed 1 --solvable
gen board --seed 1
gen board --seed 2 --solvable
gen board --seed 3 --solvable --outside --size 9x21 --kinds 7
gen board --seed 4 --solvable --size 120x90
gen board --seed 1 --kinds 49
gen case --seed 1
gen case --seed 2 --queries 200 --outside --one-based --size 7x30
gen case --seed 3 --format hdu1175
gen case --seed 4 --format zoj2411 --size 5x5
check cases/a.in cases/a.out
check cases/a.in wrong.out cases/a.out
check cases/a.in dead.in
check cases/a.in cases/a.out wrong.out
check --protocol hustoj cases/a.in cases/a.out wrong.out
check --protocol kattis cases/a.in cases/a.out .
sample.in --turns 1
sample.in --turns any --keep-tiles --json
sample.in --words Y,N --route none
sample.in --gravity left/right --outside
walls.in --wall -1 --gravity down
walls.in --empty 2 --route cells
letters.in --letters
counted.in --size-line --count-line
poj.in --format poj1101
solve level.json
moves letters.in --letters --keep-tiles
gen board --seed 1 --solvable --gravity down --border
gen board --seed 2 --letters
gen case --seed 5 --format poj1101
gen case --seed 6 --wall -1 --turns 3 --size-line --count-line
""".strip().splitlines()

# Commands that print sentences. Their exit status and the file `made` are the result.
REPORTS = """
test cases --junit made
test cases/a.in
test absent
test cases --junit made -- class/ann/main.py
test cases -- class/bob.py
grade cases class --csv made
grade cases/a.in class/ann
stress --seed 1 --seconds 0.1 -- class/di.py
show sample.in --query 99
solve sample.in --seconds 0
""".strip().splitlines()

SUITES = [
    "--seed 1",
    "--seed 2 --outside --one-based --size 6x9",
    "--seed 1 --format hdu1175",
    "--seed 1 --format zoj2411",
    "--seed 1 --format poj1101",
    "--seed 3 --gravity down --border --route none",
    "--seed 4 --turns 1 --wall -1 --empty 7 --keep-tiles",
    "--seed 5 --turns any --letters --size-line --count-line --words Y,N",
]

# A class, the cases of `gen suite --seed 1` that it is graded on, and the command for that.
CLASS = {
    "h/ann.py": playing("line-scan"),
    "h/bob/main.py": playing("visited-cell"),
    "h/cy.py": playing("keeps-both-tiles"),
    "h/di.py": "def",
    "h/张三.py": playing("straight-only") + "sys.exit(3)",
}
CASES = ("01", "02", "03", "09", "12", "17", "18", "23", "24")
GRADE = "grade ex h --lenient --time-limit 30 --report r"
APPEALS = "Student;Mark;Reason\r\nDI;55,5;a typo\r\n张三;60;申诉\r\n"

# From 2.0.0 on the class has a roster, which is Canvas's. Eve has a mark and no hand-in.
ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section,Lab (123)
    Points Possible,,,,,20.00
"Lee, Ann",11,101,ann,A,
"Ray, Bob",12,102,bob,A,
"Fox, Cy",13,103,cy,A,
"Wu, Di",14,104,di,A,
张三,15,105,zs,A,
"Orr, Eve",16,106,eve,A,
"""
GRADE_WITH_ROSTER = f"{GRADE} --roster class.csv --column Lab"
APPEALS_OUT_OF_20 = "student,mark out of 20,reason\ndi,11.5,a typo\n105,12,申诉\n106,20,ill\n"


def running(executable):
    """Return a function that runs a command line of a release, as `llk` does for today's."""

    def command(*args, cwd):
        done = subprocess.run([executable, *args], cwd=cwd, input=b"", capture_output=True)
        done.stdout = done.stdout.decode()
        return done

    return command


def after_upgrade_steps(command):
    """Return a function that runs a command line of release 1 as the changelog says to."""

    def upgraded(*args, cwd):
        if args[0] == "grade" or (args[0] == "test" and "--" in args):
            (cwd / "cases/b.ans").unlink(missing_ok=True)  # it is wrong by the rule
        if args[0] == "grade":
            return command(*args, "--no-sandbox", cwd=cwd)
        return command(*args, cwd=cwd)

    return upgraded


def run(command, words, folder):
    return command(*shlex.split(words), cwd=folder)


def digest(data):
    return sha256(data).hexdigest()[:12]


def result(command, words, folder):
    done = run(command, words, fill(folder, FILES))
    output = done.stdout.encode()
    return [done.returncode, digest(output) if output[600:] else done.stdout]


def report(command, words, folder):
    status, made = run(command, words, fill(folder, FILES)).returncode, folder / "made"
    if "--csv" in words:
        header, *rows = csv.reader(made.read_text("utf-8").splitlines())
        return [status, header, *([row[0].replace("\\", "/"), *row[1:-1]] for row in rows)]
    if "--junit" in words:
        kept = ("name", "classname", "tests", "failures", "errors", "type")
        nodes = ElementTree.parse(made).iter()
        return [status, *([node.tag, *filter(None, map(node.get, kept))] for node in nodes)]
    return [status]


def suite(command, words, folder):
    run(command, f"gen suite suite {words}", folder)
    return {path.name: path.read_bytes().decode() for path in sorted(folder.glob("suite/*"))}


def case_digests(files):
    cases = {}
    for name, text in files.items():
        cases[name.split(".")[0]] = cases.get(name.split(".")[0], "") + text
    return {name: digest(text.encode()) for name, text in cases.items()}


def fill_class(folder, suite_files):
    cases = {f"ex/{name}": text for name, text in suite_files.items() if name.startswith(CASES)}
    return fill(folder, {**cases, **CLASS})


def course_folder(command, suite_files):
    """Return every file of a course after a first run, some appeals, and a second run."""
    with tempfile.TemporaryDirectory() as name:
        folder = fill(fill_class(Path(name), suite_files), {"class.csv": ROSTER})
        run(command, GRADE_WITH_ROSTER, folder)
        run(command, GRADE_WITH_ROSTER, fill(folder, {"r/adjust.csv": APPEALS_OUT_OF_20}))
        files = sorted(filter(Path.is_file, folder.rglob("*")))
        return {path.relative_to(name).as_posix(): path.read_bytes().decode() for path in files}


def main():
    command = after_upgrade_steps(running(sys.argv[1]))

    def each(observe, commands):
        for words in commands:
            with tempfile.TemporaryDirectory() as folder:
                yield words, observe(command, words, Path(folder))

    suites = dict(each(suite, SUITES))
    record = {
        "results": dict(each(result, RESULTS)),
        "reports": dict(each(report, REPORTS)),
        "seeds": {words: case_digests(files) for words, files in suites.items()},
        "suites": {words: suites[words] for words in SUITES[:2]},
        "course folder": course_folder(command, suites[SUITES[0]]),
    }
    version = run(command, "--version", ".").stdout.split()[-1]
    Path(__file__).with_name(f"{version}.json").write_text(json.dumps(record, indent=1) + "\n")


if __name__ == "__main__":
    main()
