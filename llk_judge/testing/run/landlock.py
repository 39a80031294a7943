"""Landlock, by which a thread of Linux gives up rights for good. See `man 7 landlock`."""

from __future__ import annotations

import ctypes
import errno
import os
import re
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from llk_judge.testing.run.view import DEVICES, SHARED_MEMORY, View

OLDEST = 3  # before this version, any file could be truncated

# Rights to files
EXECUTE = 1 << 0
WRITE = 1 << 1
READ = 1 << 2
LIST = 1 << 3
REMOVE = 1 << 5
CREATE = 1 << 8
TRUNCATE = 1 << 14
EVERYTHING = 2**15 - 1
_UNIX_SOCKETS = 1 << 16
# Rights to the network, and to other processes
_TCP = 0b0011
_UDP = 0b1100
_SIGNALS_AND_ABSTRACT_SOCKETS = 0b11

# System calls, and their arguments
_CREATE_RULESET = 444
_ADD_RULE = 445
_RESTRICT_SELF = 446
_ASK_VERSION = 1
_PATH_BENEATH = 1
_NO_NEW_PRIVILEGES = 38
_CAPABILITIES_V3 = 0x20080522
_NO_CAPABILITIES = bytes(24)

_FOLDER_OF_MODULES = re.compile(r"python\d[.\w]*|\w+-packages")  # python3.12, site-packages

Rule = tuple[str, int]  # a path, and the rights to all that is beneath it


def version() -> int:
    """Return the newest version of Landlock that works here, or 0 if none will do.

    We try each, because a kernel may report more than it has: RHEL 9.7 says 6, and has 5.
    """
    if sys.platform != "linux":
        return 0
    reported = _libc().syscall(_CREATE_RULESET, None, 0, _ASK_VERSION)
    for number in range(reported, OLDEST - 1, -1):
        with suppress(OSError):
            os.close(_new_ruleset(number))
            return number
    return 0


def rules_for(view: View) -> list[Rule]:
    """Return the rules of a view. They can only allow, so we hide by allowing the neighbours."""
    hidden = {path for path, is_shown in view.changes.items() if not is_shown}
    around_hidden = {folder for path in hidden for folder in path.parents}

    def allow(path: Path) -> Iterator[Rule]:
        if path in hidden or os.path.islink(path):
            return
        if not os.path.isdir(path):
            yield str(path), READ | EXECUTE
        elif path not in around_hidden:
            yield str(path), READ | EXECUTE | LIST
        else:
            if _FOLDER_OF_MODULES.fullmatch(path.name):
                yield str(path), LIST  # or Python would find no module there
            for child in path.glob("*"):
                yield from allow(child)

    rules = [rule for path in view.changes for rule in allow(path)]
    rules += [(str(path), EVERYTHING) for path in view.writable]
    rules += [(device, READ | WRITE) for device in DEVICES]
    rules.append(("/proc", READ | LIST))
    if not view.has_work_in_shared_memory:  # semaphores are files there
        rules.append((str(SHARED_MEMORY), READ | WRITE | CREATE | REMOVE | TRUNCATE))
    return rules


def restrict_this_thread(rules: list[Rule]) -> None:
    """Give up all other rights, those of root too. What this thread starts has no more."""
    libc = _libc()
    ruleset = _new_ruleset(version())
    try:
        for path, rights in rules:
            with suppress(FileNotFoundError, PermissionError):  # then there is nothing to allow
                file = os.open(path, os.O_PATH)
                libc.syscall(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, file), 0)
                os.close(file)
        _checked(libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0))
        _checked(libc.capset(struct.pack("=Ii", _CAPABILITIES_V3, 0), _NO_CAPABILITIES))
        _checked(libc.syscall(_RESTRICT_SELF, ruleset, 0))
    finally:
        os.close(ruleset)


def first_denied(paths: list[str]) -> str | None:
    """Return a path that Landlock keeps this thread from, though its permissions allow reading.

    Rules have no effect on some file systems, such as the drives of Windows in WSL 2.
    """
    for path in paths:
        try:
            os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
        except OSError as error:
            # Landlock does not affect `access`, so that tells what the permissions alone allow.
            if error.errno == errno.EACCES and os.access(path, os.R_OK):
                return path
    return None


def _new_ruleset(number: int) -> int:
    """Return a ruleset that denies all that this version can. Raise OSError if it is refused."""
    files = EVERYTHING
    network = 0
    scopes = 0
    if number >= 4:
        network |= _TCP
    if number >= 6:
        scopes |= _SIGNALS_AND_ABSTRACT_SOCKETS
    if number >= 9:
        files |= _UNIX_SOCKETS
    if number >= 10:
        network |= _UDP
    denied = struct.pack("=QQQ", files, network, scopes)
    return _checked(_libc().syscall(_CREATE_RULESET, denied, len(denied), 0))


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), "Landlock")
    return result
