"""The whole build of one project: as it is written, and then with remedies."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from llk_judge.messages.message import Message
from llk_judge.testing.run.process import Run
from llk_judge.testing.toolchains.complaints import ERROR
from llk_judge.testing.toolchains.explaining import explanation, own_place
from llk_judge.testing.toolchains.languages.c import copying, remedies, sanitizers, stand_ins
from llk_judge.testing.toolchains.languages.c.compiler import Compiler, misses_a_name
from llk_judge.testing.toolchains.languages.c.remedies import FailedTry, Remedies
from llk_judge.testing.toolchains.languages.c.scanning import includes_of
from llk_judge.testing.toolchains.programs import CompileError, Program, RunAgain, UnsureBuildError
from llk_judge.testing.toolchains.workbench import Workbench

WARNINGS_SHOWN = 2
EXECUTABLE = "program.exe"


class Compilation:
    """The tries at building one project, and later the build that finds the line of a crash."""

    def __init__(self, bench: Workbench, compiler: Compiler, files: Sequence[Path]) -> None:
        self._bench = bench
        self._compiler = compiler
        self._files = files
        self._includes = [name for path in files for name in includes_of(path)]
        self._flags: list[str] = []  # of the latest try
        self._failed: list[FailedTry] = []  # on the copies as they now are
        self._sanitized_build = cache(self._build_with_sanitizers)
        self._library_text = cache(lambda: compiler.library_text(self._includes))

    def build(self) -> Program:
        """Return the program, with the remedies that it needed, or raise `CompileError`."""
        sources = self._compiler.sources
        copying.copy_project(self._bench, self._files, sources.all())
        needed: Remedies = ()
        if copying.replace_void_main(self._bench.copy_of(sources.main)):
            needed += ("void-main",)
        try:
            needed += self._try_remedies()
        except CompileError as error:
            needed += self._try_old_for_scopes(error)
        program = self._bench.program([str(self._bench.folder / EXECUTABLE)])
        return replace(program, needed=needed, explain=self._explain)

    def _try_remedies(self) -> Remedies:
        """Build until some set of remedies works, and return it. The first set is empty."""
        language = self._compiler.language
        copies = [self._bench.copy_of(path) for path in self._files]
        self._failed = []
        tried: Remedies | None = ()
        while tried is not None:
            self._flags = remedies.flags_for(language, tried)
            run = self._compiler.build(self._flags, EXECUTABLE)
            if run.status == 0:
                return tried + self._forgive_lost_returns(run)
            if language == "c++" and misses_a_name(run):  # in C, the name may be Microsoft's
                raise self._bench.error(run)
            self._failed.append(FailedTry(tried, run))
            stand_ins.write(self._bench.folder, self._includes, copies, self._logs())
            tried = remedies.next_try(language, self._files, self._failed, self._is_in_library)
        raise self._bench.error(_furthest(self._failed).run)

    def _try_old_for_scopes(self, error: CompileError) -> Remedies:
        """Start again with the `for` loops of Visual C++ 6. Raise `error` if that is no help."""
        missed = stand_ins.missed_names(self._logs())
        copies = [self._bench.copy_of(path) for path in self._files]
        changed = [copy for copy in copies if copying.widen_for_scopes(copy, missed)]
        if not changed:
            raise error
        try:
            return ("for-scope", *self._try_remedies())
        except UnsureBuildError:
            raise
        except CompileError:
            raise error from None  # that one is about the code as it was written

    def _forgive_lost_returns(self, built: Run) -> Remedies:
        """Build again without optimising, if a function of C++ can end without its `return`."""
        choices = remedies.flags_for_lost_returns("\n".join(built.log()))
        if self._compiler.language != "c++" or not choices:
            return ()
        for more_flags in choices:
            run = self._compiler.build(self._flags + more_flags, EXECUTABLE)
            if run.status == 0:
                self._flags += more_flags
                return ("unoptimised",)
        raise self._bench.error(run)

    def _logs(self) -> list[str]:
        return [failed.log for failed in self._failed]

    def _is_in_library(self, name: str) -> bool:
        """Say whether a standard header may declare a name. Asking is quicker than a build."""
        text = self._library_text()
        return text is None or bool(re.search(rf"\b{name}\b", text))

    def _explain(self, run_again: RunAgain) -> tuple[Message, ...]:
        """Run a build with sanitizers, and return what they and the warnings say."""
        build = self._sanitized_build()
        if build is None:
            return ()
        copies = self._bench.copies
        run = run_again(str(self._bench.folder / sanitizers.EXECUTABLE))
        failure = sanitizers.failure_in("\n".join(run.log()))
        warnings = sanitizers.serious_warnings(build.log())
        if place := own_place(failure, copies):  # then only those about that line bear on it
            warnings = [warning for warning in warnings if own_place(warning, copies) == place]
        else:
            warnings = [warning for warning in warnings if own_place(warning, copies)]
        return explanation([failure, *warnings[:WARNINGS_SHOWN]], copies)

    def _build_with_sanitizers(self) -> Run | None:
        """Return the compiler's run, or None if it fails: not every compiler has sanitizers."""
        try:
            run = self._compiler.build([*self._flags, *sanitizers.FLAGS], sanitizers.EXECUTABLE)
        except CompileError:
            return None
        return None if run.status else run


def _furthest(tries: list[FailedTry]) -> FailedTry:
    """Return the try that shows the real mistake, and not a header or a flag that we lack."""
    with_known_flags = [failed for failed in tries if "unrecognized" not in failed.log]
    read_to_the_end = [failed for failed in with_known_flags if "fatal error" not in failed.log]
    if read_to_the_end:
        return min(read_to_the_end, key=lambda failed: len(re.findall(ERROR, failed.log)))
    if with_known_flags:
        return with_known_flags[-1]  # it had the most stand-ins for headers
    return tries[0]
