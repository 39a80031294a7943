"""A problem in the layout that Hydro imports."""

from __future__ import annotations

from llk_judge.messages.message import LANGUAGES, Message
from llk_judge.teaching.export.bundling import validator
from llk_judge.teaching.export.document import as_markdown
from llk_judge.teaching.export.problem import MEGABYTES, Problem
from llk_judge.teaching.export.rendering import render
from llk_judge.teaching.export.statement import Statement
from llk_judge.teaching.grading.marks import demand_of, points_by_skill
from llk_judge.testing.run.trial import make_task

TOTAL_MILLISECONDS = 60_000  # for all cases together
MOST_CASES_WITH_ANSWERS = 47  # two files each and five others, and Hydro allows 100


def hydro_files(problem: Problem) -> dict[str, str]:
    """Return the text of each file of the package, by its path.

    Hydro limits the number of files, so a large suite goes without its answer files. The checker
    does not need them, because it works out each answer itself.
    """
    settings = problem.settings
    language = problem.language
    suite = problem.suite
    has_answers = len(suite) <= MOST_CASES_WITH_ANSWERS
    tasks = {name: make_task(text.encode(), settings) for name, text in suite.items()}
    skills = {name: demand_of(name, task).skill for name, task in tasks.items()}
    title = Statement(settings, language).say("title")
    files = {
        "problem.yaml": f"title: {title}\npid: LLK\ntag:\n  - search\n",
        # Hydro takes the language from the end of the name. Its judge may have no Python 2.
        "testdata/check.py.py3": validator("validate_output", settings, language, has_answers),
        "testdata/config.yaml": render(
            "hydro-config.yaml",
            milliseconds=min(1000, TOTAL_MILLISECONDS // len(suite)),
            megabytes=MEGABYTES,
            points=points_by_skill(list(skills.values())),
            skills=skills,
            has_answers=has_answers,
        ),
    }
    for code in LANGUAGES:
        files[f"problem_{code}.md"] = as_markdown(Statement(settings, code).with_example())
    for name, text in suite.items():
        files[f"testdata/{name}.in"] = text
        if has_answers:
            files[f"testdata/{name}.ans"] = problem.answer(text)
        else:
            files["testdata/unused.ans"] = Message("exporting.no-answers").text(language) + "\n"
    return files
