"""`check`: the judge of outputs, as online judges call it."""

from __future__ import annotations

import click

from llk_judge.cli.console import language, print_error, print_note
from llk_judge.cli.options import (
    ANY_PATH,
    Command,
    exact_option,
    game_options,
    note_unused_args,
    verdicts_option,
)
from llk_judge.core.check.calls import answer_call
from llk_judge.core.check.protocols import PROTOCOLS
from llk_judge.core.formats.format import Settings
from llk_judge.messages.errors import Note, Notes, UsageError
from llk_judge.messages.message import Message


@click.command(
    cls=Command,
    context_settings={"ignore_unknown_options": True},
    short_help="Say whether an output is right for an input.",
)
@click.argument("paths", nargs=-1, metavar="IN OUT [ANS]", type=ANY_PATH)
@click.option(
    "--protocol",
    type=click.Choice(list(PROTOCOLS)),
    default="testlib",
    show_default=True,
    help="How the judge that calls us orders the files and reads the result.",
)
@click.option("-appes", "-APPES", "as_xml", is_flag=True, hidden=True)  # testlib's flag
@exact_option
@verdicts_option
@game_options
def check(
    paths: tuple[str, ...], protocol: str, as_xml: bool, exact: bool, settings: Settings
) -> int:
    """Replay IN, and accept OUT if every verdict is right and every route is legal.

    ANS, the jury's answer, is checked as well. One of the files may be - for standard input.

    \b
    Protocol  Arguments                          Right  Wrong  Malformed  Our fault
    testlib   IN OUT [ANS [REPORT]]              0      1      2          3
    hustoj    IN ANS OUT                         0      1      2          3
    kattis    IN ANS FEEDBACK_DIR, OUT on stdin  42     43     43         3

    \b
    Example: ./solution < input.txt | llk-judge check input.txt -
    """
    files = paths[:3] if protocol == "kattis" else paths  # DOMjudge may append any flags
    for word in files:
        if word.startswith("-") and word != "-":
            raise UsageError(Message("cli.no-option", found=word))
    notes: list[Note] = []  # shown last, since an online judge reads our first line
    chosen = PROTOCOLS[protocol]
    status, text = answer_call(
        chosen, paths, settings, language(), exact, Notes(notes.append), as_xml
    )
    print_error(text)
    for note in notes:
        print_note(note)
    if status != chosen.accepted:
        note_unused_args(paths[0], settings)
    return status
