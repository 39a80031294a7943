"""Coverage-guided fuzzing of the two readers. Needs atheris, and is no part of the test suite.

usage: python -m tests.fuzz input|output [libFuzzer's options and corpus folders]
"""

import sys

import atheris

with atheris.instrument_imports(include=["llk_judge"]):
    from llk_judge.core.check.checker import first_fault
    from llk_judge.core.check.lenience import tidied
    from llk_judge.core.output import Printing, judge_source
    from llk_judge.core.reader.source import Source
    from llk_judge.core.settings import FORMATS, make_settings
    from llk_judge.messages.errors import InputError, Notes
    from llk_judge.messages.message import LANGUAGES

BOARD = "1 0 2 1\n0 0 0 0\n2 3 0 2\n"
QUERIES = "1 1 1 4\n3 1 3 4\n1 3 3 4\n"


def is_plain(text):
    return text.replace("\xa0", "").replace("\u3000", "").isprintable()


def judged(chunks, game, style):
    output, notes = [], []
    try:
        output += judge_source(Source(chunks, Notes(notes.append), style.strict), game, style)
    except InputError as error:
        assert error.line >= 1 and is_plain(str(error))
        output.append(f"error in line {error.line}")
    assert all(is_plain(note.message.text(each)) for note in notes for each in LANGUAGES)
    return output


def fuzz_input(data):
    """Only InputError may come out, and how the bytes arrive must make no difference."""
    forms = [{"letters": True}, {"size_line": True, "count_line": True}]
    for options in [*({"format": name} for name in FORMATS), *forms]:
        for size, strict in ((None, False), ((2, 3), False), ((2, 3), True)):
            game, style = make_settings(size=size, **options), Printing(strict=strict)
            pieces = [data[start : start + 3] for start in range(0, len(data), 3)]
            assert judged([data], game, style) == judged(pieces, game, style)


def fuzz_output(data):
    """Nothing may come out but a verdict, and its message is one line of plain text."""
    for name, form in FORMATS.items():
        text = f"3 4\n{BOARD}3\n{QUERIES}" if form.many_cases else BOARD + QUERIES
        text = text if form.has_kinds else "4 3\nX X\n\nXX X\n1 1 3 1\n0 0 0 0\n"
        for exact in (False, True):
            game = make_settings(name, (3, 4), one_based=True)
            fault = first_fault(Source([text.encode()]), [data], game, exact=exact)
            tidied(data, "Succeed!", game)
            assert not fault or is_plain(str(fault.message))


if __name__ == "__main__":
    atheris.Setup(sys.argv, {"input": fuzz_input, "output": fuzz_output}[sys.argv.pop(1)])
    atheris.Fuzz()
