"""A problem package in Kattis's legacy format, which problemtools verifies and DOMjudge imports."""

from __future__ import annotations

import uuid

from llk_judge.core.settings import options_of
from llk_judge.teaching.export.bundling import validator
from llk_judge.teaching.export.document import as_html, as_tex
from llk_judge.teaching.export.problem import MEGABYTES, TITLE, Problem
from llk_judge.teaching.export.solutions import example
from llk_judge.teaching.export.statement import Statement
from llk_judge.testing.cases.suites import largest_size

SECONDS = 2


def kattis_files(problem: Problem) -> dict[str, str]:
    settings, right = problem.settings, example(problem.settings)
    statement = Statement(settings, problem.language)
    head = f'<meta charset="utf-8">\n<title>{statement.title}</title>\n<h1>{statement.title}</h1>'
    body = as_html([*statement.all_sections(), *statement.example()])
    tex = as_tex(Statement(settings, "en").all_sections())
    limits = f"limits:\n  memory: {MEGABYTES}\n"
    files = {
        "problem.yaml": f"name: {TITLE}\nuuid: {_identity(problem)}\nvalidation: custom\n{limits}",
        "domjudge-problem.ini": f"timelimit = {SECONDS}\n",
        ".timelimit": f"{SECONDS}\n",
        "problem_statement/problem.en.tex": f"\\problemname{{{TITLE}}}\n\n{tex}",
        "problem_statement/problem.html": f"<!DOCTYPE html>\n{head}\n{body}",
        "input_validators/validate.py": validator(
            "validate_input", settings, problem.language, largest_size(settings)
        ),
        "output_validators/check.py": validator("validate_output", settings, problem.language),
        f"submissions/accepted/{right.name}.py": right.text,
        **{f"submissions/wrong_answer/{name}.py": text for name, text in problem.wrong_solutions},
    }
    inputs = {
        "sample/1": problem.sample,
        **{f"secret/{name}": text for name, text in problem.suite.items()},
    }
    for name, text in inputs.items():
        files[f"data/{name}.in"], files[f"data/{name}.ans"] = text, problem.answer(text)
    return files


def _identity(problem: Problem) -> uuid.UUID:
    """The same name, options and seed always give the same problem, so its judge can update it."""
    settings, more = problem.settings, options_of(problem.settings)
    for name in ("format", "size", "outside", "one_based"):
        more.pop(name, None)
    basic = settings.format.name, settings.size, settings.rules.outside, settings.one_based
    return uuid.uuid5(
        uuid.NAMESPACE_OID,
        f"llk-judge {problem.name} make_game{basic!r}{more or ''} {problem.seed}",
    )
