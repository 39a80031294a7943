"""A finding as a picture, and as text for a terminal."""

from __future__ import annotations

from llk_judge.core.draw.scene import Scene
from llk_judge.core.draw.terminal import Look, draw
from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.rules.board import Board
from llk_judge.core.rules.breadth_first import shortest_path
from llk_judge.core.rules.route import Cell, Route
from llk_judge.messages.message import Message, printable
from llk_judge.messages.width import wrapped
from llk_judge.testing.diagnose.findings import Finding
from llk_judge.testing.results.result import trial_scene
from llk_judge.testing.results.terminal import stderr_lines
from llk_judge.testing.run.outcome import Outcome

WIDTH = 88
SMALL_INPUT, SMALL_INPUT_WITH_NO_PICTURE, SMALL_OUTPUT = 12, 24, 16  # lines


def scene_of(finding: Finding, with_answer: bool = True) -> Scene | None:
    """Return the picture of a finding. A fault of form needs none."""
    cause = finding.diagnosis.cause
    if not finding.query or cause == "input-output" or finding.trial.outcome == Outcome.PE:
        return None
    scene = trial_scene(finding.task, finding.trial, finding.query, with_answer)
    return _with_a_shortcut(scene) if cause == "shortest-path-first" else scene


def _with_a_shortcut(scene: Scene) -> Scene:
    """Add a path that is no longer than the legal route, and turns too often."""
    legal, board = scene.route.cells if scene.route else (), scene.board
    for closed in legal[1:-1]:
        path = _shortest_without(closed, board, legal[0], legal[-1])
        if path and len(path.cells) <= len(legal) and path.turns > board.rules.most_turns:
            more = Message("pictures.shortcut", turns=path.turns)
            caption = Message("pictures.and-answer", right=scene.caption, answer=more)
            return scene._replace(stray=path, caption=caption)
    return scene


def _shortest_without(closed: Cell, board: Board, start: Cell, end: Cell) -> Route | None:
    return shortest_path(lambda cell: cell != closed and board.is_free(cell), start, end)


def finding_text(finding: Finding, look: Look, is_saved: bool) -> str:
    """Lead with the cause, and show only as much of the case as it takes to see it."""
    trial, scene = finding.trial, scene_of(finding)
    lines = paragraphs(look, headline(finding), *_what_to_do(finding))
    lines += [line for clue in finding.clues for line in clue.text(look.language).splitlines()]
    lines.append("")
    if scene:
        lines += [*draw(scene, look).splitlines(), ""]
    lines += paragraphs(look, Message("stress.fault", code=trial.outcome.code, what=trial.message))
    lines += stderr_lines(trial, look)
    if not finding.is_minimal:
        lines += paragraphs(look, Message("stress.not-minimal"))
    text = finding.task.data.decode().splitlines()
    most = SMALL_INPUT if scene else SMALL_INPUT_WITH_NO_PICTURE
    if len(text) <= most and max(map(len, text)) <= WIDTH:
        lines += [*paragraphs(look, Message("stress.input")), *text]
    elif not is_saved:
        lines += paragraphs(look, Message("stress.large-input", count=len(text)))
    if not scene and trial.output.strip():
        lines += [*paragraphs(look, Message("stress.output")), *_first_lines(trial.output)]
    return "".join(line + "\n" for line in lines)


def headline(finding: Finding) -> Message:
    cause, evidence = finding.diagnosis.cause, finding.diagnosis.evidence
    return Message("stress.cause", cause=cause, title=Message(f"causes.{cause}"), evidence=evidence)


def paragraphs(look: Look, *messages: Message, flags: bool = True) -> list[str]:
    return [line for each in messages for line in wrapped(each.text(look.language, flags), WIDTH)]


def _what_to_do(finding: Finding) -> list[Message]:
    advice, passed = finding.advice(), finding.diagnosis.passed_there
    if advice and passed:
        advice = Message("stress.otherwise", count=passed, advice=advice)
    return [advice] if advice else []


def _first_lines(output: bytes) -> list[str]:
    lines = [printable(decode_line(line).expandtabs()[:WIDTH]) for line in output.splitlines()]
    return [*lines[:SMALL_OUTPUT], "..."] if lines[SMALL_OUTPUT:] else lines
