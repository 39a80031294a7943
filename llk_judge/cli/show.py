"""`show`: pictures of a board and its queries."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from llk_judge.cli.console import language, reading
from llk_judge.cli.display import terminal_look
from llk_judge.cli.options import (
    Command,
    file_argument,
    game_options,
    note_unused_args,
    target_option,
)
from llk_judge.core.draw.scene import scenes
from llk_judge.core.draw.svg import draw_svg
from llk_judge.core.draw.terminal import draw
from llk_judge.core.formats.format import Settings
from llk_judge.core.writing import SVG, check_target, write_file
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message


@click.command(cls=Command, short_help="Draw the board and the route of each query.")
@file_argument
@click.option("--query", type=click.IntRange(min=1), metavar="N", help="Draw only the Nth query.")
@target_option("--svg", "Write that query, or else the starting board, as SVG.")
@game_options
def show(file: str | None, query: int | None, svg: Path | None, settings: Settings) -> None:
    """Draw the board, and then each query on the board as it stands at that moment.

    The two cells of a query are in brackets. A dashed route is one that turns too often.

    \b
    Example: llk-judge show input.txt --query 2 --svg route.svg
    """
    if svg:
        check_target(svg, SVG, [Path(file or "-")])
    note_unused_args(file, settings)
    if svg and not query:
        query = 0  # the starting board
    drawn = 0
    with reading(file) as source:
        for scene in scenes(source, settings, query):
            if not svg:
                gap = "\n" if drawn else ""
                sys.stdout.write(gap + draw(scene, terminal_look()))
            elif not drawn:
                image = draw_svg(scene, language())
            drawn += 1
    if query and not drawn:
        raise UsageError(Message("pictures.no-query", number=query))
    if svg and not drawn:
        raise UsageError(Message("pictures.no-board"))
    if svg:
        write_file(svg, image.encode())
