"""Filling in the Jinja2 templates in the folder `templates`."""

from __future__ import annotations

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from llk_judge.core.formats.blog_format import WORDS
from llk_judge.core.formats.format import Settings
from llk_judge.testing.generate.suites import board_size

_ENVIRONMENT = Environment(
    loader=PackageLoader("llk_judge.teaching.export"),
    autoescape=select_autoescape(["html.jinja"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_ENVIRONMENT.filters["python"] = ascii  # a value as a literal


def render(name: str, /, **values: object) -> str:
    """Fill in the template NAME.jinja."""
    return _ENVIRONMENT.get_template(f"{name}.jinja").render(values)


def render_program(name: str, settings: Settings, **more: object) -> str:
    """Fill in a program's template with the settings, their parts, and the `users_text`."""
    rows, columns = board_size(settings)
    parts = {"rules": settings.rules, "format": settings.format, "rows": rows, "columns": columns}
    return render(name, settings=settings, **parts, **users_text(settings), **more)


def users_text(settings: Settings) -> dict[str, str]:
    """Return the texts that a user may choose. Each must be escaped for the place where it goes."""
    rules = settings.rules
    yes, no = settings.words or WORDS
    return {
        "yes": yes,
        "no": no,
        "empty": settings.tile_text(rules.empty) if settings.format.has_kinds else " ",
        "wall": "" if rules.wall is None else settings.tile_text(rules.wall),
    }
