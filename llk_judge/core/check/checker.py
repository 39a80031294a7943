"""Replay a game beside an output, and find the output's first fault."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from llk_judge.core.check.output import Output
from llk_judge.core.check.reasons import why_it_fails
from llk_judge.core.check.routes import Obstacle, Walk
from llk_judge.core.formats.cases import Answer, Case, Ruling
from llk_judge.core.formats.format import Settings
from llk_judge.core.formats.listing import listed_cells
from llk_judge.core.reader.source import Source
from llk_judge.core.replay import read_cases, replay
from llk_judge.core.rules.blog import blog_verdict
from llk_judge.core.rules.route import Cell, Prefer
from llk_judge.core.rules.rule import Rules
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, also, quoted

# What is wrong: the form of the output, a verdict or count, or only the route.
Topic = Literal["form", "answer", "route"]

MOST_CELLS = 500  # how many more cells of a route are read after it has broken a rule


class Fault(NamedTuple):
    """The first thing wrong with an output."""

    topic: Topic
    message: Message
    case: int = 0  # counted from 1; 0 for a fault after the last answer
    query: int = 0  # counted from 1 through the whole input; 0 for a fault about no one query
    broken: Message | None = None  # the rule that a listed route breaks
    said: str = ""  # the verdict or count that the output gave, if that was well formed
    cells: tuple[Cell, ...] = ()  # the route that it listed, with or without its straight parts
    obstacle: Obstacle | None = None  # what that route overlooks, if the verdict is right


class JuryError(UsageError):
    """The jury's own answer is wrong."""


class Question(NamedTuple):
    """One point of the replay at which an output owes a line."""

    settings: Settings
    case: Case
    answer: Answer  # the right one
    query: int  # counted from 1 through the whole input

    def place(self) -> list[Message]:
        """Name the case and the query, as far as the answer is about one."""
        place = []
        ruling = self.answer.ruling
        if self.settings.format.many_cases:
            place.append(Message("checking.case", number=self.case.number))
        if ruling:
            text = self.settings.query_text(ruling.start, ruling.end)
            place.append(Message("checking.query", number=self.query, text=text, line=ruling.line))
        return place

    def walk(self, ruling: Ruling) -> Walk:
        """Start to follow a route between the two cells of the query."""
        return Walk(self.case.board, ruling.start, ruling.end, self.settings)

    def bad_route(self, line: int, broken: Message, cells: tuple[Cell, ...]) -> Fault:
        """Return the fault of a right verdict whose route has `broken` a rule."""
        fault = self.fault("route", line, Message("checking.bad-route", broken=broken), broken)
        return fault._replace(said=self.answer.text, cells=cells)

    def fault(self, topic: Topic, line: int, what: Message, broken: Message | None = None) -> Fault:
        """Return a fault at a line of the output. It adds a legal route, or why there is none."""
        settings, ruling = self.settings, self.answer.ruling
        if ruling and ruling.verdict.route:
            corners = " ".join(map(settings.cell_text, ruling.verdict.route.corners[:50]))
            what = also(what, Message("checking.a-legal-route", corners=corners))
        elif ruling and topic == "answer":
            what = also(what, why_it_fails(self.case.board, ruling, settings))
        if broken and topic == "answer":
            what = also(what, Message("checking.route-given", broken=broken))
        place = [*self.place(), Message("checking.output-line", line=line)]
        message = Message("checking.fault", place=place, what=what)
        return Fault(topic, message, self.case.number, self.query if ruling else 0, broken)


def questions(source: Source, settings: Settings, exact: bool = False) -> Iterator[Question]:
    """Replay an input, and yield each answer that it is owed. `exact` asks for our own routes."""
    prefer: Prefer | None = "steps" if exact and settings.lists_routes else None
    queries = 0
    for case in read_cases(source, settings):
        rulings = replay(case, settings, prefer)
        for owed in settings.format.answers(case, rulings, settings):
            if owed.ruling is not None:
                queries += 1
            if owed.text:
                yield Question(settings, case, owed, queries)


def first_fault(
    source: Source,
    output: Iterable[bytes],
    settings: Settings,
    answer: Iterable[bytes] | None = None,
    exact: bool = False,
) -> Fault | None:
    """Return the first fault of `output`, or None if it is right.

    The input and the jury's `answer` are always read to their ends, because a bad input
    (InputError) or a wrong answer (JuryError) outranks any fault of the contestant.
    """
    contestant = Output(output, settings)
    jury = None if answer is None else Output(answer, settings)
    fault = None
    for question in questions(source, settings, exact):
        if jury and (jury_fault := _examine(jury, question, exact=False)):
            raise JuryError(also(jury_fault.message, _blame_the_blog(jury_fault, question)))
        if fault is None:
            fault = _examine(contestant, question, exact)
    if jury and (jury_fault := _leftover(jury)):
        raise JuryError(jury_fault.message)
    if fault is None:
        fault = _leftover(contestant)
    return fault


def _examine(output: Output, question: Question, exact: bool) -> Fault | None:
    """Read one answer with its route, and return its fault if it has one."""
    owed, ruling = question.answer
    line = output.line
    said = owed if output.text == owed.encode() else output.answer()  # the first way is quicker
    if not said:
        wanted = output.form if output.text else quoted(owed)
        return question.fault("form", line, _expected(wanted, output))
    output.advance()
    if said != owed:
        return _wrong_answer(output, question, line, said)
    if question.settings.lists_routes and ruling and ruling.verdict.route:
        demanded = listed_cells(ruling.verdict.route, "auto") if exact else ()
        return _examine_route(output, question, question.walk(ruling), demanded)
    return None


def _wrong_answer(output: Output, question: Question, line: int, said: str) -> Fault:
    """Return the fault of a wrong verdict or count.

    If the output accepts a pair that no route joins, its own route shows where it went wrong.
    """
    settings = question.settings
    owed, ruling = question.answer
    what = Message("checking.expected", expected=quoted(owed), found=quoted(said))
    if not (settings.lists_routes and ruling and ruling.verdict.reason == "no-route"):
        return question.fault("answer", line, what)._replace(said=said)
    walk = question.walk(ruling)
    fault = question.fault("answer", line, what, _follow(output, walk))
    return fault._replace(said=said, cells=_whole_listing(output, walk))


def _examine_route(
    output: Output, question: Question, walk: Walk, demanded: Sequence[Cell]
) -> Fault | None:
    """Read a route, and return its fault if it has one. `--exact` has `demanded` some cells."""
    settings = question.settings
    first_line = output.line
    if broken := _follow(output, walk, may_glide=not demanded):
        fault = question.bad_route(output.line, broken, _whole_listing(output, walk))
        return fault._replace(obstacle=walk.obstacle)
    broken = walk.finish()
    # If a route stops short at a line that is no answer, that line was meant to be a cell.
    has_bad_cell = broken and output.text and output.answer() is None
    if walk.at is None or has_bad_cell:
        return question.fault("form", output.line, _expected(Message("checking.a-cell"), output))
    if broken:
        return question.bad_route(output.last_line, broken, tuple(walk.listed))
    for number, (wanted, given) in enumerate(zip(demanded, walk.listed), 1):
        if wanted != given:
            expected, found = settings.cell_text(wanted), settings.cell_text(given)
            what = Message("checking.not-exact", expected=expected, found=found, number=number)
            fault = question.fault("route", first_line, what)
            return fault._replace(said=question.answer.text, cells=tuple(walk.listed))
    return None


def _follow(output: Output, walk: Walk, may_glide: bool = True) -> Message | None:
    """Read cells until one breaks a rule or none is left, and return the rule that was broken.

    To glide is to pass over the lines of a long straight leg all at once.
    """
    while cell := output.cell():
        if broken := walk.step_to(cell):
            return broken
        if may_glide and (room := walk.room()) > 2:
            walk.glide(output.skip_straight(walk.heading, room))
        output.advance()
    return None


def _whole_listing(output: Output, walk: Walk) -> tuple[Cell, ...]:
    """Return the cells that were followed, and those after the one that broke a rule."""
    cells = walk.listed[:]
    for _ in range(MOST_CELLS):
        cell = output.cell()
        if cell is None:
            break
        if cell != cells[-1]:
            cells.append(cell)
        output.advance()
    return tuple(cells)


def _expected(expected: Message | str, output: Output) -> Message:
    """Say what was expected, and what the output has in its place."""
    kind = "checking.expected" if output.text else "checking.ends-early"
    what = Message(kind, expected=expected, found=output.shown())
    return also(what, output.odd_character())


def _leftover(output: Output) -> Fault | None:
    """Return the fault of an output that goes on after its last answer."""
    if output.text is None:
        return None
    place = [Message("checking.after-the-last"), Message("checking.output-line", line=output.line)]
    what = also(Message("checking.goes-on", found=output.shown()), output.odd_character())
    return Fault("form", Message("checking.fault", place=place, what=what))


def _blame_the_blog(fault: Fault, question: Question) -> Message | None:
    """Say so if the jury's wrong verdict is the one that the blog's program gives."""
    ruling, settings = question.answer.ruling, question.settings
    if fault.topic == "answer" and ruling and settings.rules == Rules():
        theirs = blog_verdict(question.case.board, ruling.start, ruling.end)
        if theirs.ok != ruling.verdict.ok:
            return Message("checking.the-blogs")
    return None
