import re
from collections import Counter
from functools import cache
from itertools import permutations

import pytest

from llk_judge import judge_text
from llk_judge.core.check.checker import first_fault
from llk_judge.core.reader.source import Source
from llk_judge.core.settings import make_settings
from llk_judge.testing.generate.families import FAMILIES
from llk_judge.testing.generate.suites import generate_case, generate_suite
from tests import oracle
from tests.helpers import as_moves, few_quick, llk, matrix
from tests.programs import players


@cache
def suite(format, seed):
    return generate_suite(make_settings(format), seed)


def errs(player, text, format, order=players.DIRECTIONS):
    output = players.answer(player, text, format, order).encode()
    return first_fault(Source([text.encode()]), [output], make_settings(format)) is not None


def split(text):
    lines = text.splitlines()
    return matrix("\n".join(lines[:14])), as_moves("\n".join(lines[14:]))


@pytest.mark.slow
@pytest.mark.parametrize("format", ["blog", "hdu1175", "zoj2411"])
def test_the_suite_fails_every_wrong_program_and_passes_the_right_ones(format):
    texts = suite(format, 1).values()
    everyone = {**players.RIGHT, **players.WRONG}
    if format != "blog":
        everyone = {
            n: player for n, player in everyone.items() if n not in players.NO_MISTAKE_IN[format]
        }
    passed = [
        n for n, player in everyone.items() if not any(errs(player, t, format) for t in texts)
    ]
    assert passed == list(players.RIGHT)


@pytest.mark.parametrize(
    ("format", "seed"),
    [
        ("blog", 1),
        ("blog", 2),
        ("hdu1175", 1),
        ("zoj2411", 1),
    ],
)
@pytest.mark.slow
def test_one_family_catches_the_searches_in_all_24_orders(format, seed):
    texts = [text for name, text in suite(format, seed).items() if re.search(r"cross(-\d)?$", name)]
    for name, player in players.ORDER_MATTERS.items():
        for order in permutations(players.DIRECTIONS):
            assert any(errs(player, text, format, order) for text in texts), (name, order)


def test_cases_test_what_they_are_named_for():
    reasons = {
        "different|nearly": {"different-tiles"},
        "empty": {"empty-cell"},
        "same-cell": {"same-cell"},
        "three-turns|in-the-way|corner|walled|off-the": {"no-route"},
        "neighbours|straight|one-turn|two-turns|cross|too-often|only-one|along|detour": {None},
    }
    for name, text in suite("blog", 1).items():
        rows, queries = split(text)
        for pattern, expected in reasons.items():
            if re.search(pattern, name):
                assert {reason for reason, _ in oracle.play(rows, queries)[0]} == expected, name
        for query in queries if "only-one-route" in name else ():
            assert len(oracle.routes(rows, *query)) == 1
            rows = oracle.without(rows, *query)
        if "three-turns" in name:
            assert all(oracle.routes(rows, *query, turns=3) for query in queries)


@pytest.mark.parametrize(
    "options",
    few_quick(
        [
            {"outside": True, "one_based": True},
            {"size": (1, 2)},
            {"size": (2, 2), "outside": True},
            {"size": (7, 1)},
            {"size": (5, 4)},
            {"size": (40, 30)},
            {"format": "hdu1175"},
            {"format": "zoj2411", "size": (3, 9)},
            {"format": "poj1101"},
            {"format": "poj1101", "size": (1, 2)},
            {"size": (3, 4), "gravity": "up", "border": True, "wall": 1, "empty": 2},
            {
                "letters": True,
                "wall": "A",
                "size_line": True,
                "count_line": True,
                "turns": 99,
                "size": (7, 8),
            },
        ],
        2,
    ),
    ids=str,
)
def test_everything_generated_is_strict_input(options):
    game = make_settings(**options)
    texts = [*generate_suite(game, 7).values(), generate_case(game, 20, 7)]
    assert len(texts) > 1
    for text in texts:
        verdicts = judge_text(text, strict=True, json=True, **options)
        assert verdicts
        assert not (game.format.many_cases and "same-cell" in verdicts)
        if game.format.name == "hdu1175":
            assert all(0 < int(count) < 50 for count in re.findall(r"(?m)^\d+$", text))


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.slow
def test_a_query_of_four_zeros_is_never_the_last(seed):
    assert split(suite("blog", seed)["10-same-cell"])[1][:-1][0] == ((0, 0), (0, 0))


@pytest.mark.parametrize("command", ["board", "case", "suite ex"])
def test_generated_boards_keep_a_border_empty_without_gravity(command, tmp_path):
    done = llk("gen", *command.split(), "--border", "--size", "6x7", "--seed", 1, cwd=tmp_path)
    texts = [path.read_text() for path in tmp_path.glob("ex/*.in")] or [done.stdout]
    for text in texts:
        top, *middle, bottom = matrix("\n".join(text.splitlines()[:6]))
        assert top == bottom == [0] * 7
        assert all(row[0] == row[6] == 0 for row in middle) and any(map(any, middle))


def test_the_default_suite_has_at_most_60_cases():
    assert sum(family.boards for family in FAMILIES if family.applies(make_settings())) <= 60


def test_a_case_mixes_legal_moves_with_near_misses():
    rows, queries = split(llk("gen", "case", "--queries", 24, "--seed", 1).stdout)
    reasons = Counter(reason for reason, _ in oracle.play(rows, queries)[0])
    assert sum(reasons.values()) == 24
    assert set(reasons) == {None, "no-route", "different-tiles", "empty-cell", "same-cell"}
    assert reasons[None] >= 8


def test_a_suite_reports_its_seed_reads_back_and_is_never_overwritten(tmp_path):
    done = llk("gen", "suite", tmp_path / "a", "--outside", "--size", "6x4")
    seed = re.search(r"--seed (\d+)", done.stderr)[1]
    llk("gen", "suite", tmp_path / "b", "--outside", "--size", "6x4", "--seed", seed)
    assert llk("gen", "suite", tmp_path / "b").returncode == 2
    first, second = ({p.name: p.read_bytes() for p in (tmp_path / n).iterdir()} for n in "ab")
    assert first == second
    assert first["01-neighbours.args"] == b"--size 6x4 --outside\n"
    assert llk("test", tmp_path).returncode == 0
    assert (
        "01-neighbours.args is not read here" in llk("show", tmp_path / "a/01-neighbours.in").stderr
    )


@pytest.mark.parametrize(
    ("options", "mistakes"),
    few_quick(
        [
            ({"wall": -1}, [{"wall": None}]),
            ({"empty": -1}, [{"wall": 0}]),
            ({"turns": 0}, [{"turns": 1}]),
            ({"turns": 1}, [{"turns": 0}, {"turns": 2}]),
            ({"turns": 5}, [{"turns": 4}, {"turns": 6}]),
            ({"turns": "any"}, [{"turns": 9}]),
            ({"keep_tiles": True}, [{"keep_tiles": False}]),
            ({"gravity": "down/up"}, [{"gravity": each} for each in (None, "down", "up/down")]),
            ({"gravity": "left", "border": True}, [{"border": False}]),
        ]
    ),
    ids=str,
)
def test_a_suite_for_another_rule_fails_the_rules_next_to_it(options, mistakes):
    cases = [split(text) for text in generate_suite(make_settings(**options), 1).values()]

    def verdicts(rows, queries, **rule):
        for query in queries:
            yield (why := oracle.reason(rows, *query, **rule))
            rows = rows if why else oracle.after(rows, query, **rule)

    def differs(case, mistake):
        pairs = zip(verdicts(*case, **options), verdicts(*case, **{**options, **mistake}))
        return any(bool(right) != bool(wrong) for right, wrong in pairs)

    assert all(any(differs(case, mistake) for case in cases) for mistake in mistakes)


@pytest.mark.slow
def test_a_suite_fails_a_slide_through_a_wall():
    def through_walls(rows, move):
        columns = [list(column) for column in zip(*oracle.without(rows, *move))]
        for column in columns:
            spots = [at for at, value in enumerate(column) if value != -1]
            for at, value in zip(spots, sorted((column[at] for at in spots), key=bool)):
                column[at] = value
        return [list(row) for row in zip(*columns)]

    text = generate_suite(make_settings(wall=-1, gravity="down"), 1).popitem()[1]
    (rows, queries), said = split(text), []
    for query in queries:
        said.append("Failed!" if oracle.reason(rows, *query, wall=-1) else "Succeed!")
        rows = through_walls(rows, query) if said[-1] == "Succeed!" else rows
    assert said != judge_text(text, wall=-1, gravity="down", route="none").split()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["visited-cell", "rays-stop-at-visited"])
def test_the_poj_suite_fails_visited_marks_in_all_24_orders(name):
    texts = [text for case, text in suite("poj1101", 1).items() if "cross" in case]
    for order in permutations(players.DIRECTIONS):
        outputs = (players.answer_poj(players.POJ[name], text, order) for text in texts)
        assert any(out != judge_text(text, format="poj1101") for out, text in zip(outputs, texts))


@pytest.mark.slow
def test_sizes_vary_and_keep_to_what_the_problem_promises():
    def sizes(texts):
        return {
            tuple(map(int, line.split()))
            for t in texts
            for line in t.splitlines()
            if line.count(" ") == 1
        }

    assert max(columns for _, columns in sizes(suite("hdu1175", 1).values())) == 999
    varied = sizes(generate_suite(make_settings(size_line=True), 1).values())
    assert len(varied) > 9 and {(11, 48), (48, 11)} < varied
