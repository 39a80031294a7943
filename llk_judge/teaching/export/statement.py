"""The problem statement for any settings. The handout and every package are made from it."""

from __future__ import annotations

from llk_judge.core.draw.scene import scenes
from llk_judge.core.draw.terminal import Look, draw
from llk_judge.core.formats.blog_format import WORDS
from llk_judge.core.formats.cases import Draft
from llk_judge.core.formats.format import Settings
from llk_judge.core.output import answer_to
from llk_judge.core.reader.source import Source
from llk_judge.messages.message import Message
from llk_judge.teaching.export.document import Block, Sort
from llk_judge.testing.cases.sketches import blank_rows, framed, sketch
from llk_judge.testing.cases.suites import (
    board_size,
    generate_case,
    input_text,
    inside_the_border,
    largest_size,
)

LARGEST_EXAMPLE = 20  # cells a side


class Statement:
    def __init__(self, settings: Settings, language: str) -> None:
        self.title = Message("statement.title").text(language)
        self._settings, self._language = settings, language

    def sentences(self, *names: str, sort: Sort = "paragraph", **more: object) -> Block:
        """Return one block of the table's sentences. An empty name is left out."""
        settings, rules = self._settings, self._settings.rules
        (rows, columns), (yes, no) = largest_size(settings), settings.words or WORDS
        values = {"rows": rows, "columns": columns, "turns": rules.turns, **more}
        values.update(first=settings.origin, before=settings.origin - 1)
        texts = [
            Message(f"statement.{name}", **values).text(self._language) for name in names if name
        ]
        fields = {"@yes": yes, "@no": no, "@empty": settings.tile_text(rules.empty)}
        fields["@wall"] = "" if rules.wall is None else settings.tile_text(rules.wall)
        return Block(sort, ("" if self._language == "zh" else " ").join(texts), fields)

    def heading(self, name: str) -> Block:
        return self.sentences(name, sort="heading")

    def all_sections(self) -> list[Block]:
        return [
            *self.rule(),
            self.heading("input"),
            self.input(),
            self.heading("output"),
            self.output(),
        ]

    def rule(self) -> list[Block]:
        settings, rules = self._settings, self._settings.rules
        if not settings.format.has_kinds:
            return [self.sentences(f"{settings.format.name}-rule")]
        cells = "letters" if settings.letters else "numbers"
        turns = {0: "no-turns", "any": "any-turns"}.get(rules.turns, "turns")
        ring = "ring-cells" if rules.outside and settings.lists_routes else ""
        blocks = [
            self.sentences("board", cells, "" if rules.wall is None else "walls", "cells"),
            self.sentences("route", turns, "outside" if rules.outside else "inside", ring),
            self.sentences("queries", "tiles-stay" if rules.keep_tiles else "tiles-go", "failure"),
        ]
        if rules.gravity:
            way = f"gravity-{rules.gravity.replace('/', '-')}"
            details = [
                "" if rules.wall is None else "slide-walls",
                "border" if rules.border else "",
            ]
            blocks.append(self.sentences(way, "slide", *details))
        return blocks

    def input(self) -> Block:
        settings = self._settings
        sizes = "sizes-vary" if settings.size_varies else "size-fixed"
        if settings.format.rules:
            return self.sentences(f"{settings.format.name}-input", sizes)
        return self.sentences(
            "size-line" if settings.size_line else "",
            sizes,
            "rows-of-letters" if settings.letters else "rows-of-numbers",
            "count-line" if settings.count_line else "until-the-end",
            "on-the-board",
        )

    def output(self) -> Block:
        if self._settings.format.rules:
            return self.sentences(f"{self._settings.format.name}-output")
        return self.sentences(
            "routes" if self._settings.lists_routes else "verdicts", "nothing-else"
        )

    def example(self) -> list[Block]:
        """Return an input, its output, and what each query comes to, all from the judge itself."""
        settings, blocks = self._settings, [self.heading("example")]
        if settings.size_varies or max(board_size(settings)) > LARGEST_EXAMPLE:
            blocks += [] if settings.size_varies else [self.sentences("smaller")]
            settings = settings._replace(size=(5, 6) if settings.rules.border else (3, 4))
        text = _example_input(settings)
        blocks += [self.sentences("example-input"), Block("listing", text)]
        blocks += [
            self.sentences("example-output"),
            Block("listing", answer_to(text.encode(), settings)),
        ]
        look, lines = Look(language=self._language), list[str]()
        for scene in scenes(Source([text.encode()]), settings):
            if scene.route and scene.route.turns and not any("[" in line for line in lines):
                lines.append(f"\n{draw(scene._replace(close_up=True), look)}\n")
            elif scene.ends:
                lines.append(scene.caption.text(self._language) + "\n")
        return [
            *blocks,
            self.sentences("example-why"),
            Block("listing", "".join(lines).strip("\n") + "\n"),
        ]


def _example_input(settings: Settings) -> str:
    queries = "AB XY AB" if settings.format.never_asked else "AX AB XY AB"
    part, size = sketch(".... AXB. .Y..", queries), board_size(inside_the_border(settings))
    if size[0] < 3 or size[1] < 4:
        return generate_case(settings, 4, seed=1)
    draft = Draft(blank_rows(size), part.queries)
    for row, values in zip(draft.rows, part.rows):
        row[:4] = values
    return input_text([framed(draft) if settings.rules.border else draft], settings)
