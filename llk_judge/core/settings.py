"""The table of formats, and the way from options to `Settings` and back."""

from __future__ import annotations

import re
from typing import Any

from llk_judge.core.formats.blog_format import BlogFormat
from llk_judge.core.formats.contests import Hdu1175, Zoj2411
from llk_judge.core.formats.format import Format, Settings
from llk_judge.core.formats.poj import Poj1101
from llk_judge.core.reader.decoding import plain_letters
from llk_judge.core.reader.sizes import MAX_SIDE, Size, size_text
from llk_judge.core.rules.rule import Rules, check_choice
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, Option

FORMATS = {format.name: format for format in (BlogFormat(), Hdu1175(), Zoj2411(), Poj1101())}
DEFAULT_FORMAT = BlogFormat.name
_CELLS = ("empty", "wall")  # the options whose value is a cell
_PUNCTUATION = ",'\"[({"  # no tiles, since they show that letters stand in a list
_WHOLE_NUMBER = "[+-]?[0-9]{1,18}"
_LONGEST_WORD = 100


def make_settings(
    format: str = DEFAULT_FORMAT, size: Size | None = None, **options: Any
) -> Settings:
    """Combine a user's options with what the format fixes. None and False mean "not given".

    Each option goes to the field of its name, in `Settings` or in its `Rules`.
    Raises `UsageError` for a bad value, and for options that contradict each other.
    """
    check_choice("format", str(format), tuple(FORMATS))
    chosen = FORMATS[format]
    if size is not None:
        size = (size[0], size[1])
        if not all(1 <= side <= MAX_SIDE for side in size):
            raise UsageError(Message("options.bad-sides", most=MAX_SIDE, found=size_text(size)))
    others = _given(options)
    verdicts_only = others.pop("route", None) == "none"
    of_the_rule = {name: others.pop(name) for name in Rules._fields if name in others}
    if chosen.rules:
        others.pop("one_based", None)  # every contest counts from 1
        _refuse_other_than(chosen, {}, others)  # and allows no other form of input or output
        _refuse_other_than(
            chosen, chosen.rules._asdict(), _with_cell_values(of_the_rule, letters=False)
        )
        return Settings(chosen, chosen.rules, size, one_based=True)
    rules = Rules(**_with_cell_values(of_the_rule, others.get("letters", False))).checked()
    if "words" in others:
        others["words"] = _words(others["words"])
    return Settings(chosen, rules, size, verdicts_only=verdicts_only, **others)


def options_of(settings: Settings) -> dict[str, Any]:
    """Return the fewest keywords from which `make_settings` makes these settings."""
    if settings.format.rules:
        return _given({"format": settings.format.name, "size": settings.size})
    usual = make_settings(letters=settings.letters).rules
    rule = {}
    for name, value in settings.rules._asdict().items():
        if value != getattr(usual, name):
            is_letter = settings.letters and name in _CELLS
            rule[name] = settings.tile_text(value) if is_letter else value
    form = settings._asdict()
    del form["format"], form["rules"]
    route = "none" if form.pop("verdicts_only") else None
    return _given({"size": form.pop("size"), **rule, **form, "route": route})


def arguments_for(settings: Settings) -> list[str]:
    """Return the fewest words of a command line that give these settings."""
    words = []
    for name, value in options_of(settings).items():
        words += Option(name, value).words()
    return words


def _given(options: dict[str, Any]) -> dict[str, Any]:
    """Leave out the options that are None or False. A 0 stays."""
    return {
        name: value for name, value in options.items() if value is not None and value is not False
    }


def _refuse_other_than(chosen: Format, fixed: dict[str, Any], given: dict[str, Any]) -> None:
    """Raise a `UsageError` for a given option that is not as the format has fixed it."""
    for name, value in given.items():
        if value != fixed.get(name):
            option = Option(name, value)
            format = Option("format", chosen.name)
            raise UsageError(Message("options.fixed-by-format", option=option, format=format))


def _with_cell_values(rule: dict[str, Any], letters: bool) -> dict[str, Any]:
    """Turn the cells in a rule, which are as the user writes them, into numbers."""
    if letters:
        rule = {"empty": ".", **rule}
    return {
        name: _cell_value(name, value, letters) if name in _CELLS else value
        for name, value in rule.items()
    }


def _cell_value(name: str, value: int | str, letters: bool) -> int:
    """Return the number that `--empty` or `--wall` stands for. Raises `UsageError`."""
    text = str(value)
    if letters:
        text = plain_letters(text)
        if len(text) != 1 or text.isspace() or text in _PUNCTUATION or not text.isprintable():
            raise UsageError(Message("options.not-a-letter", option=Option(name), found=repr(text)))
        return ord(text)
    if not re.fullmatch(_WHOLE_NUMBER, text):
        raise UsageError(Message("options.not-a-number", option=Option(name), found=repr(value)))
    return int(text)


def _words(words: tuple[str, str] | str) -> tuple[str, str]:
    """Return the two verdicts of `--words`. Raises `UsageError` unless they differ and are fit."""
    given = re.split("[,，]", words) if isinstance(words, str) else words
    parts = [str(word).strip() for word in given]
    if len(parts) != 2 or parts[0] == parts[1] or not all(map(_is_fit_verdict, parts)):
        raise UsageError(Message("options.bad-words", found=repr(words)))
    return parts[0], parts[1]


def _is_fit_verdict(word: str) -> bool:
    """Say whether a word is one short line, without the comma of a cell such as `(1,2)`."""
    return 0 < len(word) <= _LONGEST_WORD and word.isprintable() and "," not in word
