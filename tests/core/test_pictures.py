import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from llk_judge.core.draw.scene import scenes
from llk_judge.core.draw.svg import draw_svg
from llk_judge.core.draw.terminal import Look, draw
from llk_judge.core.reader.source import Source
from llk_judge.core.settings import make_settings
from llk_judge.testing.results.result import trial_scene
from llk_judge.testing.run.process import Run
from llk_judge.testing.run.trial import Conditions, judge_run, make_task
from tests import oracle
from tests.helpers import SAMPLE_IN, as_input, games, lines, llk, llk_process

SVG = "{http://www.w3.org/2000/svg}"
STAIRS = lines("1 0 2 / 3 0 0 / 4 5 1 / 0 0 2 2")


def scene(text, query=1, **options):
    return next(scenes(Source([text.encode()]), make_settings(**options), query))


def test_a_route_through_the_ring_with_wide_tiles():
    assert draw(
        scene(lines("7 -20 7 / 1 1 1 3"), size=(1, 3), outside=True, one_based=True), Look()
    ) == (
        "      1    2    3\n"
        "0     ┌─────────┐\n"
        "1    [7] -20   [7]\n"
        "Query 1 succeeds: (1,1) joins (1,3) with 2 turns.\n"
    )


def test_a_refused_route_in_ascii():
    assert llk_process(
        "show", "--query", 1, stdin=STAIRS, env={"PYTHONIOENCODING": "ascii"}
    ).stdout == (
        "    0  1  2\n"
        "0  [1]~x  2\n"
        "1   3  x~~x\n"
        "2   4  5 [1]\n"
        "Query 1 fails: (0,0) and (2,2) would need 3 turns, and 2 is the limit.\n"
    )


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("0 0 1 1", "walled in"),
        ("0 0 0 1", "(0,0) holds 1, (0,1) holds 2"),
        ("0 0 0 2", "(0,2) is empty"),
        ("0 0 0 0", "same cell"),
        ("0 0 5 -1", "(5,-1) is off the 2x3 board"),
    ],
)
def test_the_sentence_gives_the_reason(query, words):
    assert words in draw(scene(lines(f"1 2 0 / 3 1 0 / {query}")), Look())


def test_a_large_board_is_cropped_around_the_route():
    rows = [[0] * 300 for _ in range(300)]
    rows[100][50] = rows[250][280] = 1
    picture = draw(scene(as_input(rows, [((100, 50), (250, 280))])), Look())
    assert len(picture.splitlines()) < 40
    assert max(map(len, picture.splitlines())) < 120
    assert re.search(r"(?m)^100 .*\[1\]─+┐", picture)
    assert re.search(r"(?m)^250 .*\[1\]", picture)


@settings(max_examples=25)
@given(games(), st.booleans())
def test_every_picture_shows_the_board_of_its_moment(game, outside):
    rows, queries = game
    source = Source([as_input(rows, queries).encode()])
    each = scenes(source, make_settings(size=(len(rows), len(rows[0])), outside=outside))
    for number, drawn in enumerate(each):
        left = oracle.play(rows, queries[: max(0, number - 1)], outside)[1]
        values = [str(value) for row in left for value in row if value]
        plain = draw(drawn, Look())
        cells = [re.findall(r"-?\d+", line)[1:] for line in plain.splitlines()[1:-1]]
        assert [value for row in cells for value in row] == values
        assert re.sub(" +\n", "\n", re.sub("\x1b.*?m", "", draw(drawn, Look(colour=True)))) == plain
        texts = ElementTree.fromstring(draw_svg(drawn)).iter(f"{SVG}text")
        assert "".join(text.text for text in texts if text.get("font-weight")) == "".join(values)


def test_svg_files(tmp_path):
    for args, routes in (([], 0), (["--query", 1], 1)):
        done = llk("show", "--svg", tmp_path / "a.svg", *args, stdin=SAMPLE_IN)
        assert (done.returncode, done.stdout) == (0, "")
        assert len(ElementTree.parse(tmp_path / "a.svg").findall(f"{SVG}polyline")) == routes
    done = llk("show", "--svg", tmp_path / "b.svg", "--query", 10, stdin=SAMPLE_IN)
    assert (done.returncode, done.stderr) == (
        2,
        "llk-judge: error: the input has no query 10 to draw\n",
    )
    assert [path.name for path in tmp_path.iterdir()] == ["a.svg"]


def test_the_svg_route_runs_from_tile_to_tile():
    image = ElementTree.fromstring(draw_svg(scene(lines("0 5 0 0 0 / 0 0 0 0 5 / 0 1 1 4"))))
    points = [
        tuple(map(int, p.split(","))) for p in image.find(f"{SVG}polyline").get("points").split()
    ]
    outlined = [rect for rect in image.iter(f"{SVG}rect") if rect.get("stroke-width")]
    centres = [(int(rect.get("x")) + 20, int(rect.get("y")) + 20) for rect in outlined]
    assert [points[0], points[-1]] == centres
    assert points[1] == (centres[1][0], centres[0][1])  # right first, then down


def test_kinds_differ_in_colour_and_a_long_number_stays_whole():
    values = [1, 361, 721, 22, 10**17, 9]
    image = draw_svg(scene(as_input([values, [0] * 6]), query=0))
    fills = [bytes.fromhex(fill) for fill in re.findall(r'rx="7" fill="#(\w+)" stroke', image)]
    assert len(fills) == 6 and f">{10**17}<" in image
    assert all(sum(abs(a - b) for a, b in zip(*pair)) > 35 for pair in combinations(fills, 2))


def test_walls_and_letters():
    drawn = scene(lines("<%< / ... / 0 0 0 2"), letters=True, wall="%")
    assert draw(drawn, Look()).splitlines()[1] == "0  [<] % [<]"
    assert [text.text for text in ElementTree.fromstring(draw_svg(drawn)).iter(f"{SVG}text")].count(
        "<"
    ) == 2
    assert "[1] # [1]" in draw(scene(lines("1 -1 1 / 0 0 0 / 0 0 0 2"), wall=-1), Look())


def test_a_close_up_keeps_the_coordinates():
    rows = [[1 if (r, c) in ((7, 4), (7, 6)) else 0 for c in range(10)] for r in range(14)]
    drawn = scene(as_input(rows, [((7, 4), (7, 6))]))._replace(close_up=True)
    assert draw(drawn, Look()).splitlines()[:-1] == ["    4  5  6", "7  [1]───[1]"]


@pytest.mark.parametrize(
    ("board", "options", "is_told"),
    [
        ("1 2 1 / 2 3 3 / 0 0 0 2", [], True),
        ("1 2 2 / 2 3 3 / 3 3 1 / 0 0 2 2", [], False),  # round the ring it takes three turns
        ("1 2 3 / 2 3 3 / 0 0 0 2", [], False),
        ("2 3 / 1 2 1 / 2 3 3 / 1 / 1 1 1 3 / 0 0", ["--format", "hdu1175"], False),
    ],
)
def test_show_says_when_the_ring_would_allow_a_move(board, options, is_told):
    shown = llk("show", *options, stdin=lines(board)).stdout
    assert ("Query 1 fails" in shown, "--outside allows the move" in shown) == (True, is_told)


def test_asking_about_the_ring_leaves_the_rule_as_it_was():
    shown = llk("show", stdin=lines("1 2 1 / 2 3 3 / 0 0 0 2 / 0 0 0 2")).stdout
    assert "Query 2 fails" in shown


def mistake(board, output):
    task = make_task(lines(board).encode(), make_settings())
    run = Run(stdout=lines(output).encode(), stderr=b"", status=0, seconds=0, overrun=None)
    trial = judge_run(run, task, Conditions())
    return trial_scene(task, trial, trial.fault.query)


def test_a_wrong_refusal_says_what_is_right_and_what_was_answered():
    drawn = mistake("1 0 1 / 2 3 4 / 1 0 1 1 / 0 0 0 2", "Failed! / Failed!")
    assert str(drawn.caption) == (
        "Query 2 should succeed: (0,0) joins (0,2) in a straight line. "
        "The program answered 'Failed!'."
    )


def test_a_route_through_a_tile_is_drawn_whole_and_leaves_the_tile_in_sight():
    drawn = mistake(
        "1 0 2 0 1 / 2 2 2 2 2 / 0 0 0 4", "Succeed! / (0,0) / (0,1) / (0,2) / (0,3) / (0,4)"
    )
    assert draw(drawn, Look()).splitlines()[1] == "0  [1]╌╌╌ 2 ╌╌╌[1]"
    assert re.fullmatch(
        r"Query 1 should fail: .* 'Succeed!', with a route that runs into the tile 2 at \(0,2\)\.",
        str(drawn.caption),
    )


def test_a_wrong_route_is_dashed_beside_the_legal_one():
    drawn = mistake("1 2 1 / 0 0 0 / 0 0 0 2", "Succeed! / (0,0) / (-1,0) / (-1,2) / (0,2)")
    routes = ElementTree.fromstring(draw_svg(drawn)).findall(f"{SVG}polyline")
    assert [bool(each.get("stroke-dasharray")) for each in routes] == [True, False]
    assert draw(drawn, Look()).splitlines()[1:4] == [
        "-1   ┌╌╌╌╌╌┐",
        " 0  [1] 2 [1]",
        " 1   └─────┘",
    ]


@given(st.lists(st.tuples(*[st.sampled_from([-1, 0, 0, 1, 1, 2, 3, 10**17])] * 2), min_size=1))
def test_any_listing_can_be_shown(cells):
    listing = " / ".join(f"({row},{column})" for row, column in cells)
    drawn = mistake("1 2 0 / 2 0 0 / 0 0 1 / 0 0 2 2", f"Succeed! / {listing}")
    assert "should fail" in draw(drawn, Look()) and "should fail" in draw_svg(drawn)
