"""The problem statement for any settings. The handout and every package are made from it."""

from __future__ import annotations

from collections.abc import Sequence

from llk_judge.core.draw.scene import scenes
from llk_judge.core.draw.terminal import Look, draw
from llk_judge.core.formats.cases import Draft
from llk_judge.core.formats.format import Settings
from llk_judge.core.output import answer_to
from llk_judge.core.reader.sizes import Size
from llk_judge.core.reader.source import Source
from llk_judge.messages.message import Message
from llk_judge.teaching.export.document import Block
from llk_judge.teaching.export.rendering import users_text
from llk_judge.testing.generate.sketches import blank_rows, sketch
from llk_judge.testing.generate.suites import (
    board_size,
    generate_case,
    input_text,
    inside_the_border,
    largest_size,
    with_border,
)

LARGEST_EXAMPLE = 20  # cells a side


class Statement:
    """Makes the parts of the statement, as blocks. No board is larger than `largest`."""

    def __init__(self, settings: Settings, language: str, largest: Size | None = None) -> None:
        self._settings = settings
        self._language = language
        self._largest = largest or largest_size(settings)

    def say(self, name: str, **more: object) -> str:
        """Return one sentence of the table `statement`, with the numbers of these settings."""
        rows, columns = self._largest
        first = self._settings.origin
        numbers = {"rows": rows, "columns": columns, "first": first, "before": first - 1}
        message = Message(f"statement.{name}", turns=self._settings.rules.turns, **numbers, **more)
        return message.text(self._language)

    def paragraph(self, *names: str) -> Block:
        """Join the sentences that have these names. An empty name is left out."""
        gap = "" if self._language == "zh" else " "
        fields = {f"@{name}": text for name, text in users_text(self._settings).items()}
        return Block("paragraph", gap.join(self.say(name) for name in names if name), fields)

    def heading(self, name: str) -> Block:
        return Block("heading", self.say(name))

    def with_example(self, more_on_input: Sequence[Block] = ()) -> list[Block]:
        return self.without_example(more_on_input) + self.example()

    def without_example(self, more_on_input: Sequence[Block] = ()) -> list[Block]:
        on_input = [self.heading("input"), self.input(), *more_on_input]
        return [*self.rule(), *on_input, self.heading("output"), self.output()]

    def rule(self) -> list[Block]:
        """Return the paragraphs on the board, on routes, on queries and on gravity."""
        settings, rules = self._settings, self._settings.rules
        if not settings.format.has_kinds:
            return [self.paragraph(f"{settings.format.name}-rule")]
        has_walls = rules.wall is not None
        board = self.paragraph(
            "board",
            "letters" if settings.letters else "numbers",
            "walls" if has_walls else "",
            "border" if rules.border else "",
            "cells",
        )
        routes = self.paragraph(
            "route",
            {0: "no-turns", "any": "any-turns"}.get(rules.turns, "turns"),
            "outside" if rules.outside else "inside",
            "ring-cells" if rules.outside and settings.lists_routes else "",
        )
        removal = "tiles-stay" if rules.keep_tiles else "tiles-go"
        queries = self.paragraph("queries", removal, "failure")
        if not rules.gravity:
            return [board, routes, queries]
        gravity = self.paragraph(
            f"gravity-{rules.gravity.replace('/', '-')}",
            "slide",
            "slide-walls" if has_walls else "",
            "slide-border" if rules.border else "",
        )
        return [board, routes, queries, gravity]

    def input(self) -> Block:
        settings = self._settings
        sizes = "sizes-vary" if settings.size_varies else "size-fixed"
        if settings.format.rules:  # a contest's format, which has its own sentences
            return self.paragraph(f"{settings.format.name}-input", sizes)
        return self.paragraph(
            "size-line" if settings.size_line else "",
            sizes,
            "rows-of-letters" if settings.letters else "rows-of-numbers",
            "count-line" if settings.count_line else "until-the-end",
            "on-the-board",
        )

    def output(self) -> Block:
        if self._settings.format.rules:
            return self.paragraph(f"{self._settings.format.name}-output")
        answers = "routes" if self._settings.lists_routes else "verdicts"
        return self.paragraph(answers, "nothing-else")

    def example(self) -> list[Block]:
        """Return an input, its output, and what each query comes to, all from the judge itself."""
        settings = self._settings
        blocks = [self.heading("example")]
        small = settings._replace(size=(5, 6) if settings.rules.border else (3, 4))
        if settings.size_varies:
            settings = small
        elif max(board_size(settings)) > LARGEST_EXAMPLE:
            settings = small
            blocks.append(self.paragraph("smaller"))
        text = _example_input(settings)
        listings = {
            "example-input": text,
            "example-output": answer_to(text.encode(), settings),
            "example-why": _explanation(text, settings, self._language),
        }
        for name, listing in listings.items():
            blocks += [self.paragraph(name), Block("listing", listing)]
        return blocks


def _explanation(text: str, settings: Settings, language: str) -> str:
    """Explain each query in a line. The first whose route turns gets a picture instead."""
    lines = []
    has_picture = False
    for scene in scenes(Source([text.encode()]), settings):
        if scene.route and scene.route.turns and not has_picture:
            lines.append(f"\n{draw(scene._replace(close_up=True), Look(language=language))}\n")
            has_picture = True
        elif scene.ends:
            lines.append(scene.caption.text(language) + "\n")
    return "".join(lines).strip("\n") + "\n"


def _example_input(settings: Settings) -> str:
    """Return a board that is empty but for two pairs in its corner, and some queries on them."""
    size = board_size(inside_the_border(settings))
    if size[0] < 3 or size[1] < 4:  # the corner does not fit
        return generate_case(settings, 4, seed=1)
    queries = "AB XY AB" if settings.format.never_asked else "AX AB XY AB"
    corner = sketch(".... AXB. .Y..", queries)  # three rows, with the pairs AB and XY
    draft = Draft(blank_rows(size), corner.queries)
    for row, values in zip(draft.rows, corner.rows):
        row[:4] = values
    return input_text([with_border(draft, settings)], settings)
