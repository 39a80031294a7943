"""POJ 1101, also known as ZOJ 1148: pieces drawn as `X`, and the fewest segments between two."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from llk_judge.core.formats.cases import Answer, Case, Draft, Ruling
from llk_judge.core.formats.contests import case_sizes
from llk_judge.core.formats.format import Format, Settings
from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.lines import Lines, read_lines
from llk_judge.core.reader.numbers import Numbers, Query
from llk_judge.core.reader.sizes import Size
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.board import board_under
from llk_judge.core.rules.route import Cell
from llk_judge.core.rules.rule import Rules
from llk_judge.messages.message import Message, quoted

_ANSWER = r"Board #[0-9]+:|Pair [0-9]+: (?:[0-9]+ segments|impossible)\."  # Pair 1: 3 segments.
_VALUES = bytes.maketrans(b" X", b"\0\1")


class Poj1101(Format):
    """Cases of `w h`, a picture, and queries that name the column first."""

    name = "poj1101"
    rules = Rules(outside=True, turns="any", keep_tiles=True)
    prefer = "turns"
    many_cases = True
    has_kinds = False
    never_asked = ("same-cell", "empty-cell", "different-tiles")
    warns_of = ("off-board", "same-cell", "empty-cell")
    largest = (75, 75)

    def read(self, source: Source, settings: Settings) -> Iterator[Case]:
        opening = read_lines(source, may_be_title=True)
        numbers = Numbers(Lines(source, opening))
        for size, _ in case_sizes(numbers, settings):
            if numbers.mid_line:
                raise numbers.error(Message("reading.size-alone"))
            board = board_under(settings.rules, _rows(source, size))
            yield Case(source.case, board, _queries(numbers), source)

    def write(self, drafts: Sequence[Draft], settings: Settings) -> str:
        parts = []
        for rows, queries in drafts:
            parts.append(f"{len(rows[0])} {len(rows)}\n")
            parts += ["".join("X" if value else " " for value in row) + "\n" for row in rows]
            parts += [settings.queries_text(queries), "0 0 0 0\n"]
        return "".join(parts) + "0 0\n"

    def answers(
        self, case: Case, rulings: Iterable[Ruling], settings: Settings
    ) -> Iterator[Answer]:
        yield Answer(f"Board #{case.number}:")
        for number, ruling in enumerate(rulings, 1):
            route = ruling.verdict.route
            outcome = f"{route.turns + 1} segments" if route else "impossible"
            yield Answer(f"Pair {number}: {outcome}.", ruling)
        yield Answer("")

    def answer_form(self, settings: Settings) -> tuple[str, Message]:
        return _ANSWER, Message("checking.a-pair")

    def coordinates(self, cell: Cell) -> Cell:
        return cell[1], cell[0]


def _rows(source: Source, size: Size) -> Iterator[bytes]:
    """Yield the rows. A short or a blank line is one too, because editors strip spaces."""
    height, width = size
    for row in range(1, height + 1):
        what = Message("reading.a-row-of-pieces", row=row, height=height, width=width)
        line = source.take()
        if line is None:
            raise source.error(Message("reading.early-end", what=what))
        cells = line if source.strict else line.rstrip(b" \t").ljust(width)
        if len(cells) != width or cells.strip(b" X"):
            found = quoted(decode_line(line))
            raise source.error(Message("reading.other-text", found=found, what=what))
        yield cells.translate(_VALUES)


def _queries(numbers: Numbers) -> Iterator[Query]:
    """Yield the queries up to `0 0 0 0`."""
    what = Message("reading.a-pair-or-end")
    while any(query := numbers.take(4, what, one_line=True).values):
        x1, y1, x2, y2 = query
        yield numbers.line, (y1 - 1, x1 - 1), (y2 - 1, x2 - 1)
