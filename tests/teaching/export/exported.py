"""What the tests of exporting share: settings, their suites, and running a file as a judge does."""

import subprocess
import sys
from functools import cache

from llk_judge.core.settings import make_settings
from llk_judge.testing.generate.suites import generate_suite

VARIANTS = {
    "blog": {},
    "hdu1175": {"format": "hdu1175"},
    "zoj2411": {"format": "zoj2411"},
    "poj1101": {"format": "poj1101"},
    "walls": {
        "turns": 3,
        "wall": 0,
        "empty": -1,
        "gravity": "up/down",
        "size_line": True,
        "one_based": True,
        "size": (9, 8),  # with gravity, the suite of all sizes takes ten times as long to make
    },
    "letters": {
        "letters": True,
        "wall": "墙",
        "gravity": "right",
        "border": True,
        "words": ("是?\\", '"否"'),
    },
    "any-turns": {
        "turns": "any",
        "keep_tiles": True,
        "outside": True,
        "count_line": True,
        "size_line": True,
        "route": "none",
    },
}
suite_of = cache(generate_suite)


def settings_of(variant):
    return make_settings(**VARIANTS[variant])


def inputs_of(variant):
    return list(suite_of(settings_of(variant), 1).values())


def alone(script, *args, stdin="", python=sys.executable):
    """Run a file where it can import nothing but the standard library."""
    command = [python, "-I", "-S", script, *args]
    return subprocess.run(command, input=stdin.encode(), capture_output=True, timeout=120)
