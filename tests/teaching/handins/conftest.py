import pytest

from tests.helpers import fill
from tests.teaching.handins.finding import problem_of, staged


@pytest.fixture
def found(tmp_path, monkeypatch):
    """Write some files, and return the name, the student and the problem of each row."""

    def find(files, *names, **options):
        monkeypatch.chdir(fill(tmp_path, files))
        rows = []
        for student, program, copy, _ in staged(*(names or ["h"]), **options):
            name = (program or copy.attempt).name.replace("\\", "/")
            rows.append((name, student.full_name, problem_of(program, copy)))
        return rows

    return find
