"""A board of numbers in source code: a list of lists, or an array with a declaration."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.reader.line import TEXT_KEPT, Line
from llk_judge.core.reader.source import Source
from llk_judge.core.reader.tolerant.brackets import (
    BRACKET,
    MATLAB_ROWS,
    Row,
    lead_in,
    take_flat_list,
    take_nest,
)
from llk_judge.core.reader.tolerant.declarations import Declaration, take_declaration
from llk_judge.core.reader.tolerant.fields import tolerant_numbers, uncommented, without_comments
from llk_judge.core.reader.tolerant.loose_lines import read_line, why_no_row
from llk_judge.messages.errors import LineError
from llk_judge.messages.message import Message


def take_code(source: Source, above: Sequence[Line], may_be_title: bool) -> list[Line]:
    """If source code starts in the next line, take it and return its rows. Else return none."""
    declaration = take_declaration(source, uncommented, _code_above(above))
    text = uncommented(source.peek() or b"")
    lead = declaration.lead if declaration else lead_in(text)
    if lead is None:
        return []
    if nest := take_nest(source, lead, uncommented, MATLAB_ROWS):
        lines = _listed_lines(source, nest.rows)
        if declaration and declaration.states_size:
            lines = _as_declared(source, lines, declaration)
        return lines + lines_after(source, nest.rest)
    if declaration and declaration.states_size:
        flat = take_flat_list(source, lead, uncommented)
        return _cut_into_rows(source, flat.rows, declaration) + lines_after(source, flat.rest)
    cells = text.removeprefix(lead)
    if declaration and "}" in cells:
        flat = take_flat_list(source, lead, uncommented)
        line = Line(source.line, _numbers(source, flat.rows[0]), form="unsized")
        return [line, *lines_after(source, flat.rest)]
    goes_on = cells[1:].strip() and not re.search(BRACKET, cells[1:])
    if goes_on and lead.strip():  # its lines are rows, as anywhere else
        source.skip(1)
        return [read_line(cells.encode(), source.line, may_be_title)]
    return []


def lines_after(source: Source, rest: str) -> list[Line]:
    """Return what follows the last bracket as a line, if it has numbers. Raises `InputError`."""
    try:
        line = read_line(rest.encode(), source.line)
    except LineError as error:
        raise source.error(error.message) from None
    return [line] if line.values else []


def _code_above(above: Sequence[Line]) -> Iterator[str]:
    """Yield the text of the last few titles and `#define`s, without their comments."""
    for line in above[-20:]:
        raw = line.raw[:TEXT_KEPT].strip()
        if line.form == "title":
            yield uncommented(raw)
        elif raw.startswith(b"#define"):
            yield "#" + decode_line(without_comments(raw[1:]))


def _listed_lines(source: Source, rows: list[Row]) -> list[Line]:
    """Read the lists of a nest. A second list of lists may hold the queries."""
    lines: list[Line] = []
    for row in rows:
        line = Line(row.line, _numbers(source, row), row.text[:TEXT_KEPT].rstrip(), "listed")
        if row.group != rows[0].group:
            if line.width != 4 or lines[0].width == 4:
                raise source.error(Message("reading.several-boards"), row.line)
            line = line._replace(form="loose")
        lines.append(line)
    return lines


def _as_declared(source: Source, lines: list[Line], declaration: Declaration) -> list[Line]:
    """Return the lists as the rows of an array. Raises `InputError` unless they fill it."""
    width = lines[0].width
    for row, line in enumerate(lines, 1):
        if line.width != width:
            what = Message("reading.a-row", row=row, height=len(lines), width=width)
            message = Message("reading.wrong-count", count=line.width, what=what)
            raise source.error(message, line.number)
    if not declaration.allows((len(lines), width)):
        found = Message("reading.some-rows", count=len(lines), width=width)
        raise declaration.error(source, found, lines[0].number)
    return [Line(line.number, line.values, form="declared") for line in lines]


def _cut_into_rows(source: Source, pieces: list[Row], declaration: Declaration) -> list[Line]:
    """Cut the cells of an array into its rows. Raises `InputError` unless they fill it."""
    values: list[int] = []
    line_of_value: list[int] = []
    for piece in pieces:
        numbers = _numbers(source, piece)
        values += numbers
        line_of_value += [piece.line] * len(numbers)
    _, width = declaration.check_cells(source, len(values), pieces[0].line)
    return [
        Line(line_of_value[start], values[start : start + width], form="declared")
        for start in range(0, len(values), width)
    ]


def _numbers(source: Source, row: Row) -> list[int]:
    raw = row.text.encode()
    try:
        return tolerant_numbers(raw)
    except LineError as error:
        raise source.error(why_no_row(raw, error.message, is_first=True), row.line) from None
