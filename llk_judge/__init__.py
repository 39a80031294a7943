"""An ACM-style batch judge for Lianliankan (Shisen-Sho). `__all__` lists the public names."""

from importlib import import_module
from typing import TYPE_CHECKING

from llk_judge.core.library import judge_text
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.route import Route, Verdict
from llk_judge.messages.errors import InputError

__version__ = "1.1.0"

__all__ = [
    "Board",
    "InputError",
    "Route",
    "Solution",
    "Verdict",
    "deal",
    "hint",
    "judge_text",
    "shuffle",
    "solve",
]

if TYPE_CHECKING:
    from llk_judge.core.play.dealing import deal, shuffle
    from llk_judge.core.play.hinting import hint
    from llk_judge.core.play.solving import Solution, solve
else:

    def __getattr__(name: str) -> object:
        """Load `playing` on first use, so that the main job starts without it."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = {"deal": "dealing", "shuffle": "dealing", "hint": "hinting"}.get(name, "solving")
        return getattr(import_module(f"llk_judge.core.play.{module}"), name)
