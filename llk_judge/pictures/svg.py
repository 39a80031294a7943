"""A scene as a self-contained SVG. It brings its own background, so any page suits it."""

from __future__ import annotations

import colorsys
import textwrap
from html import escape

from llk_judge.pictures.scene import Scene
from llk_judge.rules.route import Cell

MAX_LINES = 60
PITCH, TILE, MARGIN, MIN_WIDTH = 48, 40, 16, 360  # pixels
CAPTION_SIZE = 16
PAPER, INK, FAINT, GRID = "#fbfaf7", "#1f2430", "#667085", "#ebe9e3"
LEGAL, REFUSED = "#0b6bcb", "#d1242f"


def draw_svg(scene: Scene) -> str:
    rows, columns = scene.shown(0, MAX_LINES), scene.shown(1, MAX_LINES)
    width = max(MIN_WIDTH, (len(columns) + 1) * PITCH + 2 * MARGIN)
    left = (width - len(columns) * PITCH) // 2 + PITCH * 3 // 4
    top = MARGIN + PITCH
    xs = {column: left + slot * PITCH for slot, column in enumerate(columns) if column is not None}
    ys = {row: top + slot * PITCH for slot, row in enumerate(rows) if row is not None}
    cells = [(row, column) for row in ys for column in xs if (row, column) in scene.board]
    accent = REFUSED if scene.refused else LEGAL

    def label(line: int | None) -> str:
        return "…" if line is None else str(line + scene.origin)

    # Later parts lie on top of earlier ones: empty cells, then the route, then the tiles.
    parts = [_text(left + n * PITCH, top - 38, label(c), 14, FAINT) for n, c in enumerate(columns)]
    parts += [_text(left - 42, top + n * PITCH, label(r), 14, FAINT) for n, r in enumerate(rows)]
    parts += [_square(xs[c], ys[r], f'fill="{GRID}"') for r, c in cells if not scene.board[r, c]]
    if scene.route:
        points = " ".join(f"{xs[c]},{ys[r]}" for r, c in scene.route.corners if r in ys and c in xs)
        dashes = ' stroke-dasharray="9 7"' if scene.refused else ""
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{accent}" stroke-width="5" '
            f'stroke-linejoin="round"{dashes}/>'
        )
    for cell in cells:
        parts += _tile(scene, cell, xs[cell[1]], ys[cell[0]], accent)

    y = top + len(rows) * PITCH - CAPTION_SIZE
    for line in textwrap.wrap(scene.caption, int((width - 2 * MARGIN) / (CAPTION_SIZE * 0.58))):
        y += CAPTION_SIZE + 6
        parts.append(_text(width // 2, y, line, CAPTION_SIZE, INK))
    return _document(parts, width, y + MARGIN + CAPTION_SIZE // 2, scene.caption)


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


def _tile(scene: Scene, cell: Cell, x: int, y: int, accent: str) -> list[str]:
    value = scene.board[cell]
    outline = f'stroke="{accent}" stroke-width="4"'
    if not value:
        return [_square(x, y, f'fill="none" {outline}')] if cell in scene.ends else []
    if cell not in scene.ends:
        outline = f'stroke="{_colour(value, 0.45)}"'
    digits = textwrap.wrap(str(value), 4 if len(str(value)) <= 12 else 7)
    size = min(20, 56 // len(digits[0]), 34 // len(digits))
    first_y = y - (len(digits) - 1) * size // 2
    texts = [
        _text(x, first_y + n * size, part, size, INK, bold=True) for n, part in enumerate(digits)
    ]
    return [_square(x, y, f'fill="{_colour(value, 0.8 - value % 3 * 0.04)}" {outline}'), *texts]


def _colour(value: int, lightness: float) -> str:
    """Step round the colour wheel by the golden angle, which keeps nearby kinds far apart."""
    channels = colorsys.hls_to_rgb(value * 137 % 360 / 360, lightness, 0.7)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def _square(x: int, y: int, paint: str) -> str:
    corner = f'x="{x - TILE // 2}" y="{y - TILE // 2}"'
    return f'<rect {corner} width="{TILE}" height="{TILE}" rx="7" {paint}/>'


def _text(x: int, y: int, text: str, size: int, colour: str, bold: bool = False) -> str:
    """Centre text on a point. Not every renderer knows `dominant-baseline`, so shift it by hand."""
    style = f'font-size="{size}" fill="{colour}"' + (' font-weight="bold"' if bold else "")
    return f'<text x="{x}" y="{y + round(size * 0.35)}" {style}>{escape(text)}</text>'
