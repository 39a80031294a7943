import ast
import re
import runpy
import shutil
import sys

import pytest

from llk_judge.core.settings import make_settings
from llk_judge.teaching.export.bundling import needed_sources, validator
from llk_judge.teaching.export.rendering import render
from tests.helpers import fill, lines
from tests.teaching.export.exported import alone


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    program = validator("validate_output", make_settings(size=(2, 3)), "zh")
    return fill(tmp_path_factory.mktemp("checker"), {"check.py": program}) / "check.py"


def test_the_modules_are_python_39(checker):
    sources = runpy.run_path(checker)["SOURCES"]
    assert "class Board" in sources["llk_judge.core.rules.board"]
    for text in sources.values():
        ast.parse(text, feature_version=(3, 9))


def test_every_table_that_a_module_names_is_carried(checker):
    carried = runpy.run_path(checker)
    areas = set(re.findall(r'Message\(\s*f?"(\w+)\.', "".join(carried["SOURCES"].values())))
    assert {"checking", "files"} <= areas
    assert {(lang, area) for lang in ("en", "zh") for area in areas} <= set(carried["SENTENCES"])


@pytest.mark.skipif(not shutil.which("pypy3"), reason="needs pypy3")
def test_pypy_runs_the_checker(checker, tmp_path):
    answer = lines("Succeed! / (0,0) / (1,0) / (1,2) / (0,2)")
    fill(tmp_path, {"in": lines("1 2 1 / 0 0 0 / 0 0 0 2"), "ans": answer})
    files = tmp_path / "in", tmp_path / "ans", tmp_path
    done = alone(checker, *files, stdin=lines("Succeed! / (0,0) / (0,2)"), python="pypy3")
    assert done.returncode == 43, done.stderr
    assert "棋子" in (tmp_path / "judgemessage.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("python", [sys.executable, "pypy3"])
@pytest.mark.parametrize("board", ["Level 1 / 1,0,1 / 0,0,0", "int a[2][3] = {1,0,1,0,0,0};"])
def test_the_checker_reads_what_the_judge_reads(checker, tmp_path, board, python):
    if not shutil.which(python):
        pytest.skip("needs pypy3")
    answer = lines("Succeed! / (0,0) / (0,2)")
    fill(tmp_path, {"in": lines(f"{board} / 0 0 0 2"), "ans": answer})
    done = alone(checker, tmp_path / "in", tmp_path / "ans", tmp_path, stdin=answer, python=python)
    assert done.returncode == 42, done.stderr


def test_modules_may_share_names_and_import_in_any_way(tmp_path):
    modules = {
        "__init__.py": "import absent\n",
        "core/__init__.py": "NAME = 1\n",
        "core/settings.py": "make_settings = dict\n",
        "core/a.py": "NAME = len('''\\n''') + 1\n",
        "core/b.py": 'NAME = len("\\n墙") + 1\n',
        "core/unused.py": "",
        "messages/__init__.py": "",
        "messages/message.py": "TABLES = {}\nNAME = 4\n",
        "teaching/__init__.py": "",
        "teaching/export/__init__.py": "",
        "teaching/export/validators.py": (
            "import llk_judge.core.a\n"
            "from llk_judge.core import NAME, b as other, settings\n"
            "def run(settings, language):\n"
            "    from llk_judge.messages.message import NAME as late\n"
            "    print(NAME, llk_judge.core.a.NAME, other.NAME, late)\n"
        ),
    }
    package = fill(tmp_path / "llk_judge", modules)
    sources = needed_sources("llk_judge.teaching.export.validators", package=package)
    assert "llk_judge.core.unused" not in sources
    values = {"function": "run", "options": {}, "arguments": ["en"], "tables": {}}
    fill(tmp_path, {"alone/one.py": render("validator.py", sources=sources, **values)})
    assert alone(tmp_path / "alone/one.py").stdout.split() == [b"1", b"2", b"3", b"4"]
