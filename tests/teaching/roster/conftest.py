import pytest

from llk_judge.teaching.roster.roster import read_roster


@pytest.fixture
def read(tmp_path):
    """Read a roster from its text or its bytes."""

    def read(content, column=None, name="class.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(path, column, **options)

    return read
