"""Is the program wrong, or was it written for another assignment?"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Literal

from llk_judge.core.check.checker import first_fault
from llk_judge.core.check.lenience import tidied
from llk_judge.core.check.output import verdicts_in
from llk_judge.core.formats.format import Settings
from llk_judge.core.output import answer_to
from llk_judge.core.play.chance import Chance
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.settings import FORMATS, make_settings, options_of
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, quoted
from llk_judge.testing.diagnose.findings import Cause, Diagnosis
from llk_judge.testing.diagnose.lab import FailingInput, Lab, ProgramSubject
from llk_judge.testing.generate.settling import is_at_rest
from llk_judge.testing.generate.sketches import sketch
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Task

SHORT_LIMIT = 0.6  # seconds for a run on input that the program may be unable to read

_TWICE = sketch("AB", "AB AB")
_OVER_THE_EDGE = sketch("A#B")
_LIMITS_ON_TURNS: tuple[int | Literal["any"], ...] = (2, 0, 1, 3, "any")


def other_form(lab: Lab) -> Diagnosis | None:
    """Find other options under which it passes a suite, or else at least the simplest case."""
    best, passed = None, 0
    with suppress(TimeoutError):
        for other in _other_forms(lab):
            best = best or other
            other = _with_its_own_rule(other) or other
            if passed := passes_a_suite(other):
                best = other
                break
    if best is None:
        return None
    evidence = Message("evidence.other-form", ways=differences(lab, best))
    return Diagnosis("input-output", evidence, best.assignment, passed)


def with_other_rule(lab: Lab, failure: FailingInput, diagnosis: Diagnosis) -> Diagnosis:
    """Add another rule under which the subject passes a whole suite, if there is one."""
    with suppress(TimeoutError):
        for other in _other_rules(lab, failure, diagnosis.cause):
            if passed := passes_a_suite(other):
                return replace(diagnosis, meant_for=other.assignment, passed_there=passed)
    return diagnosis


def passes_a_suite(lab: Lab) -> int:
    """Return how many cases the program passes while time lasts, or 0 if it fails one."""
    passed = 0
    with suppress(TimeoutError):
        for inputs in lab.families(Chance(1)).values():
            for drafts in inputs:
                if lab.fails(*drafts):
                    return 0
                passed += 1
    return passed


def fails_a_second_match(lab: Lab) -> bool:
    return any(map(lab.fails, lab.placed(_TWICE)))


def differences(asked: Lab, found: Lab) -> list[Message]:
    """Say how a program's input and output, which `found` describes, are not as asked."""
    ours, its = asked.assignment.settings, found.assignment.settings
    ways = []
    if its.format is not ours.format:
        ways.append(Message("evidence.way-format", name=its.format.name))
    else:
        for name in ("one_based", "size_line", "count_line", "verdicts_only"):
            if getattr(its, name) != getattr(ours, name):
                ways.append(Message(f"evidence.{'way' if getattr(its, name) else 'way-no'}-{name}"))
        if its.words and its.words != ours.words:
            ways.append(Message("evidence.way-words", words=list(map(quoted, its.words))))
        if its.size and its.size != ours.size:
            ways.append(Message("evidence.way-size", size=size_text(its.size)))
    before, after = asked.assignment.conditions, found.assignment.conditions
    if after.file_io != before.file_io:
        ways.append(Message("evidence.way-files" if after.file_io else "evidence.way-streams"))
    elif after.lenient != before.lenient:
        ways.append(Message("evidence.way-files" if found.has_own_files else "evidence.way-text"))
    return ways


def _other_rules(lab: Lab, failure: FailingInput, cause: Cause) -> Iterator[Lab]:
    """Yield the rules that are worth a suite. Calls of a function are cheap, so it gets more."""
    rules = lab.assignment.settings.rules
    if cause in ("flaky", "slow", "input-output"):
        return
    if lab.subject.is_function:
        empties = [value for value in dict.fromkeys((rules.empty, 0, -1)) if value != rules.wall]
        limits, rings = (rules.turns, *_LIMITS_ON_TURNS), (rules.outside, not rules.outside)
        for empty, turns, outside in dict.fromkeys(product(empties, limits, rings)):
            other = lab.with_rules(outside=outside, turns=turns, empty=empty)
            if other.assignment != lab.assignment and not other.fails(*failure.drafts):
                yield other
        if cause in ("crash", "edge", "unknown") and not rules.border and min(lab.size) > 3:
            for other in (lab.with_rules(border=True, empty=empty) for empty in empties):
                # Where the size is fixed, the failure has no room for a border around it.
                if not (lab.settings.size_varies and other.fails(*failure.drafts)):
                    yield other
    elif not all(is_at_rest(draft, lab.settings) for draft in failure.drafts):
        yield lab.under(replace(lab.assignment, settled=True))
    elif cause in ("edge", "stale-state") and (its_own := _with_its_own_rule(lab)):
        yield its_own


def _with_its_own_rule(lab: Lab) -> Lab | None:
    """Return a lab whose ring, or whose way with matched tiles, suits the program better."""
    settings = lab.assignment.settings
    if settings.format.rules or settings.rules.gravity:
        return None
    changes = {}
    if fails_a_second_match(lab):
        changes["keep_tiles"] = not settings.rules.keep_tiles
    if any(map(lab.fails, lab.placed(_OVER_THE_EDGE, margin=0))):
        changes["outside"] = not settings.rules.outside
    return lab.with_rules(**changes) if changes else None


def _other_forms(lab: Lab) -> Iterator[Lab]:
    """Yield labs in which the program passes the simplest case."""
    for settings in _other_inputs(lab.assignment.settings):
        for probe in _ways_to_connect(lab.with_settings(settings).hurried(SHORT_LIMIT)):
            if not (drafts := probe.simplest_case()):
                break
            trial = probe.trial(drafts)
            if other := _settings_that_fit(trial.output, probe.task(drafts)):
                strict = probe.with_settings(other)
                strict.seconds = lab.seconds
                both = strict, strict.with_conditions(lenient=True)
                found = next((each for each in both if not each.fails(*drafts)), lab)
                if found.assignment != lab.assignment:
                    yield found
            if trial.answered or other or (trial.outcome == Outcome.TLE and not lab.has_own_files):
                break


def _ways_to_connect(lab: Lab) -> Iterator[Lab]:
    """Yield it as it is, with files in place of streams or the reverse, and with every file."""
    yield lab
    yield lab.with_conditions(file_io=not lab.assignment.conditions.file_io)
    if isinstance(subject := lab.subject, ProgramSubject):
        every_file = lab.with_conditions(lenient=True)
        every_file.subject = ProgramSubject(
            subject.runner, replace(subject.program, own_files=True)
        )
        yield every_file


def _other_inputs(settings: Settings) -> Iterator[Settings]:
    """Yield each form of input, starting with the one that was asked for."""
    yield settings
    blog = make_settings(size=settings.size) if settings.format.rules else settings
    for count_line, size_line, one_based in product((False, True), repeat=3):
        other = blog._replace(one_based=one_based, size_line=size_line, count_line=count_line)
        if other != settings and not (size_line and count_line and one_based):
            yield other
    contests = [make_settings(name, settings.size) for name, form in FORMATS.items() if form.rules]
    yield from (other for other in contests if other != settings)
    yield blog._replace(one_based=True, size_line=True, count_line=True)
    if not settings.size and not settings.size_varies:
        yield from (settings._replace(size=(side, side)) for side in (10, 8, 12))


def _settings_that_fit(output: bytes, task: Task) -> Settings | None:
    """Return settings under which an output is right, be it only with `--lenient`."""
    settings, said = task.settings, list(dict.fromkeys(verdicts_in(output)))
    guesses = [settings]
    if settings.format.has_routes:
        pairs = [settings.words, ("YES", "NO"), *([(said[1], said[0])] if len(said) == 2 else [])]
        for words, route in product(pairs, ("auto", "none")):
            options = {**options_of(settings), "words": words, "route": route}
            with suppress(UsageError):
                guesses.append(make_settings(**options))
    for lenient, guess in product((False, True), guesses):
        right = answer_to(task.data, guess, "none")
        text = tidied(output, right, guess)[0] if lenient else output
        if first_fault(task.source(), [text], guess) is None:
            return guess
    return None
