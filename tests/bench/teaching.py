"""How often `stress` is right, and how long `assert_rule`, an adapter and a class take."""

import csv
import re
import subprocess
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import permutations, product

from llk_judge.testing import assert_rule
from tests.bench.timing import JUDGE, report, timed
from tests.helpers import PROGRAMS, fill
from tests.programs import players
from tests.programs.in_process import as_function, stress_player

ORDERS = list(permutations(players.DIRECTIONS))


def cause_found(name, format, seed, order):
    finding = stress_player(name, format, seed, order, seconds=10)
    return finding.diagnosis.cause if finding else "missed"


def causes(folder, peer, runs):
    """The searches get all 24 orders with all five seeds. The others get five of each, in pairs."""
    hunts = [
        (name, format, seed, order)
        for format, harmless in players.NO_MISTAKE_IN.items()
        for number, name in enumerate(players.WRONG)
        for seed, (place, order) in product(range(5), enumerate(ORDERS))
        if name not in harmless
        and (name in players.ORDER_MATTERS or place == (5 * number + seed) % 24)
    ]
    with ProcessPoolExecutor() as pool:
        found = list(pool.map(cause_found, *zip(*hunts), chunksize=20))
    misses = Counter(
        (*hunt[:2], cause) for hunt, cause in zip(hunts, found) if cause != players.CAUSES[hunt[0]]
    )
    wrong = sum(
        count for (_, _, cause), count in misses.items() if cause not in ("unknown", "missed")
    )
    right = len(hunts) - misses.total()
    text = f"{len(hunts)} hunts: {right} right, {wrong} wrong (targets 95% and 2%)"
    text += "".join(f"\n  {count} times {miss}" for miss, count in misses.items())
    return report("causes", text, right >= 0.95 * len(hunts) and wrong <= 0.02 * len(hunts))


def functions(folder, peer, runs):
    """Every player as a function, on boards of any size and of one. Its own time counts too."""
    slowest, misses = {"right": 0.0, "wrong": 0.0}, []
    everyone = {**players.RIGHT, **players.WRONG}
    for (name, player), size in product(everyone.items(), (None, (14, 10))):
        is_right = name in players.RIGHT or name in players.NO_MISTAKE_IN_A_FUNCTION
        began, cause = time.perf_counter(), None
        try:
            assert_rule(as_function(player), size=size, any_pair=name in players.NEED_ANY_PAIR)
        except AssertionError as error:
            cause = re.search(r"\[([a-z-]+)\]", str(error))[1]
        kind = "right" if is_right else "wrong"
        slowest[kind] = max(slowest[kind], time.perf_counter() - began)
        if cause != (None if is_right else players.CAUSES[name]):
            misses.append((name, size, cause))
    text = "assert_rule at its slowest: {right:.2f} s to pass, {wrong:.2f} s to a cause (target 2)"
    text = text.format(**slowest) + "".join(f"\n  not as expected: {miss}" for miss in misses)
    return report("functions", text, max(slowest.values()) < 2 and not misses)


def adapters(folder, peer, runs):
    """The same players in JavaScript, by the whole command, less those that need `any_pair`."""
    template = subprocess.run(
        [JUDGE, "gen", "adapter", "js"], capture_output=True, text=True
    ).stdout
    adapter, output = folder / "adapter.mjs", folder / "out"
    adapter.write_text(
        f'import {{ RIGHT, WRONG }} from "{(PROGRAMS / "players.mjs").as_uri()}";\n'
        "const player = { ...RIGHT, ...WRONG }[process.argv[2]];\n"
        + re.sub("throw .*", "return player(rows, a, b);", template)
    )
    left_out = players.NO_MISTAKE_IN_A_FUNCTION | players.NEED_ANY_PAIR
    causes = dict.fromkeys(["breadth-first", "depth-first", "line-scan"])
    causes |= {name: players.CAUSES[name] for name in players.WRONG if name not in left_out}
    slowest, misses = {"right": 0.0, "wrong": 0.0}, []
    for (name, expected), size in product(causes.items(), ([], ["--size", "14x10"])):
        command = [JUDGE, "stress", "--adapter", "--seed", 0, *size, "--", "node", adapter, name]
        timing = timed(command, sink=output)
        kind = "wrong" if expected else "right"
        slowest[kind] = max(slowest[kind], timing.seconds)
        found = re.search(r"\[([a-z-]+)\]", output.read_text())
        cause = found[1] if found else None
        if cause != expected or timing.status != bool(expected):
            misses.append((name, size, cause))
    text = "Node at its slowest: {right:.2f} s to pass, {wrong:.2f} s to a cause (targets 3, 5)"
    text = text.format(**slowest) + "".join(f"\n  not as expected: {miss}" for miss in misses)
    return report("adapters", text, slowest["right"] < 3 and slowest["wrong"] < 5 and not misses)


def classroom(folder, peer, runs):
    """Each hand-in differs in a comment, so that none is known from another."""
    right, wrong = (
        (PROGRAMS / name).read_text() for name in ("line_scan.cpp", "shortest_path.cpp")
    )
    sources = {
        "": [right] * 130,
        "shortest-path-first": [wrong] * 20,
        "pair-check": [right.replace("tile(a) != tile(b)", "!tile(b)")] * 20,
        "edge": [right.replace("high = length - 1;", "high = length - 2;")] * 20,
        "slow": ["int main() { for (volatile int n = 0;; n = 1) {} }"] * 10,
    }
    texts = [(cause, text) for cause, each in sources.items() for text in each]
    fill(folder, {f"h/{n:03}.cpp": f"{text}// {n}\n" for n, (_, text) in enumerate(texts)})
    timed([JUDGE, "gen", "suite", folder / "ex", "--seed", 1])
    command = [JUDGE, "grade", folder / "ex", folder / "h", "--lenient", "--report", folder / "r"]
    first, second = timed(command).seconds, timed(command).seconds
    with (folder / "r/marks.csv").open(encoding="utf-8-sig") as file:
        named = sum(row["cause"] == cause for row, (cause, _) in zip(csv.DictReader(file), texts))
    text = (
        f"200 C++ hand-ins: {first:.0f} s (target 360), again {second:.1f} s; {named} as expected"
    )
    return report("classroom", text, first <= 360 and named == 200)
