"""What a picture shows, whichever way it is drawn."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from llk_judge.core.check.reasons import why_it_fails
from llk_judge.core.formats.cases import Case, Ruling
from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.reader.source import Source
from llk_judge.core.replay import read_cases, replay
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.route import Cell, Route, route_through
from llk_judge.messages.message import Message, also

FEW_TILES = 40  # if a board has no more, a close-up shows them all


class Scene(NamedTuple):
    """A board at one moment. The board is the live one, so draw it before the replay goes on."""

    board: Board
    settings: Settings
    caption: Message
    ends: tuple[Cell, ...] = ()  # the two cells of the query
    route: Route | None = None
    refused: bool = False  # the query fails, so `route` is one that turns too often
    close_up: bool = False  # leave out the empty rows and columns around what matters
    stray: Route | None = None  # a program's wrong route, to be drawn dashed

    def routes(self) -> list[tuple[Route, bool]]:
        """Return each route and whether it is illegal. A later one is drawn over an earlier one."""
        both = ((self.stray, True), (self.route, self.refused))
        return [(route, is_illegal) for route, is_illegal in both if route]

    def label(self, cell: Cell) -> str:
        """Return what a tile or a wall shows, and nothing for an empty cell."""
        value = self.board[cell]
        if value == self.board.rules.empty:
            return ""
        if self.is_wall(cell) and not self.settings.letters:
            return "#"
        return self.settings.tile_text(value)

    def is_wall(self, cell: Cell) -> bool:
        return self.board[cell] == self.board.rules.wall

    def shown(self, axis: int, limit: int) -> list[int | None]:
        """Return the rows (axis 0) or columns (axis 1) to draw, with None where some are left out.

        A board that is too large keeps what lies nearest to the query and to the route's corners.
        """
        cells = [cell for cell in self.ends if cell in self.board]
        cells += [corner for route, _ in self.routes() for corner in route.corners]
        key_lines = sorted({cell[axis] for cell in cells}) or [0]
        first, last = self._extent(axis, key_lines)
        # If there is no room for all, the query's own lines come first.
        centres = list(dict.fromkeys(cell[axis] for cell in cells))[:limit] or [0]
        kept = set(centres)
        for margin in range(1, limit + 1):  # widen each for as long as there is room
            near = {centre + offset for centre in centres for offset in (-margin, margin)}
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

    def _extent(self, axis: int, key_lines: list[int]) -> tuple[int, int]:
        """Return the first and the last row or column that a picture would like to show."""
        lines = self.board.row_lines if axis == 0 else self.board.column_lines
        needed = [0, len(lines) - 1]
        if self.close_up and self.board.count_tiles() <= FEW_TILES:
            # The last byte of a line only marks its end.
            needed = [number for number, line in enumerate(lines) if any(line[:-1])]
        elif self.close_up:
            needed = [max(0, key_lines[0] - 2), min(len(lines) - 1, key_lines[-1] + 2)]
        return min(needed + key_lines), max(needed + key_lines)


def scenes(source: Source, settings: Settings, query: int | None = None) -> Iterator[Scene]:
    """Yield each starting board and each query, or only the one `query`, counted from 1.

    Query 0 stands for the starting boards alone. The input is read to its end either way.
    """
    number = 0
    for case in read_cases(source, settings):
        if query in (None, 0):
            yield _starting_scene(case, settings)
        for ruling in replay(case, settings):
            number += 1
            if query in (None, number):
                yield _query_scene(case.board, ruling, number, settings)


def mistake_scene(
    source: Source, settings: Settings, query: int, answer: Message | None, cells: Sequence[Cell]
) -> Scene:
    """Return a close-up of a query that says what is right, and what a program did.

    `answer` is a sentence about the program, and `cells` is the wrong route that it took, if any.
    """
    board, ruling = next(islice(_rulings(source, settings), query - 1, None))
    route, why = _route_and_reason(board, ruling, settings)
    kind = "pictures.should-succeed" if ruling.verdict.ok else "pictures.should-fail"
    caption = Message(kind, number=query, why=why)
    asks_for_segments = settings.format.prefer == "turns"  # as POJ 1101 does, with no limit on them
    if route and asks_for_segments:
        caption = Message("pictures.should-count", number=query, segments=route.turns + 1, why=why)
    if answer:
        caption = Message("pictures.and-answer", right=caption, answer=answer)
    stray, refused = _drawable(cells, board), not ruling.verdict.ok
    if stray and refused:
        route = None  # it is dashed too, and would be taken for the program's
    ends = ruling.start, ruling.end
    return Scene(board, settings, caption, ends, route, refused, close_up=True, stray=stray)


def _rulings(source: Source, settings: Settings) -> Iterator[tuple[Board, Ruling]]:
    """Yield each query's ruling, with the board as it stands before that query."""
    for case in read_cases(source, settings):
        for ruling in replay(case, settings):
            yield case.board, ruling


def _drawable(cells: Sequence[Cell], board: Board) -> Route | None:
    """Return the route through some cells, or None if a line cannot show it.

    It must follow rows and columns, stay on the board or its ring, and never meet itself.
    """
    is_near = all(-1 <= r <= board.height and -1 <= c <= board.width for r, c in cells)
    is_straight = all(a[0] == b[0] or a[1] == b[1] for a, b in zip(cells, cells[1:]))
    if len(cells) < 2 or not is_near or not is_straight:
        return None
    route = route_through([(row, column) for row, column in cells])
    meets_itself = len(set(route.cells)) < len(route.cells)
    if meets_itself or len(route.cells) < 2:
        return None
    return route


def _starting_scene(case: Case, settings: Settings) -> Scene:
    board = case.board
    kind = "pictures.case" if settings.format.many_cases else "pictures.board"
    size = size_text(board.size)
    return Scene(
        board, settings, Message(kind, number=case.number, size=size, tiles=board.count_tiles())
    )


def _query_scene(board: Board, ruling: Ruling, number: int, settings: Settings) -> Scene:
    route, why = _route_and_reason(board, ruling, settings)
    if ruling.verdict.reason == "no-route" and _ring_would_help(board, ruling, settings):
        why = also(why, Message("pictures.outside-allows"))
    kind = "pictures.succeeds" if ruling.verdict.ok else "pictures.fails"
    caption, ends = Message(kind, number=number, why=why), (ruling.start, ruling.end)
    return Scene(board, settings, caption, ends, route, refused=not ruling.verdict.ok)


def _route_and_reason(
    board: Board, ruling: Ruling, settings: Settings
) -> tuple[Route | None, Message]:
    """Return the route to draw, which may turn too often, and why the query has its verdict."""
    _, start, end, verdict = ruling
    ends = {"first": settings.cell_text(start), "second": settings.cell_text(end)}
    route = board.route(start, end, settings.format.prefer) if verdict.ok else None
    if route:
        kind = "reason.joins" if route.turns else "reason.joins-straight"
        return route, Message(kind, turns=route.turns, **ends)
    if verdict.reason != "no-route":
        return None, why_it_fails(board, ruling, settings)
    if route := board.straightest(start, end):
        most = board.rules.turns
        return route, Message("reason.too-many-turns", turns=route.turns, most=most, **ends)
    return None, Message("reason.walled-in", **ends)


def _ring_would_help(board: Board, ruling: Ruling, settings: Settings) -> bool:
    """Say whether a query that has no route would have one under `--outside`."""
    if board.outside or settings.format.rules:  # a contest fixes its rule
        return False
    rules = board.rules
    board.rules = rules._replace(outside=True)  # for a moment: a copy of a large board is slow
    try:
        return board.joins(ruling.start, ruling.end)
    finally:
        board.rules = rules
