"""A scene as a self-contained SVG. It brings its own background, so any page suits it."""

from __future__ import annotations

import colorsys
from html import escape

from llk_judge.core.draw.scene import Scene
from llk_judge.core.rules.route import Cell
from llk_judge.messages.width import columns as text_width
from llk_judge.messages.width import wrapped

MAX_LINES = 60
PITCH, GAP, MARGIN, MIN_WIDTH = 48, 8, 16, 360  # pixels
BESIDE = 8  # pixels between a legal route and a wrong one
CAPTION_SIZE = 16
PAPER, INK, FAINT, GRID, STONE = "#fbfaf7", "#1f2430", "#667085", "#ebe9e3", "#4b5260"
LEGAL, REFUSED = "#0b6bcb", "#d1242f"
HUES = (42, 205, 125, 340, 270, 15, 175, 70)  # each far from those before it


def draw_svg(scene: Scene, language: str = "en") -> str:
    rows, columns = scene.shown(0, MAX_LINES), scene.shown(1, MAX_LINES)
    drawn = [(r, c) for r in rows for c in columns if r is not None and c is not None]
    labels = {cell: scene.label(cell) for cell in drawn if cell in scene.board}
    pitch = max(PITCH, 8 * max(map(text_width, labels.values())) + 2 * GAP)  # a number fits whole
    width = max(MIN_WIDTH, len(columns) * pitch + PITCH + 2 * MARGIN)
    left = (width - len(columns) * pitch + pitch) // 2 + PITCH // 4
    top = MARGIN + PITCH
    xs = {column: left + slot * pitch for slot, column in enumerate(columns) if column is not None}
    ys = {row: top + slot * PITCH for slot, row in enumerate(rows) if row is not None}
    accent = REFUSED if scene.refused else LEGAL

    def number(line: int | None) -> str:
        return "…" if line is None else str(line + scene.settings.origin)

    def square(cell: Cell, paint: str) -> str:
        corner = f'x="{xs[cell[1]] - (pitch - GAP) // 2}" y="{ys[cell[0]] - (PITCH - GAP) // 2}"'
        return f'<rect {corner} width="{pitch - GAP}" height="{PITCH - GAP}" rx="7" {paint}/>'

    # Later parts lie on top of earlier ones: empty cells, then the route, then the tiles.
    beside = left - pitch // 2 - MARGIN - 2
    parts = [_text(left + n * pitch, top - 38, number(c), 14, FAINT) for n, c in enumerate(columns)]
    parts += [_text(beside, top + n * PITCH, number(r), 14, FAINT) for n, r in enumerate(rows)]
    parts += [square(cell, f'fill="{GRID}"') for cell, label in labels.items() if not label]
    for route, is_illegal in scene.routes():
        shift = BESIDE if is_illegal and not scene.refused else 0
        corners = [(xs[c] + shift, ys[r] - shift) for r, c in route.corners if r in ys and c in xs]
        parts.append(_line(corners, is_illegal))
    paints = _paints(sorted({scene.board[cell] for cell, label in labels.items() if label}))
    for cell, label in labels.items():
        fill, stroke = (
            (STONE, STONE) if scene.is_wall(cell) else paints.get(scene.board[cell], ("none", ""))
        )
        if cell in scene.ends:
            parts.append(square(cell, f'fill="{fill}" stroke="{accent}" stroke-width="4"'))
        elif label:
            parts.append(square(cell, f'fill="{fill}" stroke="{stroke}"'))
        if label and not scene.is_wall(cell):
            size = min(20, int((pitch - GAP - 4) / (0.58 * text_width(label))))
            parts.append(_text(xs[cell[1]], ys[cell[0]], label, size, INK, bold=True))

    y, caption = top + len(rows) * PITCH - CAPTION_SIZE, scene.caption.text(language)
    for line in wrapped(caption, int((width - 2 * MARGIN) / (CAPTION_SIZE * 0.56))):
        y += CAPTION_SIZE + 6
        parts.append(_text(width // 2, y, line, CAPTION_SIZE, INK))
    return _document(parts, width, y + MARGIN + CAPTION_SIZE // 2, caption)


def _line(corners: list[tuple[int, int]], is_illegal: bool) -> str:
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


def _paints(kinds: list[int]) -> dict[int, tuple[str, str]]:
    """Return a fill and an outline for each kind. They go by its rank, whatever its value."""
    paints = {}
    for rank, kind in enumerate(kinds):
        lap, place = divmod(rank, len(HUES))
        hue, lightness = HUES[place] + lap // 3 * 11, (0.76, 0.9, 0.62)[lap % 3]
        paints[kind] = _colour(hue, lightness), _colour(hue, 0.42)
    return paints


def _colour(hue: int, lightness: float) -> str:
    channels = colorsys.hls_to_rgb(hue % 360 / 360, lightness, 0.75)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def _text(x: int, y: int, text: str, size: int, colour: str, bold: bool = False) -> str:
    """Centre text on a point. Not every renderer knows `dominant-baseline`, so shift it by hand."""
    style = f'font-size="{size}" fill="{colour}"' + (' font-weight="bold"' if bold else "")
    return f'<text x="{x}" y="{y + round(size * 0.35)}" {style}>{escape(text)}</text>'
