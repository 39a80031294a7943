"""Measuring, padding and wrapping text. On a screen a Chinese character is two columns wide."""

from __future__ import annotations

import re
import unicodedata

_WIDE = "\u2e80-\u9fff\uff00-\uff60"  # Chinese characters and full-width punctuation
# What stays on one line: a word or one wide character, with the spaces and the opening
# punctuation before it, and the closing punctuation after it. An example is " tile,".
_OPENING = " *[（“]*"
_WORD = f"[{_WIDE}]|[^ {_WIDE}“”]+|[“”]"
_CLOSING = "[，。；：、！？）”]*"
_UNIT = f"{_OPENING}(?:{_WORD}){_CLOSING}"


def columns(text: str) -> int:
    """Return how many columns of a screen a text takes."""
    if text.isascii():
        return len(text)
    # A combining accent takes no column. W and F are Unicode's "wide" and "full-width".
    spacing = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def padded(text: str, width: int, right: bool = False, fill: str = " ") -> str:
    """Return a text filled up to a width. With `right`, it stands at the right end."""
    padding = fill * (width - columns(text))
    return padding + text if right else text + padding


def shortened(text: str, width: int) -> str:
    """Return a text cut to a width, with "..." for what is cut."""
    if columns(text) <= width:
        return text
    text = text[:width]
    while columns(text) > width - 3:
        text = text[:-1]
    return text + "..."


def wrapped(text: str, width: int) -> list[str]:
    """Break a text into lines of a width: at spaces, and between Chinese characters."""
    lines = [""]
    for unit in re.findall(_UNIT, text):
        if lines[-1] and columns(lines[-1] + unit) > width:
            lines.append(unit.lstrip())
        else:
            lines[-1] += unit
    return lines
