"""A problem package in Kattis's legacy format, which problemtools verifies and DOMjudge imports."""

from __future__ import annotations

import uuid

from llk_judge.core.settings import options_of
from llk_judge.teaching.export.bundling import validator
from llk_judge.teaching.export.document import as_tex
from llk_judge.teaching.export.problem import MEGABYTES, Problem
from llk_judge.teaching.export.rendering import render
from llk_judge.teaching.export.solutions import example
from llk_judge.teaching.export.statement import Statement
from llk_judge.testing.generate.suites import largest_size

SECONDS = 2


def kattis_files(problem: Problem) -> dict[str, str]:
    """Return the text of each file of the package, by its path."""
    settings, language = problem.settings, problem.language
    right = example(settings)
    statement = Statement(settings, language)
    page = render("statement.html", title=statement.say("title"), blocks=statement.with_example())
    tex = as_tex(Statement(settings, "en").without_example())
    largest = largest_size(settings)
    files = {
        "problem.yaml": render("kattis.yaml", uuid=_stable_uuid(problem), megabytes=MEGABYTES),
        "domjudge-problem.ini": f"timelimit = {SECONDS}\n",
        ".timelimit": f"{SECONDS}\n",
        "problem_statement/problem.en.tex": "\\problemname{Lianliankan}\n\n" + tex,
        "problem_statement/problem.html": page,
        "input_validators/validate.py": validator("validate_input", settings, language, largest),
        "output_validators/check.py": validator("validate_output", settings, language),
        f"submissions/accepted/{right.name}.py": right.text,
    }
    for wrong in problem.wrong_solutions:
        files[f"submissions/wrong_answer/{wrong.name}.py"] = wrong.text
    secret = {f"secret/{name}": text for name, text in problem.suite.items()}
    for name, text in {"sample/1": problem.sample, **secret}.items():
        files[f"data/{name}.in"] = text
        files[f"data/{name}.ans"] = problem.answer(text)
    return files


def _stable_uuid(problem: Problem) -> uuid.UUID:
    """Return an id that depends only on the name, options and seed, so a judge can update it.

    Judges have stored these numbers, so the odd text that they are made from has to stay.
    """
    settings = problem.settings
    more = options_of(settings)
    for name in ("format", "size", "outside", "one_based"):
        more.pop(name, None)
    basic = settings.format.name, settings.size, settings.rules.outside, settings.one_based
    return uuid.uuid5(
        uuid.NAMESPACE_OID,
        f"llk-judge {problem.name} make_game{basic!r}{more or ''} {problem.seed}",
    )
