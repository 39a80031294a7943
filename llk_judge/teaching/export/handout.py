"""One page for students: the statement, all that a mark depends on, and how to test a program."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from llk_judge.core.formats.format import Settings
from llk_judge.core.reader.sizes import BLOG_SIZE, Size
from llk_judge.core.settings import arguments_for
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.export.document import Block, as_markdown
from llk_judge.teaching.export.rendering import render
from llk_judge.teaching.export.statement import Statement
from llk_judge.teaching.grading.exercise import extent_of
from llk_judge.teaching.grading.marks import demand_of, points_by_skill
from llk_judge.teaching.handins.staging import MAX_BYTES, MAX_FILES
from llk_judge.testing.cases.accepting import is_accepted
from llk_judge.testing.generate.families import FAMILIES
from llk_judge.testing.results.commands import condition_arguments, student_command
from llk_judge.testing.run.trial import Conditions, Task
from llk_judge.testing.toolchains.languages import source_suffixes

# A usual name for a source, and the sentence that says what to install for its language.
_TOOLS = {
    "main.cpp": "install-compiler",
    "main.c": "install-compiler",
    "Main.java": "install-java",
    "main.py": None,
    "main.js": "install-node",
}
_ANY_COMMAND = "COMMAND"  # stands for a program in a language that we do not build


def handout(
    settings: Settings,
    tasks: Mapping[str, Task],
    conditions: Conditions,
    accept: Sequence[str] | None,
    language: str,
    wheel: str,
) -> str:
    """Return the handout in Markdown. Raise UsageError if no one statement fits all `tasks`.

    If there are `tasks`, they say what the rule is, and how large an input can be. `wheel` is the
    name of the file that students install.
    """
    if tasks:
        settings, largest, most_queries = _common_to(tasks)
        statement = Statement(settings, language, largest)
        bound = statement.say("most-queries", count=most_queries)
        skills = [demand_of(name, task).skill for name, task in tasks.items()]
    else:
        statement = Statement(settings, language)
        # A format that limits the queries says so itself.
        bound = "" if settings.format.most_queries else statement.say("any-queries")
        skills = [family.skill_under(settings) for family in FAMILIES if family.applies(settings)]
    blocks = statement.with_example(more_on_input=[Block("paragraph", bound)] if bound else [])
    points = points_by_skill(skills)

    suffixes = accept or source_suffixes()
    sources = [name for name in _TOOLS if is_accepted(Path(name), suffixes)]
    tools = [_TOOLS[name] for name in sources if _TOOLS[name]]
    program = sources[0] if sources else _ANY_COMMAND
    return render(
        "handout.md",
        say=statement.say,
        statement=as_markdown(blocks),
        conditions=conditions,
        points={Message(f"skills.{skill}-long"): number for skill, number in points.items()},
        scheme=Message("skills.scheme").text(language),
        suffixes=[f"`{suffix}`" for suffix in suffixes],
        most_megabytes=MAX_BYTES // 2**20,
        most_files=MAX_FILES,
        wheel=wheel,
        tools=list(dict.fromkeys(tools)),
        program=program,
        is_a_source=bool(sources),
        commands=_commands(settings, conditions, program, language),
    )


def _commands(settings: Settings, conditions: Conditions, program: str, language: str) -> list[str]:
    """Return the commands that find a bug, draw it, and test for it again."""
    game = arguments_for(settings)
    limits = condition_arguments(conditions)
    return [
        student_command(["stress", *game, *limits, "--save", "bug.in", "--", program], language),
        student_command(["show", "bug.in", *game], language),
        student_command(["test", "bug.in", *game, *limits, "--", program], language),
    ]


def _common_to(tasks: Mapping[str, Task]) -> tuple[Settings, Size, int]:
    """Return the settings of all cases, their largest size, and their most queries."""
    extents = {name: extent_of(task) for name, task in tasks.items()}
    first_case_with: dict[Settings, str] = {}
    for name, extent in extents.items():
        states_its_size = extent.settings.size_line or extent.settings.format.many_cases
        # Students need `--size` only if the input does not state it, and it is not the default.
        size = None if states_its_size or extent.size == BLOG_SIZE else extent.size
        first_case_with.setdefault(extent.settings._replace(size=size), name)
    if len(first_case_with) > 1:
        first, second, *_ = first_case_with.values()
        raise UsageError(Message("exporting.cases-differ", first=first, second=second))
    [settings] = first_case_with
    most_rows = max(extent.size[0] for extent in extents.values())
    most_columns = max(extent.size[1] for extent in extents.values())
    largest = (most_rows, most_columns)
    # If every case was given one `--size`, keep it: a program need handle no other.
    if all(task.settings.size == largest for task in tasks.values()):
        settings = settings._replace(size=largest)
    return settings, largest, max(extent.queries for extent in extents.values())
