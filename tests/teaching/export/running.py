"""Running an exported Python file as a judge does."""

import subprocess
import sys


def alone(script, *args, stdin="", python=sys.executable):
    """Run a file where it can import nothing but the standard library."""
    command = [python, "-I", "-S", script, *args]
    return subprocess.run(command, input=stdin.encode(), capture_output=True, timeout=120)
