"""`export`: a problem package for an online judge."""

from __future__ import annotations

from pathlib import Path

import click

from llk_judge.cli.console import language, print_message
from llk_judge.cli.options import (
    Command,
    chosen_seed,
    folder_argument,
    game_options,
    seed_option,
    verdicts_option,
)
from llk_judge.core.formats.format import Settings
from llk_judge.messages.message import Message
from llk_judge.teaching.export.packages import JUDGES, export_package


@click.command(cls=Command, short_help="Write a problem package for an online judge.")
@folder_argument("TARGET")
@click.option(
    "--for",
    "judge",
    type=click.Choice(list(JUDGES)),
    default="kattis",
    show_default=True,
    help="kattis is also for DOMjudge, and fps is for HUSTOJ and QDUOJ.",
)
@seed_option
@verdicts_option
@game_options
def export(folder: Path, judge: str, seed: int | None, settings: Settings) -> None:
    """Write a statement, cases and a checker to TARGET, which must be new. It is a folder, or for
    fps an XML file. A TARGET that ends in .zip is ready to upload.

    \b
    Example: llk-judge export lianliankan.zip --seed 1
             llk-judge export lianliankan.xml --for fps --lang zh
    """
    export_package(folder, JUDGES[judge], settings, language(), lambda: chosen_seed(seed))
    print_message(Message("cli.wrote-package", path=folder))
