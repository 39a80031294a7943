"""One page for students: the statement, the marks, and how to test a program oneself."""

from __future__ import annotations

from collections.abc import Mapping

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
from llk_judge.testing.generate.families import FAMILIES
from llk_judge.testing.results.commands import command_line, condition_arguments
from llk_judge.testing.run.trial import Conditions, Task
from llk_judge.testing.toolchains.languages import source_suffixes


def handout(
    settings: Settings, tasks: Mapping[str, Task], conditions: Conditions, language: str, wheel: str
) -> str:
    """If there are `tasks`, they say what the rule is, and how large an input can be."""
    largest, queries = None, 0
    skills = [family.skill_under(settings) for family in FAMILIES if family.applies(settings)]
    if tasks:
        settings, largest, queries = _common_to(tasks)
        skills = [demand_of(name, task).skill for name, task in tasks.items()]
    statement = Statement(settings, language, largest)
    blocks = statement.without_example()
    bound = statement.say("most-queries", count=queries) if tasks else statement.say("any-queries")
    if tasks or not settings.format.most_queries:
        blocks.insert(-2, Block("paragraph", bound))  # above the output and its heading
    options = arguments_for(settings) + ([] if language == "en" else ["--lang", language])
    return render(
        "handout.md",
        say=statement.say,
        statement=as_markdown(blocks + statement.example()),
        suffixes=[f"`{suffix}`" for suffix in source_suffixes()],
        conditions=conditions,
        wheel=wheel,
        points={Message(f"skills.{k}-long"): v for k, v in points_by_skill(skills).items()},
        scheme=Message("skills.scheme").text(language),
        options="".join(f" {command_line([word], for_windows=True)}" for word in options),
        limits="".join(f" {word}" for word in condition_arguments(conditions)),
    )


def _common_to(tasks: Mapping[str, Task]) -> tuple[Settings, Size, int]:
    """Return the settings of all cases, their largest size, and their most queries."""
    extents = {name: extent_of(task) for name, task in tasks.items()}
    first_with: dict[Settings, str] = {}
    for name, extent in extents.items():
        is_read = extent.settings.size_line or extent.settings.format.many_cases
        size = None if is_read or extent.size == BLOG_SIZE else extent.size
        first_with.setdefault(extent.settings._replace(size=size), name)
    if len(first_with) > 1:
        first, second, *_ = first_with.values()
        raise UsageError(Message("exporting.cases-differ", first=first, second=second))
    rows, columns = map(max, zip(*(extent.size for extent in extents.values())))
    [settings] = first_with
    if all(task.settings.size == (rows, columns) for task in tasks.values()):
        settings = settings._replace(size=(rows, columns))
    return settings, (rows, columns), max(each.queries for each in extents.values())
