"""How the costs grow, and the cost of a folder of golden files."""

import random
from statistics import median

from llk_judge import judge_text
from llk_judge.core.settings import make_settings
from llk_judge.testing.generate.suites import generate_case
from tests.bench.timing import JUDGE, report, timed
from tests.bench.workloads import lines


def middle(command, source, runs, cap=0):
    timings = sorted(timed(command, source, cap=cap) for _ in range(runs))
    assert not any(timing.status for timing in timings), command
    return timings[len(timings) // 2]


def cells(folder, peer, runs):
    """Full boards of 18-digit values, the worst case for memory."""
    rng, timings = random.Random(1), []
    for side in (316, 1000, 3162):
        rows = lines([[rng.randrange(10**17, 10**18) for _ in range(side)] for _ in range(10)])
        (folder / "in").write_text(rows * (side // 10) + "0 0 0 1\n")
        timings.append(middle([JUDGE], folder / "in", runs))
    growth = max(b.seconds / a.seconds for a, b in zip(timings, timings[1:]))
    figures = ", ".join(f"{t.seconds:.2f} s {t.megabytes:.0f} MB" for t in timings)
    text = f"0.1, 1 and 10 million cells: {figures}; at most {growth:.1f} times (target 12)"
    return report("cells", text, growth <= 12 and timings[1].megabytes <= 100)


def queries(folder, peer, runs):
    case = generate_case(make_settings(), 100, seed=1).splitlines(keepends=True)
    timings = []
    for hundreds in (5_000, 50_000):
        (folder / "in").write_text("".join(case[:14]) + "".join(case[14:]) * hundreds)
        timings.append(middle([JUDGE], folder / "in", min(runs, 3), cap=150))
    few, many = timings
    figures = ", ".join(f"{t.seconds:.2f} s {t.megabytes:.0f} MB" for t in timings)
    growth = many.seconds / few.seconds
    text = f"0.5 and 5 million under a 150 MB cap: {figures}; {growth:.1f} times (target 12)"
    return report("queries", text, growth <= 12 and many.megabytes <= few.megabytes + 1)


def golden(folder, peer, runs):
    cases = folder / "cases"
    cases.mkdir()
    for seed in range(1000):
        text = generate_case(make_settings(), 10, seed)
        (cases / f"{seed}.in").write_text(text)
        (cases / f"{seed}.out").write_text(judge_text(text))
    script = (
        'd=$1; shift; for f in "$d"/*.in; do "$@" < "$f" | cmp -s - "${f%.in}.out" || exit; done'
    )
    pairs = [
        (timed([JUDGE, "test", cases]), timed(["sh", "-c", script, "sh", cases, *peer]))
        for _ in range(runs)
    ]
    ours, loop = (median(timing.seconds for timing in side) for side in zip(*pairs))
    text = (
        f"1,000 cases: {ours:.2f} s, shell loop {loop:.2f} s, ratio {ours / loop:.2f} (target 0.5)"
    )
    agreed = not any(timing.status for pair in pairs for timing in pair)
    return report("golden", text, agreed and ours <= loop / 2)
