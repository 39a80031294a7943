import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from llk_judge import judge_text
from tests import oracle
from tests.helpers import as_input, games, lines

OPTIONS = st.fixed_dictionaries(
    {
        "outside": st.booleans(),
        "prefer": st.sampled_from(["steps", "turns"]),
        "route": st.sampled_from(["auto", "cells", "corners", "none"]),
    }
)


@given(games(), OPTIONS, st.booleans())
def test_output_is_the_oracles_under_every_option(game, options, one_based):
    rows, queries = game
    text = as_input(rows, queries, one_based)
    ours = judge_text(text, size=(len(rows), len(rows[0])), one_based=one_based, **options)
    assert ours == oracle.output(rows, queries, origin=one_based, **options)


@given(games(), st.booleans(), st.booleans())
def test_json_is_the_oracles(game, outside, one_based):
    rows, queries = game
    text, size = as_input(rows, queries, one_based), (len(rows), len(rows[0]))
    ours = judge_text(text, size=size, outside=outside, one_based=one_based, json=True)

    def shifted(cells):
        return [[row + one_based, column + one_based] for row, column in cells]

    verdicts = oracle.play(rows, queries, outside)[0]
    assert [json.loads(line) for line in ours.splitlines()] == [
        {
            "line": line,
            "query": shifted(query),
            "ok": reason is None,
            "reason": reason,
            "turns": cells and len(oracle.corners(cells)) - 2,
            "route": cells and shifted(oracle.corners(cells)),
        }
        for line, (query, (reason, cells)) in enumerate(zip(queries, verdicts), len(rows) + 1)
    ]


@pytest.mark.parametrize(
    ("route", "listed"),
    [("auto", "[[0,0],[0,2]]"), ("cells", "[[0,0],[0,1],[0,2]]"), ("none", "null")],
)
def test_json_follows_route(route, listed):
    assert judge_text(lines("1 0 1 / 0 0 0 / 0 0 0 2"), json=True, route=route) == (
        '{"line": 3, "query": [[0,0],[0,2]], "ok": true, "reason": null, "turns": 0, '
        f'"route": {listed}}}\n'
    )


@given(st.lists(games(), max_size=3), st.sampled_from([" ", "\n", "\r\n", None]), st.booleans())
def test_contest_formats_agree_with_the_oracle(cases, separator, terminated):
    text = "".join(
        f"{len(rows)} {len(rows[0])}\n{as_input(rows)}{len(queries)}\n{as_input([], queries, 1)}"
        for rows, queries in cases
    )
    text += "0 0\n" if terminated or not cases else ""
    if separator:
        text = separator.join(text.split())
    hdu = [oracle.play(*case, keep_tiles=True)[0] for case in cases]
    zoj = [oracle.play(*case, outside=True)[0] for case in cases]
    assert judge_text(text, format="hdu1175").split() == [
        "NO" if reason else "YES" for verdicts in hdu for reason, _ in verdicts
    ]
    assert judge_text(text, format="zoj2411").split() == [
        str(sum(2 for reason, _ in verdicts if not reason)) for verdicts in zoj
    ]


@pytest.mark.parametrize(
    "options",
    [
        {"format": "hdu1175", "outside": True},
        {"format": "hdu1175", "route": "cells"},
        {"format": "zoj2411", "prefer": "turns"},
        {"format": "hdu1175", "compat": "blog"},
        {"compat": "blog", "outside": True},
        {"compat": "blog", "prefer": "turns"},
        {"route": "all"},
        {"format": "poj"},
        {"size": (0, 3)},
        {"size": (5001, 3)},
    ],
)
def test_options_that_contradict_or_do_not_exist_are_refused(options):
    with pytest.raises(ValueError, match=f"(?<!-){next(iter(options))}"):
        judge_text("0 0\n", **options)
