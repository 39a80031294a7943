"""Example solutions in Python: a right one, and some with one real mistake each.

They share no code with the judge, so a package that accepts the right one has been checked.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from llk_judge.core.check.checker import first_fault
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.source import Source
from llk_judge.teaching.export.rendering import render_program

MISTAKES = {
    "shortest_path_first": "it finds one shortest path, and only then counts its turns",
    "stops_at_visited_cells": "a leg stops at any cell that was reached before",
    "matches_empty_cells": "it takes two empty cells for equal tiles",
    "one_turn_only": "it counts legs where it should count turns",
    "ignores_the_kinds": "it never compares the two tiles",
}


@dataclass(frozen=True, kw_only=True)
class Example:
    """A solution, with its source in `text`."""

    name: str
    text: str

    def fails_any(self, inputs: Iterable[str], settings: Settings) -> bool:
        """Run the solution in this process, and say whether it gets any input wrong."""
        program: dict[str, Any] = {"__name__": self.name}
        exec(self.text, program)  # it is our own template, and the user's words are literals in it
        for text in inputs:
            output = "\n".join(program["solve"](text))
            if first_fault(Source([text.encode()]), [output.encode()], settings):
                return True
        return False


def example(settings: Settings, mistake: str = "") -> Example:
    """Return the solution with that mistake, or a right one."""
    if mistake == "shortest_path_first":
        search = "shortest_path"
    elif mistake == "stops_at_visited_cells" or settings.rules.turns != 2:
        search = "leg_by_leg"
    else:
        search = "line_scan"
    text = render_program(
        "solution.py", settings, search=search, mistake=mistake, mistakes=MISTAKES
    )
    return Example(name=mistake or search, text=text)
