"""Example solutions in Python: a right one, and some with one real mistake each.

They share no code with the judge, so a package that accepts the right one has been checked.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from llk_judge.core.check.checker import first_fault
from llk_judge.core.formats.blog_format import WORDS
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.source import Source
from llk_judge.teaching.export.sections import assembled
from llk_judge.testing.cases.suites import board_size

MISTAKES = {
    "shortest_path_first": "it finds one shortest path, and only then counts its turns",
    "stops_at_visited_cells": "a leg stops at any cell that was reached before",
    "matches_empty_cells": "it takes two empty cells for equal tiles",
    "one_turn_only": "it counts legs where it should count turns",
    "ignores_the_kinds": "it never compares the two tiles",
}
_INDENT = "\n" + " " * 20
_GOES_ON = [
    "if (down, right) in reached.get(cell, []):",
    "    break  # all that lies beyond is known",
]
_STOPS = ["if cell in reached:", "    break  # the mistake: what lies beyond may be new"]
_REACHES = [
    "if cell not in reached:",
    "    longer.append([*route, cell])",
    "reached.setdefault(cell, []).append((down, right))",
]


class Example(NamedTuple):
    name: str
    text: str

    def errs(self, inputs: Iterable[str], settings: Settings) -> bool:
        program: dict[str, Any] = {"__name__": self.name}
        exec(self.text, program)  # it is our own template, and the user's words are literals in it
        outputs = ((text.encode(), "\n".join(program["solve"](text)).encode()) for text in inputs)
        return any(first_fault(Source([data]), [output], settings) for data, output in outputs)


def example(settings: Settings, mistake: str = "") -> Example:
    rules, form = settings.rules, settings.format
    search = "line_scan" if rules.turns == 2 else "leg_by_leg"
    search = {"shortest_path_first": "shortest_path", "stops_at_visited_cells": "leg_by_leg"}.get(
        mistake, search
    )
    turns = 'float("inf")' if rules.turns == "any" else str(rules.turns)
    header = [
        f"# Wrong: {MISTAKES[mistake]}." if mistake else "# A right solution.",
        "import sys\n",
        f"FIRST = {settings.origin}  # the number of the first row and column",
        f"MOST_TURNS = {turns}" + (" - 1  # the mistake" if mistake == "one_turn_only" else ""),
        f"EMPTY = {settings.tile_text(rules.empty) if form.has_kinds else ' '!a}",
    ]
    if rules.wall is not None or rules.gravity:
        header.append(f"WALL = {None if rules.wall is None else settings.tile_text(rules.wall)!a}")
    if search != "line_scan":
        header.append("STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]")
    sections = [
        "free",
        f"search: {search}",
        "gravity" if rules.gravity else "",
        "play",
        "reading: contest" if form.many_cases and form.has_kinds else "",
        f"reading: {form.name}",
        "reading: routes" if settings.lists_routes else "",
        "main",
    ]
    values = {**_reading(settings), **_playing(settings, mistake), **_sliding(settings)}
    body = assembled("solutions.py.txt", sections, values, gap="\n\n")
    return Example(mistake or search, "\n".join(header) + "\n" + body)


def _reading(settings: Settings) -> dict[str, str]:
    yes, no = settings.words or WORDS
    return {
        "size": "int(next(words)), int(next(words))"
        if settings.size_line
        else "{}, {}".format(*board_size(settings)),
        "row": "list(next(words))" if settings.letters else "[next(words) for _ in range(columns)]",
        "after_count": "[1:]  # without their count" if settings.count_line else "",
        "yes": ascii(yes),
        "no": ascii(no),
    }


def _playing(settings: Settings, mistake: str) -> dict[str, str]:
    rules = settings.rules
    unfit = {
        "matches_empty_cells": "start == end or first != second:  # the mistake: both may be empty",
        "ignores_the_kinds": "start == end or EMPTY in (first, second):  # the mistake: no ==",
    }.get(mistake, "start == end or first != second or first == EMPTY:")
    if rules.wall is not None:
        unfit = f"first == WALL or {unfit}"
    steps = (
        [] if rules.keep_tiles else ["board[start[0]][start[1]] = board[end[0]][end[1]] = EMPTY"]
    )
    steps += ["let_tiles_slide(board)"] if rules.gravity else []
    return {
        "ring": "-1 <= row <= len(board) and -1 <= column <= len(board[0])"
        if rules.outside
        else "False",
        "at_a_reached_cell": _INDENT.join(
            (_STOPS if mistake == "stops_at_visited_cells" else _GOES_ON) + _REACHES
        ),
        "unfit": unfit,
        "after_a_move": "\n        ".join(["\n    if route:", *steps]) if steps else "",
    }


def _sliding(settings: Settings) -> dict[str, object]:
    """A stretch lists its places from the end that tiles slide to."""
    ways, margin = (settings.rules.gravity or "down").split("/"), int(settings.rules.border)
    cuts = [
        str(margin),
        *(["length // 2"] if len(ways) > 1 else []),
        "length - 1" if margin else "length",
    ]
    spans = [f"range({low}, {high})" for low, high in zip(cuts, cuts[1:])]
    stretches = [
        f"reversed({span})" if way in ("down", "right") else span for way, span in zip(ways, spans)
    ]
    in_columns = ways[0] in ("down", "up")
    return {
        "lines_and_length": "len(board[0]), len(board)"
        if in_columns
        else "len(board), len(board[0])",
        "stretches": f"[{', '.join(stretches)}]",
        "cell": "(at, line)" if in_columns else "(line, at)",
    }
