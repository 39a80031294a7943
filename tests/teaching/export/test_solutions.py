import pytest

from llk_judge.teaching.export.solutions import example
from tests.helpers import few_quick
from tests.teaching.export.exported import VARIANTS, inputs_of, settings_of


@pytest.mark.parametrize("variant", few_quick(VARIANTS))
def test_the_right_example_passes_its_suite(variant):
    settings = settings_of(variant)
    assert not example(settings).fails_any(inputs_of(variant), settings)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_the_shortest_path_is_wrong_wherever_turns_count(variant):
    settings = settings_of(variant)
    wrong = example(settings, "shortest_path_first")
    assert wrong.fails_any(inputs_of(variant), settings) == (variant != "any-turns")
