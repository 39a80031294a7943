"""A process with all that it starts, so that they can be ended together."""

from __future__ import annotations

import ctypes
import os
import signal
import sys
from contextlib import suppress

if sys.platform == "win32":
    from ctypes.wintypes import HANDLE

    CREATION_FLAGS = 0x4  # a process starts suspended, so it has no child before it is in its job

    _RIGHTS = 0x0901  # to end a process, to put it in a job, and to resume it
    _EXTENDED_LIMITS = 9
    _KILL_ON_CLOSE = 0x2000

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which we set only the flags."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", ctypes.c_uint32),
            ("affinity", ctypes.c_size_t),
            ("priorities", ctypes.c_uint32 * 2),
            ("counters", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    class Group:
        """A job object. Windows ends its processes when we close it, or when we end ourselves."""

        def __init__(self, pid: int) -> None:
            kernel = ctypes.windll.kernel32
            self._job = HANDLE(kernel.CreateJobObjectW(None, None))
            limits = _JobLimits(flags=_KILL_ON_CLOSE)
            kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            process = HANDLE(kernel.OpenProcess(_RIGHTS, False, pid))
            kernel.AssignProcessToJobObject(self._job, process)
            ctypes.windll.ntdll.NtResumeProcess(process)
            kernel.CloseHandle(process)

        def kill(self) -> None:
            ctypes.windll.kernel32.TerminateJobObject(self._job, 1)
            ctypes.windll.kernel32.CloseHandle(self._job)

else:
    CREATION_FLAGS = 0

    class Group:
        """The process group of a process that was started in a new session."""

        def __init__(self, pid: int) -> None:
            self._pid = pid

        def kill(self) -> None:
            with suppress(OSError):  # all of them have ended
                os.killpg(self._pid, signal.SIGKILL)
