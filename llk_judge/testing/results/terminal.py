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
    what = [Message(f"building.{remedy}") for remedy in needed]
    return Message("building.needed", what=what) if what else None


def forgiven_note(forgiven: Iterable[str]) -> Message | None:
    what = [Message(f"running.{fault}") for fault in sorted(forgiven)]
    return Message("running.forgiven", what=what) if what else None


def fold_crashes(results: Sequence[Result]) -> Iterator[Result]:
    """Yield the results, but of equal crashes only the first, with a count of the others."""
    groups = defaultdict[object, list[Result]](list)
    for number, result in enumerate(results):
        groups[_crash_of(result) or number].append(result)
    for first, *others in groups.values():
        if others:
            names = [each.name for each in others[:NAMES_SHOWN]]
            names += ["..."] if others[NAMES_SHOWN:] else []
            same = Message("testing.same-crash", count=len(others), names=names)
            first = replace(first, remarks=(*first.remarks, same))
        yield first


def _crash_of(result: Result) -> tuple[str, ...]:
    """Tell crashes apart by their stack, whose lines are indented, or else by their message."""
    if result.outcome != Outcome.RE or not result.trial:
        return ()
    stack = tuple(line for line in result.trial.stderr if line.startswith(" "))
    return stack or (str(result.message), *result.trial.stderr)


def result_text(result: Result, look: Look) -> str:
    if result.is_routine:
        return ""
    code = look.paint(f"{result.outcome.code:4}", result.outcome.colour)
    headline = printable(result.name)
    if result.message:
        headline = Message("testing.result", name=result.name, what=result.message).text(
            look.language
        )
    detail = result_detail(result, look)
    return f"{code} {headline}\n" + (indent(detail, "     ") + "\n" if detail else "")


def result_detail(result: Result, look: Look) -> str:
    lines = [each if isinstance(each, str) else each.text(look.language) for each in result.diff]
    if result.scene:
        lines += draw(result.scene, look).splitlines()
    if result.trial:
        lines += stderr_lines(result.trial, look)
    lines += [remark.text(look.language) for remark in result.remarks]
    if result.repeat:
        lines.append(Message("testing.repeat", command=result.repeat).text(look.language))
    return "".join(line + "\n" for line in lines)


def summary(results: Sequence[Result], language: str) -> str:
    passed = sum(result.outcome.passed for result in results)
    message = Message("testing.summary", passed=passed, count=len(results))
    if others := Counter(result.outcome.code for result in results if not result.is_routine):
        counts = [f"{count} {code}" for code, count in others.items()]
        message = Message("common.because", what=message, why=counts)
    forgiven = {fault for each in results if each.trial for fault in each.trial.forgiven}
    return also(message, forgiven_note(forgiven)).text(language) + "\n"


def stderr_lines(trial: Trial, look: Look) -> list[str]:
    return [Message("testing.stderr", line=line).text(look.language) for line in trial.stderr]
