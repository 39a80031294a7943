"""What reading an input gives, and what judging it gives."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from llk_judge.core.reader.numbers import Query
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.route import Cell, Move, Verdict

WALL = -1  # the value of a wall in a draft


class Case(NamedTuple):
    """A board being read. Its queries come off the source one by one, and only once."""

    number: int  # counted from 1
    board: Board
    queries: Iterator[Query]
    source: Source
    size_line: bool = False  # in the blog's format, a line states the size


class Draft(NamedTuple):
    """A case held in memory, ready to be changed or written.

    Whatever the user's options, 0 is empty here, WALL is a wall, and tiles count from 1.
    """

    rows: list[list[int]]
    queries: list[Move]


class Ruling(NamedTuple):
    """A query with its verdict."""

    line: int
    start: Cell
    end: Cell
    verdict: Verdict


class Answer(NamedTuple):
    """A line that an output owes, and the one query that it is about, if there is one."""

    text: str
    ruling: Ruling | None = None
