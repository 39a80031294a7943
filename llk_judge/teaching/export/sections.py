"""Programs put together from the sections of a template. A section starts with `### name`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from string import Template


def assembled(template: str, names: Iterable[str], values: Mapping[str, object], gap: str) -> str:
    """Return the named sections with each `$name` filled in. An indented one follows no gap."""
    text = Path(__file__).with_name("templates").joinpath(template).read_text("utf-8")
    parts = re.split(r"(?m)^### (.*)\n", text)
    sections = dict(zip(parts[1::2], parts[2::2]))
    chosen = [sections[name] for name in names if name]
    joined = "".join(each if each.startswith(" ") else gap + each for each in chosen)
    return Template(joined).substitute(values)
