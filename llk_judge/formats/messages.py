"""What reading can have to say: errors, which end it, and notes, which do not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

WARNINGS_SHOWN = 5


class InputError(ValueError):
    """The input cannot be read. `line` counts from 1."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(line, message)
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.args[1]}"


class LineError(ValueError):
    """A line cannot be read. Whoever counts the lines turns this into an `InputError`."""


class UsageError(ValueError):
    """What was asked for cannot be done, for instance because two options contradict."""


class Notes:
    """Passes remarks about an input to `say`: the first few of each sort, and then a count."""

    def __init__(self, say: Callable[[str], object] = lambda text: None) -> None:
        self._say = say
        self._counts: Counter[str] = Counter()

    def note(self, line: int, text: str) -> None:
        self._say(f"note: line {line}: {text}")

    def warn(self, sort: str, line: int, text: str, level: str = "warning") -> None:
        self._counts[sort] += 1
        if self._counts[sort] <= WARNINGS_SHOWN:
            self._say(f"{level}: line {line}: {text}")

    def close(self) -> None:
        for sort, count in self._counts.items():
            if count > WARNINGS_SHOWN:
                self._say(f"warning: {count} {sort} in all ({count - WARNINGS_SHOWN} not shown)")


def printable(text: str) -> str:
    """Escape whatever a terminal or a file format could take for a command."""
    spaces = "\xa0\u3000"
    return "".join(c if c.isprintable() or c in spaces else ascii(c)[1:-1] for c in text)


def quoted(text: str, limit: int = 40) -> str:
    """Return someone else's text, shortened and made safe to show."""
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
