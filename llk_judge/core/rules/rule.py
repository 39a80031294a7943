"""The rule of a game, as one value that never changes."""

from __future__ import annotations

from sys import maxsize
from typing import Literal, NamedTuple, get_args

from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, Option

# In "down/up" the first half of each column slides down, and the second half up.
Gravity = Literal["down", "up", "left", "right", "down/up", "up/down", "right/left", "left/right"]


class Rules(NamedTuple):
    """The rule of a game. The fields are `Board`'s keywords, and the defaults the classic game."""

    outside: bool = False
    turns: int | Literal["any"] = 2
    empty: int = 0
    wall: int | None = None
    keep_tiles: bool = False
    gravity: Gravity | None = None
    border: bool = False

    @property
    def most_turns(self) -> int:
        return maxsize if self.turns == "any" else self.turns

    def is_tile(self, value: int) -> bool:
        return value != self.empty and value != self.wall

    def checked(self) -> Rules:
        """Return this rule. Raises UsageError if it makes no sense."""
        if self.turns != "any" and (type(self.turns) is not int or self.turns < 0):
            raise UsageError(Message("options.bad-turns", found=repr(self.turns)))
        for name, value in (("empty", self.empty), ("wall", self.wall or 0)):
            if not isinstance(value, int):
                raise UsageError(Message("options.not-a-number", option=Option(name), found=value))
        if self.wall == self.empty:
            raise UsageError(Message("options.wall-is-empty"))
        check_choice("gravity", self.gravity, get_args(Gravity))
        return self


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    """Raise UsageError if the option `name` has a value that is none of the choices."""
    if value is not None and value not in choices:
        fields = {"option": Option(name), "choices": list(choices), "found": repr(value)}
        raise UsageError(Message("options.bad-choice", **fields))
