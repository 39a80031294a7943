"""How online judges want to be told a verdict."""

from __future__ import annotations

from typing import NamedTuple

from llk_judge.checking.checker import Fault

JUDGE_ERROR = 3


class Protocol(NamedTuple):
    arguments: str
    accepted: int
    wrong: int
    malformed: int

    def report(self, fault: Fault | None) -> tuple[int, str]:
        """Return an exit status and a message. Some judges read only how the message starts."""
        if fault is None:
            return self.accepted, "ok every answer is right"
        if fault.topic == "form":
            return self.malformed, f"wrong output format {fault}"
        return self.wrong, f"wrong answer {fault}"


PROTOCOLS = {
    "testlib": Protocol("IN OUT [ANS]", 0, 1, 2),
    "kattis": Protocol("IN ANS FEEDBACK_DIR", 42, 43, 43),
    "hustoj": Protocol("IN ANS OUT", 0, 1, 2),
}
KATTIS_MESSAGE_FILE = "judgemessage.txt"
