"""The modules of `toolchains` import each other in one direction."""

import ast
from graphlib import TopologicalSorter

from tests.helpers import ROOT

PACKAGE = "llk_judge.testing.toolchains"
ORDER = ["sources", "workbench", "toolchain", "languages", "projects", "builder"]


def trees():
    """Return the syntax tree of each module, by its name."""
    found = {}
    for path in ROOT.joinpath(*PACKAGE.split(".")).rglob("*.py"):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        found[name] = ast.parse(path.read_text(encoding="utf-8"))
    return found


def imports_in(tree):
    return [node for node in ast.walk(tree) if isinstance(node, (ast.Import, ast.ImportFrom))]


def imported_by(tree, modules):
    """`from a import b` imports the module `a.b` if there is one, and else `a`."""
    imported = set()
    for node in imports_in(tree):
        for alias in node.names:
            if isinstance(node, ast.Import):
                imported.add(alias.name)
            else:
                whole = f"{node.module}.{alias.name}"
                imported.add(whole if whole in modules else node.module)
    return imported & set(modules)


def test_no_import_is_hidden_in_a_function_or_a_condition():
    for name, tree in trees().items():
        assert all(node in tree.body for node in imports_in(tree)), name


def test_there_is_no_circle_and_the_order_is_the_documented_one():
    modules = trees()
    graph = {name: imported_by(tree, modules) for name, tree in modules.items()}
    order = [name.removeprefix(f"{PACKAGE}.") for name in TopologicalSorter(graph).static_order()]
    assert [name for name in order if name in ORDER] == ORDER
