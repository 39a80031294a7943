"""What spreadsheets, pandas and R add to a table: a header, labels, and cells that are blank.

Each `refuse_` function raises an `InputError` that names the two readings.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from llk_judge.core.reader.counting import refuse_counting
from llk_judge.core.reader.line import Line
from llk_judge.core.reader.source import Source
from llk_judge.core.reader.tolerant.fields import ONE_TAB
from llk_judge.core.reader.tolerant.skipped import are_column_names, whole_text
from llk_judge.messages.message import Message

_MARKS_OF_A_TABLE = (",", ";", '"', "\t", "  ")
_SEPARATOR = "[,;\t]"
_QUOTED_LABEL = r'\s*"\d+"[^"]+$'  # "1" 0 7 0, as R writes a row


def refuse_heading_of_labels(source: Source, rows: Sequence[Line]) -> None:
    """Refuse rows whose heading shows that the first column may hold their labels."""
    titles = [line for line in rows[0].above if line.form == "title"]
    if not titles:
        return
    heading = whole_text(titles[-1])
    has_separators = re.search(_SEPARATOR, heading) is not None
    fields = re.split(_SEPARATOR if has_separators else " +", heading.rstrip(",;\t "))
    names = [field.strip('" ') for field in fields]
    width = rows[0].width
    if len(names) not in (width, width - 1):
        return
    if len(names) == width and are_column_names(names):
        return
    has_empty_corner = len(names) == width > 2 and not names[0]
    counts_from_one = [row.values[0] for row in rows] == list(range(1, len(rows) + 1))
    is_numbered = has_separators and len(rows) > 2 and counts_from_one
    # The slice is the last `width - 1` names, which stand over all columns but the first.
    if has_empty_corner or is_numbered or are_column_names(names[1 - width :]):
        raise source.error(Message("reading.labels"), rows[0].number)


def refuse_numbering(
    source: Source, rows: Sequence[Line], may_have_labels: bool = True, zero: int = 0
) -> None:
    """Refuse a saved table whose first row or column counts, however few its cells are."""
    text = "\n".join(row.text for row in rows)
    if not any(mark in text for mark in _MARKS_OF_A_TABLE):
        return
    refuse_counting(source, rows, shortest=3, may_have_labels=may_have_labels, zero=zero)
    if may_have_labels and all(re.match(_QUOTED_LABEL, row.text) for row in rows):
        raise source.error(Message("reading.labels"), rows[0].number)


def refuse_blank_cells(source: Source, lines: Sequence[Line]) -> None:
    """Refuse a second tab, which may be a blank cell where one tab separates other cells."""
    tabbed = [line for line in lines if "\t" in line.text.strip()]
    if not any(re.search(ONE_TAB, line.text) for line in tabbed):
        return
    are_all_indented = all(line.text.startswith("\t") for line in tabbed)
    for line in tabbed:
        starts_blank = line.text.startswith("\t") and not are_all_indented
        if starts_blank or "\t\t" in line.text.strip():
            raise source.error(Message("reading.empty-field"), line.number)
