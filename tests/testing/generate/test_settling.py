from collections import Counter

import pytest

from llk_judge import Board
from llk_judge.core.settings import make_settings
from llk_judge.testing.diagnose.lab import ProgramSubject
from llk_judge.testing.diagnose.stress import Stress
from llk_judge.testing.generate.suites import generate_suite
from llk_judge.testing.results.commands import repeat_command
from tests import oracle
from tests.helpers import PROGRAMS, as_moves, llk, matrix
from tests.programs.in_process import Filter, lab_for, stress

SIZE = (8, 8)
FALLING = {"gravity": "down", "border": True, "size": SIZE, "route": "none"}


def split(text):
    lines = text.splitlines()
    return matrix("\n".join(lines[: SIZE[0]])), as_moves("\n".join(lines[SIZE[0] :]))


def floats(rows, **rule):
    """The oracle slides the tiles after any move, even one that removes nothing."""
    return oracle.after(rows, ((0, 0), (0, 0)), keep_tiles=True, **rule) != rows


def shifting_game(text, turns=2):
    """Right for a board that was dealt full: each tile that goes lets its column down by one."""
    (rows, queries), said = split(text), ""
    for query in queries:
        is_legal = Board(rows, turns=turns).judge(*query).ok
        said += "Succeed!\n" if is_legal else "Failed!\n"
        for row, column in sorted(query) if is_legal else ():
            for above in range(row, 0, -1):
                rows[above][column] = rows[above - 1][column]
    return said


@pytest.mark.parametrize(
    "rule",
    [{"gravity": "down", "border": True}, {"gravity": "left/right", "wall": -1}],
    ids=str,
)
def test_a_settled_suite_has_no_floating_tile_and_asks_every_kind_of_query(rule):
    reasons = Counter()
    for text in generate_suite(make_settings(size=SIZE, **rule), 1, settled=True).values():
        rows, queries = split(text)
        assert not floats(rows, **rule)
        board = Board(rows, **rule)
        reasons.update(board.play(*query).reason for query in queries)
    kinds = (None, "no-route", "different-tiles", "empty-cell", "same-cell")
    assert min(reasons[kind] for kind in kinds) >= 10


@pytest.mark.parametrize(("flags", "passes"), [([], False), (["--settled"], True)])
@pytest.mark.slow
def test_a_game_that_shifts_its_columns_passes_only_a_settled_suite(tmp_path, flags, passes):
    options = ["--gravity", "down", "--border", "--size", "8x8", "--route", "none", "--seed", 1]
    llk("gen", "suite", tmp_path, *options, *flags)
    right = [
        shifting_game(path.read_text()) == path.with_suffix(".out").read_text()
        for path in tmp_path.glob("*.in")
    ]
    assert len(right) > 30 and all(right) == passes


def test_stress_suggests_the_flag_to_such_a_game():
    diagnosis = stress(shifting_game, **FALLING).diagnosis
    assert "stress --settled " in repeat_command(None, diagnosis.meant_for, ["game"])


def test_stress_gives_only_settled_boards_to_a_right_game():
    def game(text):
        assert not floats(split(text)[0], gravity="down", border=True)
        return shifting_game(text)

    assert Stress(lab_for(game, settled=True, **FALLING), 0, thorough=True).hunt(1) is None


def test_a_wrong_game_gets_its_cause_on_a_settled_board():
    finding = stress(lambda text: shifting_game(text, turns=3), settled=True, **FALLING)
    assert (finding.diagnosis.cause, finding.diagnosis.meant_for) == ("too-many-turns", None)
    assert not floats(split(finding.task.data.decode())[0], gravity="down", border=True)


@pytest.mark.parametrize("command", [["gen", "suite", "--", "new"], ["stress", "--", "a.py"]])
def test_the_flag_needs_gravity(tmp_path, command):
    done = llk(*command[:-2], "--settled", *command[-2:], cwd=tmp_path)
    assert (done.returncode, "so it needs --gravity" in done.stderr) == (2, True)


@pytest.mark.parametrize(("flags", "status"), [([], 1), (["--settled"], 0)])
@pytest.mark.slow
def test_the_command_hands_the_flag_on(monkeypatch, flags, status):
    monkeypatch.setattr(ProgramSubject, "trial", Filter(shifting_game).trial)
    options = ["--gravity", "down", "--border", "--size", "8x8", "--route", "none", "--seed", 1]
    done = llk("stress", *options, "--seconds", 0.3, *flags, "--", PROGRAMS / "players.py")
    assert done.returncode == status
