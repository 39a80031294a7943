"""The commands that run gcc or clang on the copies of one project."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from llk_judge.testing.run.process import Run
from llk_judge.testing.toolchains.languages.c import remedies, stand_ins
from llk_judge.testing.toolchains.languages.c.linking import Sources
from llk_judge.testing.toolchains.languages.c.precompiled import PrecompiledHeader
from llk_judge.testing.toolchains.sources import code_of, text_of
from llk_judge.testing.toolchains.workbench import Workbench

_UNLINKED = "undefined reference|Undefined symbols"
# On Windows the stack is fixed when linking, and a static program misses no DLL.
_LINKING = ("-lm", "-static", "-Wl,--stack,268435456") if os.name == "nt" else ("-lm",)


def misses_a_name(run: Run) -> bool:
    """Say whether a build failed because the linker found no definition of something."""
    return run.status != 0 and any(re.search(_UNLINKED, line) for line in run.log())


class Compiler:
    """The compiler, set up for one project. `language` is "c" or "c++"."""

    def __init__(
        self, bench: Workbench, tool: str, language: str, sources: Sources, files: Sequence[Path]
    ) -> None:
        self.language = language
        self.sources = sources
        self.compiled: set[Path] = set()  # the sources that some build has come to
        self._bench = bench
        self._tool = tool
        self._files = files

    def build(self, flags: list[str], executable: str) -> Run:
        """Build from the main source, and add more while the linker misses something."""
        chosen = [self.sources.main]
        run = self._build_from(chosen, flags, executable)
        for more in (self.sources.asked_for, self.sources.spare):
            if more and misses_a_name(run):
                chosen += more
                run = self._build_from(chosen, flags, executable)
        return run

    def library_text(self, includes: list[str]) -> str | None:
        """Return the text of all the standard headers that a remedy could add, if we can get it."""
        source = stand_ins.write_library(self._bench.folder, includes)
        newest = ["-std=gnu++20"] if self.language == "c++" else []
        run = self._run([*newest, "-E", "-dD", "-P", f"-x{self.language}", source])
        return None if run.status else run.stdout.decode("latin-1")

    def _build_from(self, sources: list[Path], flags: list[str], executable: str) -> Run:
        self.compiled.update(sources)
        workshop = self._bench.workshop
        judge = ["-DONLINE_JUDGE"] if workshop.for_a_judge else []
        options = ["-O2", *judge, *flags]
        inputs = []
        for number, source in enumerate(sources):
            name = self._bench.copies[source].as_posix()
            if self._stays_c(source):
                run = self._compile_as_c(name, options, f"{number}.o")
                if run.status:
                    return run
                inputs += ["-xnone", f"{number}.o"]
            else:
                inputs += [f"-x{self.language}", name]
        if workshop.is_isolated and any("tmpfile" in code_of(path) for path in self._files):
            inputs += [f"-x{self.language}", stand_ins.write_tmpfile(self._bench.folder)]
        arguments = [*options, *self._header_folders(), "-o", executable, *inputs, *_LINKING]

        # The precompiled header is made with the plain flags, so it suits no build with others.
        if self.language == "c++" and flags == remedies.flags_for("c++", ()):
            header = workshop.kept.setdefault("precompiled header", PrecompiledHeader())
            if header_flags := header.flags_for(sources, self._bench, [self._tool, *options]):
                run = self._run(header_flags + arguments)
                if header.is_untouched():
                    return run
        return self._run(arguments)

    def _stays_c(self, source: Path) -> bool:
        """Say whether to compile a .c file of a C++ project as C.

        As in Dev-C++ it counts as C++, unless some file of the project has `extern "C"`.
        """
        if self.language != "c++" or source.suffix != ".c":
            return False
        return any('extern "C"' in text_of(path) for path in self._files)

    def _compile_as_c(self, source: str, options: list[str], target: str) -> Run:
        for_c = [option for option in options if not option.startswith("-std=")]
        return self._run([*for_c, *self._header_folders(), "-c", "-xc", source, "-o", target])

    def _header_folders(self) -> list[str]:
        """Return the flags that let `#include "a.h"` look in every folder of the project."""
        flags = []
        for folder in sorted({copy.parent.as_posix() for copy in self._bench.copies.values()}):
            flags += ["-iquote", folder]
        return flags

    def _run(self, arguments: list[str]) -> Run:
        variables = {"LC_ALL": "C"}
        if os.name == "nt":  # the compiler's helpers look for their DLLs on PATH
            variables["PATH"] = os.pathsep.join([os.path.dirname(self._tool), *os.get_exec_path()])
        return self._bench.run([self._tool, *arguments], **variables)
