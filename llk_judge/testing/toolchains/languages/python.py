"""Python, run by the Python that runs us."""

from __future__ import annotations

import ast
import os
import re
import sys
import warnings
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import decode_source
from itertools import pairwise
from pathlib import Path

from llk_judge.testing.toolchains.explaining import Failure
from llk_judge.testing.toolchains.programs import Program
from llk_judge.testing.toolchains.sources import files_in, text_of
from llk_judge.testing.toolchains.toolchain import Toolchain
from llk_judge.testing.toolchains.workbench import Workbench

# A script that prints a syntax error as compilers do: `file:line: error`, and then the line.
_SYNTAX_CHECK = """
import sys, traceback
try:
    compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
except (SyntaxError, ValueError) as error:
    *source, what = traceback.format_exception_only(error)
    sys.stderr.reconfigure(encoding="utf-8")
    sys.exit(f"{sys.argv[1]}:{getattr(error, 'lineno', 1) or 1}: {what}{''.join(source[1:])}")
"""
# A script that runs a file as a module of its folder, as `python -m` would.
_AS_A_MODULE = """
import pathlib, runpy, sys
file = pathlib.Path(sys.argv.pop(1))
sys.path[0] = str(file.parent.parent)
runpy.run_module(f"{file.parent.name}.{file.stem}", run_name="__main__", alter_sys=True)
"""
_RELATIVE_IMPORT = r"(?m)^from +\."  # from .game import run
_DEFINING = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)
_PREAMBLE = r"""["'.]|\w+\.setrecursionlimit\("""  # a docstring, `...`, or room for recursion
_OWN_NAME = r"(?m)^(?:class|def) +(\w+)"  # class Play
_CALLS_MAIN = r"(?m)^\w+ *= *main\("  # status = main()
_READS_INPUT = r"\b(__name__|input|stdin|open)\b"
# `from game import rule, board as b`: the package, if any, and the list
_IMPORT = r"(?m)(?:^|[;:])[ \t]*(?:from +([\w.]+) +)?import\b *(\([^()]*|[\w., \t]*)"
_COMMENT_OR_ALIAS = r"#.*|\bas +\w+"
_LISTED_NAME = r"(?:^|,)[ (]*(\w+)"  # `heappush` and `heappop` in ` (heappush as push, heappop)`
_FRAME = r'(?m)^  File "(.*)", line (\d+)'
_UNINDENTED_LINE = r"(?m)^\S.*"
# `import os, msvcrt`. An import that is indented may well be guarded, and is left alone.
_IMPORTS_MSVCRT = rb"(?m)^(?:\xef\xbb\xbf)?(?:import|from) [\w., ]*\bmsvcrt\b"
# Nobody sits at the keyboard, so every wait for a key ends at once.
_OUR_MSVCRT = r"""
getch = getche = lambda: b"\r"
getwch = getwche = lambda: "\r"
kbhit = lambda: True
"""


class Python(Toolchain):
    """Python. A need is the name of a module, alone or after that of its package."""

    suffixes = (".py",)
    tools = (sys.executable,)
    right_program = 'import random; print("ok")'
    is_interpreted = True

    def has_main(self, path: Path, is_imported: bool = False) -> bool:
        """Say whether a file does more than define things. If imported, it must read input too."""
        text = text_of(path)
        if is_imported and not re.search(_READS_INPUT, text):
            return False
        try:
            statements = _statements_of(text)
            if any(_does_something(statement) for statement in statements):
                return True
            if not is_imported and _ends_by_starting_itself(statements, text):
                return True
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return True  # its build will say what is wrong
        return bool(re.search(_CALLS_MAIN, text))

    def needs(self, path: Path) -> set[str]:
        """Return the modules of a file's imports: for `from a.b import c`, `a`, `a.b` and `b.c`."""
        needs = set()
        for package, listed in re.findall(_IMPORT, text_of(path)):
            for name in re.sub(_COMMENT_OR_ALIAS, "", listed).split(","):
                parts = re.findall(r"\w+", f"{package}.{name}")
                if parts:
                    needs.add(parts[0])
                for outer, inner in pairwise(parts):
                    needs.add(f"{outer}.{inner}")
        return needs

    def offers(self, path: Path, is_used: bool = False) -> set[str]:
        module = path.parent if path.stem == "__init__" else path.with_suffix("")
        return {module.name, f"{module.parent.name}.{module.name}"}

    def can_supply(self, path: Path, need: str, asker: Path) -> bool:
        """Say yes, unless a file such as `queue.py` hides a standard module that was meant."""
        if need not in sys.stdlib_module_names:
            return True
        if self.has_main(path):
            return False
        words = set(re.findall(r"\w+", text_of(path)))
        return _names_taken_from(need, text_of(asker)) <= words

    def named_paths(self, source: Path) -> list[Path]:
        """Return its data, and the code of the packages that it imports from its own folder."""
        in_packages: list[Path] = []
        for name in self.needs(source) - sys.stdlib_module_names:
            folder = source.absolute().parent / name
            if os.path.isdir(folder):
                in_packages += folder.rglob("*.py")
        return super().named_paths(source) + sorted(in_packages)

    def build(self, bench: Workbench, main: Path, files: Sequence[Path]) -> Program:
        python = self.find_tool()
        bench.copy(files)
        script = bench.copy_of(main)
        copies = [bench.copy_of(path) for path in files if self.reads(path)]
        unreadable = [copy for copy in copies if not _has_right_encoding(copy)]
        for copy in unreadable:
            copy.write_text(text_of(copy), "utf-8")
        bench.check([python, "-I", "-S", "-c", _SYNTAX_CHECK, str(bench.copies[main])])
        uses_msvcrt = _replace_msvcrt(script, copies)
        # A relative import fails in a script, so such a file is meant as part of a package.
        starter = ["-c", _AS_A_MODULE] if re.search(_RELATIVE_IMPORT, text_of(main)) else []
        return replace(
            bench.program([python, "-B", *starter, str(script)]),
            script=script,
            needed=("microsoft",) if uses_msvcrt else (),
            needs_copy=uses_msvcrt or bool(unreadable) or self._has_bad_neighbour(main),
        )

    def failure_in(self, log: str) -> Failure:
        trace = log.rpartition("Traceback (most recent call last):\n")[2]
        library = os.path.dirname(os.__file__)
        frames = reversed(re.findall(_FRAME, trace))
        own = [(file, line) for file, line in frames if not file.startswith(library)]
        error = re.search(_UNINDENTED_LINE, trace)
        return Failure(error[0] if error else "", own)

    def _has_bad_neighbour(self, main: Path) -> bool:
        """Say whether a file beside a program would hide a standard module from it."""
        neighbours = [path for path in files_in(main.parent) if self.reads(path) and path != main]
        return any(not self.can_supply(path, path.stem, main) for path in neighbours)


def _statements_of(text: str) -> list[ast.stmt]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of a bad escape in a student's string, for instance
        return ast.parse(text).body


def _does_something(statement: ast.stmt) -> bool:
    """Say whether a statement is more than a mere module would have."""
    if isinstance(statement, _DEFINING):
        return False
    return not re.match(_PREAMBLE, ast.unparse(statement))


def _ends_by_starting_itself(statements: list[ast.stmt], text: str) -> bool:
    """Say whether a file ends by calling something of its own, as in `play = Play()`."""
    if not statements:
        return False
    call = re.match(r"\w+ = (\w+)\(", ast.unparse(statements[-1]))
    return call is not None and call[1] in re.findall(_OWN_NAME, text)


def _names_taken_from(module: str, text: str) -> set[str]:
    """Return what a source uses of a module: `x` in `module.x` and in `from module import x`."""
    names = set()
    aliases = re.findall(rf"\b{module} +as +(\w+)", text)
    for spelling in [module, *aliases]:
        names.update(re.findall(rf"(?<![\w.]){spelling}\.(\w+)", text))
    for listed in re.findall(rf"\bfrom +{module} +import\b([^#\n]*)", text):
        names.update(re.findall(_LISTED_NAME, listed))
    return names


def _has_right_encoding(path: Path) -> bool:
    """Say whether Python can read a source: as UTF-8, or as one of its first lines says."""
    try:
        decode_source(path.read_bytes())
    except (SyntaxError, ValueError, LookupError):
        return False
    return True


def _replace_msvcrt(script: Path, copies: list[Path]) -> bool:
    """Change a program that waits for a key with Windows' own module, and say whether it does.

    Ours has another name, since the standard library takes an `msvcrt` for a sign of Windows.
    """
    users = [copy for copy in copies if re.search(_IMPORTS_MSVCRT, copy.read_bytes())]
    if not users:
        return False
    for copy in users:
        copy.write_bytes(re.sub(rb"\bmsvcrt\b", b"llk_msvcrt", copy.read_bytes()))
    script.with_name("llk_msvcrt.py").write_text(_OUR_MSVCRT)
    return True
