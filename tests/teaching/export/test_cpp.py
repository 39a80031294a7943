import random
import re
import subprocess

import pytest

from llk_judge import judge_text
from llk_judge.core.check.checker import first_fault
from llk_judge.core.reader.source import Source
from llk_judge.teaching.export.cpp import cpp_checker, cpp_solution
from tests.helpers import fill, needs_compiler, posix_only
from tests.programs import players
from tests.teaching.export.exported import VARIANTS, inputs_of, settings_of

PLAYERS = [*players.RIGHT.values(), *players.WRONG.values()]


def compiled(folder, source):
    fill(folder, {"a.cpp": source})
    subprocess.run(
        ["g++", "-std=c++11", "-Wall", "-Werror", "-o", "a", "a.cpp"], cwd=folder, check=True
    )
    return folder / "a"


@pytest.mark.slow
@needs_compiler
@posix_only
@pytest.mark.parametrize("variant", list(VARIANTS)[1:])
def test_the_cpp_solution_passes_its_suite(tmp_path, variant):
    settings = settings_of(variant)
    program = compiled(tmp_path, cpp_solution(settings))
    for data in map(str.encode, inputs_of(variant)):
        output = subprocess.run([program], input=data, capture_output=True, check=True).stdout
        assert first_fault(Source([data]), [output], settings) is None


def mutated(output, rng):
    rows = output.splitlines() or [""]
    at, other = rng.randrange(len(rows)), rng.choice(rows)
    rows[at : at + 1] = rng.choice(
        [
            [],
            [other],
            [rows[at], other],
            [
                re.sub(
                    r"\d+",
                    lambda n: str(int(n[0]) + rng.choice([-1, 0, 1, 10**17, 10**18])),
                    rows[at],
                )
            ],
            [rows[at].replace(",", rng.choice([" , ", ",,", ",+", ",-", ",0", "，", ",\x1a"]))],
            [
                rng.choice(["", " \t", "\x1a", "\0", "x"])
                + rows[at]
                + rng.choice(["", " \x1a", "\0", ")"])
            ],
        ]
    )
    text = rng.choice(["\n", "\r\n", "\r", "\n\n"]).join(rows)
    return text.encode(rng.choice(["utf-8"] * 5 + ["utf-8-sig", "utf-16", "gbk"]))


@pytest.mark.slow
@needs_compiler
@posix_only
@pytest.mark.parametrize("variant", ["blog", "walls", "letters"])
def test_the_cpp_checker_never_disagrees_with_check(tmp_path, variant):
    settings, rng, seen = settings_of(variant), random.Random(1), set()
    checker = compiled(tmp_path, cpp_checker(settings))
    for text in inputs_of(variant):
        fill(tmp_path, {"in": text})
        outputs = {
            judge_text(text, route=each, **VARIANTS[variant]) for each in ("auto", "corners")
        }
        for player in rng.sample(PLAYERS, 12) if variant == "blog" else ():
            outputs.add(players.answer(player, text))
        mutants = [mutated(rng.choice(sorted(outputs)), rng) for _ in range(8)]
        for output in [*map(str.encode, outputs), *mutants]:
            fault = first_fault(Source([text.encode()]), [output], settings)
            status = 0 if not fault else 2 if fault.topic == "form" else 1
            (tmp_path / "out").write_bytes(output)
            assert subprocess.call([checker, "in", "in", "out"], cwd=tmp_path) == status, output
            if status not in seen:
                assert subprocess.call([checker, "in", "out"], cwd=tmp_path) == min(status, 1)
            seen.add(status)
    assert seen == {0, 1, 2}
