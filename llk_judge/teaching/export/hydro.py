"""A problem in the layout that Hydro imports."""

from __future__ import annotations

from llk_judge.messages.message import LANGUAGES
from llk_judge.teaching.export.bundling import validator
from llk_judge.teaching.export.document import as_markdown
from llk_judge.teaching.export.problem import MEGABYTES, Problem
from llk_judge.teaching.export.statement import Statement
from llk_judge.teaching.grading.marks import demand_of, points_by_skill
from llk_judge.testing.run.trial import make_task

ALL_CASES = 60_000  # milliseconds that Hydro allows for all cases together


def hydro_files(problem: Problem) -> dict[str, str]:
    title = Statement(problem.settings, problem.language).say("title")
    files = {
        "problem.yaml": f"title: {title}\npid: LLK\ntag:\n  - search\n",
        "testdata/config.yaml": _config(problem),
        "testdata/check.py": validator("validate_output", problem.settings, problem.language),
    }
    for language in LANGUAGES:
        statement = Statement(problem.settings, language)
        files[f"problem_{language}.md"] = as_markdown(statement.with_example())
    for name, text in problem.suite.items():
        files[f"testdata/{name}.in"], files[f"testdata/{name}.ans"] = text, problem.answer(text)
    return files


def _config(problem: Problem) -> str:
    """A skill is a subtask of type `min`: summing its cases would reward always answering "no"."""
    tasks = {
        name: make_task(text.encode(), problem.settings) for name, text in problem.suite.items()
    }
    skills = {name: demand_of(name, task).skill for name, task in tasks.items()}
    each = ALL_CASES // len(tasks)
    lines = [
        "type: default",
        f"time: {'1s' if each >= 1000 else f'{each}ms'}",
        f"memory: {MEGABYTES}m",
    ]
    lines += ["checker_type: kattis", "checker: check.py", "subtasks:"]
    for skill, points in points_by_skill(list(skills.values())).items():
        lines += [f"  - score: {points}  # {skill}", "    type: min", "    cases:"]
        for name in (name for name in skills if skills[name] == skill):
            lines += [f"      - input: {name}.in", f"        output: {name}.ans"]
    return "\n".join([*lines, ""])
