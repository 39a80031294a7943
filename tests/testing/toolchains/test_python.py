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


@pytest.mark.parametrize("first", ["", "# coding: utf-8\n", "# coding: gbk\n"], ids=range(3))
def test_python_may_be_saved_in_gbk(tmp_path, first):
    main = f"{first}import b  # 连连看\nif b.WORD == '\\u8fde' == '连': print('Failed!')"
    built_and_run(tmp_path, {"a.py": main.encode("gbk"), "b.py": "WORD = '连'".encode("gbk")})


def test_a_users_own_program_finds_what_no_import_spells_out(tmp_path):
    main = "import sys\nsys.path.append(sys.path[0] + '/lib')\nimport say"
    built_and_run(tmp_path, {"a.py": main, "lib/say.py": "print('Failed!')"})


@pytest.mark.parametrize("file_io", [False, True])
def test_a_package_runs_as_a_module(tmp_path, file_io):
    say = "print('Failed!', file=open('output.txt', 'w'))" if file_io else "print('Failed!')"
    files = {"__main__.py": "from .game import run\nrun()", "game.py": f"def run(): {say}"}
    built_and_run(tmp_path, files | {"__init__.py": ""}, file_io=file_io)
