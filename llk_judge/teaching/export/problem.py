"""What every package is made of, whichever judge it is for."""

from __future__ import annotations

from dataclasses import dataclass

from llk_judge.core.formats.format import Settings
from llk_judge.core.output import answer_to
from llk_judge.core.reader.sizes import size_text
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.teaching.export.solutions import MISTAKES, Example, example
from llk_judge.testing.generate.suites import board_size, generate_case, generate_suite

MEGABYTES = 512
SAMPLE_QUERIES = 5


@dataclass(frozen=True, kw_only=True)
class Problem:
    """The settings, the inputs and the wrong solutions of a package."""

    name: str
    settings: Settings
    language: str
    seed: int
    sample: str
    suite: dict[str, str]
    wrong_solutions: list[Example]

    def answer(self, text: str) -> str:
        return answer_to(text.encode(), self.settings)


def make_problem(name: str, settings: Settings, language: str, seed: int) -> Problem:
    """Generate a problem. Raise UsageError if its board is too small to catch wrong solutions."""
    suite = generate_suite(settings, seed)
    small = settings._replace(size=(5, 6)) if settings.size_varies else settings
    # A package may list only wrong solutions that fail. On a narrow board or under another rule,
    # some mistakes never show.
    wrong = [example(settings, mistake) for mistake in _mistakes_under(settings)]
    caught = [solution for solution in wrong if solution.fails_any(suite.values(), settings)]
    if len(caught) < 2:
        raise UsageError(Message("exporting.too-small", size=size_text(board_size(settings))))
    return Problem(
        name=name,
        settings=settings,
        language=language,
        seed=seed,
        sample=generate_case(small, SAMPLE_QUERIES, seed),
        suite=suite,
        wrong_solutions=caught,
    )


def _mistakes_under(settings: Settings) -> list[str]:
    """Return the mistakes that a solution can make under these settings."""
    if not settings.format.has_kinds:
        return ["shortest_path_first", "stops_at_visited_cells"]
    if settings.rules.turns != 2:
        return [mistake for mistake in MISTAKES if mistake != "one_turn_only"]
    return list(MISTAKES)
