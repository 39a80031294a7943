"""How a case can end."""

from __future__ import annotations

from enum import IntEnum, auto

from llk_judge.core.draw.terminal import GREEN, RED


class Outcome(IntEnum):
    """The verdict on one case. They go from best to worst, so that `max` sums up several."""

    OK = auto()  # a golden file matches
    UPDATED = auto()  # a golden file was written
    AC = auto()  # accepted
    FAIL = auto()  # a golden file differs
    WA = auto()  # wrong answer
    PE = auto()  # presentation error: the output is malformed
    RE = auto()  # run-time error
    TLE = auto()  # time limit exceeded
    OLE = auto()  # output limit exceeded
    CE = auto()  # compile error
    ERROR = auto()  # the case itself cannot be read

    @property
    def code(self) -> str:
        """What users see, in the terminal and in files."""
        return self.name.lower() if self < Outcome.AC else self.name

    @property
    def passed(self) -> bool:
        return self <= Outcome.AC

    @property
    def colour(self) -> str:
        return GREEN if self.passed else RED
