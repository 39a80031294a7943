"""HDU 1175 and ZOJ 2411: one input format, two rules, and answers without routes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from llk_judge.core.formats.boards import new_board
from llk_judge.core.formats.cases import Answer, Case, Draft, Ruling
from llk_judge.core.formats.doubts import refuse_skipped_rows
from llk_judge.core.formats.format import Format, Settings
from llk_judge.core.formats.sizing import because, check_size, read_rows
from llk_judge.core.reader.numbers import Numbers
from llk_judge.core.reader.sizes import Size
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.rule import Rules
from llk_judge.messages.message import Message


class ContestFormat(Format):
    """Cases of `n m`, a matrix, `q` and q queries, until `0 0` or the end of the file."""

    many_cases = True
    never_asked = ("same-cell",)  # public solutions disagree on it

    def read(self, source: Source, settings: Settings) -> Iterator[Case]:
        numbers = Numbers(source, lazy=True)
        for size, tidy in case_sizes(numbers, settings):
            top = numbers.line
            board = new_board(read_rows(numbers, size, one_line=False), source, settings)
            tidy = tidy and not numbers.mid_line and numbers.width() == 1
            if not tidy:  # so nothing shows that no row was skipped
                refuse_skipped_rows(numbers, size[1], range(top, numbers.line + 1))
            total, count_line = numbers.take_count(), numbers.line
            why = Message("reading.announced", line=count_line, count=total)
            what = because(Message("reading.a-query"), why)
            yield Case(source.case, board, numbers.queries(settings.origin, what, total), source)
            # Line breaks are free, but in a file that has kept to the usual lines so far,
            # one more line of four is one more query and not the start of a case.
            tidy = tidy and not numbers.mid_line and numbers.line == count_line + total
            if tidy and (line := numbers.peek()) and len(line.values) == 4:
                raise numbers.error(Message("reading.extra-query", why=why), line.number)

    def write(self, drafts: Sequence[Draft], settings: Settings) -> str:
        cases = [
            f"{len(rows)} {len(rows[0])}\n{''.join(map(settings.row_text, rows))}"
            f"{len(queries)}\n{settings.queries_text(queries)}"
            for rows, queries in drafts
        ]
        return "".join(cases) + "0 0\n"


def case_sizes(numbers: Numbers, settings: Settings) -> Iterator[tuple[Size, bool]]:
    """Yield the size that starts each case, and whether it has a line to itself."""
    source = numbers.source
    if numbers.peek() is None:
        raise numbers.error(Message("reading.no-case"))
    while numbers.peek() or source.strict:
        source.case += 1
        starts_line, width = not numbers.mid_line, numbers.width()
        first, second = numbers.take(2, Message("reading.size-or-end"))
        if first == second == 0:
            _check_end(numbers, starts_line)
            return
        size = settings.format.coordinates((first, second))
        check_size(numbers, size, settings.size)
        yield size, starts_line and width == 2


def _check_end(numbers: Numbers, starts_line: bool) -> None:
    """A wrong count leads into a matrix, where two empty cells look like the final `0 0`."""
    source = numbers.source
    if numbers.mid_line or (not starts_line and numbers.peek()):
        raise numbers.error(Message("reading.stray-end"))
    if source.strict and (line := numbers.peek()):
        raise numbers.error(Message("reading.after-end"), line.number)
    source.case = 0
    if any(line.strip(b" \t\x1a") for line in source.at_hand(99)):
        source.add_note(Message("reading.unread"), numbers.line)


class Hdu1175(ContestFormat):
    name = "hdu1175"
    rules = Rules(keep_tiles=True)
    most_queries = 49
    largest = (1000, 999)


class Zoj2411(ContestFormat):
    name = "zoj2411"
    rules = Rules(outside=True)
    largest = (100, 100)  # cautious, since its statement was not available

    def answers(
        self, case: Case, rulings: Iterable[Ruling], settings: Settings
    ) -> Iterator[Answer]:
        yield Answer(str(2 * sum(ruling.verdict.ok for ruling in rulings)))

    def answer_form(self, settings: Settings) -> tuple[str, Message]:
        return "0|-?[1-9][0-9]{0,17}", Message("checking.a-count")
