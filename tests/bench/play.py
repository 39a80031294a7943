"""The solver, the dealer and the search for a move."""

import time
from collections import Counter
from statistics import median

from llk_judge import deal, solve
from tests.bench.timing import JUDGE, report, timed
from tests.bench.workloads import lines


def solver(folder, peer, runs):
    seconds, statuses = [], Counter()
    for seed in range(200):
        board = deal((8, 18), outside=True, seed=seed)
        began = time.perf_counter()
        status, moves = solve(board, seconds=5)
        seconds.append(time.perf_counter() - began)
        statuses[status] += 1
        assert all(board.play(*move).ok for move in moves)
        assert (status == "solved") == (not board.tiles())
    counts = ", ".join(f"{statuses[each]} {each}" for each in ("solved", "unsolvable", "undecided"))
    typical = f"median {median(seconds) * 1000:.0f} ms (target 50)"
    text = f"200 deals of 8x18: {counts} (target 4); {typical}"
    return report("solver", text, statuses["undecided"] <= 4 and median(seconds) < 0.05)


def dealer(folder, peer, runs):
    command = [JUDGE, "gen", "board", "--size", "50x50", "--solvable", "--seed"]
    timings = [timed([*command, seed]) for seed in range(runs)]
    worst = max(timings).seconds
    text = f"a solvable 50x50 deal: at most {worst:.2f} s (target 2)"
    return report("dealer", text, worst <= 2 and not any(timing.status for timing in timings))


def dead(folder, peer, runs):
    (folder / "in").write_text(lines([[1 + (r + c) % 2 for c in range(500)] for r in range(500)]))
    seconds, _, status = timed([JUDGE, "hint"], folder / "in")
    text = f"hint on a dead 500x500 checkerboard: {seconds:.2f} s (target 5)"
    return report("dead", text, seconds <= 5 and status == 1)
