"""A scene as a self-contained SVG. It brings its own background, so any page suits it."""

from __future__ import annotations

import colorsys
from collections.abc import Iterator
from html import escape

from llk_judge.core.draw.scene import Scene
from llk_judge.core.rules.route import Cell
from llk_judge.messages.width import columns as text_width
from llk_judge.messages.width import wrapped

MAX_LINES = 60  # the most rows, and the most columns, that are drawn

# Lengths, in pixels.
PITCH = 48  # from one cell to the next
GAP = 8  # between two tiles
MARGIN = 16
MIN_WIDTH = 360
BESIDE = 8  # between a legal route and a wrong one
CAPTION_SIZE = 16

PAPER = "#fbfaf7"
INK = "#1f2430"
FAINT = "#667085"  # the numbers of rows and columns
GRID = "#ebe9e3"  # an empty cell
STONE = "#4b5260"  # a wall
LEGAL = "#0b6bcb"
REFUSED = "#d1242f"
HUES = (42, 205, 125, 340, 270, 15, 175, 70)  # each far from those before it


def draw_svg(scene: Scene, language: str = "en") -> str:
    """Return the picture of a scene, with its caption below the board."""
    sheet = _Sheet(scene)
    # Later parts lie on top of earlier ones.
    parts = [*sheet.numbers(), *sheet.empty_cells(), *sheet.routes(), *sheet.tiles()]
    caption = scene.caption.text(language)
    character_width = CAPTION_SIZE * 0.56  # an estimate, since we cannot measure the font
    characters = int((sheet.width - 2 * MARGIN) / character_width)  # that fit into a line
    y = sheet.bottom - CAPTION_SIZE
    for line in wrapped(caption, characters):
        y += CAPTION_SIZE + 6
        parts.append(_text(sheet.width // 2, y, line, CAPTION_SIZE, INK))
    return _document(parts, sheet.width, y + MARGIN + CAPTION_SIZE // 2, caption)


class _Sheet:
    """Knows where each cell of a scene lies on the page, and yields the SVG for its parts."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._rows, self._columns = scene.shown(0, MAX_LINES), scene.shown(1, MAX_LINES)
        self._labels = {
            (row, column): scene.label((row, column))
            for row in self._rows
            for column in self._columns
            if row is not None and column is not None and (row, column) in scene.board
        }
        widest = max(map(text_width, self._labels.values()))
        self._pitch = max(PITCH, 8 * widest + 2 * GAP)  # of the columns, so that a number fits
        board_width = len(self._columns) * self._pitch
        self.width = max(MIN_WIDTH, board_width + PITCH + 2 * MARGIN)
        # The centre of the first cell.
        self._left = (self.width - board_width + self._pitch) // 2 + PITCH // 4
        self._top = MARGIN + PITCH
        self.bottom = self._top + len(self._rows) * PITCH

    def numbers(self) -> Iterator[str]:
        """Yield the numbers above the columns and beside the rows."""

        def number(line: int | None) -> str:
            return "…" if line is None else str(line + self._scene.settings.origin)

        for slot, column in enumerate(self._columns):
            yield _text(self._left + slot * self._pitch, self._top - 38, number(column), 14, FAINT)
        x = self._left - self._pitch // 2 - MARGIN - 2
        for slot, row in enumerate(self._rows):
            yield _text(x, self._top + slot * PITCH, number(row), 14, FAINT)

    def empty_cells(self) -> Iterator[str]:
        for cell, label in self._labels.items():
            if not label:
                yield self._square(cell, f'fill="{GRID}"')

    def routes(self) -> Iterator[str]:
        for route, is_illegal in self._scene.routes():
            shift = BESIDE if is_illegal and not self._scene.refused else 0
            corners = []
            for row, column in route.corners:
                if row in self._rows and column in self._columns:
                    x, y = self._centre((row, column))
                    corners.append((x + shift, y - shift))
            yield _line(corners, is_illegal)

    def tiles(self) -> Iterator[str]:
        """Yield each tile and wall, and a frame around the two cells of the query."""
        scene = self._scene
        accent = REFUSED if scene.refused else LEGAL
        kinds = {scene.board[cell] for cell, label in self._labels.items() if label}
        colours = _colours(sorted(kinds))
        for cell, label in self._labels.items():
            fill, outline = colours.get(scene.board[cell], ("none", ""))
            if scene.is_wall(cell):
                fill = outline = STONE
            if cell in scene.ends:
                yield self._square(cell, f'fill="{fill}" stroke="{accent}" stroke-width="4"')
            elif label:
                yield self._square(cell, f'fill="{fill}" stroke="{outline}"')
            if label and not scene.is_wall(cell):
                size = min(20, int((self._pitch - GAP - 4) / (0.58 * text_width(label))))
                yield _text(*self._centre(cell), label, size, INK, bold=True)

    def _centre(self, cell: Cell) -> tuple[int, int]:
        row, column = cell
        x = self._left + self._columns.index(column) * self._pitch
        return x, self._top + self._rows.index(row) * PITCH

    def _square(self, cell: Cell, style: str) -> str:
        x, y = self._centre(cell)
        width, height = self._pitch - GAP, PITCH - GAP
        corner = f'x="{x - width // 2}" y="{y - height // 2}"'
        return f'<rect {corner} width="{width}" height="{height}" rx="7" {style}/>'


def _line(corners: list[tuple[int, int]], is_illegal: bool) -> str:
    """Return a route through some points. An illegal one is red and dashed."""
    points = " ".join(f"{x},{y}" for x, y in corners)
    colour, dashes = (REFUSED, ' stroke-dasharray="9 7"') if is_illegal else (LEGAL, "")
    return (
        f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="5" '
        f'stroke-linejoin="round"{dashes}/>'
    )


def _document(parts: list[str], width: int, height: int, title: str) -> str:
    opening = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" text-anchor="middle" '
        'font-family="Helvetica, Arial, sans-serif">',
        f"<title>{escape(title)}</title>",
        f'<rect x="1" y="1" width="{width - 2}" height="{height - 2}" rx="14" fill="{PAPER}" '
        'stroke="#c9c6bd"/>',
    ]
    return "\n".join([*opening, *parts, "</svg>", ""])


def _colours(kinds: list[int]) -> dict[int, tuple[str, str]]:
    """Return a fill and an outline for each kind. They go by its rank, whatever its value."""
    colours = {}
    for rank, kind in enumerate(kinds):
        # Each lap through the hues has another lightness. Every third lap shifts them too.
        lap, place = divmod(rank, len(HUES))
        hue = HUES[place] + lap // 3 * 11
        lightness = (0.76, 0.9, 0.62)[lap % 3]
        colours[kind] = _colour(hue, lightness), _colour(hue, 0.42)
    return colours


def _colour(hue: int, lightness: float) -> str:
    channels = colorsys.hls_to_rgb(hue % 360 / 360, lightness, 0.75)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def _text(x: int, y: int, text: str, size: int, colour: str, bold: bool = False) -> str:
    """Centre text on a point. Not every renderer knows `dominant-baseline`, so shift it by hand."""
    style = f'font-size="{size}" fill="{colour}"' + (' font-weight="bold"' if bold else "")
    return f'<text x="{x}" y="{y + round(size * 0.35)}" {style}>{escape(text)}</text>'
