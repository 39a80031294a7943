"""Testing one program or function, or one folder of cases. `assert_rule` is the public name.

Where to start:
    Golden files     cases/golden.py, on the cases that cases/case_files.py finds
    A program        runner.py, which builds it (toolchains/) and runs it (run/)
    Finding a bug    diagnose/, on the inputs that generate/ makes
    A function       assertion.py in Python, and adapters/ in any language. Both use diagnose/
    Under pytest     pytest_plugin.py, and then cases/pytest_items.py
    What is shown    results/

Glossary. What goes in:
    Case      One board that is being read. Its queries come one by one, and only once.
    Draft     One board with all its queries, in memory, so that it can be changed or written.
    Input     The drafts for one run: one, or several in a contest format.
    Task      An input that is known to be readable: as it was saved, and as a program gets it.
    Terms     The limits and other options that an exercise keeps in llk-terms.txt.
    Recipe    The user's own commands, from --build and --run.
    CaseFile  The paths of NAME.in and the files beside it. Users call this a case.

What comes out:
    Run       What a process did: its output, exit status and time. Nothing is judged yet.
    Trial     A run on a task, judged. Its Outcome is a word such as AC or TLE.
    Result    What is reported for one CaseFile: a trial, or how a golden file compares.
    Finding   A small task that fails, with its trial and the cause.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["assert_rule"]

if TYPE_CHECKING:
    from llk_judge.testing.assertion import assert_rule
else:  # loaded on first use, since pytest imports this package in every project

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module("llk_judge.testing.assertion").assert_rule
