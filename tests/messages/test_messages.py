"""Every sentence exists in every language, with the same fields."""

import ast
import re
from typing import get_args

import pytest

from llk_judge.core.check.lenience import ForgivenFault
from llk_judge.messages.message import LANGUAGES, Message, table
from llk_judge.messages.width import columns, shortened, wrapped
from llk_judge.testing.diagnose.findings import Cause
from llk_judge.testing.generate.families import Skill
from tests.helpers import ROOT, lines, llk

PACKAGE = ROOT / "llk_judge"
AREAS = sorted(path.stem for path in PACKAGE.glob("messages/en/*.txt"))
KINDS = {f"{area}.{name}": text for area in AREAS for name, text in table("en", area).items()}
FILE_TYPES = "(?:html|css|tex|md|csv|json|txt|xml)$"  # `statement.html` is no message
TREES = [ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")]


def fields(text):
    return set(re.findall(r"\{(--[^}]*|[^}:]*)", text))


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("area", AREAS)
def test_a_language_has_every_sentence_and_field(language, area):
    ours, theirs = table("en", area), table(language, area)
    assert {name: fields(text) for name, text in theirs.items()} == {
        name: fields(text) for name, text in ours.items()
    }
    untranslated = [text for name, text in ours.items() if text == theirs[name]]
    assert all(text.endswith(" {what}") for text in untranslated)  # first words, for programs


def test_every_message_in_the_source_has_its_sentence_and_fields():
    for node in (node for tree in TREES for node in ast.walk(tree)):
        is_kind = isinstance(node, ast.Constant) and re.fullmatch(
            rf"({'|'.join(AREAS)})\.(?!{FILE_TYPES})[\w+-]*\w", str(node.value)
        )
        assert not is_kind or node.value in (*KINDS, "roster.csv", "roster.xlsx")
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message":
            given = {keyword.arg for keyword in node.keywords}
            needed = fields(KINDS.get(getattr(node.args[0], "value", ""), ""))
            assert None in given or given >= {each for each in needed if not each.startswith("--")}


def test_names_that_are_put_together_have_their_sentences():
    wanted = [
        f"causes.{cause}{end}" for cause in get_args(Cause) for end in ("", "-advice", "-short")
    ]
    wanted += [f"skills.{skill}{end}" for skill in get_args(Skill) for end in ("", "-long")]
    assert KINDS.keys() >= {*wanted, *(f"running.{fault}" for fault in get_args(ForgivenFault))}


def test_a_field_is_text_and_never_a_template():
    message = Message("reading.heading", found="{found}\x1b[2J")
    assert "the heading {found}\\x1b[2J below" in message.text("en")


@pytest.mark.parametrize(
    ("args", "variable", "start"),
    [
        ("--lang zh", "", "错误：第 2 行"),
        ("--lang=zh show", "en", "错误：第 2 行"),
        ("", "zh", "错误：第 2 行"),
        ("hint --lang en", "zh", "error: line 2"),
        ("--lang fr", "", "error: --lang must be one of en, zh"),
        ("", "", "error: line 2"),
    ],
)
def test_choosing_the_language(args, variable, start):
    env = {"LLK_JUDGE_LANG": variable, "LANGUAGE": "zh_CN"}
    assert llk(*args.split(), stdin=lines("1 1 1 / 1"), env=env).stderr.startswith(
        f"llk-judge: {start}"
    )


def test_wrapping_counts_display_width():
    assert columns("a连b") == 4
    assert wrapped("连连看，连连看 (1,2) ab", 8) == ["连连看，", "连连看", "(1,2) ab"]
    assert wrapped("连连连看。", 8) == ["连连连", "看。"]
    assert shortened("连连看连连看", 8) == "连连..."
