"""Inputs and whole suites, made from a seed."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from itertools import islice

from llk_judge.core.formats.cases import Draft
from llk_judge.core.formats.draft_values import alphabet
from llk_judge.core.formats.format import Settings
from llk_judge.core.output import answer_to
from llk_judge.core.play.chance import Chance
from llk_judge.core.play.dealing import deal
from llk_judge.core.reader.fields import INT32
from llk_judge.core.reader.sizes import BLOG_SIZE, Size, size_text
from llk_judge.core.settings import arguments_for
from llk_judge.messages.errors import UsageError
from llk_judge.messages.message import Message
from llk_judge.testing.generate.families import FAMILIES, Family
from llk_judge.testing.generate.random_boards import random_game
from llk_judge.testing.generate.settling import settle
from llk_judge.testing.generate.sketches import framed

Input = list[Draft]  # one board, or in the contest formats several

LONGEST_STATED_SIDE = 50  # of the boards under --size-line


def board_size(settings: Settings) -> Size:
    """Return the usual size of a board. Raises UsageError if no case can be made."""
    if settings.rules.empty not in INT32 or (settings.rules.wall or 0) not in INT32:
        raise UsageError(Message("options.not-32-bit"))
    size = settings.size or BLOG_SIZE
    height, width = size
    ring = 2 if settings.rules.border else 0
    if min(size) <= ring or (height - ring) * (width - ring) < 2:
        kind = "playing.no-room-inside" if ring else "playing.no-room"
        raise UsageError(Message(kind, size=size_text(size)))
    return size


def largest_size(settings: Settings) -> Size:
    """Return the most rows and the most columns that a generated board has."""
    if not settings.size_varies:
        return board_size(settings)
    if settings.format.many_cases:
        return settings.format.largest
    return LONGEST_STATED_SIDE, LONGEST_STATED_SIDE


def inside_the_border(settings: Settings) -> Settings:
    """Return the settings for what lies inside a written border, which is its outside ring."""
    if not settings.rules.border:
        return settings
    inner = _size_inside(board_size(settings), settings)
    size = None if settings.size_varies else inner
    return settings._replace(size=size, rules=settings.rules._replace(outside=True, border=False))


def with_border(draft: Draft, settings: Settings) -> Draft:
    """Add the written border, if the settings have one."""
    return framed(draft) if settings.rules.border else draft


def input_text(drafts: Input, settings: Settings) -> str:
    """Return some drafts as one input."""
    return settings.format.write(drafts, settings)


def generate_board(settings: Settings, kinds: int | None, solvable: bool, seed: int) -> str:
    """Return the text of `gen board`: a new board, with no queries."""
    size = settings.size or BLOG_SIZE
    height, width = size
    letters = len(alphabet(settings))
    if settings.letters and kinds is None and height * width > 4 * letters:
        # Four of a kind would need more letters than there are.
        pairs = (height - 2) * (width - 2) // 2
        kinds = min(letters, pairs) if pairs else None
    board = deal(size, kinds=kinds, solvable=solvable, seed=seed, **settings.draft_rules._asdict())
    return input_text([Draft(board.rows, [])], settings._replace(count_line=False))


def generate_case(settings: Settings, queries: int, seed: int) -> str:
    """Return the text of `gen case`: a random board, and so many queries."""
    chance = Chance(seed)
    size = _size_inside(_some_size(settings, chance), settings)
    game = random_game(size, queries, inside_the_border(settings), chance)
    return input_text([with_border(game, settings)], settings)


def family_inputs(
    settings: Settings, chance: Chance, settled: bool = False
) -> dict[str, Iterator[Input]]:
    """Return the inputs of each family. They are made only as they are asked for."""
    return {
        family.name: _inputs(family, settings, Chance(chance.below(2**53)), settled)
        for family in FAMILIES
        if family.applies(settings)
    }


def generate_suite(settings: Settings, seed: int, settled: bool = False) -> dict[str, str]:
    """Return the text of each input by its name, with the easy ones first."""
    suite: dict[str, str] = {}
    for name, made in family_inputs(settings, Chance(seed), settled).items():
        texts = [input_text(drafts, settings) for drafts in made]
        for number, text in enumerate(texts, 1):
            suffix = f"-{number}" if len(texts) > 1 else ""
            suite[f"{len(suite) + 1:02}-{name}{suffix}"] = text
    return suite


def suite_files(settings: Settings, seed: int, settled: bool = False) -> dict[str, str]:
    """Return the files of `gen suite` by their names: NAME.in, NAME.out and any NAME.args."""
    files = {}
    arguments = shlex.join(arguments_for(settings))
    for name, text in generate_suite(settings, seed, settled).items():
        files[f"{name}.in"] = text
        files[f"{name}.out"] = answer_to(text.encode(), settings)
        if arguments:
            files[f"{name}.args"] = arguments + "\n"
    return files


def _size_inside(size: Size, settings: Settings) -> Size:
    return (size[0] - 2, size[1] - 2) if settings.rules.border else size


def _some_size(settings: Settings, chance: Chance) -> Size:
    """Return the size of the next board, which is random where a size line states it."""
    if settings.size_line and not settings.size:
        return chance.between(10, 16), chance.between(10, 16)
    return board_size(settings)


def _inputs(family: Family, settings: Settings, chance: Chance, settled: bool) -> Iterator[Input]:
    """Yield the inputs of one family: one for each board, or in a contest one for them all."""

    def drafts(size: Size) -> Iterator[Draft]:
        inner = inside_the_border(settings)
        made = family.make(_size_inside(size, settings), inner, chance)
        if settled:
            made = (settle(draft, inner, chance) for draft in made)
        with_queries = (with_border(draft, settings) for draft in made if draft.queries)
        return islice(with_queries, family.boards)

    sizes = [family.size or _some_size(settings, chance)]
    if not settings.format.many_cases:
        yield from ([draft] for draft in drafts(sizes[0]))
        return
    if not settings.size and not family.size:
        # A smaller board after a larger one shows what a program fails to clear between cases.
        sizes.append((chance.between(5, 8), chance.between(6, 12)))
    boards = [part for size in sizes for draft in drafts(size) for part in _split(draft, settings)]
    if boards:
        yield boards


def _split(draft: Draft, settings: Settings) -> list[Draft]:
    """Return copies of a board that share its queries, with no more each than the format allows."""
    step = settings.format.most_queries or len(draft.queries)
    starts = range(0, len(draft.queries), step)
    return [Draft(draft.rows, draft.queries[start : start + step]) for start in starts]
