import re
import subprocess
from itertools import chain, repeat
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llk_judge import InputError, judge_text
from llk_judge.core.check.checker import JuryError, first_fault
from llk_judge.core.check.output import Output
from llk_judge.core.reader.source import Source
from llk_judge.core.settings import make_settings
from tests import oracle
from tests.helpers import (
    COMMAND,
    SAMPLE_IN,
    SAMPLE_OUT,
    TESTDATA,
    as_input,
    games,
    lines,
    llk,
    matrix,
    posix_only,
    variants,
)

# (0,0) joins (0,3) along row 1 or row 3. The second query has no route.
PROBLEM = lines("1 0 2 1 0 / 0 0 0 0 0 / 0 3 2 0 0 / 0 0 0 0 0 / 0 0 0 3 / 2 1 0 2")
RIGHT = "Succeed! (0,0) (1,0) (1,3) (0,3) Failed!"


def fault(output, problem=PROBLEM, answer=None, exact=False, **options):
    def chunks(text):
        return ["\n".join(text.split()).encode()] if isinstance(text, str) else text

    source, game = Source([problem.encode()]), make_settings(**options)
    return first_fault(source, chunks(output), game, answer and chunks(answer), exact)


@given(games(side=5), st.booleans(), st.booleans(), st.randoms(use_true_random=True))
def test_a_route_is_accepted_exactly_when_the_oracle_calls_it_legal(game, outside, one_based, rng):
    rows, queries = game
    options = {"size": (len(rows), len(rows[0])), "outside": outside, "one_based": one_based}
    for start, end in [query for query in queries if oracle.verdict(rows, *query, outside)[1]][:2]:
        every = oracle.routes(rows, start, end, outside, turns=3)
        legal = [cells for turns, _, cells in every if turns <= 2]
        through_tiles = oracle.routes([[0] * len(row) for row in rows], start, end, True)
        for _, _, cells in every[:20] + through_tiles:
            listed = [c for c in cells if c in oracle.corners(cells) or rng.random() < 0.5]
            output = "Succeed! " + " ".join(f"({r + one_based},{c + one_based})" for r, c in listed)
            found = fault(output, as_input(rows, [(start, end)], one_based), **options)
            assert (found and found.topic) == (None if cells in legal else "route")


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE_OUT.replace("\n", "\r\n").encode("utf-16"),
        SAMPLE_OUT.rstrip().encode("utf-8-sig"),
        SAMPLE_OUT.replace("\n", " \t\r\r ").replace(",", " , ").replace("(", "( ").encode(),
    ],
)
def test_line_ends_marks_and_spaces_are_forgiven(data):
    assert fault([data], SAMPLE_IN, exact=True) is None


@pytest.mark.parametrize(
    ("output", "topic", "message"),
    [
        ("Failed! Failed!", "answer", "a legal route is (0,0) (1,0) (1,3) (0,3)"),
        (
            RIGHT.replace("Failed", "Succeed"),
            "answer",
            "query 2 (2 1 0 2, input line 6), output line 6",
        ),
        (RIGHT.replace("Failed", "Succeed"), "answer", "(2,1) holds 3, (0,2) holds 2"),
        (
            "Succeed! (0,3) (1,3) (1,0) (0,0)",
            "route",
            "starts at (0,3), not at the first cell (0,0)",
        ),
        (
            "Succeed! (0,0) (1,0) (1,3) Failed!",
            "route",
            "line 4: expected a legal route, found one that ends at (1,3), not at the "
            "second cell (0,3)",
        ),
        ("Succeed! (0,0) (0,3)", "route", "runs into the tile 2 at (0,2)"),
        ("Succeed! (0,0) (2,0) (2,3) (0,3)", "route", "runs into the tile 3 at (2,1)"),
        ("Succeed! (0,0) (1,1)", "route", "from (0,0) to (1,1), which is along no row"),
        ("Succeed! (0,0) (1,0) (1,0)", "route", "lists (1,0) twice"),
        ("Succeed! (0,0) (3,0) (1,0) (1,3) (0,3)", "route", "doubles back at (3,0)"),
        ("Succeed! (0,0) (0,1) (1,1) (1,3) (0,3)", "route", "turn 3 at (1,3), where 2 is"),
        ("Succeed! (0,0) (-1,0) (-1,3) (0,3)", "route", "leaves the board at (-1,0)"),
        ("Succeed! (0,0) (0,99999999999999)", "route", "leaves the board"),
        ("Succeed! (0,0) (1,0) (1,3) (0,3) (0,4)", "route", "past the second cell (0,3)"),
        (
            "Succeed! (0,0) (1,0) (1,1) (1,2) (1,3) (1,4) (1,5)",
            "route",
            "leaves the board at (1,5)",
        ),
        ("Failed！", "form", "'！' is the full-width character U+FF01, not '!'"),
        ("Succeed!\u200b", "form", "the invisible character U+200B"),
        ("", "form", "output line 1: expected 'Succeed!', found the end of the output"),
        ("Succeed! Failed!", "form", "output line 2: expected a cell"),
        ("Succeed! (0,0) (1,x)", "form", "'(1,x)'"),
        ("Success!", "form", "expected 'Succeed!' or 'Failed!', found 'Success!'"),
        ("\x1b[2J", "form", "'\\x1b[2J'"),
        (RIGHT + " Failed!", "form", "after the last answer, output line 7"),
        (RIGHT + " (0,0)", "form", "expected the end of the output, found '(0,0)'"),
        (RIGHT + " ！", "form", "full-width"),
        (
            "Succeed! (0,0) (1,0) (1,3) (0,3) Succeed!",
            "answer",
            "expected 'Failed!', found 'Succeed!'",
        ),
    ],
)
def test_the_message_names_the_first_fault(output, topic, message):
    assert fault(output).topic == topic
    assert message in fault(output).message.text("en")


def test_a_wrong_success_is_told_where_its_route_breaks():
    found = fault("Succeed! (1,1) (1,0) (0,0)", lines("1 2 / 3 1 / 1 1 0 0"), size=(2, 2))
    assert "runs into the tile 3 at (1,0)" in str(found.message)


def test_exact_demands_our_route_and_our_listing():
    assert fault(RIGHT) is None
    found = fault(RIGHT, exact=True)
    assert found.topic == "route"
    assert re.search(r"line 2: expected \(1,1\), found \(1,3\).* cell 3", str(found.message))
    assert fault(RIGHT.replace("(1,3)", "(1,1) (1,2) (1,3)"), exact=True) is None


def test_contest_answers():
    problem = lines("1 3 / 1 1 1 / 2 / 1 1 1 2 / 1 1 1 3 / 0 0")
    assert fault("YES NO", problem, format="hdu1175") is None
    found = fault("YES YES", problem, format="hdu1175")
    assert (found.case, found.query, "case 1, query 2" in str(found.message)) == (1, 2, True)
    assert fault("4", problem, format="zoj2411").query == 0
    assert fault("yes NO", problem, format="hdu1175").topic == "form"
    assert fault("2", problem, format="zoj2411") is None
    assert "expected '2', found '4'" in str(fault("4", problem, format="zoj2411").message)


def test_an_endless_output_is_judged_from_its_start():
    assert fault(repeat(b"x" * 2**16)).topic == "form"
    assert fault(chain([b"Succeed!\n"], repeat(b"(0,0)\n"))).topic == "route"


@given(st.binary() | st.lists(st.sampled_from([*RIGHT.split(), "(", "9" * 30, "\0"])).map(" ".join))
def test_junk_is_rejected_and_never_crashes(junk):
    words = junk.split() if isinstance(junk, str) else []
    found = fault(junk if words else [junk if isinstance(junk, bytes) else b""])
    assert (found is None) == (words == RIGHT.split())


def test_the_jurys_faults_outrank_the_contestants():
    with pytest.raises(InputError):
        fault("junk", PROBLEM + "1 2\n")
    with pytest.raises(JuryError, match="after the last answer"):
        fault("junk", answer=RIGHT + " Failed!")
    with pytest.raises(JuryError) as caught:
        fault(RIGHT, answer=RIGHT.replace("Failed", "Succeed"))
    assert "blog" not in str(caught.value)


@pytest.mark.parametrize("name", ["refuses-a-legal-move", "matches-two-empty-cells"])
def test_an_answer_from_the_blogs_program_is_recognised(name):
    problem, answer = ((TESTDATA / "compat" / f"{name}.{end}").read_text() for end in ("in", "out"))
    with pytest.raises(JuryError, match="what the blog's program prints"):
        fault(judge_text(problem), problem, answer)


@pytest.fixture
def files(tmp_path):
    outputs = {"right": RIGHT, "wrong": "Failed! Failed!", "junk": "?"}
    for name, text in outputs.items():
        (tmp_path / name).write_text("\n".join(text.split()))
    (tmp_path / "in").write_text("A title\n" + PROBLEM)
    (tmp_path / "off-board").write_text(PROBLEM + "\n0 0 0 99\n")
    return tmp_path


@pytest.mark.parametrize(
    ("args", "status", "opening"),
    [
        ("in right", 0, "ok "),
        ("in wrong right", 1, "wrong answer "),
        ("in junk", 2, "wrong output format query 1 "),
        ("in absent", 2, "wrong output format absent: "),
        ("--protocol hustoj in right wrong", 1, "wrong answer "),
        ("--protocol hustoj in right junk", 2, "wrong output format "),
        ("--protocol hustoj in right right more", 0, "ok "),
        ("in right --exact", 1, "wrong answer "),
        ("in right --route none", 2, "wrong output format "),
        ("in wrong --lang zh", 1, "wrong answer 第 1 条询问"),
        ("in right wrong", 3, "FAIL "),
        ("junk right", 3, "FAIL "),
        ("absent right", 3, "FAIL "),
        ("in", 3, "FAIL "),
        ("in right --bogus", 3, "FAIL "),
    ],
)
def test_exit_statuses_and_messages(files, args, status, opening):
    done = llk("check", *args.split(), cwd=files)
    assert (done.returncode, done.stdout) == (status, "")
    assert done.stderr.startswith(opening)


@pytest.mark.parametrize(("name", "status"), [("right", 42), ("wrong", 43), ("junk", 43)])
def test_the_kattis_protocol(files, name, status):
    output, feedback = (files / name).read_text(), files / "feedback"
    feedback.mkdir()
    done = llk(
        "check",
        "--protocol",
        "kattis",
        "in",
        "right",
        feedback,
        "case_sensitive",
        "-x",
        stdin=output,
        cwd=files,
    )
    assert done.returncode == status
    assert done.stderr.startswith((feedback / "judgemessage.txt").read_text())


def test_a_crash_of_ours_is_the_judges_fault(files, monkeypatch, capsys):
    from llk_judge import cli

    monkeypatch.setattr("llk_judge.core.check.calls.first_fault", lambda *args: 1 / 0)
    monkeypatch.setattr("sys.argv", ["llk-judge", "check", str(files / "in"), str(files / "right")])
    with pytest.raises(SystemExit) as caught:
        cli.main()
    assert caught.value.code == 3
    assert capsys.readouterr().err.startswith("FAIL this is a bug")


@pytest.mark.parametrize(
    ("args", "phrases"),
    [
        ("junk right", ["junk", "line "]),
        ("in right wrong", ["wrong", "query 1"]),
        ("--protocol hustoj in right", ["--protocol hustoj", "IN ANS OUT"]),
        ("- -", ["standard input"]),
        ("in right right wrong", ["wrong", "report"]),
        ("in wrong right right", ["right", "report"]),
        ("off-board right", ["warning", "(0,99)"]),
    ],
)
def test_check_says_which_file_or_argument_it_means(files, args, phrases):
    said = llk("check", *args.split(), cwd=files).stderr
    assert [phrase for phrase in phrases if phrase not in said] == []


def test_a_report_replaces_no_output_that_looks_like_one(files):
    (files / "out").write_text("wrong again")
    assert llk("check", "in", "out", "right", "out", cwd=files).returncode == 3
    assert (files / "out").read_text() == "wrong again"


@posix_only
def test_a_report_is_added_to_a_stream(files):
    (files / "log").write_text("mine\n")
    with (files / "log").open("a") as log:
        subprocess.run(
            [*COMMAND, "check", "in", "right", "right", "/dev/stdout"], stdout=log, cwd=files
        )
    assert (files / "log").read_text().startswith("mine\nok ")


def test_testlibs_report(files):
    assert llk("check", "in", "wrong", "right", "report", cwd=files).returncode == 1
    assert (files / "report").read_text().startswith("wrong answer")
    assert llk("check", "in", "junk", "right", "report", "-appes", cwd=files).returncode == 2
    assert ElementTree.parse(files / "report").getroot().get("outcome") == "presentation-error"


@pytest.mark.parametrize(
    ("output", "rule", "kind"),
    [
        ("(0,0) (0,2) (1,2) (1,1) (0,1)", {"turns": 4}, "route.tile"),  # through its own end
        ("(0,0) (1,0) (1,1) (0,1)", {"wall": 7}, None),
        ("(0,0) (2,0) (2,1) (0,1)", {"wall": 7}, "route.wall"),
        ("(0,0) (1,0) (1,3) (2,3) (2,2) (0,2) (0,1)", {"turns": "any"}, "route.crosses"),
        ("(0,0) (1,0) (1,1) (0,1)", {"turns": 1}, "route.turns"),
    ],
)
def test_routes_under_other_rules(output, rule, kind):
    found = fault(
        f"Succeed! {output}", lines("1 1 0 0 0 / 0 0 0 0 0 / 7 0 0 0 0 / 0 0 0 1"), **rule
    )
    assert (found and found.broken.kind) == kind


def test_three_turns_are_enough_to_cross_oneself():
    rows = matrix("0 0 1 0 0 0 / 1 0 0 0 0 0 / 0 0 0 0 0 0")
    problem = as_input(rows, [((1, 0), (0, 2))])
    found = fault("Succeed! (1,0) (1,1) (1,2) (1,3) (1,4) (2,4) (2,2) (0,2)", problem, turns=3)
    assert "crosses itself at (1,2)" in str(found.message)


def test_a_route_cannot_run_on_past_its_end():
    problem = as_input([[1, 1, 0, 0, 0, 0, 0]] * 2, [((0, 0), (0, 1))])
    found = fault("Succeed! (0,0) (0,1) (0,2) (0,3) (0,4) (0,5)", problem)
    assert "output line 4: " in str(found.message) and found.broken.kind == "route.overshoots"


def test_exact_wants_the_shortest_route_under_any_limit():
    problem = lines("0 0 0 0 0 / 1 0 2 2 0 / 2 0 0 2 0 / 2 2 0 1 0 / 1 0 3 3")
    stairs = "Succeed! (1,0) (1,1) (2,1) (2,2) (3,2) (3,3)"
    assert fault(stairs, problem, exact=True, turns="any") is None


@given(variants(side=4))
def test_under_any_rule_a_route_is_accepted_exactly_when_the_oracle_has_it(game):
    rows, rule, queries = game
    for query in [each for each in queries if not oracle.reason(rows, *each, **rule)][:1]:
        legal = [cells for _, _, cells in oracle.routes(rows, *query, longest=8, **rule)]
        for _, _, cells in oracle.routes([[0] * 6] * 6, *query, True, turns=4, longest=8)[::5]:
            output = "Succeed! " + " ".join(f"({r},{c})" for r, c in cells)
            found = fault(output, as_input(rows, [query]), size=(len(rows), len(rows[0])), **rule)
            assert (found is None) == (cells in legal)


@pytest.mark.parametrize("spoilt", [None, 3, 20, 38])
@pytest.mark.parametrize("form", ["({},{})", " ( {} , {} )\r"])
def test_a_long_leg_is_checked_to_its_last_cell(form, spoilt):
    problem = as_input([[1] + [0] * 39 + [1]] * 2, [((1, 40), (1, 0))])
    cells = [(1 - (column == spoilt), column) for column in range(40, -1, -1)]
    found = fault(
        ["\n".join(["Succeed!", *(form.format(*cell) for cell in cells)]).encode()], problem
    )
    assert f"output line {42 - spoilt}:" in str(found.message) if spoilt else found is None


@pytest.mark.parametrize(
    ("query", "options", "why"),
    [
        ("1 0 1 1", {}, "(1,0) and (1,1) are both empty"),
        ("0 0 1 1", {}, "(1,1) is empty"),
        ("1 1 0 0", {}, "(1,1) is empty"),
        ("0 2 0 2", {}, "(0,2)"),
        ("5 5 0 0", {}, "(5,5)"),
        ("0 1 0 0", {"wall": 2}, "(0,1) is a wall"),
        ("0 0 0 1", {"wall": 2}, "(0,1) is a wall"),
        ("0 0 0 2", {"turns": 1}, "no route with at most 1 turn joins (0,0) and (0,2)"),
        ("0 0 0 2", {"turns": "any"}, "(0,0) and (0,2) are walled in"),
    ],
)
def test_a_wrong_success_is_told_the_reason(query, options, why):
    assert why in str(fault("Succeed!", lines(f"1 2 1 / 0 0 3 / {query}"), **options).message)


def test_straight_lines_of_output_are_skipped_in_bulk():
    output = Output([b"(7,3)\n(7,4)\n(7,5)\n(6,5)\n(5,5)\n(4,5)\n"], make_settings())
    assert (output.skip_straight((0, 1), most=9), output.cell()) == (2, (7, 5))
    assert (output.skip_straight((-1, 0), most=2), output.line) == (2, 5)
