"""Measuring, padding and wrapping text. On a screen a Chinese character is two columns wide."""

from __future__ import annotations

import re
import unicodedata

# What stays on one line: a word, or one wide character, with the punctuation that belongs to it.
_WIDE = "\u2e80-\u9fff\uff00-\uff60"
_UNIT = rf" *[（“]*(?:[{_WIDE}]|[^ {_WIDE}“”]+|[“”])[，。；：、！？）”]*"


def columns(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def padded(text: str, width: int, right: bool = False, fill: str = " ") -> str:
    padding = fill * (width - columns(text))
    return padding + text if right else text + padding


def shortened(text: str, width: int) -> str:
    if columns(text) <= width:
        return text
    text = text[:width]
    while columns(text) > width - 3:
        text = text[:-1]
    return text + "..."


def wrapped(text: str, width: int) -> list[str]:
    lines = [""]
    for unit in re.findall(_UNIT, text):
        if lines[-1] and columns(lines[-1] + unit) > width:
            lines.append(unit.lstrip())
        else:
            lines[-1] += unit
    return lines
