"""The folder in which one program is built from copies, so that its own files never change."""

from __future__ import annotations

import re
import shutil
import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from llk_judge.messages.message import Message
from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.process import Launch, Run
from llk_judge.testing.run.view import Needs
from llk_judge.testing.toolchains.complaints import LONGEST_LINE, compile_error, names_a_mistake
from llk_judge.testing.toolchains.programs import SOURCES, CompileError, Program, UnsureBuildError
from llk_judge.testing.toolchains.sources import own_names

BUILD_LIMITS = Limits(seconds=60, megabytes=4096, output=2**29, stack=0)

_KILLED = (-9, -15, 128 + 9, 128 + 15)  # by SIGKILL or SIGTERM, directly or under a shell
# `cc1plus: out of memory allocating 65536 bytes`, `Killed signal terminated program cc1`
_RAN_OUT = (
    r"(?i)out ?of ?memory|memory exhausted|allocate memory|insufficient memory|MemoryError"
    r"|\b(killed|terminated)\b|with signal|size limit|no space left|quota exceeded"
    r"|too many open files|temporarily unavailable|cannot fork|initialization of VM"
)

Rename = Callable[[Path, Path], Path]  # from a file and its path in the project to its copy's path


@dataclass(frozen=True)
class Workshop:
    """What all the builds of one runner have in common."""

    scratch: Path
    execute: Callable[[Launch, Limits], Run]
    for_a_judge: bool  # ONLINE_JUDGE is to be defined
    is_isolated: bool
    kept: dict[str, Any] = field(default_factory=dict)  # by toolchains, from one build to the next
    working: set[str] = field(default_factory=set)  # the tools seen to work in the sandbox
    lock: threading.Lock = field(default_factory=threading.Lock)  # guards `working`


class Workbench:
    """A new folder, where a toolchain copies the sources of one program and runs its compiler."""

    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop
        self.folder = Path(tempfile.mkdtemp(dir=workshop.scratch))
        self.copies: dict[Path, Path] = {}  # where each file's copy is, seen from `folder`
        self.needs = Needs()  # of the build, in a sandbox

    def copy(self, files: Sequence[Path], rename: Rename | None = None) -> None:
        """Copy files into the folder. They keep their relative places, unless `rename` differs."""
        for path, name in own_names(files).items():
            place = rename(path, Path(name)) if rename else Path(name)
            self.copies[path] = SOURCES / place
            copy = self.copy_of(path)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
            copy.chmod(path.stat().st_mode | 0o600)

    def copy_of(self, path: Path) -> Path:
        """Return the full path of a file's copy."""
        return self.folder / self.copies[path]

    def run(self, command: list[str], **variables: str) -> Run:
        """Run a compiler. Raise `UnsureBuildError` if it was not allowed to finish."""
        launch = Launch(
            command=command,
            folder=self.folder,
            needs=self.needs,
            variables=tuple(variables.items()),
        )
        run = self.workshop.execute(launch, BUILD_LIMITS)
        if run.overrun == "time":
            raise UnsureBuildError(Message("building.too-much-time", seconds=BUILD_LIMITS.seconds))
        if run.overrun:
            raise UnsureBuildError(Message("building.too-much-output"))
        if why := _why_unfinished(run):
            raise UnsureBuildError(Message("building.unfinished", why=why))
        return run

    def check(self, command: list[str]) -> None:
        """Run a compiler, and raise `CompileError` if it fails."""
        run = self.run(command)
        if run.status:
            raise self.error(run)

    def error(self, run: Run) -> CompileError:
        """Return the error for a compiler's failed run."""
        return compile_error(run, self.copies)

    def program(self, command: list[str]) -> Program:
        """Return the program that was built here, and that `command` runs."""
        return Program(command=command, in_scratch=True, home=self.folder)


def _why_unfinished(run: Run) -> Message | str | None:
    """Return why a compiler stopped, if it ran out of something before it found a mistake."""
    if run.status in _KILLED:
        return run.ending()
    if run.status == 0 or names_a_mistake(run.log()):
        return None
    for line in run.log():
        if re.search(_RAN_OUT, line):
            return line[:LONGEST_LINE]
    return None
