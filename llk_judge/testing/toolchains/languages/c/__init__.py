"""C and C++, with gcc or clang.

scanning      what a file includes, declares and defines
linking       which sources are linked, and when that choice is in doubt
copying       the copies that the compiler reads, and the changes that old code needs
compiler      the compiler's command; `precompiled` makes it quicker
remedies      what to try next when a build fails; `stand_ins` are the headers that they add
compiling     the whole build: as it is written, and then with remedies
sanitizers    where a crash happened
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch
from llk_judge.testing.toolchains.complaints import blame_our_choice
from llk_judge.testing.toolchains.languages.c import linking, sanitizers, scanning
from llk_judge.testing.toolchains.languages.c.compiler import Compiler
from llk_judge.testing.toolchains.languages.c.compiling import Compilation
from llk_judge.testing.toolchains.programs import CompileError, Program
from llk_judge.testing.toolchains.sources import defines_main, files_named
from llk_judge.testing.toolchains.toolchain import Pool, Toolchain
from llk_judge.testing.toolchains.workbench import Workbench

_OF_VISUAL_STUDIO = ("stdafx", "pch", "targetver", "framework")  # their sources are not needed
_WINDOWS_ROOTS = ("ProgramFiles(x86)", "ProgramFiles", "SystemDrive")
_WINDOWS_PLACES = (
    "Dev-Cpp/MinGW64/bin",
    "Dev-Cpp/MinGW32/bin",
    "Embarcadero/Dev-Cpp/TDM-GCC-64/bin",
    "CodeBlocks/MinGW/bin",
)


class C(Toolchain):
    """C. A need is spelt `file board.h`, `source board` or `function can_link`."""

    suffixes: tuple[str, ...] = (".c",)
    other_suffixes = scanning.SOURCE_SUFFIXES + scanning.HEADER_SUFFIXES
    tools = ("gcc", "cc", "clang")
    if_missing = "building.no-compiler"
    right_program = '#include <stdio.h>\nint main() { puts("ok"); }'
    sign_of_main = r"\bmain\b(?!\.)"  # but not `main.h`
    language = "c"  # as the compiler's -x spells it

    def has_main(self, path: Path, is_imported: bool = False) -> bool:
        return defines_main(path)

    def needs(self, path: Path) -> set[str]:
        """Return what a file includes and declares. A header also needs the source of its name."""
        needs = {f"file {name}" for name in scanning.included_file_names(path)}
        needs |= {f"function {name}" for name in scanning.declared_functions(path)}
        if not scanning.is_source(path) and path.stem.lower() not in _OF_VISUAL_STUDIO:
            needs.add(f"source {path.stem.lower()}")
        return needs

    def offers(self, path: Path, is_used: bool = False) -> set[str]:
        """Return the file itself, and its functions if a program could come by them."""
        offers = {f"file {path.name.lower()}"}
        can_be_linked = linking.can_be_linked(path)
        if can_be_linked:
            offers.add(f"source {path.stem.lower()}")
        if can_be_linked or is_used:
            offers |= {f"function {name}" for name in scanning.defined_functions(path)}
        return offers

    def named_paths(self, source: Path) -> list[Path]:
        return files_named(scanning.includes_of(source), source.parent)

    def search_paths(self) -> list[str | None]:
        """Return PATH, and then the places where the IDEs of Windows keep their compilers."""
        roots = [os.environ[name] + os.sep for name in _WINDOWS_ROOTS if name in os.environ]
        return [None, *(os.path.join(root, place) for root in roots for place in _WINDOWS_PLACES)]

    def under_limits(self, launch: Launch, limits: Limits) -> tuple[Launch, Limits]:
        return sanitizers.under_limits(launch, limits)

    def build(self, bench: Workbench, main: Path, files: Sequence[Path]) -> Program:
        pool = Pool(files)
        used = self.used_files([main], pool)
        sources = linking.sort_sources(main, used, files)
        compiler = Compiler(bench, self.find_tool(), self.language, sources, files)
        try:
            return Compilation(bench, compiler, files).build()
        except CompileError as error:
            has_cpp_helper = any(path.suffix in Cpp.suffixes for path in compiler.compiled)
            if self.language == "c" and has_cpp_helper:
                return Cpp().build(bench, main, files)
            rivals = self.rivals(used, pool)
            doubtful = linking.files_in_doubt(error.log, sources, compiler.compiled, rivals, files)
            if doubtful:
                raise blame_our_choice(error, doubtful, files) from None
            raise


class Cpp(C):
    """C++, which differs from C only in its compiler and its remedies."""

    suffixes = (".cpp", ".cc", ".cxx", ".C")
    tools = ("g++", "c++", "clang++")
    right_program = '#include <iostream>\nint main() { std::cout << "ok"; }'
    language = "c++"
