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

_SYNTAX_CHECK = """
import sys, traceback
try:
    compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
except (SyntaxError, ValueError) as error:
    *source, what = traceback.format_exception_only(error)
    sys.stderr.reconfigure(encoding="utf-8")
    sys.exit(f"{sys.argv[1]}:{getattr(error, 'lineno', 1) or 1}: {what}{''.join(source[1:])}")
"""
_DEFINING = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)
_PREAMBLE = r"""["'.]|\w+\.setrecursionlimit\("""  # a docstring, or room for recursion
_READS_INPUT = r"\b(__name__|input|stdin|open)\b"
_IMPORT = r"(?m)(?:^|[;:])[ \t]*(?:from +([\w.]+) +)?import\b *(\([^()]*|[\w., \t]*)"
# An import that is indented may well be guarded, and is left alone.
_IMPORTS_MSVCRT = rb"(?m)^(?:\xef\xbb\xbf)?(?:import|from) [\w., ]*\bmsvcrt\b"
# Nobody sits at the keyboard, so every wait for a key ends at once.
_OUR_MSVCRT = r"""
getch = getche = lambda: b"\r"
getwch = getwche = lambda: "\r"
kbhit = lambda: True
"""


class Python(Toolchain):
    suffixes = (".py",)
    tools = (sys.executable,)
    right_program = 'import random; print("ok")'
    is_interpreted = True

    def has_main(self, path: Path, is_imported: bool = False) -> bool:
        """A module only defines things, or is imported and reads no input."""
        text = text_of(path)
        if is_imported and not re.search(_READS_INPUT, text):
            return False
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                statements = ast.parse(text).body
            acts = [ast.unparse(each) for each in statements if not isinstance(each, _DEFINING)]
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return True
        if any(not re.match(_PREAMBLE, line) for line in acts):
            return True
        # It may end by starting something of its own, as `play = Play()` does.
        last = ast.unparse(statements[-1]) if statements and not is_imported else ""
        own = re.findall(r"(?m)^(?:class|def) +(\w+)", text)
        starts = any(re.match(rf"\w+ = {name}\(", last) for name in own)
        return starts or bool(re.search(r"(?m)^\w+ *= *main\(", text))

    def needs(self, path: Path) -> set[str]:
        """`from a.b import c` needs the module `a`, and perhaps `a.b` and `b.c`."""
        needs: set[str] = set()
        for package, listed in re.findall(_IMPORT, text_of(path)):
            for name in re.sub(r"#.*|\bas +\w+", "", listed).split(","):
                parts = re.findall(r"\w+", f"{package}.{name}")
                needs.update(parts[:1], map(".".join, pairwise(parts)))
        return needs

    def offers(self, path: Path, is_used: bool = False) -> set[str]:
        module = path.parent if path.stem == "__init__" else path.with_suffix("")
        return {module.name, f"{module.parent.name}.{module.name}"}

    def in_library(self, need: str) -> bool:
        return need.partition(".")[0] in sys.stdlib_module_names

    def can_supply(self, path: Path, need: str, asker: Path) -> bool:
        """A file such as `queue.py` hides a standard module, so it must have all that is wanted."""
        if need not in sys.stdlib_module_names:
            return True
        text = text_of(asker)
        names = [need, *re.findall(rf"\b{need} +as +(\w+)", text)]
        wanted = re.findall(rf"(?<![\w.])(?:{'|'.join(names)})\.(\w+)", text)
        for listed in re.findall(rf"\bfrom +{need} +import\b(.*)", text):
            wanted += re.findall(r"(?:^|,)[ (]*(\w+)", listed.partition("#")[0])
        return not self.has_main(path) and set(wanted) <= set(re.findall(r"\w+", text_of(path)))

    def named_paths(self, source: Path) -> list[Path]:
        """Add the code of the packages that it imports from its own folder."""
        names = sorted(self.needs(source) - sys.stdlib_module_names)
        inside = (path for name in names for path in (source.parent / name).rglob("*.py"))
        return super().named_paths(source) + sorted(path.absolute() for path in inside)

    def build(self, bench: Workbench, main: Path, files: Sequence[Path]) -> Program:
        bench.copy(files)
        tool, script = self.find_tool(), bench.copy_of(main)
        copies = [bench.copy_of(path) for path in files if self.reads(path)]
        unreadable = [path for path in copies if not _has_right_encoding(path)]
        for path in unreadable:
            path.write_text(text_of(path), "utf-8")
        bench.check([tool, "-I", "-S", "-c", _SYNTAX_CHECK, str(bench.copies[main])])
        needed = ("microsoft",) if _replace_msvcrt(script, copies) else ()
        needs_copy = bool(needed or unreadable) or self._has_bad_neighbour(main)
        program = bench.program([tool, "-B", str(script)])
        return replace(program, script=script, needed=needed, needs_copy=needs_copy)

    def failure_in(self, log: str) -> Failure:
        trace = log.rpartition("Traceback (most recent call last):\n")[2]
        frames = re.findall(r'(?m)^  File "(.*)", line (\d+)', trace)[::-1]
        own = [each for each in frames if not each[0].startswith(os.path.dirname(os.__file__))]
        return Failure("".join(re.findall(r"(?m)^\S.*", trace)[:1]), own)

    def _has_bad_neighbour(self, main: Path) -> bool:
        """Say whether a file beside a program would hide a standard module from it."""
        neighbours = (path for path in files_in(main.parent) if self.reads(path) and path != main)
        return not all(self.can_supply(path, path.stem, main) for path in neighbours)


def _has_right_encoding(path: Path) -> bool:
    """Python reads a source as UTF-8, unless one of its first lines names another encoding."""
    try:
        decode_source(path.read_bytes())
    except (SyntaxError, ValueError, LookupError):
        return False
    return True


def _replace_msvcrt(main: Path, copies: list[Path]) -> bool:
    """Change a program that waits for a key with Windows' own module, and say whether it does.

    Ours has another name, since the standard library takes an `msvcrt` for a sign of Windows.
    """
    users = [path for path in copies if re.search(_IMPORTS_MSVCRT, path.read_bytes())]
    for path in users:
        path.write_bytes(re.sub(rb"\bmsvcrt\b", b"llk_msvcrt", path.read_bytes()))
        main.with_name("llk_msvcrt.py").write_text(_OUR_MSVCRT)
    return bool(users)
