"""Holding a program to its `View` and its own folder, by bubblewrap or by Landlock."""

from __future__ import annotations

import os
import platform
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.testing.run import bubblewrap, landlock
from llk_judge.testing.run.folders import temporary_folder
from llk_judge.testing.run.view import SHARED_MEMORY, Needs, View, Views

# A program gets those of our variables whose names start so.
_VARIABLES = ("PATH", "LD_LIBRARY_PATH", "LANG", "LC_", "JAVA_", "PYENV_", "PYTHONIO", "PYTHONUTF8")
_APPARMOR = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns"

# Starts a process, given its command and its variables.
Start = Callable[[list[str], dict[str, str]], "subprocess.Popen[bytes]"]


class SandboxError(UsageError):
    """This machine cannot isolate programs, or those of one language. Nobody is to blame."""


@dataclass(frozen=True)
class Sandbox:
    """This machine's way to isolate programs."""

    views: Views
    bwrap: str | None  # the executable of bubblewrap. Without it, Landlock does the work

    @property
    def name(self) -> str:
        return "bubblewrap" if self.bwrap else "landlock"

    def enclosure_for(self, executable: Path, needs: Needs, scratch: Path) -> Enclosure:
        return Enclosure(self.views.view_for(executable, needs, scratch), self.bwrap)

    def check(self) -> None:
        """Raise `SandboxError` if bubblewrap no longer starts."""
        if self.bwrap and (why := bubblewrap.why_unusable(self.bwrap)):
            raise SandboxError(Message("running.bwrap-fails", why=why))


@dataclass(frozen=True)
class Enclosure:
    """The sandbox, made ready for all the runs of one command."""

    view: View
    bwrap: str | None

    def start(
        self, popen: Start, command: list[str], folder: Path, stdin: int
    ) -> subprocess.Popen[bytes]:
        """Start a command in `folder`. Raise `SandboxError` if it could not read what it names."""
        variables = {name: os.environ[name] for name in os.environ if name.startswith(_VARIABLES)}
        variables.update(HOME=str(folder), TMPDIR=str(folder), PYTHONUSERBASE=site.getuserbase())
        if self.bwrap:
            options = self._options + bubblewrap.options_to_run_in(folder)
            return popen([self.bwrap, *options, "--", *command], variables)

        rules = [*self._rules, (str(folder), landlock.EVERYTHING)]
        if stdin != subprocess.PIPE:
            rules.append((f"/proc/self/fd/{stdin}", landlock.READ))  # to be opened as /dev/stdin
        with ThreadPoolExecutor(1) as thread:  # Landlock cannot be undone, so this thread must end
            thread.submit(landlock.restrict_this_thread, rules).result()
            if denied := thread.submit(landlock.first_denied, self._named_paths).result():
                raise SandboxError(Message("running.landlock-cannot-show", path=denied))
            return thread.submit(popen, command, variables).result()

    def own_status(self, status: int) -> int:
        """Return the status that the program would have had outside."""
        return bubblewrap.own_status(status) if self.bwrap else status

    @cached_property
    def _options(self) -> list[str]:
        return bubblewrap.options_for(self.view)

    @cached_property
    def _rules(self) -> list[landlock.Rule]:
        return landlock.rules_for(self.view)

    @cached_property
    def _named_paths(self) -> list[str]:
        """The paths of the rules that are there for the command's sake, and not for tools."""
        paths = [Path(name) for name, _ in self._rules]
        return [str(path) for path in paths if self.view.named & {path, *path.parents}]


def open_sandbox(secrets: Iterable[Path]) -> Sandbox:
    """Return bubblewrap if it starts, else Landlock. With neither, raise `SandboxError`."""
    if sys.platform == "win32":
        raise SandboxError(Message("running.on-windows"))
    if sys.platform != "linux":
        raise SandboxError(Message("running.not-linux"))
    bwrap = shutil.which("bwrap")
    why = bubblewrap.why_unusable(bwrap) if bwrap else ""
    if bwrap and not why:
        return Sandbox(Views(secrets), os.path.abspath(bwrap))
    if landlock.version() >= landlock.OLDEST:
        return Sandbox(Views(secrets), None)
    raise SandboxError(_remedy(why))


def scratch_folder(sandbox: Sandbox | None = None) -> AbstractContextManager[Path]:
    """Return a temporary folder for all builds and runs.

    Under Landlock every program may use /dev/shm, so we work elsewhere even if TMPDIR is there.
    """
    is_shared = Path(tempfile.gettempdir()).resolve().is_relative_to(SHARED_MEMORY)
    if sandbox and not sandbox.bwrap and is_shared and os.access("/tmp", os.W_OK):
        return temporary_folder(Path("/tmp"))
    return temporary_folder()


def _remedy(bubblewrap_fault: str) -> Message:
    """Say what to do on a Linux where nothing isolates. The fault is "" without bubblewrap."""
    if "Microsoft" in platform.release():  # WSL 1. WSL 2 spells it with a small m
        return Message("running.on-windows")
    if os.path.exists("/.dockerenv") or os.path.exists("/run/.containerenv"):
        return Message("running.in-container")
    if not bubblewrap_fault:
        return Message("running.no-bwrap")
    if os.path.exists(_APPARMOR):
        return Message("running.apparmor", why=bubblewrap_fault)
    return Message("running.bwrap-fails", why=bubblewrap_fault)
