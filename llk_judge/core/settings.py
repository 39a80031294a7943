"""The table of formats, and the way from options to `Settings` and back."""

from __future__ import annotations

import re
from typing import Any, Literal

from llk_judge.core.formats.blog_format import BlogFormat
from llk_judge.core.formats.contests import Hdu1175, Zoj2411
from llk_judge.core.formats.format import Format, Settings
from llk_judge.core.formats.poj import Poj1101
from llk_judge.core.reader.sizes import MAX_SIDE, Size, size_text
from llk_judge.core.rules.rule import Gravity, Rules, check_choice
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, Option

FORMATS = {each.name: each for each in (BlogFormat(), Hdu1175(), Zoj2411(), Poj1101())}
DEFAULT_FORMAT = BlogFormat.name
_PUNCTUATION = ",'\"[({"  # of a list of letters


def make_settings(
    format: str = DEFAULT_FORMAT,
    size: Size | None = None,
    outside: bool = False,
    one_based: bool = False,
    *,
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
    route: str | None = None,
) -> Settings:
    """Combine a user's options with what the format fixes. None means "not given"."""
    check_choice("format", str(format), tuple(FORMATS))
    chosen = FORMATS[format]
    if size is not None:
        size = (size[0], size[1])
        if not all(1 <= side <= MAX_SIDE for side in size):
            raise UsageError(Message("options.bad-sides", most=MAX_SIDE, found=size_text(size)))
    form = {"size_line": size_line, "count_line": count_line, "letters": letters, "words": words}
    if chosen.rules:
        _refuse_other_than(chosen, dict.fromkeys(form), _given(form))
    rule = _given(
        {
            "outside": outside,
            "turns": turns,
            "empty": _cell_value("empty", "." if letters and empty is None else empty, letters),
            "wall": _cell_value("wall", wall, letters),
            "keep_tiles": keep_tiles,
            "gravity": gravity,
            "border": border,
        }
    )
    if chosen.rules:
        _refuse_other_than(chosen, chosen.rules._asdict(), rule)
        return Settings(chosen, chosen.rules, size, one_based=True)
    rules = Rules(**rule).checked()
    return Settings(
        chosen,
        rules,
        size,
        one_based,
        size_line,
        count_line,
        letters,
        _words(words),
        route == "none",
    )


def options_of(settings: Settings) -> dict[str, Any]:
    """Return the fewest keywords from which `make_settings` makes these settings."""
    if settings.format.rules:
        return _given({"format": settings.format.name, "size": settings.size})
    usual = Rules(empty=ord(".") if settings.letters else 0)
    rule = {
        name: settings.tile_text(value) if settings.letters and name in ("empty", "wall") else value
        for name, value in settings.rules._asdict().items()
        if value != getattr(usual, name)
    }
    form = {name: getattr(settings, name) for name in Settings._fields[3:-1]}
    route = "none" if settings.verdicts_only else None
    return _given({"size": settings.size, **rule, **form, "route": route})


def arguments_for(settings: Settings) -> list[str]:
    """The same, as words of a command line."""
    return [word for option in options_of(settings).items() for word in Option(*option).words()]


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value for name, value in options.items() if value is not None and value is not False
    }


def _refuse_other_than(chosen: Format, fixed: dict[str, Any], given: dict[str, Any]) -> None:
    for name, value in given.items():
        if value != fixed[name]:
            fields = {"option": Option(name, value), "format": Option("format", chosen.name)}
            raise UsageError(Message("options.fixed-by-format", **fields))


def _cell_value(name: str, value: int | str | None, letters: bool) -> int | None:
    if value is None:
        return None
    text = str(value)
    if letters:
        if len(text) != 1 or text.isspace() or text in _PUNCTUATION or not text.isprintable():
            raise UsageError(Message("options.not-a-letter", option=Option(name), found=repr(text)))
        return ord(text)
    if not re.fullmatch("[+-]?[0-9]{1,18}", text):
        raise UsageError(Message("options.not-a-number", option=Option(name), found=repr(value)))
    return int(text)


def _words(words: tuple[str, str] | str | None) -> tuple[str, str] | None:
    """A verdict must be one line, and must not be mistaken for the other or for a cell."""
    if words is None:
        return None
    parts = [
        str(word).strip()
        for word in (re.split("[,，]", words) if isinstance(words, str) else words)
    ]
    unfit = r"|.*,.*|.{101,}"
    if (
        len(parts) != 2
        or parts[0] == parts[1]
        or not all(word.isprintable() and not re.fullmatch(unfit, word) for word in parts)
    ):
        raise UsageError(Message("options.bad-words", found=repr(words)))
    return parts[0], parts[1]
