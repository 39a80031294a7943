"""Running under bubblewrap: no network, one folder to write in, and little else in sight.

The sandbox starts empty. The system and the installed tools are added read-only, and whatever is
secret but lies inside those is covered up again.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from llk_judge.core.reader.decoding import decode_line
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt", "/nix/store")
_PRIVATE = ("/etc/shadow", "/etc/shadow-", "/etc/gshadow", "/etc/ssh", "/etc/ssl/private")
_TOOL_FOLDERS = ("bin", "shims")
_PARTS_OF_A_TOOL = ("bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg")
_VARIABLES = ("PATH", "LANG", "LC_", "JAVA_", "PYENV_", "PYTHONIO", "PYTHONUTF8")
_ISOLATION = ("--unshare-all", "--die-with-parent", "--cap-drop", "ALL")


@dataclass(frozen=True)
class Sandbox:
    bwrap: str
    visible: frozenset[Path]
    secret: frozenset[Path]

    def showing(self, paths: Iterable[Path]) -> Sandbox:
        """Return a sandbox in which some more files and folders can be read."""
        wanted = {
            path for path in paths if not Path.home().resolve().is_relative_to(path.resolve())
        }
        return replace(self, visible=self.visible | wanted, secret=self.secret - wanted)

    def with_tool(self, executable: str) -> Sandbox:
        return self.showing(_installation(Path(executable), self.secret))

    def around(
        self, command: list[str], folder: Path, variables: dict[str, str]
    ) -> tuple[list[str], dict[str, str]]:
        """Return the command and the variables that run `command` inside, in `folder`."""
        words = [self.bwrap, *_ISOLATION, "--proc", "/proc", "--dev", "/dev"]
        shown: dict[Path, bool] = {}
        covers = ["/dev"]
        for path in sorted(self.visible | self.secret):  # a folder comes before what is in it
            in_sight = next((shown[each] for each in path.parents if each in shown), False)
            shown[path] = path not in self.secret
            if shown[path] and not in_sight:
                words += ["--ro-bind-try", str(path), str(path)]
            elif in_sight and not shown[path] and path.is_dir():
                words += ["--tmpfs", str(path)]
                covers.append(str(path))
            elif in_sight and not shown[path] and path.exists():
                words += ["--ro-bind", os.devnull, str(path)]
        words += ["--bind", str(folder), str(folder), "--chdir", str(folder)]
        words += [word for cover in [*covers, "/"] for word in ("--remount-ro", cover)]
        kept = {name: value for name, value in variables.items() if name.startswith(_VARIABLES)}
        return [*words, "--", *command], {**kept, "HOME": str(folder), "TMPDIR": str(folder)}

    def check(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            command, kept = self.around(["/bin/sh", "-c", ":"], Path(folder), {})
            done = subprocess.run(command, env=kept, capture_output=True, stdin=subprocess.DEVNULL)
        if done.returncode:
            why = decode_line(done.stderr).strip().partition("\n")[0]
            raise UsageError(Message("running.bubblewrap-fails", why=why))


def open_sandbox(secrets: Iterable[Path]) -> Sandbox:
    """Return a sandbox that has been seen to start."""
    bwrap = shutil.which("bwrap")
    if bwrap is None:
        raise UsageError(Message("running.no-bubblewrap"))
    hidden = [*secrets, Path.home(), Path(tempfile.gettempdir()), *map(Path, _PRIVATE)]
    secret = frozenset(path.resolve() for path in hidden) - {Path("/")}
    tools = [Path(sys.executable), *(Path(each, "sh") for each in os.get_exec_path())]
    visible = {part for tool in tools for part in _installation(tool, secret) if tool.is_absolute()}
    sandbox = Sandbox(bwrap, frozenset(map(Path, _SYSTEM)) | visible - secret, secret)
    sandbox.check()
    return sandbox


def _installation(executable: Path, secret: frozenset[Path]) -> set[Path]:
    """Return what a tool needs: the folder above its `bin`, unless that holds private things."""
    needed: set[Path] = set()
    for path in (executable, executable.resolve()):
        prefix = path.parent.parent
        if path.parent.name not in _TOOL_FOLDERS or not path.parent.is_dir():
            needed |= {path} if path.is_file() else set()
        elif prefix.name == ".local" or any(each.is_relative_to(prefix) for each in secret):
            needed |= {prefix / part for part in _PARTS_OF_A_TOOL}
        else:
            needed.add(prefix)
    return needed
