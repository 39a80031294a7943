"""Results as text for a terminal."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from textwrap import indent
from typing import TYPE_CHECKING

from llk_judge.core.draw.terminal import Look, draw
from llk_judge.messages.message import Message, also, printable
from llk_judge.testing.results.result import Result
from llk_judge.testing.run.outcome import Outcome

if TYPE_CHECKING:
    from llk_judge.testing.run.trial import Trial

NAMES_SHOWN = 5  # of the cases that crash in the same way


def needed_note(needed: Iterable[str]) -> Message | None:
    """Say what a source needed in order to build, if anything."""
    what = [Message(f"building.{remedy}") for remedy in needed]
    return Message("building.needed", what=what) if what else None


def forgiven_note(forgiven: Iterable[str]) -> Message | None:
    """Say what `--lenient` forgave, if anything."""
    what = [Message(f"running.{fault}") for fault in sorted(forgiven)]
    return Message("running.forgiven", what=what) if what else None


def fold_crashes(results: Sequence[Result]) -> Iterator[Result]:
    """Yield the results, but of equal crashes only the first, with a count of the others."""
    groups: dict[object, list[Result]] = defaultdict(list)
    for number, result in enumerate(results):
        crash = _crash_of(result)
        groups[number if crash is None else crash].append(result)  # no crash: a group of its own
    for first, *others in groups.values():
        if others:
            names = [other.name for other in others[:NAMES_SHOWN]]
            if len(others) > NAMES_SHOWN:
                names.append("...")
            same = Message("testing.same-crash", count=len(others), names=names)
            first = replace(first, remarks=(*first.remarks, same))
        yield first


def _crash_of(result: Result) -> tuple[str, ...] | None:
    """Return what tells a crash from others: its stack, which is indented, or else its message."""
    if result.outcome != Outcome.RE or not result.trial:
        return None
    stack = tuple(line for line in result.trial.stderr if line.startswith(" "))
    if stack:
        return stack
    return (str(result.message), *result.trial.stderr)


def result_text(result: Result, look: Look) -> str:
    """Return the headline of a result with its detail below, or nothing for a plain pass."""
    if result.is_routine:
        return ""
    code = look.paint(f"{result.outcome.code:4}", result.outcome.colour)
    headline = printable(result.name)
    if result.message:
        message = Message("testing.result", name=result.name, what=result.message)
        headline = message.text(look.language)
    text = f"{code} {headline}\n"
    if detail := result_detail(result, look):
        text += indent(detail, "     ") + "\n"
    return text


def result_detail(result: Result, look: Look) -> str:
    """Return the diff, the picture, the program's errors and the command that repeats it."""
    lines = [line if isinstance(line, str) else line.text(look.language) for line in result.diff]
    if result.scene:
        lines += draw(result.scene, look).splitlines()
    if result.trial:
        lines += stderr_lines(result.trial, look)
    lines += [remark.text(look.language) for remark in result.remarks]
    if result.repeat:
        lines.append(Message("testing.repeat", command=result.repeat).text(look.language))
    return "".join(line + "\n" for line in lines)


def summary(results: Sequence[Result], language: str) -> str:
    """Return the last line of a run, such as "52 of 54 cases passed (2 WA)"."""
    passed = [result for result in results if result.outcome.passed]
    message = Message("testing.summary", passed=len(passed), count=len(results))
    if others := Counter(result.outcome.code for result in results if not result.is_routine):
        counts = [f"{count} {code}" for code, count in others.items()]
        message = Message("common.because", what=message, why=counts)
    forgiven = {fault for result in results if result.trial for fault in result.trial.forgiven}
    return also(message, forgiven_note(forgiven)).text(language) + "\n"


def stderr_lines(trial: Trial, look: Look) -> list[str]:
    return [Message("testing.stderr", line=line).text(look.language) for line in trial.stderr]
