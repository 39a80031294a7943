"""Text on its way into a spreadsheet's cell, and back."""

from __future__ import annotations

import re
import unicodedata

from llk_judge.messages.message import printable

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_NEGATIVE_NUMBER = re.compile(r"-[\d.,]*")  # -1.5, or a lone dash
_LEADING_ZEROS = re.compile(r"^0+(?=\d+$)")  # of 0071


def escape_formula(text: str) -> str:
    """Return text that a spreadsheet will not take for a formula."""
    text = "\n".join(map(printable, text.splitlines()))
    if text.lstrip().startswith(_FORMULA_SIGNS) and not _NEGATIVE_NUMBER.fullmatch(text):
        return "'" + text
    return text


def cell_key(text: str) -> str:
    """Return a key for comparing cells, however a teacher types them or Excel saves them.

    That leaves out case, extra spaces, the quote before a formula, and the zeros before a number.
    """
    text = unicodedata.normalize("NFC", text).removeprefix("'")
    return " ".join(_LEADING_ZEROS.sub("", text).casefold().split())
