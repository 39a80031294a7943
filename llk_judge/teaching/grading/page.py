"""HTML in which text stays text: a string is escaped unless it is an `Html`."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from pathlib import Path

from llk_judge.messages.message import Message, printable


class Html(str):
    """Markup that is safe as it stands."""


class Page:
    """Makes the elements of one page, in its language."""

    def __init__(self, language: str) -> None:
        self.language = language

    def tag(self, name: str, *children: object, **attributes: str) -> Html:
        """A name such as "p.note" gives a class. A child that is None is left out."""
        name, _, style = name.partition(".")
        attributes = {"class": style, **attributes} if style else attributes
        pairs = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
        return Html(f"<{name}{pairs}>{self.joined(children)}</{name}>")

    def joined(self, children: Iterable[object]) -> Html:
        return Html("".join(self._markup(child) for child in children if child is not None))

    def bar(self, share: float) -> Html:
        return self.tag("span.bar", self.tag("span", style=f"width:{100 * share:.0f}%"))

    def table(
        self, titles: Iterable[object], rows: Iterable[Iterable[object]], style: str = ""
    ) -> Html:
        head = self.tag("thead", self.tag("tr", *(self.tag("th", title) for title in titles)))
        body = (self.tag("tr", *(self.tag("td", cell) for cell in row)) for row in rows)
        return self.tag("div.scroll", self.tag(f"table.{style}", head, self.tag("tbody", *body)))

    def document(self, title: object, *body: object) -> bytes:
        style = Path(__file__).with_name("page.css").read_text("utf-8")
        lines = [
            f'<!DOCTYPE html>\n<html lang="{"zh-CN" if self.language == "zh" else self.language}">',
            '<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; """
            """style-src 'unsafe-inline'">""",
            self.tag("title", title),
            f"<style>\n{style}</style>",
            self.tag("body", self.tag("main", *body)),
            "</html>\n",
        ]
        return "\n".join(lines).encode()

    def _markup(self, child: object) -> str:
        if isinstance(child, Html):
            return child
        text = child.text(self.language) if isinstance(child, Message) else str(child)
        return escape("\n".join(map(printable, text.split("\n"))))
