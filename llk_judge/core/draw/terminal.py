"""A scene as lines of text."""

from __future__ import annotations

from typing import NamedTuple

from llk_judge.core.draw.scene import Scene
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.rules.route import Cell, heading
from llk_judge.messages.message import Message
from llk_judge.messages.width import columns as text_width
from llk_judge.messages.width import padded, wrapped

MAX_ROWS, MAX_COLUMNS = 30, 24  # of the board; a larger one is cropped
PAGE_WIDTH, CAPTION_WIDTH = 100, 88  # in characters
GREEN, RED, FAINT = "1;32", "1;31", "2"  # ANSI styles

_N, _E, _S, _W = (-1, 0), (0, 1), (1, 0), (0, -1)
# The two sides of a cell that a route can join.
_SHAPES = [{_W, _E}, {_N, _S}, {_S, _E}, {_S, _W}, {_N, _E}, {_N, _W}]
_PENS = {  # by (unicode, refused), in the order of _SHAPES
    (True, False): "─│┌┐└┘",
    (True, True): "╌╎┌┐└┘",
    (False, False): "-|++++",
    (False, True): "~:xxxx",
}


class Look(NamedTuple):
    """What a terminal can show, and the language of its reader."""

    unicode: bool = True
    colour: bool = False
    language: str = "en"

    def paint(self, text: str, style: str) -> str:
        """Return text in an ANSI style, if the terminal has colour."""
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour else text


def draw(scene: Scene, look: Look) -> str:
    """Return the board and its caption. The query's cells are in brackets."""
    rows, columns = scene.shown(0, MAX_ROWS), scene.shown(1, MAX_COLUMNS)
    width = _cell_width(scene, rows, columns)
    # Wide cells leave room for fewer columns, and those may have narrower cells.
    columns = scene.shown(1, max(12, min(MAX_COLUMNS, PAGE_WIDTH // (width + 2))))
    width = _cell_width(scene, rows, columns)
    strokes = _strokes(scene, look, width)
    accent = RED if scene.refused else GREEN
    blank = chr(scene.board.rules.empty) if scene.settings.letters else "."

    def label(line: int | None) -> str:
        if line is None:
            return "…" if look.unicode else "*"
        return str(line + scene.settings.origin)

    def cell_text(cell: Cell, left_out: bool) -> str:
        if cell in strokes:
            return strokes[cell]
        if left_out or cell not in scene.board:
            return " " * (width + 2)
        value = scene.label(cell) or blank
        if cell in scene.ends:
            fill = _PENS[look.unicode, scene.refused][0] if _met_from_left(scene, cell) else " "
            return look.paint(padded(f"[{value}]", width + 2, right=True, fill=fill), accent)
        return f" {padded(value, width, right=True)} "

    margin = max(len(label(row)) for row in rows)
    header = " " * (margin + 2) + "".join(f" {label(column):>{width}} " for column in columns)
    lines = [look.paint(header.rstrip(), FAINT)]
    for row, row_drawn in zip(rows, _stand_ins(rows)):
        cells = [
            cell_text((row_drawn, column_drawn), row is None or column is None)
            for column, column_drawn in zip(columns, _stand_ins(columns))
        ]
        lines.append(f"{look.paint(label(row).rjust(margin), FAINT)}  {''.join(cells)}".rstrip())
    if None in rows or None in columns:
        size = size_text(scene.board.size)
        lines.append(Message("pictures.cropped", size=size, mark=label(None)).text(look.language))
    caption = scene.caption.text(look.language)
    lines += wrapped(caption, CAPTION_WIDTH) if scene.close_up else [caption]
    return "\n".join([*lines, ""])


def _met_from_left(scene: Scene, end: Cell) -> bool:
    """Say whether the route comes to one of the query's cells from the left."""
    route = scene.route
    if route is None and scene.refused:
        route = scene.stray
    if route is None:
        return False
    corners = route.corners
    next_corner = corners[1] if end == corners[0] else corners[-2]
    return heading(end, next_corner) == _W


def _stand_ins(shown: list[int | None]) -> list[int]:
    """Replace each gap by one of the lines that it hides, so that a route runs across it."""
    lines: list[int] = []
    for line in shown:
        if line is not None:
            lines.append(line)
        elif lines:
            lines.append(lines[-1] + 1)
        else:  # the picture starts with a gap, so take the line before the first that is shown
            first = next((line for line in shown if line is not None), 1)
            lines.append(first - 1)
    return lines


def _cell_width(scene: Scene, rows: list[int | None], columns: list[int | None]) -> int:
    """Return the width of the widest tile or column number that is drawn."""
    drawn = [column for column in columns if column is not None]
    labels = [scene.label((row, column)) for row in rows if row is not None for column in drawn]
    return max(map(text_width, labels + [str(c + scene.settings.origin) for c in drawn]))


def _strokes(scene: Scene, look: Look, width: int) -> dict[Cell, str]:
    """Return what to draw in each cell of a route. A tile in its way stays in sight."""
    strokes = {}
    for route, is_illegal in scene.routes():
        cells, pen = route.cells, _PENS[look.unicode, is_illegal]
        for before, cell, after in zip(cells, cells[1:], cells[2:]):
            if cell not in scene.board or scene.board.is_free(cell):
                sides = {heading(cell, before), heading(cell, after)}
                left = pen[0] if _W in sides else " "
                right = pen[0] if _E in sides else " "
                stroke = left * width + pen[_SHAPES.index(sides)] + right
                strokes[cell] = look.paint(stroke, RED if is_illegal else GREEN)
    return strokes
