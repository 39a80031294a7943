"""What building costs beyond the compiler's own time."""

import csv
import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from llk_judge.testing.run import bubblewrap, landlock
from llk_judge.testing.run.workers import core_count
from tests.bench.timing import JUDGE, report, timed
from tests.helpers import PROGRAMS, fill

BITS = "#include <bits/stdc++.h>\n"
MISTAKES = {"semicolon": "int n = 0 return n;", "full-width": "int n = 0；", "typo": "cuont++;"}


def compiled(source):
    """Return the seconds that plain g++ takes."""
    began = time.perf_counter()
    subprocess.run(["g++", "-O2", "-o", source.with_suffix(".exe"), source], capture_output=True)
    return time.perf_counter() - began


def mistake(folder, peer, runs):
    ratios = {}
    for name, line in MISTAKES.items():
        source = fill(folder, {"a.cpp": f"{BITS}int main() {{ {line} }}\n"}) / "a.cpp"
        quiet = ["sh", "-c", '"$@" 2>/dev/null', "sh", JUDGE, "stress", "--", source]
        ratios[name] = median(timed(quiet).seconds / compiled(source) for _ in range(runs))
    text = ", ".join(f"{name} {ratio:.2f}" for name, ratio in ratios.items())
    return report("mistake", f"{text} times one g++ run (target 2.5)", max(ratios.values()) <= 2.5)


def compiling(folder, peer, runs, count=100):
    """Half include bits/stdc++.h, a quarter are wrong, and one in twenty does not build."""
    right, shortest = (
        (PROGRAMS / name).read_text() for name in ("line_scan.cpp", "shortest_path.cpp")
    )
    wrong = [
        shortest,
        right.replace("tile(a) != tile(b)", "!tile(b)"),
        right.replace("high = length - 1;", "high = length - 2;"),
    ]
    broken = right.replace("cols = 10;", "cols = 10")
    texts = [wrong[n % 3] for n in range(count // 4)] + [broken] * (count // 20)
    passing = count - len(texts)
    texts += [right] * passing
    sources = {f"{n:03}.cpp": f"{BITS * (n % 2)}{text}// {n}\n" for n, text in enumerate(texts)}
    alone, handins = fill(folder / "alone", sources), fill(folder / "class", sources)
    began = time.perf_counter()
    with ThreadPoolExecutor(core_count()) as pool:
        list(pool.map(compiled, sorted(alone.iterdir())))
    plain = time.perf_counter() - began
    suite, results = folder / "class-cases", folder / "class-report"
    timed([JUDGE, "gen", "suite", suite, "--seed", 1])
    blocked = fill(folder / "blocked", {"bwrap": "#!/bin/sh\nexit 1\n"})
    (blocked / "bwrap").chmod(0o755)
    grade = [JUDGE, "grade", suite, handins, "--lenient", "--report", results]
    ways = {"none": [*grade, "--no-sandbox"]}
    if shutil.which("bwrap") and not bubblewrap.why_unusable("bwrap"):
        ways["bubblewrap"] = grade
    if landlock.version() >= landlock.OLDEST:
        ways["landlock"] = ["env", f"PATH={blocked}:{os.environ['PATH']}", *grade]
    ratios, is_right = {}, True
    for way, command in ways.items():
        ratios[way] = timed(command).seconds / plain
        with (results / "marks.csv").open(encoding="utf-8-sig") as file:
            is_right &= sum(float(row["mark"]) == 100 for row in csv.DictReader(file)) == passing
        shutil.rmtree(results)
    figures = ", ".join(f"{way} {ratio:.2f}" for way, ratio in ratios.items())
    text = f"{count} C++ hand-ins: {figures} times the {plain:.0f} s of plain g++ (target 1.2)"
    return report("compiling", text, max(ratios.values()) <= 1.2 and is_right)
