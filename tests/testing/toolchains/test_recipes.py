"""The user's own commands, and the paths in them."""

import os

import pytest

from llk_judge.testing.run.sandbox import open_sandbox
from llk_judge.testing.run.trial import Conditions
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.programs import Recipe, anchored, make_recipe
from tests.helpers import fill, needs_compiler, posix_only
from tests.testing.toolchains.common import SAY, STDIO, TASK

FILES = ["inc/a.h", "lib/x.jar", "a.jar", "b.jar", "make.sh", "input.txt"]
FOLDERS_BY_CHANCE = ["build/a", "c/a", "m/a", "2/a", "Main/a"]


@pytest.mark.parametrize(
    "command",
    [
        "gcc -I <inc> -L <lib>",
        "gcc -I<inc> -L<lib> {source}",
        "gcc -I<./inc>",
        "gcc -isystem <inc> -iquote<lib>",
        "gcc -include <inc/a.h> -Wl,-rpath,<./lib>",
        f"java -cp <a.jar>{os.pathsep}<b.jar>{os.pathsep}{{exe}} Main",
        f"java -classpath <lib>/*{os.pathsep}<inc> -ea Main",
        "java --class-path=<lib> @<make.sh>",
        "mcs -r:<a.jar>",
        "<./make.sh> {source} <./inc>",
        "sh <make.sh> <inc/>",
        "go build -o {exe}",
        "gcc -O2 -x c -lm -std=c99 -Iabsent -I absent input.txt",
    ],
    ids=range(13),
)
def test_the_paths_that_a_command_names(tmp_path, monkeypatch, command):
    """Each path is marked as <path>."""
    monkeypatch.chdir(fill(tmp_path, dict.fromkeys(FILES + FOLDERS_BY_CHANCE, "")))
    marked = [part.partition(">")[0] for part in command.split("<")[1:]]
    words = command.replace("<", "").replace(">", "").split()
    assert Recipe(words, words).paths() == [tmp_path / name for name in marked]
    expected = command.split()
    for name in marked:
        expected = [word.replace(f"<{name}>", str(tmp_path / name)) for word in expected]
    assert anchored(words) == expected
    assert anchored(expected) == expected


def test_a_script_in_a_word_stays_as_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert anchored(["sh", "-c", "cut -d, -f1,."]) == ["sh", "-c", "cut -d, -f1,."]


@needs_compiler
@posix_only
@pytest.mark.parametrize("option", ["-I inc", "-Iinc"])
def test_a_folder_of_headers_is_found(tmp_path, monkeypatch, sandbox, option):
    files = {
        "inc/say.h": f"{STDIO}#define SAY {SAY}",
        "a.c": "#include <say.h>\nint main() { SAY }",
    }
    monkeypatch.chdir(fill(tmp_path / "course", files))
    scratch = fill(tmp_path / "scratch", {"empty": ""})
    runner = Runner(Conditions(), scratch, sandbox=open_sandbox([]) if sandbox else None)
    program = runner.prepare(["a.c"], make_recipe(f"gcc {option} {{source}} -o {{exe}}", None))
    assert runner.trial(program, TASK).outcome.code == "AC"
