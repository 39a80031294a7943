"""An ACM-style batch judge for Lianliankan (Shisen-Sho). `__all__` lists the public names.

Each name is loaded on first use. So the main job starts without the solver, and pytest, which
imports this package in every project for the sake of its plug-in, loads none of the judge.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "3.0.0"

__all__ = [
    "Board",
    "InputError",
    "Route",
    "Solution",
    "Verdict",
    "check_text",
    "deal",
    "hint",
    "judge_text",
    "shuffle",
    "solve",
]

if TYPE_CHECKING:
    from llk_judge.core.library import check_text, judge_text
    from llk_judge.core.play.dealing import deal, shuffle
    from llk_judge.core.play.hinting import hint
    from llk_judge.core.play.solving import Solution, solve
    from llk_judge.core.rules.board import Board
    from llk_judge.core.rules.route import Route, Verdict
    from llk_judge.messages.errors import InputError
else:
    _MODULES = {
        "Board": "core.rules.board",
        "InputError": "messages.errors",
        "Route": "core.rules.route",
        "Solution": "core.play.solving",
        "Verdict": "core.rules.route",
        "check_text": "core.library",
        "deal": "core.play.dealing",
        "hint": "core.play.hinting",
        "judge_text": "core.library",
        "shuffle": "core.play.dealing",
        "solve": "core.play.solving",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"llk_judge.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
