"""Running the compiler on one project, as it is written and then with remedies."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.testing.run.process import Run
from llk_judge.testing.toolchains.complaints import ERROR
from llk_judge.testing.toolchains.explaining import explanation, own_place
from llk_judge.testing.toolchains.languages.c import remedies, sanitizers, stand_ins
from llk_judge.testing.toolchains.languages.c.precompiled import PrecompiledHeader
from llk_judge.testing.toolchains.programs import CompileError, Program, RunAgain
from llk_judge.testing.toolchains.sources import code_of, text_of
from llk_judge.testing.toolchains.workbench import Workbench

WARNINGS_SHOWN = 2

_INCLUDE = r"""(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]"""
_NAMED_HEADER = r'#[ \t]*define[ \t]+\w+[ \t]+"([\w./]+\.(?:h|hpp|inc))"'  # for `#include NAME`
_UNLINKED = "undefined reference|Undefined symbols"
# In GBK the second byte of a character can be a backslash, which g++ would act on. And the name of
# an included file has to be in the encoding of the file system. To old editors, Ctrl-Z ends a file.
_RISKY_BYTES = rb"[\x81-\xfe]\\|include.*[\x81-\xfe]|\x1a"
# On Windows the stack is fixed when linking, and a static program misses no DLL.
_LINKING = ("-lm", "-static", "-Wl,--stack,268435456") if os.name == "nt" else ("-lm",)


def includes_of(path: Path) -> list[str]:
    return re.findall(_INCLUDE, text_of(path)) + re.findall(_NAMED_HEADER, text_of(path))


class Compilation:
    """`groups` are the sources: a later group is added only if the linker misses something."""

    def __init__(
        self,
        bench: Workbench,
        files: Sequence[Path],
        tool: str,
        language: str,
        groups: list[list[Path]],
    ) -> None:
        self._bench, self._files = bench, files
        self._language, self._groups = language, groups
        self._tool = tool
        self._includes = [name for path in files for name in includes_of(path)]
        self._flags: list[str] = []  # of the latest attempt
        self._logs: list[str] = []  # of the attempts that failed
        self._sanitized, self._library = cache(self._build_sanitized), cache(self._read_library)

    def build(self) -> Program:
        main, needed = self._copy(), remedies.Remedies()
        if remedies.with_int_main(code_of(main)):
            main.write_text(remedies.with_int_main(text_of(main)) or "", "utf-8")
            needed = ("void-main",)
        try:
            needed += self._try_remedies()
        except CompileError as error:
            if not self._widen_for_scopes():
                raise
            try:
                needed += ("for-scope", *self._try_remedies())
            except CompileError:
                raise error from None  # that one is about the code as it was written
        program = self._bench.program([str(self._bench.folder / "program.exe")])
        return replace(program, needed=needed, explain=self._explain)

    def _explain(self, run_again: RunAgain) -> tuple[Message, ...]:
        """Where a sanitizer finds the place, only the warnings about that line bear on it."""
        if (build := self._sanitized()) is None:
            return ()
        copies, warnings = self._bench.copies, sanitizers.serious_warnings(build.log())
        run = run_again(str(self._bench.folder / sanitizers.EXECUTABLE))
        failure = sanitizers.failure_in("\n".join(run.log()))
        if place := own_place(failure, copies):
            warnings = [each for each in warnings if own_place(each, copies) == place]
        warnings = [each for each in warnings if own_place(each, copies)]
        return explanation([failure, *warnings[:WARNINGS_SHOWN]], copies)

    def _build_sanitized(self) -> Run | None:
        """Build once more, with sanitizers. Not every compiler has them."""
        with suppress(CompileError):
            run = self._link([*self._flags, *sanitizers.FLAGS], sanitizers.EXECUTABLE)
            return None if run.status else run
        return None

    def _copy(self) -> Path:
        def in_ascii(path: Path, name: Path) -> Path:
            """g++ on Windows cannot open a path in another script."""
            is_compiled = any(path in group for group in self._groups)
            last = _in_ascii(name.name) if is_compiled else name.name
            return Path(*map(_in_ascii, name.parent.parts), last)

        self._bench.copy(self._files, in_ascii)
        for path in self._files:
            data = path.read_bytes()
            is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            if is_utf16 or re.search(_RISKY_BYTES, data):
                self._bench.copy_of(path).write_text(text_of(path).rstrip("\x1a\n"), "utf-8")
        return self._bench.copy_of(self._files[0])

    def _widen_for_scopes(self) -> bool:
        """Return whether that changed any copy."""
        changed = False
        for path in map(self._bench.copy_of, self._files):
            if text := remedies.with_old_for_scope(text_of(path), self._logs):
                path.write_text(text, "utf-8")
                changed = True
        return changed

    def _try_remedies(self) -> remedies.Remedies:
        """Return the first set of remedies that works."""
        bench, files = self._bench, self._files
        tried: remedies.Remedies | None = ()
        failed: list[tuple[remedies.Remedies, str]] = []
        runs: list[Run] = []
        while tried is not None:
            self._flags = remedies.flags_for(self._language, tried)
            run = self._link(self._flags)
            log = "\n".join(run.log())
            if not run.status:
                return tried + self._forgive_returns(log)
            if "memory allocating" in log or (
                self._language == "c++" and re.search(_UNLINKED, log)
            ):
                raise bench.error(run)  # no remedy helps with these
            failed.append((tried, log))
            runs.append(run)
            self._logs = [log for _, log in failed]
            stand_ins.write(bench.folder, self._includes, map(bench.copy_of, files), self._logs)
            tried = remedies.next_try(self._language, files, failed, self._is_in_library)
        # The attempt that got furthest shows the real mistake, and not a header that we lack.
        raise bench.error(min(runs, key=_distance_from_success))

    def _forgive_returns(self, log: str) -> remedies.Remedies:
        choices = remedies.for_returns(log) if self._language == "c++" else []
        for more in choices:
            run = self._link(self._flags + more)
            if not run.status:
                self._flags += more
                return ("unoptimised",)
        if choices:
            raise self._bench.error(run)
        return ()

    def _is_in_library(self, name: str) -> bool:
        library = self._library()
        return library is None or bool(re.search(rf"\b{name}\b", library))

    def _read_library(self) -> str | None:
        """Return the text of all headers that a remedy could add. That is quicker than a build."""
        stub = stand_ins.write_library(self._bench.folder, self._includes)
        newest = remedies.flags_for(self._language, ("c++20",) if self._language == "c++" else ())
        run = self._run([*newest, "-E", "-dD", "-P", f"-x{self._language}", stub])
        return None if run.status else run.stdout.decode("latin-1")

    def _link(self, flags: list[str], executable: str = "program.exe") -> Run:
        sources: list[Path] = []
        for group in filter(None, self._groups):
            sources += group
            run = self._compile(flags, sources, executable)
            if not run.status or not re.search(_UNLINKED, "\n".join(run.log())):
                break
        return run

    def _compile(self, flags: list[str], sources: list[Path], executable: str) -> Run:
        bench, inputs = self._bench, []
        options = ["-O2", *(["-DONLINE_JUDGE"] if bench.workshop.for_a_judge else []), *flags]
        folders = sorted({copy.parent.as_posix() for copy in bench.copies.values()})
        searched = [word for folder in folders for word in ("-iquote", folder)]
        for number, path in enumerate(sources):
            name = bench.copies[path].as_posix()
            if not self._stays_c(path):
                inputs += [f"-x{self._language}", name]
                continue
            for_c = [option for option in options if not option.startswith("-std=")]
            run = self._run([*for_c, *searched, "-c", "-xc", name, "-o", f"{number}.o"])
            if run.status:
                return run
            inputs += ["-xnone", f"{number}.o"]
        if bench.workshop.is_isolated and any("tmpfile" in code_of(p) for p in self._files):
            inputs += [f"-x{self._language}", stand_ins.write_tmpfile(bench.folder)]
        arguments = [*options, *searched, "-o", executable, *inputs, *_LINKING]
        header = bench.workshop.kept.setdefault("precompiled header", PrecompiledHeader())
        is_plain = self._language == "c++" and flags == remedies.flags_for("c++", ())
        if is_plain and (using := header.flags_for(sources, bench, [self._tool, *options])):
            run = self._run(using + arguments)
            if header.is_untouched():
                return run
        return self._run(arguments)

    def _stays_c(self, source: Path) -> bool:
        """Without `extern "C"`, a .c file in a C++ project is C++, as it is in Dev-C++."""
        is_c_in_cpp = self._language == "c++" and source.suffix == ".c"
        return is_c_in_cpp and any('extern "C"' in text_of(path) for path in self._files)

    def _run(self, arguments: list[str]) -> Run:
        variables = {"LC_ALL": "C"}
        if os.name == "nt":  # the compiler's helpers look for their DLLs on PATH
            variables["PATH"] = os.pathsep.join([os.path.dirname(self._tool), *os.get_exec_path()])
        return self._bench.run([self._tool, *arguments], **variables)


def _in_ascii(name: str) -> str:
    return "".join(char if char.isascii() else f"u{ord(char):x}" for char in name)[-120:]


def _distance_from_success(run: Run) -> tuple[bool, int]:
    log = "\n".join(run.log())
    return bool(re.search("fatal error|unrecognized", log)), len(re.findall(ERROR, log))
