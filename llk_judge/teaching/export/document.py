"""A text made of headings, paragraphs and listings, and its forms in Markdown, HTML and TeX."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal

from llk_judge.teaching.export.rendering import render

_TEX_ESCAPES = {
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\`{}",
    "-": "{-}",
    **{char: "\\" + char for char in "#$%&_{}"},
}


@dataclass(frozen=True)
class Block:
    """A heading, a paragraph or a listing.

    In a paragraph, `code` stands between backticks. Code such as `@yes` is a key of `fields`,
    which holds the user's own text.
    """

    sort: Literal["heading", "paragraph", "listing"]
    text: str
    fields: Mapping[str, str] = field(default_factory=dict)

    def pieces(self) -> Iterable[tuple[str, str]]:
        """Return each stretch of plain text with the code that follows it, which may be empty."""
        parts = self.text.split("`")
        codes = [self.fields.get(code, code) for code in parts[1::2]]
        return zip_longest(parts[::2], codes, fillvalue="")


def as_html(blocks: Iterable[Block]) -> str:
    return render("blocks.html", blocks=blocks)


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_markdown, blocks)) + "\n"


def as_tex(blocks: Iterable[Block]) -> str:
    """Return headings and paragraphs as TeX. The tools that read it add the sample themselves."""
    return "\n\n".join(map(_tex, blocks)) + "\n"


def _markdown(block: Block) -> str:
    if block.sort == "heading":
        return f"## {block.text}"
    if block.sort == "listing":
        fence = _backticks(block.text, least=3)
        return f"{fence}text\n{block.text}{fence}"
    return "".join(plain + _markdown_code(code) for plain, code in block.pieces())


def _markdown_code(code: str) -> str:
    if not code:
        return ""
    fence = _backticks(code, least=1)
    gap = " " if "`" in code else ""
    return f"{fence}{gap}{code}{gap}{fence}"


def _backticks(text: str, least: int) -> str:
    """Return a fence that is longer than any run of backticks in the text."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _tex(block: Block) -> str:
    if block.sort == "heading":
        return rf"\section*{{{block.text}}}"
    text = "".join(plain + _tex_code(code) for plain, code in block.pieces())
    return textwrap.fill(text, 90, break_on_hyphens=False, break_long_words=False)


def _tex_code(code: str) -> str:
    escaped = "".join(_TEX_ESCAPES.get(char, char) for char in code)
    return rf"\texttt{{{escaped}}}" if code else ""
