"""The commands `judge` and `check` as functions, from text to text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from llk_judge.core.formats.listing import Listing
from llk_judge.core.options import printing_from, settings_from
from llk_judge.core.output import Compat, judge_source
from llk_judge.core.reader.decoding import chunked
from llk_judge.core.reader.sizes import Size
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.route import Prefer
from llk_judge.core.rules.rule import Gravity
from llk_judge.core.settings import DEFAULT_FORMAT


def judge_text(
    text: str | bytes,
    *,
    format: str = DEFAULT_FORMAT,
    size: Size | None = None,
    outside: bool = False,
    one_based: bool = False,
    turns: int | Literal["any"] | None = None,
    empty: int | str | None = None,
    wall: int | str | None = None,
    keep_tiles: bool = False,
    gravity: Gravity | None = None,
    border: bool = False,
    size_line: bool = False,
    count_line: bool = False,
    letters: bool = False,
    words: tuple[str, str] | str | None = None,
    route: Listing | None = None,
    prefer: Prefer | None = None,
    compat: Compat | None = None,
    json: bool = False,
    strict: bool = False,
) -> str:
    r"""Return what `llk-judge` prints for an input. The keywords are its options.

    Raises `InputError` for bad input, and `ValueError` for options that contradict each other.

    >>> judge_text("7 0 7\n0 0 0\n0 0 0 2\n")
    'Succeed!\n(0,0)\n(0,2)\n'
    """
    options = dict(locals())
    settings = settings_from(options)
    printing = printing_from(options, settings)
    return "".join(judge_source(Source(_chunks(text), strict=strict), settings, printing))


def _chunks(text: str | bytes) -> Iterator[bytes]:
    return chunked(text.encode(errors="surrogatepass") if isinstance(text, str) else text)
