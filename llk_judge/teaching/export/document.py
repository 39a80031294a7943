"""A text made of headings, paragraphs and listings, and its forms in Markdown, HTML and TeX."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Literal, NamedTuple

_TEX = {
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
}
_TEX.update(
    {"|": r"\textbar{}", "`": r"\`{}", "-": "{-}", **{char: "\\" + char for char in "#$%&_{}"}}
)

Sort = Literal["heading", "paragraph", "item", "listing"]


class Block(NamedTuple):
    """In our own sentences `code` stands between backticks, and `@name` for a user's text."""

    sort: Sort
    text: str
    fields: Mapping[str, str] = {}

    def inline(self, plain: Callable[[str], str], code: Callable[[str], str]) -> str:
        parts = enumerate(self.text.split("`"))
        return "".join(
            code(self.fields.get(part, part)) if n % 2 else plain(part) for n, part in parts
        )


def as_markdown(blocks: Iterable[Block]) -> str:
    text, last = "", ""
    for block in blocks:
        if block.sort == "listing":
            fence = _backticks(block.text, least=3)
            body = f"{fence}text\n{block.text}{fence}"
        else:
            body = {"heading": "## ", "item": "- "}.get(block.sort, "") + block.inline(
                str, _markdown_code
            )
        text += f"{body}\n" if block.sort == last == "item" else f"\n{body}\n"
        last = block.sort
    return text.lstrip("\n")


def as_html(blocks: Iterable[Block]) -> str:
    def element(block: Block) -> str:
        if block.sort == "listing":
            return f"<pre>{escape(block.text)}</pre>\n"
        tag = "h2" if block.sort == "heading" else "p"
        return (
            f"<{tag}>{block.inline(escape, lambda code: f'<code>{escape(code)}</code>')}</{tag}>\n"
        )

    return "".join(map(element, blocks))


def as_tex(blocks: Iterable[Block]) -> str:
    """There are no listings: the tools that read TeX add the sample themselves."""

    def code(text: str) -> str:
        return r"\texttt{" + "".join(_TEX.get(char, char) for char in text) + "}"

    def element(block: Block) -> str:
        text = block.inline(str, code)
        if block.sort == "heading":
            return rf"\section*{{{text}}}"
        return textwrap.fill(text, 90, break_on_hyphens=False, break_long_words=False)

    return "\n\n".join(map(element, blocks)) + "\n"


def _markdown_code(text: str) -> str:
    fence, gap = _backticks(text, least=1), " " if "`" in text else ""
    return f"{fence}{gap}{text}{gap}{fence}"


def _backticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
