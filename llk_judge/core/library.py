"""The commands `judge` and `check` as functions, from text to text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from llk_judge.core.check.checker import first_fault
from llk_judge.core.check.protocols import PROTOCOLS
from llk_judge.core.formats.listing import Listing
from llk_judge.core.options import SETTINGS_NAMES, settings_and_printing, settings_from
from llk_judge.core.output import Compat, judge_source
from llk_judge.core.reader.decoding import chunked
from llk_judge.core.reader.sizes import Size
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.route import Prefer
from llk_judge.core.rules.rule import Gravity, check_choice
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
    settings, printing = settings_and_printing(dict(locals()))  # the keywords, by their names
    return "".join(judge_source(Source(_chunks(text), strict=strict), settings, printing))


class CheckResult(NamedTuple):
    """What `check_text` finds. It is true when it is `ok`."""

    code: Literal["AC", "WA", "PE"]  # accepted, wrong answer, or presentation error
    message: str

    def __bool__(self) -> bool:
        return self.ok

    @property
    def ok(self) -> bool:
        return self.code == "AC"


def check_text(
    input: str | bytes, output: str | bytes, *, exact: bool = False, **options: Any
) -> CheckResult:
    r"""Say whether an output is right for an input. The keywords are the options of `check`.

    Raises as `judge_text` does. Whatever the output holds, it gets a result.

    >>> check_text("7 0 7\n0 0 0\n0 0 0 2\n", "Failed!\n").code
    'WA'
    """
    if unknown := options.keys() - SETTINGS_NAMES:
        raise TypeError(f"check_text() got an unexpected keyword argument {min(unknown)!r}")
    check_choice("route", options.get("route"), ("none",))
    settings = settings_from(options)
    fault = first_fault(Source(_chunks(input)), _chunks(output), settings, exact=exact)
    _, message = PROTOCOLS["testlib"].report(fault)
    if fault is None:
        return CheckResult("AC", str(message))
    return CheckResult("PE" if fault.topic == "form" else "WA", str(message))


def _chunks(text: str | bytes) -> Iterator[bytes]:
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return chunked(data)
