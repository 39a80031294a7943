"""The time and peak memory of a whole process. POSIX only."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

JUDGE = str(Path(sys.executable).with_name("llk-judge"))

# A child's peak memory starts at its parent's, so a bare Python starts it, and not this process.
LAUNCHER = """
import os, resource, sys, time
cap, source, sink, *command = sys.argv[1:]
if int(cap):
    resource.setrlimit(resource.RLIMIT_AS, (int(cap) * 2**20,) * 2)
files = [
    (os.POSIX_SPAWN_OPEN, 0, source, os.O_RDONLY, 0),
    (os.POSIX_SPAWN_OPEN, 1, sink, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600),
]
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ, file_actions=files), 0)
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(time.perf_counter() - began, megabytes, os.waitstatus_to_exitcode(status))
"""


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    status: float


def timed(command, source=os.devnull, sink=os.devnull, cap=0):
    """Run a command, with its address space capped at `cap` MB if that is not 0."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
    words = [sys.executable, "-S", "-c", LAUNCHER, *map(str, [cap, source, sink, *command])]
    done = subprocess.run(words, stdout=subprocess.PIPE, env=environment, check=True)
    return Timing(*map(float, done.stdout.split()))


def report(name, text, held):
    print(f"{name:10} {text}{'' if held else '  MISSED'}", flush=True)
    return held
