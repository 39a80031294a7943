"""Messages, and the tables that turn them into sentences.

A table has one sentence a line, as `name: sentence`. In a sentence,

    {count}               is a field, which may be another message or a list,
    {count:tile|tiles}    is a number with its noun,
    {--route none}        is an option, spelt for the command line or for the library,
    \\n                    is a line break.
"""

from __future__ import annotations

import os
import re
from typing import NamedTuple

LANGUAGES = ("en", "zh")
TABLES: dict[tuple[str, str], dict[str, str]] = {}  # by language and area, as they are loaded
_FIELD = r"\{([^{}]+)\}"  # such as {count}


class Option(NamedTuple):
    """An option by the name of its keyword, with a value unless it is a switch."""

    name: str
    value: object = None

    def words(self) -> list[str]:
        """Return it as words of a command line, such as `--size 3x4`."""
        flag, value = "--" + self.name.replace("_", "-"), self.value
        if value is None or value is True:
            return [flag]
        if isinstance(value, tuple):
            separator = "x" if self.name == "size" else ","
            value = separator.join(map(str, value))
        return [flag, str(value)]

    def keyword(self) -> str:
        """Return it as a keyword of the library. A placeholder such as ROWSxCOLUMNS is left out."""
        is_placeholder = isinstance(self.value, str) and self.value[:1].isupper()
        is_bare = self.value is None or is_placeholder
        return f"`{self.name}`" if is_bare else f"`{self.name}={self.value!r}`"


class Message:
    """A kind such as "reading.no-data", with fields. `str` gives its sentence in English."""

    __slots__ = ("fields", "kind")

    def __init__(self, kind: str, /, **fields: object) -> None:
        self.kind = kind
        self.fields = fields

    def __repr__(self) -> str:
        return f"Message({self.kind!r}, **{self.fields!r})"

    def __str__(self) -> str:
        return self.text("en", flags=False)

    def text(self, language: str, flags: bool = True) -> str:
        """Return the sentence. Whatever the fields hold, it is safe to show on a terminal.

        Options are spelt as flags, or without `flags` as keywords of the library.
        """

        def spelt(value: object) -> str:
            if isinstance(value, Message):
                return value.text(language, flags)
            if isinstance(value, Option):
                return printable(" ".join(value.words()) if flags else value.keyword())
            if isinstance(value, list):
                comma = table(language, "common")["comma"].strip("'")  # quotes keep its space
                return comma.join(map(spelt, value))
            return f"{value:g}" if isinstance(value, float) else printable(str(value))

        def filled(match: re.Match[str]) -> str:
            if match[1].startswith("--"):
                name, _, value = match[1][2:].partition(" ")
                return spelt(Option(name.replace("-", "_"), value or None))
            name, _, nouns = match[1].partition(":")
            field = self.fields[name]
            if not nouns:
                return spelt(field)
            singular, plural = nouns.split("|")
            return f"{field} {singular if field == 1 else plural}"

        area, name = self.kind.split(".")
        return re.sub(_FIELD, filled, table(language, area)[name])


def environment_language() -> str:
    """Return the language of messages where no `--lang` is given."""
    language = os.environ.get("LLK_JUDGE_LANG", "")[:2].lower()
    return language if language in LANGUAGES else "en"


def table(language: str, area: str) -> dict[str, str]:
    """Return the sentences of one area by their names. The file is read on first use."""
    if (language, area) not in TABLES:
        path = os.path.join(os.path.dirname(__file__), language, f"{area}.txt")
        with open(path, encoding="utf-8") as file:
            rows = [line.rstrip().partition(": ") for line in file if line[0] not in "#\n"]
        TABLES[language, area] = {name: text.replace("\\n", "\n") for name, _, text in rows}
    return TABLES[language, area]


def printable(text: str) -> str:
    """Escape whatever a terminal or a file format could take for a command."""
    spaces = "\xa0\u3000"  # the no-break space and the Chinese one are harmless
    return "".join(c if c.isprintable() or c in spaces else ascii(c)[1:-1] for c in text)


def quoted(text: str, limit: int = 40) -> str:
    """Return someone else's text, shortened and made safe to show."""
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def also(what: Message, more: Message | None) -> Message:
    """Return `what`, followed by `more` if there is one."""
    return Message("common.also", what=what, more=more) if more else what
