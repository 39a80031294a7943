"""`judge` as a click command. Most calls do without click: see `cli/__init__.py`."""

from __future__ import annotations

import click

from llk_judge.cli import judge_file
from llk_judge.cli.options import Command, file_argument, options_from
from llk_judge.core.options import OPTIONS


@click.command(cls=Command, short_help="Judge each query of an input (the default).")
@file_argument
@options_from(OPTIONS)
def judge(file: str | None, **options: object) -> None:
    """Judge each query of FILE or standard input in order, and remove the pairs that match.

    \b
    Example: llk-judge judge input.txt --route corners
      input.txt      output
      # the board    Succeed!
      1 2 1          (0,0)
      0 0 0          (1,0)
      # a query      (1,2)
      0 0 0 2        (0,2)
    """
    judge_file(file, options)
