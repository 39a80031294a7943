"""A finding as a picture, and as text for a terminal."""

from __future__ import annotations

from llk_judge.core.draw.scene import Scene, scenes
from llk_judge.core.draw.terminal import Look, draw
from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.replay import read_cases, replay
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.breadth_first import shortest_path
from llk_judge.core.rules.route import Cell, Route
from llk_judge.messages.message import Message, printable
from llk_judge.messages.width import wrapped
from llk_judge.testing.diagnose.findings import Diagnosis, Finding
from llk_judge.testing.diagnose.hints import board_hints
from llk_judge.testing.results.result import trial_scene
from llk_judge.testing.results.terminal import stderr_lines
from llk_judge.testing.run.outcome import Outcome

WIDTH = 88  # characters
SMALL_INPUT = 12  # lines; a larger input is not printed
SMALL_INPUT_WITH_NO_PICTURE = 24
SMALL_OUTPUT = 16  # lines that are printed of the program's output


def scene_of(finding: Finding) -> Scene | None:
    """Return the picture of a finding. A fault of form needs none."""
    is_about_form = finding.diagnosis.cause == "input-output" or finding.trial.outcome == Outcome.PE
    if is_about_form or not finding.query:
        return None
    return with_a_shortcut(trial_scene(finding.task, finding.trial, finding.query), finding)


def with_a_shortcut(scene: Scene, finding: Finding) -> Scene:
    """If a path that is short but turns too often is the cause, add such a path to the scene."""
    if finding.diagnosis.cause != "shortest-path-first" or scene.route is None:
        return scene
    legal = scene.route.cells
    for closed in legal[1:-1]:
        path = _shortest_without(closed, scene.board, legal[0], legal[-1])
        if path and len(path.cells) <= len(legal) and path.turns > scene.board.rules.most_turns:
            more = Message("pictures.shortcut", turns=path.turns)
            caption = Message("pictures.and-answer", right=scene.caption, answer=more)
            return scene._replace(stray=path, caption=caption)
    return scene


def finding_text(finding: Finding, look: Look, is_saved: bool) -> str:
    """Return the report on a program: the cause, and as much of the case as it takes to see it."""
    trial = finding.trial
    scene = scene_of(finding)
    lines = paragraphs(look, headline(finding.diagnosis), *_what_to_do(finding))
    lines += clue_lines(finding, look)
    lines.append("")
    if scene and finding.diagnosis.is_about_sliding:
        lines += _before_and_after(finding, scene, look)
    elif scene:
        lines += [*draw(scene, look).splitlines(), ""]
    lines += paragraphs(look, Message("stress.fault", code=trial.outcome.code, what=trial.message))
    lines += stderr_lines(trial, look)
    if not finding.is_minimal:
        lines += paragraphs(look, Message("stress.not-minimal"))
    input_lines = finding.task.data.decode().splitlines()
    most = SMALL_INPUT if scene else SMALL_INPUT_WITH_NO_PICTURE
    if len(input_lines) <= most and max(map(len, input_lines)) <= WIDTH:
        lines += [*paragraphs(look, Message("stress.input")), *input_lines]
    elif not is_saved:
        lines += paragraphs(look, Message("stress.large-input", count=len(input_lines)))
    if not scene and trial.output.strip():
        lines += [*paragraphs(look, Message("stress.output")), *_first_lines(trial.output)]
    return "".join(line + "\n" for line in lines)


def headline(diagnosis: Diagnosis) -> Message:
    """Return the cause in brackets, then in words, and then the evidence."""
    cause = diagnosis.cause
    title = Message(f"causes.{cause}")
    return Message("stress.cause", cause=cause, title=title, evidence=diagnosis.evidence)


def paragraphs(look: Look, *messages: Message, flags: bool = True) -> list[str]:
    """Return the messages as lines that fit a terminal. Each starts a new line."""
    lines = []
    for message in messages:
        lines += wrapped(message.text(look.language, flags), WIDTH)
    return lines


def clue_lines(finding: Finding, look: Look) -> list[str]:
    """Return the clues, whose lines of source must not be wrapped."""
    return [line for clue in finding.clues for line in clue.text(look.language).splitlines()]


def _what_to_do(finding: Finding) -> list[Message]:
    """Return the advice, and any options that may suit the program better."""
    diagnosis = finding.diagnosis
    said = []
    if advice := finding.advice():
        if diagnosis.passed_there:
            advice = Message("stress.otherwise", count=diagnosis.passed_there, advice=advice)
        said.append(advice)
    # A program that is told the size of its board may be a game, which has a board of its own.
    if finding.task.settings.size_line and not diagnosis.meant_for:
        said += board_hints(finding, as_flags=True)
    return said


def _shortest_without(closed: Cell, board: Board, start: Cell, end: Cell) -> Route | None:
    return shortest_path(lambda cell: cell != closed and board.is_free(cell), start, end)


def _before_and_after(finding: Finding, failing: Scene, look: Look) -> list[str]:
    """Draw the whole board at the last move before the failing query, and then at that query."""
    task = finding.task
    case = next(read_cases(task.source(), task.settings))
    verdicts = [ruling.verdict for ruling in replay(case, task.settings)]
    last_move = max(query for query in range(1, finding.query) if verdicts[query - 1].ok)
    before = next(scenes(task.source(), task.settings, last_move))
    after = failing._replace(close_up=False)
    lines = []
    for title, scene in (("stress.before-the-move", before), ("stress.after-the-move", after)):
        *board, _caption = draw(scene, look).splitlines()
        lines += [*paragraphs(look, Message(title)), *board, *paragraphs(look, scene.caption), ""]
    return lines


def _first_lines(output: bytes) -> list[str]:
    """Return the start of a program's output, safe to show on a terminal."""
    lines = [printable(decode_line(line).expandtabs()[:WIDTH]) for line in output.splitlines()]
    if len(lines) > SMALL_OUTPUT:
        return [*lines[:SMALL_OUTPUT], "..."]
    return lines
