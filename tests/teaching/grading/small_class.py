"""An exercise of two cases, and programs for it that take no time."""

import csv
import re

from tests.helpers import fill, lines, llk

CASES = {
    "ex/no.in": lines("1 2 0 / 0 0 0 / 0 0 0 1"),
    "ex/yes.in": lines("1 1 0 / 0 0 0 / 0 0 0 1"),
}
RIGHT = """import sys
n = list(map(int, sys.stdin.read().split()))
for r, c, y, x in zip(*[iter(n[6:])] * 4):
    print(f"Succeed!\\n({r},{c})\\n({y},{x})" if n[r * 3 + c] == n[y * 3 + x] else "Failed!")
"""
BROKEN = "def"


def grade(folder, files, *args):
    """Grade `h`, or what `args` start with, into the report `r`."""
    names = [] if args and not str(args[0]).startswith("-") else ["h"]
    fill(folder, {**CASES, **files})
    return llk("grade", "--no-sandbox", "ex", *names, *args, "--report", "r", cwd=folder)


def marks_in(folder, *columns):
    rows = csv.DictReader((folder / "r/marks.csv").read_text("utf-8-sig").splitlines())
    return [tuple(row[column] for column in columns or ("student", "mark")) for row in rows]


def reused(done):
    return int(re.search(r"(\d+) (result|份结果)", done.stderr)[1])


def page(folder, name):
    return (folder / "r" / name).read_text("utf-8")
