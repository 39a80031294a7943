"""One page for students: the statement, the marks, and how to test a program oneself."""

from __future__ import annotations

from llk_judge.core.formats.format import Settings
from llk_judge.core.settings import arguments_for
from llk_judge.messages.message import Message
from llk_judge.teaching.export.document import as_markdown
from llk_judge.teaching.export.rendering import render
from llk_judge.teaching.export.statement import Statement
from llk_judge.teaching.grading.marks import points_by_skill
from llk_judge.testing.generate.families import FAMILIES
from llk_judge.testing.results.commands import command_line
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.toolchains.languages import source_suffixes


def handout(settings: Settings, language: str) -> str:
    statement = Statement(settings, language)
    skills = [family.skill_under(settings) for family in FAMILIES if family.applies(settings)]
    options = arguments_for(settings) + ([] if language == "en" else ["--lang", language])
    return render(
        "handout.md",
        say=statement.say,
        statement=as_markdown(statement.with_example()),
        suffixes=[f"`{suffix}`" for suffix in source_suffixes()],
        limits=Limits(),
        points={Message(f"skills.{k}-long"): v for k, v in points_by_skill(skills).items()},
        scheme=Message("skills.scheme").text(language),
        options=f" {command_line(options, for_windows=True)}" if options else "",
    )
