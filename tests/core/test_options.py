"""The table of options, and the records that it fills."""

import inspect

import pytest

from llk_judge import judge_text
from llk_judge.core.formats.format import Settings
from llk_judge.core.options import OPTIONS, parse_words, settings_from
from llk_judge.core.output import Printing
from llk_judge.core.rules.rule import Rules
from llk_judge.core.settings import arguments_for

NAMES = sorted(row.name for row in OPTIONS)


def test_each_row_is_a_keyword_of_judge_text():
    assert sorted(inspect.signature(judge_text).parameters.keys() - {"text"}) == NAMES


def test_each_row_has_one_field():
    fields = [*Settings._fields, *Rules._fields, *Printing._fields]
    assert sorted(name for name in fields if name not in ("rules", "verdicts_only")) == NAMES


@pytest.mark.parametrize(
    "line",
    [
        "",
        "--format zoj2411 --size 3x5",
        "--size 3x5 --outside --turns 0 --empty -1 --wall 0 --keep-tiles --one-based",
        "--gravity up --border --size-line --count-line --words Y,N --route none",
        "--empty _ --wall # --letters",
        "--letters",
    ],
)
def test_settings_give_back_the_words_that_made_them(line):
    options, _ = parse_words(line.split())
    assert arguments_for(settings_from(options)) == line.split()
