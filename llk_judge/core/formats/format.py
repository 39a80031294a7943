"""The one interface that every format has, and the settings that describe an assignment."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from llk_judge.core.formats.cases import WALL, Answer, Case, Draft, Ruling
from llk_judge.core.formats.listing import Listing
from llk_judge.core.reader.sizes import MAX_SIDE, Size
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.route import Cell, Move, Prefer, Reason
from llk_judge.core.rules.rule import Rules
from llk_judge.messages.message import Message


class Format(ABC):
    """A reader and a writer of inputs, and a writer of answers.

    Its part of the problem statement is `NAME-input` and `NAME-output` in the table `statement`.
    """

    name: str
    rules: Rules | None = None  # a contest's own rule; None leaves it to the options
    prefer: Prefer = "steps"  # which route counts as the best, unless `--prefer` says
    many_cases = False  # an input holds many boards, and each states its size
    words = ("YES", "NO")  # the verdicts, where each query gets one of two
    has_routes = False
    has_kinds = True  # tiles can differ; where they cannot, each is an X
    never_asked: tuple[Reason, ...] = ()  # the problem promises that no query fails like this
    warns_of: tuple[Reason, ...] = ("off-board",)

    # What generated cases keep to, so that right solutions of the original problem pass them.
    most_queries: int | None = None
    largest: Size = (MAX_SIDE, MAX_SIDE)

    @abstractmethod
    def read(self, source: Source, settings: Settings) -> Iterator[Case]:
        """Yield each case, or raise `InputError`.

        Read all of a case's queries before asking for the next case.
        """

    @abstractmethod
    def write(self, drafts: Sequence[Draft], settings: Settings) -> str:
        """Return an input that `--strict` accepts."""

    def answers(
        self, case: Case, rulings: Iterable[Ruling], settings: Settings
    ) -> Iterator[Answer]:
        """Yield the lines that a checker expects for one case, without routes or line ends."""
        yes, no = settings.words or self.words
        for ruling in rulings:
            yield Answer(yes if ruling.verdict.ok else no, ruling)

    def answer_form(self, settings: Settings) -> tuple[str, Message]:
        """Return a pattern that every well-formed answer matches, and the same in words."""
        yes, no = settings.words or self.words
        return f"{re.escape(yes)}|{re.escape(no)}", Message("checking.one-of", yes=yes, no=no)

    def output(
        self, case: Case, rulings: Iterable[Ruling], settings: Settings, listing: Listing
    ) -> Iterator[str]:
        """Yield the text that the judge prints for one case, a whole answer at a time.

        A format with routes adds them here, and `listing` says which of their cells to print.
        """
        return (answer.text + "\n" for answer in self.answers(case, rulings, settings))

    def coordinates(self, cell: Cell) -> Cell:
        """Return a cell's row and column in the order in which the format writes them."""
        return cell


class Settings(NamedTuple):
    """An assignment: its rule, and how input and output are written. See `make_settings`."""

    format: Format
    rules: Rules = Rules()
    size: Size | None = None
    one_based: bool = False
    size_line: bool = False  # the input starts with ROWS COLUMNS
    count_line: bool = False  # the number of queries stands before them
    letters: bool = False  # then a cell's value is the code of its character
    words: tuple[str, str] | None = None
    verdicts_only: bool = False

    @property
    def origin(self) -> int:
        """The number of the first row and of the first column."""
        return 1 if self.one_based else 0

    @property
    def lists_routes(self) -> bool:
        """Whether an output has a route after each success."""
        return self.format.has_routes and not self.verdicts_only

    @property
    def size_varies(self) -> bool:
        """Whether a right program must take boards of any size."""
        return self.size is None and (self.format.many_cases or self.size_line)

    @property
    def draft_rules(self) -> Rules:
        """The rule, in the values that a `Draft` uses."""
        return self.rules._replace(empty=0, wall=None if self.rules.wall is None else WALL)

    def numbers_of(self, cell: Cell) -> Cell:
        """Return the two numbers by which the user names a cell."""
        first, second = self.format.coordinates(cell)
        return first + self.origin, second + self.origin

    def cell_text(self, cell: Cell) -> str:
        """Write a cell as a route lists it."""
        return "({},{})".format(*self.numbers_of(cell))

    def query_text(self, start: Cell, end: Cell) -> str:
        """Write a query as an input holds it, without a line end."""
        return "{} {} {} {}".format(*self.numbers_of(start), *self.numbers_of(end))

    def queries_text(self, queries: Iterable[Move]) -> str:
        """Write queries, one a line."""
        return "".join(self.query_text(*query) + "\n" for query in queries)

    def tile_text(self, value: int) -> str:
        """Write a cell's value as the user does."""
        if not self.format.has_kinds:
            return "X"
        return chr(value) if self.letters else str(value)

    def row_text(self, row: Iterable[int]) -> str:
        """Write a row of the user's values as a line."""
        if self.letters:
            return "".join(map(chr, row)) + "\n"
        return " ".join(map(str, row)) + "\n"
