"""How online judges call a checker, and how they want to be told its verdict."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from llk_judge.core.check.checker import Fault
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, Option

JUDGE_ERROR = 3
KATTIS_MESSAGE_FILE = "judgemessage.txt"


class Protocol(NamedTuple):
    """The arguments that a judge gives, and the exit status that it wants for a verdict."""

    name: str
    arguments: str  # those in brackets may be left out
    accepted: int
    wrong: int
    malformed: int

    def files(self, words: Sequence[str]) -> dict[str, str]:
        """Return the path in each role. What a judge adds after them is none of our business."""
        roles = self.arguments.split()
        needed = [role for role in roles if not role.startswith("[")]
        if len(words) < len(needed):
            option = Option("protocol", self.name)
            raise UsageError(Message("checking.arguments", option=option, roles=self.arguments))
        files = {"OUT": "-"}  # standard input, unless an argument names it
        for role, word in zip(roles, words):
            files[role.strip("[]")] = word
        if list(files.values()).count("-") > 1:
            raise UsageError(Message("checking.one-stdin"))
        return files

    def report(self, fault: Fault | None) -> tuple[int, Message]:
        """Return an exit status and a message. Some judges read only how the message starts."""
        if fault is None:
            return self.accepted, Message("checking.ok")
        if fault.topic == "form":
            return self.malformed, Message("checking.malformed", what=fault.message)
        return self.wrong, Message("checking.wrong", what=fault.message)


PROTOCOLS = {
    protocol.name: protocol
    for protocol in (
        Protocol("testlib", "IN OUT [ANS] [REPORT]", 0, 1, 2),
        Protocol("kattis", "IN ANS FEEDBACK_DIR", 42, 43, 43),
        Protocol("hustoj", "IN ANS OUT", 0, 1, 2),
    )
}
