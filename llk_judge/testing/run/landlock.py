"""Landlock, by which a thread of Linux gives up rights for good. See `man 7 landlock`."""

from __future__ import annotations

import ctypes
import os
import re
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from llk_judge.testing.run.view import DEVICES, View

OLDEST = 3  # before this version, any file could be truncated
SHARED_MEMORY = Path("/dev/shm")

EXECUTE, WRITE, READ, LIST, REMOVE, CREATE, TRUNCATE = (1 << n for n in (0, 1, 2, 3, 5, 8, 14))
EVERYTHING = 2**15 - 1
_UNIX_SOCKETS, _TCP, _UDP, _SIGNALS_AND_ABSTRACT_SOCKETS = 1 << 16, 0b11, 0b1100, 0b11
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_NO_NEW_PRIVILEGES, _CAPABILITIES_V3 = 38, 0x20080522

Rule = tuple[str, int]  # a path, and the rights to all that is beneath it


def version() -> int:
    """Return the version of Landlock's ABI, or less than 1 where there is none."""
    return ctypes.CDLL(None).syscall(_CREATE_RULESET, None, 0, 1) if sys.platform == "linux" else 0


def rules_for(view: View) -> list[Rule]:
    """Landlock only allows. So to hide something, we allow each of its neighbours."""
    changes = view.changes()
    around_secrets = {each for path in changes if not changes[path] for each in path.parents}

    def allow(path: Path) -> Iterator[Rule]:
        if path in view.hidden or os.path.islink(path):
            return
        if path not in around_secrets:
            yield str(path), READ | EXECUTE | (LIST if os.path.isdir(path) else 0)
            return
        if re.fullmatch(r"python\d[.\w]*|\w+-packages", path.name):
            yield str(path), LIST  # or Python would find no module there
        for child in path.glob("*"):
            yield from allow(child)

    rules = [rule for path in changes for rule in allow(path)]
    rules += [("/proc", READ | LIST), *((name, READ | WRITE) for name in DEVICES)]
    if not any(path.is_relative_to("/dev/shm") for path in view.hidden):
        rules.append(("/dev/shm", READ | WRITE | CREATE | REMOVE | TRUNCATE))  # for semaphores
    return rules


def restrict_this_thread(rules: list[Rule]) -> None:
    """What the thread then starts has no more rights than it has, even if the user is root."""
    libc, abi = ctypes.CDLL(None, use_errno=True), version()
    files = EVERYTHING | (_UNIX_SOCKETS if abi >= 9 else 0)
    network = (_TCP if abi >= 4 else 0) | (_UDP if abi >= 10 else 0)
    denied = struct.pack("=QQQ", files, network, _SIGNALS_AND_ABSTRACT_SOCKETS if abi >= 6 else 0)
    ruleset = _checked(libc.syscall(_CREATE_RULESET, denied, len(denied), 0))
    try:
        for path, rights in rules:
            with suppress(FileNotFoundError, PermissionError):  # then there is nothing to allow
                file = os.open(path, os.O_PATH)
                libc.syscall(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, file), 0)
                os.close(file)
        _checked(libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0))
        _checked(libc.capset(struct.pack("=Ii", _CAPABILITIES_V3, 0), bytes(24)))
        _checked(libc.syscall(_RESTRICT_SELF, ruleset, 0))
    finally:
        os.close(ruleset)


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), "Landlock")
    return result
