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

# Anything but another standard header before it, such as a macro, might change what it means.
_COMES_FIRST = r"\ufeff?(\s*#\s*include\s*<[\w.]+>)*\s*#\s*include\s*<bits/stdc\+\+\.h>"
_HEADER = "#ifdef __clang__\n#error only for gcc\n#endif\n#include <bits/stdc++.h>\n"


class PrecompiledHeader:
    """Outside the sandbox a program could write to it. So it is trusted only while untouched."""

    def __init__(self) -> None:
        self._askers = count(1)
        self._header: Path | None = None
        self._stamps: list[tuple[int, int, int]] = []

    def flags_for(self, sources: list[Path], bench: Workbench, command: list[str]) -> list[str]:
        """Return the flags that use it, if it suits. `command` is the compiler with its options."""
        if not all(re.match(_COMES_FIRST, code_of(path)) for path in sources):
            return []
        if next(self._askers) == PAYS_AFTER:  # meanwhile the other builds do without
            self._make(Workbench(bench.workshop), command)
        if not (self._header and self.is_untouched()):
            return []
        bench.needs = bench.needs.reading(self._header.parent)
        return ["-include", str(self._header)]

    def is_untouched(self) -> bool:
        with suppress(OSError):
            return self._header is not None and _stamps(self._header) == self._stamps
        return False

    def _make(self, bench: Workbench, command: list[str]) -> None:
        header = bench.folder / "llk-precompiled.h"
        header.write_text(_HEADER)
        if shutil.disk_usage(bench.folder).free > ROOM_WANTED:
            with suppress(CompileError):
                bench.check([*command, "-xc++-header", header.name])
                self._stamps = _stamps(header)
                self._header = header


def _stamps(header: Path) -> list[tuple[int, int, int]]:
    """On POSIX, any change to a file moves its `ctime`, and no program can set that back."""
    statuses = (path.stat() for path in (header, header.with_suffix(".h.gch"), header.parent))
    return [(each.st_ino, each.st_mtime_ns, each.st_ctime_ns) for each in statuses]
