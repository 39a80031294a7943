"""Python as beginners hand it in."""

import pytest

from tests.testing.toolchains.common import built_and_run


def test_python_sees_its_helper_and_not_a_classmates_queue(tmp_path):
    files = {
        "a.py": "import queue, say\nsay.it()",
        "say.py": "def it(): print('Failed!')",
        "queue.py": "print(1)",
    }
    assert built_and_run(tmp_path, files) == ""


@pytest.mark.parametrize(
    "code", ["import subprocess, msvcrt\nmsvcrt.getch()", "from msvcrt import getwch\ngetwch()"]
)
def test_python_may_wait_for_a_key_as_on_windows(tmp_path, code):
    assert built_and_run(tmp_path, {"a.py": f"print('Failed!')\n{code}"}) == "microsoft"
