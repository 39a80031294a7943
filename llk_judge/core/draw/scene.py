"""What a picture shows, whichever way it is drawn."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from llk_judge.core.check.reasons import why_it_fails
from llk_judge.core.formats.cases import Case, Ruling
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.reader.source import Source
from llk_judge.core.replay import read_cases, replay
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.route import Cell, Route
from llk_judge.messages.message import Message

FEW_TILES = 40  # a close-up shows all of so many


class Scene(NamedTuple):
    """A board at one moment. The board is the live one, so draw it before the replay goes on."""

    board: Board
    settings: Settings
    caption: Message
    ends: tuple[Cell, ...] = ()
    route: Route | None = None
    refused: bool = False
    close_up: bool = False  # leave out the empty rows and columns around what matters

    def label(self, cell: Cell) -> str:
        """Return what a tile or a wall shows, and nothing for an empty cell."""
        value = self.board[cell]
        if value == self.board.rules.empty:
            return ""
        return (
            "#"
            if self.is_wall(cell) and not self.settings.letters
            else self.settings.tile_text(value)
        )

    def is_wall(self, cell: Cell) -> bool:
        return self.board[cell] == self.board.rules.wall

    def shown(self, axis: int, limit: int) -> list[int | None]:
        """Return the rows (axis 0) or columns (axis 1) to draw, with None where some are left out.

        A board that is too large keeps what lies nearest to the query and to the route's corners.
        """
        cells = self.route.corners if self.route else [c for c in self.ends if c in self.board]
        marks = sorted({cell[axis] for cell in cells}) or [0]
        first, last = self._extent(axis, marks)
        kept = set(marks[:limit])
        for margin in range(1, limit + 1):
            near = {mark + far for mark in marks[:limit] for far in (-margin, margin)}
            wider = kept | {line for line in near if first <= line <= last}
            if len(wider) > limit:
                break
            kept = wider
        shown: list[int | None] = []
        for line in sorted(kept):
            if line > first and line - 1 not in kept:
                shown.append(None)
            shown.append(line)
        return shown if last in kept else [*shown, None]

    def _extent(self, axis: int, marks: list[int]) -> tuple[int, int]:
        lines = (self.board.row_lines, self.board.column_lines)[axis]
        needed = [0, len(lines) - 1]
        if self.close_up and self.board.count_tiles() <= FEW_TILES:
            needed = [number for number, line in enumerate(lines) if any(line[:-1])]
        elif self.close_up:
            needed = [max(0, marks[0] - 2), min(len(lines) - 1, marks[-1] + 2)]
        return min(needed + marks), max(needed + marks)


def scenes(source: Source, settings: Settings, query: int | None = None) -> Iterator[Scene]:
    """Yield each starting board and each query, or only the one `query`, counted from 1.

    Query 0 stands for the starting boards alone. The input is read to its end either way.
    """
    number = 0
    for case in read_cases(source, settings):
        if not query:
            yield _starting_scene(case, settings)
        for ruling in replay(case, settings):
            number += 1
            if query in (None, number):
                yield _query_scene(case.board, ruling, number, settings)


def _starting_scene(case: Case, settings: Settings) -> Scene:
    board = case.board
    kind = "pictures.case" if settings.format.many_cases else "pictures.board"
    size = size_text((board.height, board.width))
    return Scene(
        board, settings, Message(kind, number=case.number, size=size, tiles=board.count_tiles())
    )


def _query_scene(board: Board, ruling: Ruling, number: int, settings: Settings) -> Scene:
    _, start, end, verdict = ruling
    ends = {"first": settings.cell_text(start), "second": settings.cell_text(end)}
    if route := verdict.route and board.route(start, end, settings.format.prefer):
        kind = "pictures.succeeds" if route.turns else "pictures.succeeds-straight"
        caption = Message(kind, number=number, turns=route.turns, **ends)
        return Scene(board, settings, caption, (start, end), route)
    if verdict.reason != "no-route":
        why = why_it_fails(board, ruling, settings)
    elif route := board.straightest(start, end):
        why = Message("reason.too-many-turns", turns=route.turns, most=board.rules.turns, **ends)
    else:
        why = Message("reason.walled-in", **ends)
    caption = Message("pictures.fails", number=number, why=why)
    return Scene(board, settings, caption, (start, end), route, refused=True)
