"""Is the program wrong, or was it written for another assignment?"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from llk_judge.core.check.checker import first_fault
from llk_judge.core.check.lenience import tidied
from llk_judge.core.formats.cases import Draft
from llk_judge.core.formats.format import Settings
from llk_judge.core.output import answer_to
from llk_judge.core.play.chance import Chance
from llk_judge.core.reader.decoding import decode_line
from llk_judge.core.settings import FORMATS, make_settings, options_of
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.testing.cases.sketches import packed, sketch
from llk_judge.testing.cases.suites import family_inputs
from llk_judge.testing.diagnose.lab import Diagnosis, Lab
from llk_judge.testing.outcome import Outcome
from llk_judge.testing.run.trial import Task

QUICK = 0.6  # seconds for a run on input that the program may well choke on

# Two pairs in a straight line, and two queries that fail for more than one reason.
_SIMPLEST = sketch("A.B#X ##### C.D#Y", "AY AB CX CD")
_TWICE = sketch("AB", "AB AB")
_OVER_THE_EDGE = sketch("A#B")


def simplest_case(lab: Lab) -> list[Draft]:
    """Return an input that any program for this assignment gets right, if the board has room."""
    return list(packed([_SIMPLEST], lab.size, margin=1))


def other_assignment(lab: Lab) -> Diagnosis | None:
    """Find other options under which the program passes the simplest case, and best a suite."""
    first = None
    with suppress(TimeoutError):
        for other in _other_forms(lab):
            first = first or other
            other = with_another_rule(other) or other
            if passed := passes_a_suite(other):
                evidence = Message("evidence.right-otherwise", count=passed)
                return Diagnosis("input-output", evidence, other.assignment)
    if first is None:
        return None
    return Diagnosis("input-output", Message("evidence.starts-otherwise"), first.assignment)


def with_another_rule(lab: Lab) -> Lab | None:
    """Return a lab whose ring, or whose way with matched tiles, suits the program better."""
    settings = lab.assignment.settings
    if settings.format.rules or settings.rules.gravity:
        return None
    rules = settings.rules
    if any(map(lab.fails, packed([_TWICE], lab.size, margin=1))):
        rules = rules._replace(keep_tiles=not rules.keep_tiles)
    if any(map(lab.fails, packed([_OVER_THE_EDGE], lab.size, margin=0))):
        rules = rules._replace(outside=not rules.outside)
    return lab.under(settings._replace(rules=rules)) if rules != settings.rules else None


def passes_a_suite(lab: Lab) -> int:
    """Return how many cases the program passes while time lasts, or 0 if it fails one."""
    passed = 0
    with suppress(TimeoutError):
        for inputs in family_inputs(lab.settings, Chance(1)).values():
            for drafts in inputs:
                if lab.fails(*drafts):
                    return 0
                passed += 1
    return passed


def _other_forms(lab: Lab) -> Iterator[Lab]:
    """Yield labs in which the program passes the simplest case."""
    for settings in _other_inputs(lab.assignment.settings):
        for probe in _ways_to_connect(lab.under(settings)):
            probe.seconds = min(lab.seconds, QUICK)
            if not (drafts := simplest_case(probe)):
                break
            trial = probe.trial(drafts)
            if other := _reading_of(trial.output, probe.task(drafts)):
                strict = probe.under(other)
                lenient = probe.under(other, replace(probe.assignment.conditions, lenient=True))
                strict.seconds = lenient.seconds = lab.seconds
                passing = (each for each in (strict, lenient) if not each.fails(*drafts))
                if (found := next(passing, lab)).assignment != lab.assignment:
                    yield found
            if (
                trial.answered
                or other
                or (trial.outcome == Outcome.TLE and not lab.program.own_files)
            ):
                break


def _ways_to_connect(lab: Lab) -> Iterator[Lab]:
    """Yield it as it is, with files in place of streams or the reverse, and with every file."""
    settings, conditions = lab.assignment.settings, lab.assignment.conditions
    yield lab.under(settings)
    yield lab.under(settings, replace(conditions, file_io=not conditions.file_io))
    every_file = lab.under(settings, replace(conditions, lenient=True))
    every_file.program = replace(lab.program, own_files=True)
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


def _reading_of(output: bytes, task: Task) -> Settings | None:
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


def verdicts_in(output: bytes) -> list[str]:
    lines = [decode_line(line).strip() for line in output.splitlines()]
    return [line for line in lines if line and not re.match(r"\(\s*-?\d", line)]
