import pytest

from tests.helpers import fill, llk


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("My-Problem", "a-z and 0-9"),
        ("old", "exists already"),
        ("new --format poj1101 --size 1x2", "too small"),
    ],
)
def test_what_cannot_be_served_is_refused(tmp_path, args, message):
    fill(tmp_path, {"old/work/notes.txt": "mine"})
    done = llk("export", *args.split(), cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.rglob("*")] == ["old", "work", "notes.txt"]
