"""Was the program written for another form of input and output?"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product

from llk_judge.core.check.checker import first_fault
from llk_judge.core.check.lenience import tidied
from llk_judge.core.check.output import verdicts_in
from llk_judge.core.formats.format import Settings
from llk_judge.core.output import answer_to
from llk_judge.core.reader.sizes import size_text
from llk_judge.core.settings import FORMATS, make_settings, options_of
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message, quoted
from llk_judge.testing.diagnose import assignments
from llk_judge.testing.diagnose.findings import Diagnosis
from llk_judge.testing.diagnose.lab import Lab, ProgramSubject
from llk_judge.testing.generate.suites import Input
from llk_judge.testing.run.outcome import Outcome
from llk_judge.testing.run.trial import Task

SHORT_LIMIT = 0.6  # seconds for a run on input that the program may be unable to read
USUAL_SIDES = (10, 8, 12)  # of the square boards that assignments have


def other_form(lab: Lab) -> Diagnosis | None:
    """Find other options under which it passes a suite, or else at least the simplest case."""
    best = None
    passed = 0
    with suppress(TimeoutError):
        for candidate in _forms_that_fit(lab):
            if best is None:
                best = candidate  # the fallback, in case none passes a suite
            with_its_rule = assignments.with_its_own_rule(candidate) or candidate
            passed = assignments.passes_a_suite(with_its_rule)
            if passed:
                best = with_its_rule
                break
    if best is None:
        return None
    evidence = Message("evidence.other-form", ways=differences(lab, best))
    return Diagnosis("input-output", evidence, best.assignment, passed)


def _forms_that_fit(lab: Lab) -> Iterator[Lab]:
    """Yield labs, other than this one, in which the program passes the simplest case."""
    for settings in _other_inputs(lab.assignment.settings):
        for probe in _ways_to_connect(lab.with_settings(settings).hurried(SHORT_LIMIT)):
            drafts = probe.simplest_case()
            if not drafts:
                break
            trial = probe.trial(drafts)
            fitting = _settings_that_fit(trial.output, probe.task(drafts))
            if fitting:
                found = _passing_lab(probe.with_settings(fitting), drafts, lab.seconds)
                if found and found.assignment != lab.assignment:
                    yield found
            hangs = trial.outcome == Outcome.TLE and not lab.has_own_files
            if fitting or trial.answered or hangs:
                break  # it does read this way, so files would change nothing


def _passing_lab(lab: Lab, drafts: Input, seconds: float) -> Lab | None:
    """Return this lab, with `--lenient` if need be, if the program passes there in `seconds`."""
    lab.seconds = seconds
    for candidate in (lab, lab.with_conditions(lenient=True)):
        if not candidate.fails(*drafts):
            return candidate
    return None


def _ways_to_connect(lab: Lab) -> Iterator[Lab]:
    """Yield a lab for each way in which a program may get its input and give its output.

    First as it was asked, then with `--file-io` switched, and then with `own_files`.
    """
    yield lab
    yield lab.with_conditions(file_io=not lab.assignment.conditions.file_io)
    if isinstance(lab.subject, ProgramSubject):
        program = replace(lab.subject.program, own_files=True)
        subject = ProgramSubject(lab.subject.runner, program)
        yield lab.with_conditions(lenient=True).with_subject(subject)


def _other_inputs(settings: Settings) -> Iterator[Settings]:
    """Yield each form of input, starting with the one that was asked for."""
    yield settings
    # A format with rules of its own is a contest's. The variations start from the blog's format.
    blog = make_settings(size=settings.size) if settings.format.rules else settings
    # This one also fits a contest's input of one case, so the contests come before it.
    like_a_contest = blog._replace(one_based=True, size_line=True, count_line=True)
    for count_line, size_line, one_based in product((False, True), repeat=3):
        other = blog._replace(one_based=one_based, size_line=size_line, count_line=count_line)
        if other not in (settings, like_a_contest):
            yield other
    if not settings.rules.border:  # a contest's boards have tiles on their outermost ring
        for name, format in FORMATS.items():
            if format.rules and format is not settings.format:
                yield make_settings(name, settings.size)
    yield like_a_contest
    if not settings.size and not settings.size_varies:
        for side in USUAL_SIDES:
            yield settings._replace(size=(side, side))


def _settings_that_fit(output: bytes, task: Task) -> Settings | None:
    """Return settings under which an output is right, be it only with `--lenient`."""
    guesses = [task.settings, *_other_outputs(task.settings, output)]
    for lenient, guess in product((False, True), guesses):
        text = output
        if lenient:
            text, _ = tidied(output, answer_to(task.data, guess, "none"), guess)
        if first_fault(task.source(), [text], guess) is None:
            return guess
    return None


def _other_outputs(settings: Settings, output: bytes) -> list[Settings]:
    """Return these settings with each likely pair of verdicts, with routes and without."""
    if not settings.format.has_routes:
        return []
    pairs = [settings.words, ("YES", "NO")]
    said = list(dict.fromkeys(verdicts_in(output)))
    if len(said) == 2:
        no, yes = said  # the first query of the simplest case fails
        pairs.append((yes, no))
    guesses = []
    for words, route in product(pairs, ("auto", "none")):
        options = {**options_of(settings), "words": words, "route": route}
        with suppress(UsageError):  # what it said cannot be a verdict
            guesses.append(make_settings(**options))
    return guesses


def differences(asked: Lab, found: Lab) -> list[Message]:
    """Say how a program's input and output, which `found` describes, are not as asked."""
    ways = _differences_of_form(asked.assignment.settings, found.assignment.settings)
    ours, its = asked.assignment.conditions, found.assignment.conditions
    if its.file_io != ours.file_io:
        ways.append(Message("evidence.way-files" if its.file_io else "evidence.way-streams"))
    elif its.lenient != ours.lenient:
        ways.append(Message("evidence.way-files" if found.has_own_files else "evidence.way-text"))
    return ways


def _differences_of_form(ours: Settings, its: Settings) -> list[Message]:
    if its.format is not ours.format:
        return [Message("evidence.way-format", name=its.format.name)]
    ways = []
    for name in ("one_based", "size_line", "count_line", "verdicts_only"):
        if getattr(its, name) and not getattr(ours, name):
            ways.append(Message(f"evidence.way-{name}"))
        elif getattr(ours, name) and not getattr(its, name):
            ways.append(Message(f"evidence.way-no-{name}"))
    if its.words and its.words != ours.words:
        ways.append(Message("evidence.way-words", words=[quoted(word) for word in its.words]))
    if its.size and its.size != ours.size:
        ways.append(Message("evidence.way-size", size=size_text(its.size)))
    return ways
