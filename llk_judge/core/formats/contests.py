"""HDU 1175 and ZOJ 2411: one input format, two rules, and answers without routes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from llk_judge.core.formats.boards import because, new_board, take_rows
from llk_judge.core.formats.cases import Answer, Case, Draft, Ruling
from llk_judge.core.formats.format import Format, Settings
from llk_judge.core.reader.line import Line
from llk_judge.core.reader.lines import Lines, read_lines
from llk_judge.core.reader.numbers import Numbers
from llk_judge.core.reader.sizes import Size, check_size
from llk_judge.core.reader.source import Source
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.rule import Rules
from llk_judge.messages.message import Message

_WHOLE_NUMBER = "0|-?[1-9][0-9]{0,17}"  # with no leading zero


class ContestFormat(Format):
    """Cases of `n m`, a matrix, `q` and q queries, until `0 0` or the end of the file.

    Line breaks are free. A case is *tidy* if its size, count and queries each have a line.
    """

    many_cases = True
    never_asked = ("same-cell",)  # public solutions disagree on it

    def read(self, source: Source, settings: Settings) -> Iterator[Case]:
        from llk_judge.core.reader.lazy_rows import lazy_numbers  # the main job does without

        lines = Lines(source, read_lines(source, may_be_title=True), lazy_numbers)
        numbers = Numbers(lines)
        for size, is_tidy in case_sizes(numbers, settings):
            board, is_tidy = _take_board(numbers, size, is_tidy, settings)
            total = numbers.take_count()
            count_line = numbers.line
            why = Message("reading.announced", line=count_line, count=total)
            what = because(Message("reading.a-query"), why)
            yield Case(source.case, board, numbers.queries(settings.origin, what, total), source)
            # After a tidy case, one more line of four is one more query and no start of a case.
            is_tidy = is_tidy and not numbers.mid_line and numbers.line == count_line + total
            if is_tidy and lines.peek().width == 4:
                raise lines.error(lines.peek(), "reading.extra-query", why=why)

    def write(self, drafts: Sequence[Draft], settings: Settings) -> str:
        parts = []
        for rows, queries in drafts:
            parts.append(f"{len(rows)} {len(rows[0])}\n")
            parts += map(settings.row_text, rows)
            parts += [f"{len(queries)}\n", settings.queries_text(queries)]
        return "".join(parts) + "0 0\n"


def case_sizes(numbers: Numbers, settings: Settings) -> Iterator[tuple[Size, bool]]:
    """Yield the size that starts each case, and whether it has a line to itself."""
    source, lines = numbers.source, numbers.lines
    if lines.peek().is_end:
        raise numbers.error(Message("reading.no-case"))
    while not lines.peek().is_end or source.strict:
        source.case += 1
        starts_line = not numbers.mid_line
        has_own_line = starts_line and lines.peek().width == 2
        first, second = numbers.take(2, Message("reading.size-or-end")).values
        if first == second == 0:
            _check_end(numbers, starts_line)
            return
        size = settings.format.coordinates((first, second))
        check_size(source, size, numbers.line, settings.size)
        yield size, has_own_line


def _take_board(
    numbers: Numbers, size: Size, is_tidy: bool, settings: Settings
) -> tuple[Board, bool]:
    """Take the board of a case, and say whether the case is still tidy after it."""
    rows = take_rows(numbers, size, one_line=False)
    board = new_board(rows, numbers.source, settings)
    if is_tidy and not numbers.mid_line and numbers.lines.peek().width == 1:
        return board, True
    _refuse_skipped_rows(numbers.source, rows)  # nothing shows that none was skipped
    return board, False


def _refuse_skipped_rows(source: Source, rows: list[Line]) -> None:
    if all(row.is_plain for row in rows):
        return
    from llk_judge.core.reader.tolerant.skipped import refuse_skipped_rows, with_skipped

    refuse_skipped_rows(source, with_skipped(rows), rows[0].width, between=range(rows[-1].number))


def _check_end(numbers: Numbers, starts_line: bool) -> None:
    """Raise an `InputError` unless the `0 0` that was just taken is the end of the input.

    A wrong count leads into a matrix, where two empty cells look the same.
    """
    source, lines = numbers.source, numbers.lines
    if numbers.mid_line or (not starts_line and not lines.peek().is_end):
        raise numbers.error(Message("reading.stray-end"))
    if source.strict and not lines.peek().is_end:
        raise lines.error(lines.peek(), "reading.after-end")
    source.case = 0
    if any(line.strip(b" \t\x1a") for line in source.at_hand(99)):
        source.add_note(Message("reading.unread"), numbers.line)


class Hdu1175(ContestFormat):
    """YES or NO for each query, on a board that never changes."""

    name = "hdu1175"
    rules = Rules(keep_tiles=True)
    most_queries = 49
    largest = (1000, 999)


class Zoj2411(ContestFormat):
    """The number of tiles that the queries remove."""

    name = "zoj2411"
    rules = Rules(outside=True)
    largest = (100, 100)  # cautious, since its statement was not available

    def answers(
        self, case: Case, rulings: Iterable[Ruling], settings: Settings
    ) -> Iterator[Answer]:
        pairs = sum(1 for ruling in rulings if ruling.verdict.ok)
        yield Answer(str(2 * pairs))

    def answer_form(self, settings: Settings) -> tuple[str, Message]:
        return _WHOLE_NUMBER, Message("checking.a-count")
