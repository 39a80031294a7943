"""One Python file out of several of this package's modules, for judges that install nothing."""

from __future__ import annotations

import ast
from importlib.resources import files
from pprint import pformat

from llk_judge.messages.message import table

PACKAGE = "llk_judge"
_AREAS = ("common", "reading", "options", "checking", "route", "reason")


def bundle(module: str, purpose: str, main: str, language: str) -> str:
    """Return a module after all that it imports from this package, and then the code `main`.

    This works because the package imports only by `from llk_judge.x import name`, and no two
    bundled modules define the same name. A test holds it to both.
    """
    header = (
        f'#!/usr/bin/env python3\n"""{purpose}\n\nMade by llk-judge from its own source.\n"""\n'
    )
    parts = [f"# ---- {name} ----\n\n{text.strip()}\n" for name, text in sources(module).items()]
    tables = [
        f"TABLES[{each!r}, {area!r}] = {pformat(table(each, area), width=100)}\n"
        for each in dict.fromkeys(("en", language))
        for area in _AREAS
    ]
    future = "from __future__ import annotations\n"
    return "\n\n".join([f"{header}\n{future}", *parts, *tables, f"{main}\n"])


def sources(module: str, done: dict[str, str] | None = None) -> dict[str, str]:
    """Return the text of each module needed, in an order that runs, without those imports."""
    done = {} if done is None else done
    path = files(PACKAGE)
    for part in f"{module.replace('.', '/')}.py".split("/")[1:]:
        path = path / part
    text = path.read_text(encoding="utf-8")
    dropped: set[int] = set()
    for node in ast.parse(text).body:
        if isinstance(node, ast.ImportFrom) and node.module:
            ours = node.module.startswith(PACKAGE)
            if ours or node.module == "__future__":
                dropped.update(range(node.lineno, (node.end_lineno or node.lineno) + 1))
            if ours and node.module not in done:
                sources(node.module, done)
    done[module] = "\n".join(line for n, line in enumerate(text.split("\n"), 1) if n not in dropped)
    return done
