"""What many test files need: boards as text, strategies, and ways to call the command."""

import gc
import os
import re
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import zipfile
import zlib
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import strategies as st

from llk_judge.cli import main
from tests import oracle

ROOT = Path(__file__).resolve().parent.parent
TESTDATA = ROOT / "testdata"
PROGRAMS = ROOT / "tests" / "programs"
SAMPLE_IN = (TESTDATA / "blog-sample.in").read_text()
SAMPLE_OUT = (TESTDATA / "blog-sample.out").read_text()
STREAMS = ("stdin", "stdout", "stderr")
COMMAND = [sys.executable, "-m", "llk_judge"]
ENVIRONMENT = {**os.environ, "PYTHONIOENCODING": "utf-8"}
for name in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "NO_COLOR"):
    ENVIRONMENT.pop(name, None)

needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs sh, signals and terminals")


def few_quick(cases, count=1):
    """Leave all but the first cases of a long test to `make test-slow`."""
    cases = list(cases)
    rest = (each if isinstance(each, tuple) else (each,) for each in cases[count:])
    return cases[:count] + [pytest.param(*each, marks=pytest.mark.slow) for each in rest]


def llk(*args, stdin="", cwd=None, env=None):
    """Call the command in this process. Its output is decoded with the line ends as they are."""
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        files = {name: stack.enter_context(tempfile.TemporaryFile()) for name in STREAMS}
        files["stdin"].write(stdin.encode() if isinstance(stdin, str) else stdin)
        files["stdin"].seek(0)
        for name, file in files.items():
            mode = "r" if name == "stdin" else "w"
            stream = open(file.fileno(), mode, encoding="utf-8", closefd=False)  # noqa: SIM115
            patch.setattr(sys, name, stack.enter_context(stream))
        patch.setattr(sys, "argv", ["llk-judge", *map(str, args)])
        patch.setattr(tempfile, "tempdir", None)  # so that TMPDIR is read again
        patch.setattr(gc, "freeze", lambda: None)
        patch.delenv("NO_COLOR", raising=False)
        for name, value in (env or {}).items():
            patch.setenv(name, value)
        patch.chdir(cwd or ".")
        with pytest.raises(SystemExit) as ending:
            main()
        sys.stderr.flush()
        for file in files.values():
            file.seek(0)
        return _finished(args, ending.value.code, files["stdout"].read(), files["stderr"].read())


def llk_process(*args, stdin="", cwd=None, env=None):
    """The same in a process of its own, with pipes for streams, where that is the subject."""
    done = subprocess.run(
        [*COMMAND, *map(str, args)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env={**ENVIRONMENT, **(env or {})},
        timeout=120,
    )
    return _finished(args, done.returncode, done.stdout, done.stderr)


def _finished(args, status, stdout, stderr):
    done = subprocess.CompletedProcess(args, status, stdout.decode(), stderr.decode())
    # An exception of ours ends with the status of an ordinary error, so that alone proves little.
    assert not re.search("Traceback|this is a bug|自身出错", done.stderr), done.stderr
    return done


def start(*args, **options):
    pipes = dict.fromkeys(STREAMS, subprocess.PIPE)
    if os.name == "posix":  # a test run in the background inherits an ignored Ctrl-C
        options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen([*COMMAND, *map(str, args)], env=ENVIRONMENT, **{**pipes, **options})


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zipped(files, encoding="utf-8"):
    """Return a zip whose names are in some encoding, and are not marked as Unicode.

    `zipfile` writes no such name, so this writes the three kinds of record itself.
    """
    body, index = bytearray(), bytearray()
    for name, content in files.items():
        raw_name = name.encode(encoding)
        data = content.encode() if isinstance(content, str) else content
        packer = zlib.compressobj(wbits=-15)
        packed = packer.compress(data) + packer.flush()
        sizes = struct.pack("<IIIHH", zlib.crc32(data), len(packed), len(data), len(raw_name), 0)
        fields = struct.pack("<5H", 20, 0, zipfile.ZIP_DEFLATED, 0, 33) + sizes  # 33: 1980-01-01
        index += b"PK\1\2\x14\0" + fields + bytes(10) + struct.pack("<I", len(body)) + raw_name
        body += b"PK\3\4" + fields + raw_name + packed
    count = min(len(files), 0xFFFF)
    end = b"PK\5\6" + struct.pack("<4H2IH", 0, 0, count, count, len(index), len(body), 0)
    return bytes(body + index + end)


def lines(text):
    """Turn "1 0 / 0 1" into lines."""
    return "".join(line.strip() + "\n" for line in text.split(" / "))


def matrix(text):
    return [[int(word) for word in line.split()] for line in lines(text).splitlines()]


def as_input(rows, queries=(), origin=0):
    numbers = [[number + origin for number in (*a, *b)] for a, b in queries]
    return "".join(" ".join(map(str, line)) + "\n" for line in [*rows, *numbers])


def as_moves(text, origin=0):
    numbers = [[int(word) - origin for word in line.split()] for line in text.splitlines()]
    return [((r1, c1), (r2, c2)) for r1, c1, r2, c2 in numbers]


@st.composite
def boards(draw, side=8):
    height, width = draw(st.integers(1, side)), draw(st.integers(1, side))
    values = [0] * draw(st.integers(1, 9)) + [1, 1, draw(st.sampled_from([2, 256, -7, 10**17]))]
    rng = draw(st.randoms(use_true_random=True))
    return [[rng.choice(values) for _ in range(width)] for _ in range(height)]


@st.composite
def games(draw, side=8):
    """A board, and queries that mostly name its tiles."""
    rows = draw(boards(side))
    cells = [(r, c) for r in range(len(rows)) for c in range(len(rows[0]))]
    tiles = [(r, c) for r, c in cells if rows[r][c]]
    pool = tiles * 12 + cells + [(-1, 0), (0, len(rows[0]))]
    rng = draw(st.randoms(use_true_random=True))
    return rows, [(rng.choice(pool), rng.choice(pool)) for _ in range(draw(st.integers(0, 20)))]


GRAVITIES = ["down", "up", "left", "right", "down/up", "up/down", "right/left", "left/right"]


@st.composite
def variants(draw, side=6):
    """A board, a rule of any sort, and queries of which many are legal when their turn comes."""
    rng = draw(st.randoms(use_true_random=True))
    empty, wall = rng.choice([(0, None), (0, -1), (-1, None), (-1, 0), (7, 300)])
    rule = {
        "outside": rng.random() < 0.4,
        "turns": rng.choice([0, 1, 2, 2, 3, 4, "any"]),
        "empty": empty,
        "wall": wall,
        "keep_tiles": rng.random() < 0.2,
        "gravity": rng.choice([None] * 5 + GRAVITIES),
    }
    rule["border"] = rng.random() < 0.3
    height, width = draw(st.integers(1, side)), draw(st.integers(1, side))
    values = [empty] * rng.randint(1, 4) + [1, 1, 2, wall if wall is not None else 0]
    rows = [[rng.choice(values) for _ in range(width)] for _ in range(height)]
    if rule["border"]:
        rows = [
            [empty] * (width + 2),
            *([empty, *row, empty] for row in rows),
            [empty] * (width + 2),
        ]
    cells = [(r, c) for r in range(len(rows)) for c in range(len(rows[0]))]
    queries, now = [], rows
    for _ in range(draw(st.integers(0, 10))):
        pool = oracle.tiles(now, **rule) * 9 + cells
        tries = [(rng.choice(pool), rng.choice(pool)) for _ in range(rng.choice([1, 9]))]
        queries.append(next((q for q in tries if not oracle.reason(now, *q, **rule)), tries[0]))
        now = (
            now
            if oracle.reason(now, *queries[-1], **rule)
            else oracle.after(now, queries[-1], **rule)
        )
    return rows, rule, queries
