"""An input goes in, and its verdicts come out as text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from llk_judge.core.formats.cases import Ruling
from llk_judge.core.formats.format import Settings
from llk_judge.core.formats.listing import Listing, listed_cells
from llk_judge.core.reader.decoding import chunked
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.reader.source import Source
from llk_judge.core.replay import read_cases, replay
from llk_judge.core.rules.blog import blog_verdict
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.route import Cell, Prefer
from llk_judge.core.rules.rule import check_choice
from llk_judge.core.settings import options_of
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, Option

Compat = Literal["blog"]

_UNKNOWN_TO_THE_BLOG = ("format", "outside", "turns", "wall", "keep_tiles", "gravity")


class Printing(NamedTuple):
    """The options of `judge` that do not describe the assignment. None means "not given"."""

    route: Listing | None = None
    prefer: Prefer | None = None
    compat: Compat | None = None
    json: bool = False
    strict: bool = False

    def checked(self, settings: Settings) -> Printing:
        """Return these options. Raises `UsageError` if they contradict the settings."""
        check_choice("route", self.route, get_args(Listing))
        check_choice("prefer", self.prefer, get_args(Prefer))
        check_choice("compat", self.compat, get_args(Compat))
        if self.compat:
            given = options_of(settings).items()
            others = [Option(name, value) for name, value in given if name in _UNKNOWN_TO_THE_BLOG]
            if self.prefer == "turns":
                others.append(Option("prefer", "turns"))
            if others:
                raise UsageError(Message("options.not-in-the-blog", option=others[0]))
        about_routes = self.route not in (None, "none") or self.prefer is not None
        if about_routes and not settings.format.has_routes and not self.json:
            option = Option("format", settings.format.name)
            raise UsageError(Message("options.no-routes", format=option))
        return self


def judge_source(source: Source, settings: Settings, printing: Printing) -> Iterator[str]:
    """Yield the output for an input, each answer before any more of the input is asked for."""
    listing = "none" if settings.verdicts_only else printing.route
    judge = blog_verdict if printing.compat else Board.verdict
    prefer = None  # any route will do if none is shown
    if printing.json or settings.lists_routes:
        prefer = printing.prefer or settings.format.prefer
    for case in read_cases(source, settings):
        rulings = replay(case, settings, prefer, judge)
        if printing.json:
            answers = _json_lines(rulings, settings, listing or "corners")
        else:
            answers = settings.format.output(case, rulings, settings, listing or "auto")
        if first := next(answers, None):
            yield first
            yield from answers
        elif not settings.format.many_cases:
            message = Message("reading.no-query", size=size_text(case.board.size))
            source.add_note(message, source.line)


def answer_to(data: bytes, settings: Settings, listing: Listing = "auto") -> str:
    """Return the whole output for an input. Raises `InputError`."""
    return "".join(judge_source(Source(chunked(data)), settings, Printing(listing)))


def _json_lines(rulings: Iterable[Ruling], settings: Settings, listing: Listing) -> Iterator[str]:
    """Yield a JSON object for each ruling. The `json` module is slow to import, and to call."""

    def pairs(cells: Iterable[Cell]) -> str:
        texts = [f"[{first},{second}]" for first, second in map(settings.numbers_of, cells)]
        return "[" + ",".join(texts) + "]"

    for line, start, end, verdict in rulings:
        if route := verdict.route:
            listed = "null" if listing == "none" else pairs(listed_cells(route, listing))
            result = f'"ok": true, "reason": null, "turns": {route.turns}, "route": {listed}'
        else:
            result = f'"ok": false, "reason": "{verdict.reason}", "turns": null, "route": null'
        yield f'{{"line": {line}, "query": {pairs((start, end))}, {result}}}\n'
