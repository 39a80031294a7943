"""An ACM-style batch judge for Lianliankan (Shisen-Sho). `__all__` lists the public names."""

from llk_judge.formats.messages import InputError
from llk_judge.judging import judge_text
from llk_judge.rules.board import Board
from llk_judge.rules.route import Route, Verdict

__version__ = "1.0.0"

__all__ = ["Board", "InputError", "Route", "Verdict", "judge_text"]
