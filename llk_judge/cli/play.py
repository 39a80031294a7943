"""`moves`, `hint`, `shuffle` and `solve`, which act on the board that a file's queries leave."""

from __future__ import annotations

import sys

import click

from llk_judge.cli.console import NEGATIVE, UNDECIDED, print_message, print_note, reading
from llk_judge.cli.display import progress_line
from llk_judge.cli.options import (
    Command,
    board_options,
    chosen_seed,
    file_argument,
    seconds_option,
    seed_option,
    solvable_option,
)
from llk_judge.core.formats.format import Settings
from llk_judge.core.play import dealing, hinting, solving
from llk_judge.core.replay import final_case, reads_back
from llk_judge.core.rules.board import Board
from llk_judge.messages.message import Message, Option


def _final_board(file: str | None, settings: Settings) -> Board:
    """Return the board as a file's queries leave it."""
    with reading(file) as source:
        return final_case(source, settings).board


def _report_no_move(board: Board) -> int:
    """Say that the board is dead or cleared, and return the exit status for that."""
    print_message(Message("playing.dead" if board.count_tiles() else "playing.cleared"))
    return NEGATIVE


@click.command(cls=Command, short_help="List every legal move.")
@file_argument
@board_options
def moves(file: str | None, settings: Settings) -> int:
    """List every legal move once, as query lines in reading order, on the board as the file's
    queries leave it. The exit status is 1 if there is none.

    \b
    Example: llk-judge moves board.txt
    """
    board = _final_board(file, settings)
    listed = False
    for move in board.moves():
        sys.stdout.write(settings.queries_text([move]))
        listed = True
    return 0 if listed else _report_no_move(board)


@click.command(cls=Command, short_help="Print one legal move.")
@file_argument
@board_options
def hint(file: str | None, settings: Settings) -> int:
    """Print one legal move on the board as the file's queries leave it, or say that the board is
    dead or cleared, with exit status 1.

    A legal move can still lose the game: solve finds moves that win.

    \b
    Example: llk-judge hint board.txt
    """
    board = _final_board(file, settings)
    move = hinting.hint(board)
    if move is None:
        return _report_no_move(board)
    sys.stdout.write(settings.queries_text([move]))
    return 0


@click.command(cls=Command, short_help="Rearrange the tiles so that a move exists.")
@file_argument
@solvable_option
@seed_option
@board_options
def shuffle(file: str | None, solvable: bool, seed: int | None, settings: Settings) -> int:
    """Print the tiles that the file's queries leave, rearranged over the same cells so that a
    move exists. The exit status is 1 if that is impossible.

    \b
    Example: llk-judge shuffle dead.txt --solvable > board.txt
    """
    with reading(file) as source:
        case = final_case(source, settings)
    try:
        board = dealing.shuffle(case.board, solvable=solvable, seed=chosen_seed(seed))
    except dealing.ShuffleError as error:
        print_message(error.naming(settings.tile_text))
        return NEGATIVE
    size_line = f"{board.height} {board.width}\n" if case.size_line else ""
    sys.stdout.write(size_line)
    sys.stdout.writelines(map(settings.row_text, board.values))
    if not reads_back(size_line, board, settings):
        print_note(Message("playing.read-back", option=Option("size", board.size)))
    return 0


@click.command(cls=Command, short_help="Print moves that clear the board.")
@file_argument
@seconds_option("--seconds", "S", solving.DEFAULT_SECONDS, "Give up after this long.")
@board_options
def solve(file: str | None, seconds: float, settings: Settings) -> int:
    """Print query lines that clear the board as the file's queries leave it. The exit status is 1
    if the board is proved unsolvable, and 3 if time runs out first.

    \b
    Example: llk-judge solve board.txt > moves.txt
             cat board.txt moves.txt | llk-judge --route none
    """
    board = _final_board(file, settings)
    with progress_line() as show:

        def progress(used: float) -> None:
            show(Message("playing.searching", used=int(used), seconds=seconds))

        solution = solving.solve(board, seconds=seconds, progress=progress)
    if solution.status != "solved":
        print_message(solving.why_unsolved(board, solution, settings.tile_text))
        return UNDECIDED if solution.status == "undecided" else NEGATIVE
    sys.stdout.write(settings.queries_text(solution.moves))
    return 0
