"""A finding about a function as text: the cause, the board, and the calls that show it."""

from __future__ import annotations

from llk_judge.core.draw.terminal import Look, draw
from llk_judge.messages.message import Message
from llk_judge.testing.diagnose import hints
from llk_judge.testing.diagnose.explanation import clue_lines, headline, paragraphs, with_a_shortcut
from llk_judge.testing.diagnose.findings import Finding
from llk_judge.testing.diagnose.functions import Call, FunctionTrial, Reply
from llk_judge.testing.results.result import trial_scene
from llk_judge.testing.run.outcome import Outcome

# A Python function that raises one of these would fail on any board, so it gets no hints on that.
_NOT_ABOUT_THE_BOARD = (TypeError, AttributeError, NameError, ImportError)
# The causes that another value for an empty cell cannot explain.
_NOT_ABOUT_EMPTY = ("bad-route", "tile-values", "input-output")


def calls_that_show(finding: Finding) -> list[Call]:
    """Return the call that goes wrong, after those that have to be made before it."""
    trial, diagnosis = finding.trial, finding.diagnosis
    assert isinstance(trial, FunctionTrial)
    calls = list(trial.calls)
    if trial.fault:
        calls = [call for call in calls if call.query <= trial.fault.query]
    if diagnosis.needs_two_runs:
        return [*trial.calls, *calls]  # the whole first run, and the second up to the fault
    if diagnosis.cause == "stale-state":
        return calls
    return calls[-1:]


def function_finding_text(finding: Finding, look: Look, as_flags: bool) -> str:
    """Return what to change, and a picture of the call that goes wrong."""
    call, fault = calls_that_show(finding)[-1], finding.trial.fault
    lines = paragraphs(look, *_what_to_change(finding, call, as_flags), flags=as_flags)
    lines += clue_lines(finding, look)
    lines.append("")
    scene = trial_scene(finding.task, finding.trial, call.query, with_answer=False)
    lines += draw(with_a_shortcut(scene, finding), look).splitlines()
    lines += reply_lines(call.reply, look)
    if fault and fault.broken:
        lines += paragraphs(look, Message("functions.bad-route", broken=fault.broken))
    return "".join(line + "\n" for line in lines)


def reply_lines(reply: Reply, look: Look) -> list[str]:
    """Say what came of a call."""
    stderr = [Message("testing.stderr", line=line) for line in reply.stderr]
    return [message.text(look.language) for message in (reply.description, *stderr)]


def _what_to_change(finding: Finding, call: Call, as_flags: bool) -> list[Message]:
    """Return the cause and the advice. The fault may also lie in the options of the test."""
    diagnosis, rules = finding.diagnosis, finding.task.settings.rules
    said = [headline(diagnosis)]
    if call.reply.failure != Outcome.RE:  # a crash speaks for itself
        said.append(diagnosis.advice())
    if diagnosis.meant_for:
        its_rules = diagnosis.meant_for.settings.rules
        other_rule = hints.other_rule_hint(rules, its_rules, as_flags)
        if its_rules.border and not rules.border:
            said.append(other_rule)  # after the cause: a border would also hide a bug at the edge
        else:
            said.insert(0, other_rule)
        if rules.outside and not its_rules.outside:
            said.append(hints.border_hint(as_flags))
    elif not isinstance(call.reply.error, _NOT_ABOUT_THE_BOARD):
        said += hints.board_hints(finding, as_flags)
    shows_an_empty_cell = any(rules.empty in row for row in call.question.rows)
    if shows_an_empty_cell and not diagnosis.meant_for and diagnosis.cause not in _NOT_ABOUT_EMPTY:
        said.append(hints.empty_hint(rules, as_flags))
    return said
