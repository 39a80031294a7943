"""Whole programs that are games: with a stored ring, one size, or a gravity of their own."""

import pytest

from llk_judge import judge_text
from llk_judge.core.draw.terminal import Look
from llk_judge.testing.diagnose.explanation import finding_text
from llk_judge.testing.diagnose.stress import Stress
from tests import oracle
from tests.helpers import as_moves, few_quick, matrix
from tests.programs import players
from tests.programs.in_process import lab_for, stress


def read(text, height):
    lines = text.splitlines()
    return matrix("\n".join(lines[:height])), as_moves("\n".join(lines[height:]))


def report(finding):
    return finding_text(finding, Look(), is_saved=False)


def words(text):
    return " ".join(text.split())


def ring_of(rows):
    return {*rows[0], *rows[-1], *(row[side] for row in rows for side in (0, -1))}


def test_a_game_that_stores_its_ring_has_no_fault_under_border():
    def answer(text):
        rows, queries = read(text, 6)
        assert ring_of(rows) == {0}
        return oracle.output(rows, queries)

    assert Stress(lab_for(answer, size=(6, 7), border=True), 0, thorough=True).hunt(1) is None


@pytest.mark.parametrize(
    "name",
    few_quick(["no-top-row", "visited-cell", "turns-on-a-tile", "keeps-both-tiles", "crash"]),
)
def test_no_experiment_puts_a_tile_on_the_border(name):
    """The crash is on the simplest case, so every other form of input is tried."""
    boards = []

    def answer(text):
        lines = [line.split() for line in text.splitlines()]
        width = max(map(len, lines))
        boards.append([line for line in lines if len(line) == width])
        return players.answer(players.WRONG[name], text)

    finding = stress(answer, border=True)
    assert finding.diagnosis.cause == players.CAUSES.get(name, "crash")
    assert len(boards) > 9 and all(ring_of(rows) == {"0"} for rows in boards)


def of_one_size(text):
    size, _, rest = text.partition("\n")
    if size != "10 16":
        raise IndexError
    return judge_text(rest, size=(10, 16))


def test_a_game_of_one_size_is_told_of_the_flag():
    text = words(report(stress(of_one_size, size_line=True)))
    assert text.startswith("[crash]") and "one size only, pass --size ROWSxCOLUMNS" in text


def test_a_program_for_a_set_board_gets_no_hints_for_games():
    assert "the game" not in words(report(stress(int)))


def splitting_at(top_rows):
    """A game of 8 rows, whose first rows slide down and whose others slide up."""

    def answer(text):
        rows, queries = read(text, 8)
        said = ""
        for query in queries:
            said += oracle.output(rows, [query])
            if oracle.reason(rows, *query) is None:
                columns = zip(*oracle.without(rows, *query))
                slid = [
                    sorted(column[:top_rows], key=bool)
                    + sorted(column[top_rows:], key=lambda value: not value)
                    for column in columns
                ]
                rows = [list(row) for row in zip(*slid)]
        return said

    return answer


def test_a_split_in_the_middle_is_right():
    lab = lab_for(splitting_at(4), size=(8, 7), gravity="down/up")
    assert Stress(lab, 0, thorough=True).hunt(1) is None


@pytest.mark.parametrize("settled", few_quick([False, True]))
def test_another_split_is_named_and_drawn_before_and_after(settled):
    lab = lab_for(splitting_at(3), settled, size=(8, 7), gravity="down/up")
    finding = Stress(lab, 0, thorough=True).hunt(1)
    text = report(finding)
    assert "slid otherwise than --gravity down/up" in words(text) and "counters" not in text
    assert "Of its 8 rows, the first 4 slide" in words(text)
    before, after = text.split("Before the move:\n")[1].split("After it, the board should be:\n")
    for picture in (before, after):
        assert [line[0] for line in picture.splitlines()[1:9]] == list("01234567")
    assert "Query 1 succeeds" in before and "Query 2 should" in after


@pytest.mark.parametrize(
    ("asked", "played"),
    few_quick(
        [
            ({"gravity": "down"}, {}),
            ({"gravity": "down"}, {"gravity": "left"}),
            ({"gravity": "left", "border": True}, {"gravity": "left"}),
        ]
    ),
    ids=str,
)
def test_any_other_way_of_sliding_is_named(asked, played):
    finding = stress(lambda text: judge_text(text, **played), **asked)
    assert finding.diagnosis.evidence.kind == "evidence.slides-otherwise"


def test_marks_that_stay_are_not_blamed_on_gravity():
    def answer(text):
        rows, queries = read(text, 8)
        said, used = "", set()
        for query in queries:
            route = players.right(players.Table(rows), *query)
            if route and used.isdisjoint(route[1:-1]):
                used.update(route[1:-1])
                said += "Succeed!\n"
                rows = oracle.after(rows, query, gravity="down")
            else:
                said += "Failed!\n"
        return said

    finding = stress(answer, size=(8, 7), gravity="down", route="none")
    assert finding.diagnosis.evidence.kind == "evidence.query-alone"
