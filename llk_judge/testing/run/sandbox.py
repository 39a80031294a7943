"""Two ways to hold a program to a `View` and to the folder that it runs in."""

from __future__ import annotations

import os
import platform
import shutil
import signal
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

from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.testing.run import landlock
from llk_judge.testing.run.folders import temporary_folder
from llk_judge.testing.run.view import DEVICES, View, system_view

_VARIABLES = ("PATH", "LD_LIBRARY_PATH", "LANG", "LC_", "JAVA_", "PYENV_", "PYTHONIO", "PYTHONUTF8")
_ISOLATION = ("--unshare-all", "--die-with-parent", "--cap-drop", "ALL")
_APPARMOR = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns"

Start = Callable[[list[str], dict[str, str]], "subprocess.Popen[bytes]"]


class SandboxError(UsageError):
    """This machine cannot isolate programs, or those of one language. Nobody is to blame."""


@dataclass(frozen=True)
class Sandbox:
    view: View
    bwrap: str | None  # without it, Landlock does the work

    @property
    def name(self) -> str:
        return "bubblewrap" if self.bwrap else "landlock"

    def start(
        self, popen: Start, command: list[str], folder: Path, stdin: int
    ) -> subprocess.Popen[bytes]:
        """Start a command in `folder`, by calling `popen` with its words and its variables."""
        variables = {name: os.environ[name] for name in os.environ if name.startswith(_VARIABLES)}
        variables.update(HOME=str(folder), TMPDIR=str(folder), PYTHONUSERBASE=site.getuserbase())
        writable = [str(path) for path in (*self.view.writable, folder)]
        if self.bwrap:
            binds = [word for path in writable for word in ("--bind", path, path)]
            words = [self.bwrap, *_ISOLATION, *self._mounts, *binds, "--chdir", str(folder), "--"]
            return popen(words + command, variables)
        rules = [(path, landlock.EVERYTHING) for path in writable]
        if stdin != subprocess.PIPE:
            rules.append((f"/proc/self/fd/{stdin}", landlock.READ))  # to be opened as /dev/stdin
        with ThreadPoolExecutor(1) as thread:  # Landlock cannot be undone, so this thread must end
            thread.submit(landlock.restrict_this_thread, self._rules + rules).result()
            return thread.submit(popen, command, variables).result()

    def own_status(self, status: int) -> int:
        """Return a program's own status, which is -N after signal N. bubblewrap gives 128 + N."""
        if self.bwrap and 128 < status < 128 + signal.NSIG:
            return 128 - status
        return status

    @cached_property
    def _rules(self) -> list[landlock.Rule]:
        return landlock.rules_for(self.view)

    @cached_property
    def _mounts(self) -> list[str]:
        """bubblewrap starts with an empty file system in memory, which ends with the run."""
        words = ["--proc", "/proc", "--dir", "/tmp", "--dir", "/dev/shm"]
        for device in DEVICES:  # `--dev` would mount twice as many things
            words += ["--dev-bind", device, device]
        for name, target in {"fd": "", "stdin": "0", "stdout": "1", "stderr": "2"}.items():
            words += ["--symlink", f"/proc/self/fd/{target}", f"/dev/{name}"]
        for path, is_shown in self.view.changes().items():
            if is_shown and os.path.islink(path):
                words += ["--symlink", os.readlink(path), str(path)]
            elif is_shown:
                words += ["--ro-bind-try", str(path), str(path)]
            elif os.path.isdir(path):
                words += ["--tmpfs", str(path)]
            elif os.path.exists(path):
                words += ["--ro-bind", os.devnull, str(path)]
        return words


def open_sandbox(secrets: Iterable[Path]) -> Sandbox:
    """Use bubblewrap if it starts, else Landlock."""
    if sys.platform != "linux":
        kind = "running.on-windows" if sys.platform == "win32" else "running.not-linux"
        raise SandboxError(Message(kind))
    view, bwrap = system_view(secrets), shutil.which("bwrap")
    why = bubblewrap_fault(bwrap) if bwrap else ""
    if bwrap and not why:
        return Sandbox(view, os.path.abspath(bwrap))
    if landlock.version() >= landlock.OLDEST:
        return Sandbox(view, None)
    if "Microsoft" in platform.release():  # WSL 2 spells it with a small m
        raise SandboxError(Message("running.on-windows"))
    if os.path.exists("/.dockerenv") or os.path.exists("/run/.containerenv"):
        raise SandboxError(Message("running.in-container"))
    if why and os.path.exists(_APPARMOR):
        raise SandboxError(Message("running.apparmor", why=why))
    raise SandboxError(Message("running.bwrap-fails" if why else "running.no-bwrap", why=why))


def scratch_folder(sandbox: Sandbox | None = None) -> AbstractContextManager[Path]:
    """Return a temporary folder for all builds and runs.

    Under Landlock every program may use /dev/shm, so we work elsewhere even if TMPDIR is there.
    """
    is_shared = Path(tempfile.gettempdir()).resolve().is_relative_to(landlock.SHARED_MEMORY)
    if sandbox and not sandbox.bwrap and is_shared and os.access("/tmp", os.W_OK):
        return temporary_folder(Path("/tmp"))
    return temporary_folder()


def bubblewrap_fault(bwrap: str) -> str:
    """Return why it does not start, if it does not."""
    command = [bwrap, *_ISOLATION, "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev"]
    done = subprocess.run([*command, "/bin/sh", "-c", ":"], capture_output=True, input=b"")
    return decode_line(done.stderr).strip().partition("\n")[0] or "?" if done.returncode else ""
