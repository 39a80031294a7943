"""`check_text`. The other tests of the core all go through `judge_text`."""

import pytest

from llk_judge import InputError, check_text
from tests.helpers import fill, lines, llk

PROBLEM = lines("0 0 0 / 1 2 1 / 0 0 0 / 1 0 1 2")
OVER = lines("Succeed! / (1,0) / (0,0) / (0,1) / (0,2) / (1,2)")  # up comes first, so this is ours
UNDER = OVER.replace("(0,", "(2,")


@pytest.mark.parametrize(
    ("output", "options", "code"),
    [
        (OVER, {}, "AC"),
        (UNDER, {}, "AC"),
        (OVER, {"exact": True}, "AC"),
        (UNDER, {"exact": True}, "WA"),
        (OVER, {"turns": 1}, "WA"),
        ("Failed!", {}, "WA"),
        ("", {}, "PE"),
        ("\ud800", {}, "PE"),
        ("Y", {"words": "Y,N"}, "PE"),
        ("Y", {"words": ("Y", "N"), "route": "none"}, "AC"),
    ],
)
def test_the_code_and_the_truth_of_a_result(output, options, code):
    result = check_text(PROBLEM, output, **options)
    assert (result.code, result.ok, bool(result)) == (code, code == "AC", code == "AC")


def test_bytes_are_read_as_files_are():
    assert check_text(PROBLEM.encode("utf-16"), OVER.replace("\n", "\r\n").encode())


@pytest.mark.parametrize("output", [OVER, "Failed!\n", "yes\n"])
def test_the_message_is_what_the_command_prints(output, tmp_path):
    done = llk("check", "in", "out", cwd=fill(tmp_path, {"in": PROBLEM, "out": output}))
    assert check_text(PROBLEM, output).message + "\n" == done.stderr


def test_bad_input_raises_even_after_a_wrong_answer():
    with pytest.raises(InputError, match="line 5"):
        check_text(PROBLEM + "1 0 x 2", "Failed!")


@pytest.mark.parametrize("options", [{"format": "hdu1175", "turns": 3}, {"route": "cells"}])
def test_options_that_make_no_sense_raise(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        check_text(PROBLEM, OVER, **options)


@pytest.mark.parametrize("name", ["outsdie", "json"])
def test_a_keyword_that_check_lacks_is_not_ignored(name):
    with pytest.raises(TypeError, match=name):
        check_text(PROBLEM, OVER, **{name: True})
