"""Running the compiler on one project, as it is written and then with remedies."""

from __future__ import annotations

import codecs
import os
import re
from contextlib import suppress
from pathlib import Path

from llk_judge.testing.build.builder import Builder
from llk_judge.testing.build.complaints import ERROR
from llk_judge.testing.build.languages.c import remedies
from llk_judge.testing.build.programs import CompileError, Program
from llk_judge.testing.build.projects import Project
from llk_judge.testing.build.sources import code_of, text_of
from llk_judge.testing.run.process import Run

_INCLUDE = r"""(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]"""
_NAMED_HEADER = r'#[ \t]*define[ \t]+\w+[ \t]+"([\w./]+\.(?:h|hpp|inc))"'  # for `#include NAME`
_UNLINKED = "undefined reference|Undefined symbols"
# In GBK the second byte of a character can be a backslash, which g++ would act on. And the name of
# an included file has to be in the encoding of the file system. To old editors, Ctrl-Z ends a file.
_RISKY_BYTES = rb"[\x81-\xfe]\\|include.*[\x81-\xfe]|\x1a"
# On Windows the stack is fixed when linking, and a static program misses no DLL.
_LINKING = ("-static", "-Wl,--stack,268435456") if os.name == "nt" else ()


def includes_of(path: Path) -> list[str]:
    return re.findall(_INCLUDE, text_of(path)) + re.findall(_NAMED_HEADER, text_of(path))


class Compilation:
    """`groups` are the sources: a later group is added only if the linker misses something."""

    def __init__(
        self, builder: Builder, project: Project, language: str, groups: list[list[Path]]
    ) -> None:
        self._builder, self._project = builder, project
        self._language, self._groups = language, groups
        self._tool = project.toolchain.find_tool()

    def build(self) -> Program:
        main, always = self._copy(), remedies.Remedies()
        if remedies.with_int_main(code_of(main)):
            main.write_text(remedies.with_int_main(text_of(main)) or "", "utf-8")
            always = ("void-main",)
        logs: list[str] = []
        command = [str(self._builder.folder / "program.exe")]
        try:
            return self._builder.program(command, always + self._try_flags(logs))
        except CompileError:
            if self._widen_for_scopes(logs):
                with suppress(CompileError):  # the first error is about the code as it was written
                    needed = (*always, "for-scope", *self._try_flags([]))
                    return self._builder.program(command, needed)
            raise

    def _copy(self) -> Path:
        def in_ascii(path: Path, name: Path) -> Path:
            """g++ on Windows cannot open a path in another script."""
            is_compiled = any(path in group for group in self._groups)
            last = _in_ascii(name.name) if is_compiled else name.name
            return Path(*map(_in_ascii, name.parent.parts), last)

        main = self._builder.copy(self._project, in_ascii)
        for path in self._project.files:
            data = path.read_bytes()
            is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            if is_utf16 or re.search(_RISKY_BYTES, data):
                self._builder.copy_of(path).write_text(text_of(path).rstrip("\x1a\n"), "utf-8")
        return main

    def _widen_for_scopes(self, logs: list[str]) -> bool:
        """Return whether that changed any copy."""
        before = {path: text_of(path) for path in map(self._builder.copy_of, self._project.files)}
        after = {path: remedies.with_old_for_scope(text, logs) for path, text in before.items()}
        for path in (path for path in before if after[path] != before[path]):
            path.write_text(after[path], "utf-8")
        return after != before

    def _try_flags(self, logs: list[str]) -> remedies.Remedies:
        """Try one set of remedies after another, and return the first that works."""
        builder, files, language = self._builder, self._project.files, self._language
        folders = sorted({copy.parent.as_posix() for copy in builder.copies.values()})
        flags = ["-DONLINE_JUDGE"] if builder.for_a_judge else []
        flags += [word for folder in folders for word in ("-iquote", folder)]
        includes = [name for path in files for name in includes_of(path)]
        own = list(map(builder.copy_of, files))
        failures: list[Run] = []
        for tried in remedies.attempts(language, "\n".join(map(text_of, files)), logs):
            if tried:
                remedies.write_stand_ins(builder.folder, includes, own, logs)
            run = self._link(flags + remedies.flags_for(language, tried))
            log = "\n".join(run.log())
            if not run.status and language == "c++" and remedies.falls_off_a_function(log):
                tried += ("unoptimised",)
                run = self._link(flags + remedies.flags_for(language, tried))
            if not run.status:
                return tried
            if language == "c++" and re.search(_UNLINKED, log):
                raise builder.error(run)  # no remedy helps with this
            logs.append(log)
            failures.append(run)
        # The attempt that got furthest shows the real mistake, and not a header that we lack.
        raise builder.error(min(failures, key=_distance_from_success))

    def _link(self, flags: list[str]) -> Run:
        sources: list[Path] = []
        for group in filter(None, self._groups):
            sources += group
            run = self._compile(flags, sources)
            if not run.status or not re.search(_UNLINKED, "\n".join(run.log())):
                break
        return run

    def _compile(self, flags: list[str], sources: list[Path]) -> Run:
        names = [self._builder.copies[path].as_posix() for path in sources]
        if self._language == "c++" and any('extern "C"' in text_of(p) for p in self._project.files):
            # Otherwise a .c file in a C++ project is C++, as it is in Dev-C++.
            names = [
                word for name in names for word in ("-xc" if name.endswith(".c") else "-xc++", name)
            ]
        variables = {"LC_ALL": "C"}
        if os.name == "nt":  # the compiler's helpers look for their DLLs on PATH
            variables["PATH"] = (
                os.path.dirname(self._tool) + os.pathsep + os.environ.get("PATH", "")
            )
        command = [self._tool, "-O2", *flags, "-o", "program.exe", f"-x{self._language}", *names]
        return self._builder.run([*command, "-lm", *_LINKING], **variables)


def _in_ascii(name: str) -> str:
    return "".join(char if char.isascii() else f"u{ord(char):x}" for char in name)[-120:]


def _distance_from_success(run: Run) -> tuple[bool, int]:
    log = "\n".join(run.log())
    return bool(re.search("fatal error|unrecognized", log)), len(re.findall(ERROR, log))
