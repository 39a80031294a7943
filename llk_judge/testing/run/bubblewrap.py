"""bubblewrap, which starts a command in an empty file system, with no network. See `man bwrap`."""

from __future__ import annotations

import os
import signal
import subprocess
from pathlib import Path

from llk_judge.core.reader.decoding import decode_line
from llk_judge.testing.run.view import DEVICES, SHARED_MEMORY, View

_ISOLATION = ("--unshare-all", "--die-with-parent", "--cap-drop", "ALL")
_LINKS = {
    "/dev/fd": "/proc/self/fd",
    "/dev/stdin": "/proc/self/fd/0",
    "/dev/stdout": "/proc/self/fd/1",
    "/dev/stderr": "/proc/self/fd/2",
}


def options_for(view: View) -> list[str]:
    """Return the options that put the paths of a view into the empty file system."""
    words = [*_ISOLATION, "--proc", "/proc", "--dir", "/tmp", "--dir", str(SHARED_MEMORY)]
    for device in DEVICES:  # `--dev` would mount twice as many things
        words += ["--dev-bind", device, device]
    for link, target in _LINKS.items():
        words += ["--symlink", target, link]
    for path, is_shown in view.changes.items():
        if is_shown and os.path.islink(path):
            words += ["--symlink", os.readlink(path), str(path)]
        elif is_shown:
            words += ["--ro-bind-try", str(path), str(path)]
        elif os.path.isdir(path):  # it is hidden, so cover it with something empty
            words += ["--tmpfs", str(path)]
        elif os.path.exists(path):
            words += ["--ro-bind", os.devnull, str(path)]
    for path in view.writable:
        words += ["--bind", str(path), str(path)]
    return words


def options_to_run_in(folder: Path) -> list[str]:
    return ["--bind", str(folder), str(folder), "--chdir", str(folder)]


def own_status(status: int) -> int:
    """Return a program's own status, which is -N after signal N.

    bubblewrap gives 128 + N for that, so `exit(139)` looks like signal 11. Both are crashes.
    """
    if 128 < status < 128 + signal.NSIG:
        return 128 - status
    return status


def why_unusable(bwrap: str) -> str:
    """Return why the executable `bwrap` starts nothing, or "" if it works."""
    command = [bwrap, *_ISOLATION, "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev"]
    done = subprocess.run([*command, "/bin/sh", "-c", ":"], capture_output=True, input=b"")
    if done.returncode == 0:
        return ""
    lines = decode_line(done.stderr).strip().splitlines()
    return lines[0] if lines else "?"
