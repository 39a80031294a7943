"""Filling in the Jinja2 templates in the folder `templates`."""

from __future__ import annotations

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

_ENVIRONMENT = Environment(
    loader=PackageLoader("llk_judge.teaching.export"),
    autoescape=select_autoescape(["html.jinja", "xml.jinja"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_ENVIRONMENT.filters["python"] = ascii  # a value as a literal


def render(name: str, /, **values: object) -> str:
    return _ENVIRONMENT.get_template(f"{name}.jinja").render(values)
