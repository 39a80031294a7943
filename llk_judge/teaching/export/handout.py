"""One page for students: the statement, the marks, and how to test a program oneself."""

from __future__ import annotations

from llk_judge.core.formats.format import Settings
from llk_judge.core.settings import arguments_for
from llk_judge.messages.message import Message
from llk_judge.teaching.export.document import Block, as_markdown
from llk_judge.teaching.export.statement import Statement
from llk_judge.teaching.grading.marks import points_by_skill
from llk_judge.testing.cases.families import FAMILIES
from llk_judge.testing.commands import command_line
from llk_judge.testing.limits import Limits


def handout(settings: Settings, language: str) -> str:
    statement, limits = Statement(settings, language), Limits()
    points = points_by_skill(
        [family.skill_under(settings) for family in FAMILIES if family.applies(settings)]
    )
    options = arguments_for(settings) + ([] if language == "en" else ["--lang", language])
    commands = [
        ["stress", *options, "--save", "bug.in", "--", "main.cpp"],
        ["show", "bug.in", *options],
        ["test", "bug.in", *options, "--", "main.cpp"],
    ]
    blocks = [
        *statement.all_sections(),
        *statement.example(),
        statement.heading("marks"),
        statement.sentences("limits", seconds=limits.seconds, megabytes=limits.megabytes),
        *(
            statement.sentences(
                "skill", sort="item", skill=Message(f"skills.{skill}-long"), points=number
            )
            for skill, number in points.items()
        ),
        Block("paragraph", Message("skills.scheme").text(language)),
        statement.heading("handing-in"),
        statement.sentences("hand-in"),
        statement.heading("testing"),
        *(
            statement.sentences(f"install-{step}", sort="item")
            for step in ("python", "judge", "compiler")
        ),
        statement.sentences("test-yourself"),
        Block(
            "listing",
            "".join(f"py -m llk_judge {command_line(words, True)}\n" for words in commands),
        ),
        statement.sentences("other-systems"),
    ]
    return f"# {statement.title}\n\n{as_markdown(blocks)}"
