import ast
import re
import subprocess
import sys

import pytest

import llk_judge
from tests.helpers import ROOT, TESTDATA, fill

PACKAGE = ROOT / "llk_judge"
PLUGIN = "llk_judge.testing.pytest_plugin"
# Each folder, from the top down, with the libraries that it may import.
FOLDERS = {
    "cli": {"click", "llk_judge"},
    "teaching": {"jinja2", "markupsafe", "openpyxl", "chardet"},
    "testing": {"pytest"},
    "core": set(),
    "messages": set(),
}


def imports(folder):
    """Yield each module that a folder imports, wherever in a file the import stands."""
    for path in (PACKAGE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, path
                yield node.module


def test_every_module_is_in_a_folder():
    found = {
        path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in PACKAGE.rglob("*.py")
    }
    assert found == {*FOLDERS, "__init__", "__main__"}


@pytest.mark.parametrize("folder", FOLDERS)
def test_imports_point_down(folder):
    below = list(FOLDERS)[list(FOLDERS).index(folder) :]
    allowed = {f"llk_judge.{each}" for each in below} | FOLDERS[folder]
    for module in imports(folder):
        top, *rest = module.split(".")
        name = f"{top}.{rest[0]}" if top == "llk_judge" and rest else top
        assert name in allowed or name in sys.stdlib_module_names, module


@pytest.mark.parametrize("part", ["rules", "reader"])
def test_the_rules_and_the_reader_can_be_read_alone(part):
    allowed = ("llk_judge.messages", "llk_judge.core.rules", f"llk_judge.core.{part}")
    ours = [module for module in imports(f"core/{part}") if module.startswith("llk_judge")]
    assert ours and all(module.startswith(allowed) for module in ours)


def loaded_by(code, *args):
    """Return the modules that a new process has loaded when it ends."""
    code = f"import atexit, sys; atexit.register(lambda: print(*sys.modules))\n{code}"
    command = [sys.executable, "-c", code, *args]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_golden_files_import_little():
    modules = loaded_by("from llk_judge.cli import main; main()", "test", TESTDATA)
    assert "llk_judge.testing.cases.golden" in modules
    unwanted = r"jinja2|openpyxl|chardet|llk_judge\.(teaching|testing\.(toolchains|diagnose))"
    assert not [name for name in modules if re.match(unwanted, name)]


def test_the_plug_in_loads_none_of_the_judge_for_a_project_that_does_not_use_it(tmp_path):
    code = "import os, pytest; os.environ['PYTEST_DISABLE_PLUGIN_AUTOLOAD'] = '1'; pytest.main()"
    modules = loaded_by(code, "-p", PLUGIN, fill(tmp_path, {"pytest.ini": ""}))
    ours = {name for name in modules if name.startswith("llk_judge")}
    assert ours == {"llk_judge", "llk_judge.testing", PLUGIN}


def test_pytest_collects_every_test_file():
    """pytest passes over some folders in silence, such as any that is named `build`."""
    listing = "def pytest_ignore_collect(collection_path):\n"
    listing += "    if collection_path.is_file(): print(collection_path); return True\n"
    code = f"{listing}import pytest, sys; pytest.main(['--collect-only'], [sys.modules[__name__]])"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert set(map(str, ROOT.glob("tests/**/test_*.py"))) <= set(done.stdout.splitlines())


def test_the_public_names_exist():
    assert all(getattr(llk_judge, name).__doc__ for name in llk_judge.__all__)
    assert not hasattr(llk_judge, "absent")


def test_the_public_names_are_listed_before_they_are_loaded():
    code = "import llk_judge; assert set(llk_judge.__all__) <= set(dir(llk_judge))"
    assert [name for name in loaded_by(code) if name.startswith("llk_judge")] == ["llk_judge"]


def test_no_code_touches_anothers_private_members():
    of_named_tuples = ("_replace", "_asdict", "_fields")
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr):
                assert node.attr in of_named_tuples or ast.unparse(node.value) == "self", path
