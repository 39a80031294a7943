"""C and C++, with gcc or clang. Here is which files make a program; `compiling` builds them."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch
from llk_judge.testing.toolchains.languages.c import sanitizers
from llk_judge.testing.toolchains.languages.c.compiling import Compilation, includes_of
from llk_judge.testing.toolchains.programs import Program
from llk_judge.testing.toolchains.sources import code_of, defines_main, files_named
from llk_judge.testing.toolchains.toolchain import Pool, Toolchain
from llk_judge.testing.toolchains.workbench import Workbench

_DEFINITION = r"\b(\w+)\s*\([^;{}()]*\)\s*(?:const\s*)?\{"
_PROTOTYPE = r"(?m)^\w[\w:<> \t*&]{0,80}?\b(\w+)\s*\([^;{}()]*\)\s*;"
_SOURCES = (".c", ".cpp", ".cc", ".cxx")
_HEADERS = (".h", ".hpp", ".hh", ".hxx", ".inc", ".inl", ".ipp", ".tpp", ".tcc")
_OF_VISUAL_STUDIO = ("stdafx", "pch", "targetver", "framework")  # their sources are not needed
_IN_LIBRARY = (  # the headers of C++ have no suffix
    r"file (\w+|(assert|complex|ctype|errno|fenv|float|inttypes|iso646|limits|locale|math|setjmp"
    r"|signal|std(align|arg|atomic|bit|bool|ckdint|def|int|io|lib|noreturn|c\+\+)|strings?|tgmath"
    r"|threads|time|uchar|wchar|wctype|malloc|memory|unistd|conio|windows|iostream)\.h)"
)
_WINDOWS_ROOTS = ("ProgramFiles(x86)", "ProgramFiles", "SystemDrive")
_WINDOWS_PLACES = (
    "Dev-Cpp/MinGW64/bin",
    "Dev-Cpp/MinGW32/bin",
    "Embarcadero/Dev-Cpp/TDM-GCC-64/bin",
    "CodeBlocks/MinGW/bin",
)


class C(Toolchain):
    suffixes: tuple[str, ...] = (".c",)
    other_suffixes = _SOURCES + _HEADERS
    tools = ("gcc", "cc", "clang")
    right_program = '#include <stdio.h>\nint main() { puts("ok"); }'
    if_missing = "building.no-compiler"
    sign_of_main = r"\bmain\b(?!\.)"
    language = "c"  # as the compiler's -x spells it

    def has_main(self, path: Path, is_imported: bool = False) -> bool:
        return defines_main(path)

    def needs(self, path: Path) -> set[str]:
        """A header also asks for the source that has its name."""
        needs = {f"function {name}" for name in re.findall(_PROTOTYPE, code_of(path))}
        if not _is_source(path) and path.stem.lower() not in _OF_VISUAL_STUDIO:
            needs.add(f"source {path.stem.lower()}")
        return needs | {f"file {name}" for name in _included_names(path)}

    def offers(self, path: Path, is_used: bool = False) -> set[str]:
        """Any file can be included, but only a source with no `main` can be linked."""
        offers, can_be_linked = {f"file {path.name.lower()}"}, _can_be_linked(path)
        if can_be_linked:
            offers.add(f"source {path.stem.lower()}")
        if can_be_linked or is_used:
            offers |= {f"function {name}" for name in re.findall(_DEFINITION, code_of(path))}
        return offers

    def is_named(self, need: str) -> bool:
        return need.startswith("file ")

    def in_library(self, need: str) -> bool:
        return bool(re.fullmatch(_IN_LIBRARY, need))

    def named_paths(self, source: Path) -> list[Path]:
        return files_named(includes_of(source), source.parent)

    def search_paths(self) -> list[str | None]:
        """The IDEs of Windows keep a compiler without putting it on PATH."""
        roots = [os.environ[name] + os.sep for name in _WINDOWS_ROOTS if name in os.environ]
        return [None, *(os.path.join(root, place) for root in roots for place in _WINDOWS_PLACES)]

    def under_limits(self, launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
        return sanitizers.under_limits(launch, limits)

    def build(self, bench: Workbench, main: Path, files: Sequence[Path]) -> Program:
        used = self.used_files([main], Pool(files))
        included = {name for path in used for name in _included_names(path)}
        others = [path for path in files[1:] if self.reads(path) and _can_be_linked(path)]
        others = [path for path in others if path.name.lower() not in included]
        linked = [path for path in others if path in used]
        spare = [path for path in others if path not in used]
        compilation = Compilation(
            bench, files, self.find_tool(), self.language, [[main], linked, spare]
        )
        return compilation.build()


class Cpp(C):
    suffixes = (".cpp", ".cc", ".cxx", ".C")
    tools = ("g++", "c++", "clang++")
    right_program = '#include <iostream>\nint main() { std::cout << "ok"; }'
    language = "c++"


def _included_names(path: Path) -> set[str]:
    return {re.split(r"[/\\]", name)[-1].lower() for name in includes_of(path)}


def _can_be_linked(path: Path) -> bool:
    return _is_source(path) and not defines_main(path)


def _is_source(path: Path) -> bool:
    return path.suffix.lower() in _SOURCES
