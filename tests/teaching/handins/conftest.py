import pytest

from tests.helpers import fill
from tests.teaching.handins.finding import problem_of, staged


@pytest.fixture
def found(tmp_path, monkeypatch):
    """Write some files, and return the name, the student and the problem of each row."""

    def find(files, *names):
        monkeypatch.chdir(fill(tmp_path, files))
        return [
            (row.name.replace("\\", "/"), student.full_name, problem_of(row))
            for student, row, _ in staged(*(names or ["h"]))
        ]

    return find
