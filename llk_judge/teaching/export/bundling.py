"""One Python file that carries the modules which it needs, for judges that install nothing."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from llk_judge.core.formats.format import Settings
from llk_judge.core.settings import options_of
from llk_judge.messages.message import table
from llk_judge.teaching.export.rendering import render

PACKAGE = Path(__file__).parents[2]
MODULES = ("llk_judge.teaching.export.validators", "llk_judge.core.settings")


def validator(function: str, settings: Settings, language: str, *more: object) -> str:
    """Return a program that calls one function of `validators.py` with these arguments."""
    sources = needed_sources(*MODULES)
    code = "".join(sources.values())
    areas = [path.stem for path in sorted(PACKAGE.glob("messages/en/*.txt"))]
    tables = {}
    for area in areas:
        if f'"{area}.' in code or f"'{area}." in code:  # as in Message("reading.no-data")
            tables["en", area] = table("en", area)
            tables[language, area] = table(language, area)
    return render(
        "validator.py",
        function=function,
        options=options_of(settings),
        arguments=[language, *more],
        sources=sources,
        tables=tables,
    )


@cache
def needed_sources(*modules: str, package: Path = PACKAGE) -> dict[str, str]:
    """Return the text of some modules, and of all that they import from their package, by name."""
    sources = {package.name: ""}  # the package's own __init__ would bring in the whole library
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        stem = package.parent.joinpath(*name.split("."))
        path = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
        if name.startswith(f"{package.name}.") and name not in sources and path.is_file():
            sources[name] = path.read_text(encoding="utf-8")
            parent = name.rpartition(".")[0]
            waiting += [parent, *_imported_names(sources[name])]
    return dict(sorted(sources.items()))


def _imported_names(source: str) -> Iterator[str]:
    """Yield each name that could be a module: in `from a import b`, both `a` and `a.b`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
