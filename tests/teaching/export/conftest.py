import pytest

from tests.teaching.export.exported import suite_of


@pytest.fixture(scope="module", autouse=True)
def suites_are_made_once():
    """Making a suite is most of what an export costs, and many tests need the same few."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("llk_judge.teaching.export.problem.generate_suite", suite_of)
        yield
