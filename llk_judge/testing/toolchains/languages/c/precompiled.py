"""bits/stdc++.h, compiled once for a whole class. It is most of the time that a build takes."""

from __future__ import annotations

import re
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from llk_judge.testing.toolchains.programs import CompileError
from llk_judge.testing.toolchains.sources import code_of
from llk_judge.testing.toolchains.workbench import Workbench

PAYS_AFTER = 4  # builds; making it takes about as long as it then saves in so many
ROOM_WANTED = 2**30  # bytes free on the disk; it takes about a tenth of that

# A source that starts with `#include <bits/stdc++.h>`.
# Anything but another standard header before it, such as a macro, might change what it means.
_COMES_FIRST = r"\ufeff?(\s*#\s*include\s*<[\w.]+>)*\s*#\s*include\s*<bits/stdc\+\+\.h>"
_HEADER = "#ifdef __clang__\n#error only for gcc\n#endif\n#include <bits/stdc++.h>\n"


class PrecompiledHeader:
    """The compiled header that the builds of one runner share.

    Outside the sandbox a program could write to it, so it is trusted only while untouched.
    """

    def __init__(self) -> None:
        self._requests = count(1)  # counts safely from several threads
        self._header: Path | None = None
        self._stamps: list[tuple[int, int, int]] = []

    def flags_for(self, sources: list[Path], bench: Workbench, command: list[str]) -> list[str]:
        """Return the flags that use it, if it suits. `command` is the compiler with its options."""
        if not all(re.match(_COMES_FIRST, code_of(path)) for path in sources):
            return []
        if next(self._requests) == PAYS_AFTER:  # meanwhile the other builds do without
            self._make(Workbench(bench.workshop), command)
        if self._header is None or not self.is_untouched():
            return []
        bench.needs = bench.needs.reading(self._header.parent)
        return ["-include", str(self._header)]

    def is_untouched(self) -> bool:
        """Say whether it is made, and has not changed since."""
        try:
            return self._header is not None and _stamps(self._header) == self._stamps
        except OSError:
            return False

    def _make(self, bench: Workbench, command: list[str]) -> None:
        """Compile it, if there is room and the compiler is gcc."""
        header = bench.folder / "llk-precompiled.h"
        header.write_text(_HEADER)
        if shutil.disk_usage(bench.folder).free > ROOM_WANTED:
            with suppress(CompileError):
                bench.check([*command, "-xc++-header", header.name])
                self._stamps = _stamps(header)
                self._header = header


def _stamps(header: Path) -> list[tuple[int, int, int]]:
    """Return numbers that change whenever the header, its compiled form or their folder does.

    On POSIX, any change to a file moves its `ctime`, and no program can set that back.
    """
    statuses = [path.stat() for path in (header, header.with_suffix(".h.gch"), header.parent)]
    return [(status.st_ino, status.st_mtime_ns, status.st_ctime_ns) for status in statuses]
