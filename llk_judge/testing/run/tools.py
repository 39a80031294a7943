"""Which files of this machine belong to its tools, and so may be shown to an isolated program.

A tool lies in an *installation*: a folder such as /usr, /opt/jdk or a venv, as a rule the one above
its `bin`. Of each we show only the parts that are listed here. The rest may be somebody's work.
"""

from __future__ import annotations

import os
import platform
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

SYSTEM = (Path("/"), Path("/usr"), Path("/usr/local"))
# A link on the PATH is followed into these folders, as from /usr/bin/java to /opt/jdk/bin/java.
SOFTWARE = (Path("/usr"), Path("/opt"))

# What a compiled program needs of an installation. Each part costs bubblewrap time in every run.
PARTS_FOR_RUNNING = ("bin", "lib", "lib64", "etc/ld.so.cache", "etc/ld-musl-*", "nix/store")

_CODE = f"sbin lib32 libexec include {platform.machine()}-* pyvenv.cfg shims version versions"
_IN_SHARE = """
    cmake cmake-[0-9]* crypto-policies dotnet gcc gcc-[0-9]* go go-[0-9]* icu java java-* javazi*
    locale lua mono nodejs perl perl5 php pkgconfig ruby terminfo zoneinfo
"""
_IN_ETC = """
    alternatives ccache.conf clang crypto-policies dotnet fpc*.cfg group java java-* ld.so.conf*
    localtime mime.types mono nsswitch.conf os-release passwd perl php pypy3* python3* timezone
    pki/tls/openssl.* ssl/openssl.*
"""
# What a compiler or an interpreter needs.
PARTS_FOR_TOOLS = (
    *PARTS_FOR_RUNNING,
    *_CODE.split(),
    *(f"share/{name}" for name in _IN_SHARE.split()),
    *(f"etc/{name}" for name in _IN_ETC.split()),
    "ssl/openssl.*",
)

_COMMAND_FOLDERS = ("bin", "shims")
# Java, Java 8, Go and .NET each have a folder that holds nothing else. It is shown whole.
_SIGNS_OF_OWN_FOLDER = ("lib/jrt-fs.jar", "jre/lib/rt.jar", "pkg/tool", "host/fxr")
_PYTHONS = ("lib/python*", "versions/*/lib/python*", "versions/*/envs/*/lib/python*")
_BASE_OF_VENV = re.compile(r"(?m)^home = (.*)/bin$")  # home = /usr/local/bin


def installations_of(executable: Path) -> set[Path]:
    """Return the installation of a tool, and that of each link on the way to it."""
    found: set[Path] = set()
    for step in steps_to(executable):
        if os.path.isfile(step):
            found |= _installations_around(step.parent)
    return found


def installations_on_path() -> set[Path]:
    """Return the installations of all commands on the PATH."""
    found: set[Path] = set()
    for folder in {Path(name) for name in os.get_exec_path() if os.path.isabs(name)}:
        if not os.path.isdir(folder):
            continue
        found |= _installations_around(folder)
        for target in _folders_linked_from(folder):
            if any(map(target.is_relative_to, SOFTWARE)):
                found |= _installations_around(target)
    return found


def parts_of(installations: Iterable[Path], patterns: Iterable[str]) -> list[Path]:
    """Return the parts of some installations that fit the patterns."""
    parts = []
    for installation in installations:
        if _has_own_folder(installation):
            parts.append(installation)
        for pattern in patterns:
            parts += _glob(installation, pattern)
    return parts


def judges_in(installations: Iterable[Path]) -> list[Path]:
    """Return each llk-judge that is installed there, since it would give a program the answers."""
    judges = []
    for installation in installations:
        for python in _PYTHONS:
            judges += _glob(installation, f"{python}/*-packages/llk_judge")
    return judges


def steps_to(path: Path) -> set[Path]:
    """Return where a path really leads, and each symbolic link on the way there."""
    if not os.path.exists(path):
        return set()
    steps = {path.resolve()}
    for link in filter(os.path.islink, (path, *path.parents)):
        folder = link.parent.resolve()
        steps.add(folder / link.name)
        steps.update(filter(os.path.islink, steps_to(folder / link.readlink())))
    return steps


def _installations_around(commands: Path) -> set[Path]:
    """Return the installation that a folder of commands belongs to, and for a venv its base too."""
    if _has_own_folder(commands):
        return {commands}
    if commands.name not in _COMMAND_FOLDERS:
        return set()
    found = {commands.parent}
    with suppress(OSError):  # it is no venv
        settings = os.fsdecode((commands.parent / "pyvenv.cfg").read_bytes())
        found.update(map(Path, _BASE_OF_VENV.findall(settings)))
    return found


def _folders_linked_from(folder: Path) -> set[Path]:
    """Return the folders that the symbolic links in a folder lead into."""
    with suppress(OSError), os.scandir(folder) as entries:
        links = [entry for entry in entries if entry.is_symlink()]
        return {Path(os.path.realpath(link)).parent for link in links}
    return set()


def _has_own_folder(installation: Path) -> bool:
    if installation in SYSTEM:
        return False
    return any(os.path.exists(installation / sign) for sign in _SIGNS_OF_OWN_FOLDER)


def _glob(folder: Path, pattern: str) -> list[Path]:
    with suppress(OSError):  # we may not look there ourselves
        return list(folder.glob(pattern))
    return []
