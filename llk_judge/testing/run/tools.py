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

# The parts of an installation, as glob patterns. There are three lists, each longer than the last,
# since every part costs bubblewrap time in every run.

# What a compiled program needs.
FOR_NATIVE_CODE = "bin lib lib64 etc/ld.so.cache etc/ld-musl-* nix/store"
# What Python, Java and Node need to run a program.
FOR_INTERPRETERS = f"""{FOR_NATIVE_CODE}
    libexec pyvenv.cfg shims version versions
    share/crypto-policies share/icu share/javazi* share/nodejs share/zoneinfo
    etc/alternatives etc/crypto-policies etc/java etc/java-* etc/pypy3* etc/python3*
    etc/localtime etc/mime.types etc/nsswitch.conf etc/os-release etc/passwd
    etc/pki/tls/openssl.* etc/ssl/openssl.* ssl/openssl.*
"""
# What compilers and the user's own commands need. A GCC has a part such as x86_64-conda-linux-gnu.
FOR_ANY_TOOL = f"""{FOR_INTERPRETERS}
    include lib32 sbin {platform.machine()}-*
    share/cmake share/cmake-[0-9]* share/go share/go-[0-9]* share/java share/locale share/lua
    share/perl share/perl5 share/php share/pkgconfig share/ruby
    etc/ccache.conf etc/clang etc/dotnet etc/fpc*.cfg etc/group etc/ld.so.conf* etc/mono
    etc/perl etc/php
"""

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


def parts_of(installations: Iterable[Path], patterns: str) -> list[Path]:
    """Return the parts of some installations that fit one of the three lists."""
    parts = []
    for installation in installations:
        if _has_own_folder(installation):
            parts.append(installation)
        for pattern in patterns.split():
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
