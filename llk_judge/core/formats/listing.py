"""Which cells of a route are printed, and a quick way to print them."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from sys import maxsize
from typing import Literal

from llk_judge.core.rules.route import Cell, Route

Listing = Literal["auto", "cells", "corners", "none"]


def listed_cells(route: Route, listing: Listing) -> tuple[Cell, ...]:
    """Return the cells to print. `auto` is the blog's way: only the ends of a straight route."""
    if listing == "corners" or (listing == "auto" and route.turns == 0):
        return route.corners
    return route.cells


@lru_cache(maxsize=8)
def route_writer(side: int, origin: int, listing: Listing) -> Callable[[tuple[Cell, ...]], str]:
    """Return a function that writes what `listed_cells` lists, without visiting each cell.

    A line is a head "(row," and a tail "column)". Along a leg one of the two stays the same, so
    the whole leg is one `join` over a slice of the other. Both tables start at the ring's -1.
    """
    heads = [f"({number + origin}," for number in range(-1, side + 1)]
    tails = [f"{number + origin})\n" for number in range(-1, side + 1)]
    # A route with no more corners than this is listed by its corners alone.
    most_corners = {"auto": 2, "corners": maxsize}.get(listing, 0)

    def route_text(corners: tuple[Cell, ...]) -> str:
        text = ""
        if len(corners) <= most_corners:
            for row, column in corners:
                text += heads[row + 1] + tails[column + 1]
            return text
        r1, c1 = corners[0]
        for r2, c2 in corners[1:]:
            if r1 == r2:
                head = heads[r1 + 1]
                step = 1 if c1 < c2 else -1
                text += head + head.join(tails[c1 + 1 : c2 + 1 : step])
            else:
                tail = tails[c1 + 1]
                step = 1 if r1 < r2 else -1
                text += tail.join(heads[r1 + 1 : r2 + 1 : step]) + tail
            r1, c1 = r2, c2
        return text + heads[r1 + 1] + tails[c1 + 1]

    return route_text
