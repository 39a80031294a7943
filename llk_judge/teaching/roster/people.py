"""A student, as one row of the roster describes them."""

from __future__ import annotations

from dataclasses import dataclass

CHARACTERS = "[々\u3040-\ufaff\U00020000-\U0003ffff]"  # Chinese, Japanese, Korean


@dataclass(frozen=True, kw_only=True)
class Person:
    """One row of the roster that is a student."""

    line: int  # of the table; it tells namesakes apart
    names: tuple[str, ...]  # the table's spelling first
    numbers: tuple[str, ...]  # what the school calls them: 学号, logins and email addresses
    id: str = ""  # on the course site
    identifier: str = ""  # the cell that holds the id: Moodle writes `Participant 123`
    group: str = ""  # in Moodle's worksheet
    match_value: str | None = None  # their cell in the column that `--match` names, if any
    status: str = ""  # Moodle's words on their hand-in, in the site's language
    is_late: bool = False

    @property
    def label(self) -> str:
        """Return their number and name, such as `101 Ann Lee`, as far as the table has them."""
        if not self.names:
            return self.numbers[0] if self.numbers else self.identifier
        for number in self.numbers:
            if "@" not in number:
                return f"{number} {self.names[0]}"
        return self.names[0]
