"""`gen adapter`: a small program through which `stress` calls a function in another language."""

from __future__ import annotations

import sys
from importlib.resources import files

import click

from llk_judge.cli.options import Command

LANGUAGES = ("js", "java", "cs", "cpp")


@click.command(cls=Command, short_help="Print an adapter, to test a game in another language.")
@click.argument("language", type=click.Choice(LANGUAGES, case_sensitive=False))
def adapter(language: str) -> None:
    """Print a small program that lets 'stress --adapter' call one function of your game.
    Fill in its connect(rows, a, b). Its first comment says how to run it.

    \b
    Example: llk-judge gen adapter js > adapter.mjs
             llk-judge stress --adapter -- node adapter.mjs
    """
    template = files("llk_judge.testing.adapters") / "templates" / f"{language}.txt"
    sys.stdout.write(template.read_text("utf-8"))
