"""Whose fault a failed build is: the program's, perhaps ours, or the machine's."""

import shutil

import pytest

from llk_judge.testing.run.limits import Limits
from llk_judge.testing.run.trial import Conditions
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains import workbench
from llk_judge.testing.toolchains.programs import (
    CompileError,
    MachineError,
    UnsureBuildError,
    make_recipe,
)
from tests.helpers import fill, needs_compiler, posix_only
from tests.testing.toolchains.common import build_error, prepared, put_first_on_path

CANNOT_FINISH = [
    "kill -9 $$",
    "echo 'gcc: fatal error: Killed signal terminated program cc1' >&2",
    "echo 'virtual memory exhausted: Cannot allocate memory' >&2",
    "echo 'gcc: fatal error: vfork: Resource temporarily unavailable' >&2",
]


def gcc_fails_on_a_c(monkeypatch, tmp_path, script):
    """Let gcc fail on the file a.c alone."""
    script = f'case "$*" in */a.c*) {script}; exit 1;; esac; exec {shutil.which("gcc")} "$@"'
    put_first_on_path(monkeypatch, tmp_path / "tools", {"gcc": script})


@posix_only
@pytest.mark.parametrize(
    "script",
    [*CANNOT_FINISH, "echo 'a.c:1:1: fatal error: stdio.h: No such file' >&2", "echo ?"],
    ids=range(6),
)
def test_a_compiler_that_fails_on_a_right_program_too(tmp_path, monkeypatch, script):
    put_first_on_path(monkeypatch, tmp_path / "tools", {"gcc": f"{script}; exit 1"})
    with pytest.raises(MachineError, match=r"a right program fails with .*gcc"):
        prepared(tmp_path, {"a.c": "int main() {}"})


@posix_only
@needs_compiler
@pytest.mark.parametrize("script", CANNOT_FINISH, ids=range(4))
def test_a_compiler_that_cannot_finish_one_program(tmp_path, monkeypatch, script):
    gcc_fails_on_a_c(monkeypatch, tmp_path, script)
    error = build_error(tmp_path, {"a.c": "int main() {}"})
    assert isinstance(error, UnsureBuildError) and "could not finish" in str(error)


@posix_only
def test_a_build_that_passes_our_limit_of_time(tmp_path, monkeypatch):
    monkeypatch.setattr(workbench, "BUILD_LIMITS", Limits(seconds=0.1))
    recipe = make_recipe("sh {source}", "true")
    source = fill(tmp_path, {"a.sh": "sleep 30"}) / "a.sh"
    with pytest.raises(UnsureBuildError, match="ran for over"):
        Runner(Conditions(), tmp_path).builder().follow(recipe, source)


@needs_compiler
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.c", 'int main() {\nputs("out of memory") }'),
        ("a.c", "#error gcc: fatal error: Killed signal terminated program cc1"),
        ("out of memory.c", "int main() { oops; }"),
        ("No space left.c", "void shwo(void);\nint main() { shwo(); }"),
        ("Cannot allocate memory.py", "print(1 1)"),
    ],
    ids=range(5),
)
def test_a_mistake_is_the_programs_whatever_words_it_has_printed(tmp_path, name, code):
    assert type(build_error(tmp_path, {name: code})) is CompileError
