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
from llk_judge.testing.toolchains.projects import project_of
from tests.helpers import fill, needs_compiler, posix_only
from tests.testing.toolchains.common import (
    SAY,
    STDIO,
    build_error,
    built_and_run,
    needs_java,
    prepared,
    put_first_on_path,
)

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


LINK = 'void say(void) { puts("Failed!"); }'
WITH_HEADER = {
    "main.c": '#include "link.h"\nint main() { say(); }',
    "link.h": f"{STDIO}void say(void);",
}
WITH_CLASS = {
    "main.cpp": '#include "board.h"\nint main() { Board().show(); }',
    "board.h": "struct Board {\n  void show();\n};",
}
SHOW = '#include "board.h"\nvoid Board::show() { %s }'


def error_of_hand_in(tmp_path, files):
    """Build the first file as `grade` does, with all the others at hand."""
    paths = [fill(tmp_path / "ann", files) / name for name in files]
    with pytest.raises(CompileError) as caught:
        Runner(Conditions(), tmp_path).builder().build(project_of(paths[0], paths))
    return caught.value


@pytest.mark.slow
@needs_compiler
@pytest.mark.parametrize(
    ("files", "among"),
    [
        ({**WITH_HEADER, "link2.c": LINK, "link_old.c": LINK}, "link2.c, link_old.c"),
        ({**WITH_HEADER, "link2.c": LINK, "link_old.c": f"{LINK} oops"}, "link2.c, link_old.c"),
        ({**WITH_HEADER, "new/link.c": LINK, "old/link.c": LINK}, "new/link.c, old/link.c"),
        ({**WITH_CLASS, "b1.cpp": SHOW % "", "b2.cpp": SHOW % ""}, "b1.cpp, b2.cpp"),
        ({**WITH_CLASS, "board.cpp": SHOW % "?", "b2.cpp": SHOW % ""}, "b2.cpp, board.cpp"),
        ({"a.c": "extern int n; int main() { return n; }", "n.c": "int n;", "x.c": "?"}, "x.c"),
        ({"a.c": '#include "b.h"\nint main() {}', "x/b.h": "?", "y/b.h": ""}, "x/b.h, y/b.h"),
        (
            {
                **WITH_HEADER,
                "link.c": f"{LINK}\n#ifdef TEST\n#include <stdio.h>\nint main() {{}}\n#endif",
            },
            "link.c, main.c",
        ),
        pytest.param(
            {"A.java": "class A { B b; }", "B.java": "class B { ? }", "B2.java": "class B {}"},
            "B.java, B2.java",
            marks=needs_java,
        ),
    ],
    ids=range(9),
)
def test_our_choice_of_files_may_be_why(tmp_path, files, among):
    error = error_of_hand_in(tmp_path, files)
    assert isinstance(error, UnsureBuildError) and f"our choice among {among}:" in str(error)


@pytest.mark.slow
@needs_compiler
@pytest.mark.parametrize(
    "files",
    [
        {**WITH_HEADER, "link.c": f"{LINK} oops", "notes.c": "void other() {}"},
        {**WITH_HEADER, "main.c": "int main() { oops; }", "link2.c": LINK, "link_old.c": LINK},
        {**WITH_HEADER, "other.c": "void other() {}", "v1.c": f"{LINK} int main() {{}}"},
        {
            **WITH_CLASS,
            "board.h": WITH_CLASS["board.h"] + "int n;",
            "board.cpp": SHOW % "",
            "x.cpp": "",
        },
    ],
    ids=["in-the-only-supplier", "in-main", "defined-nowhere", "a-variable-in-a-header"],
)
def test_a_mistake_that_no_choice_of_files_would_mend(tmp_path, files):
    assert type(error_of_hand_in(tmp_path, files)) is CompileError


def test_a_file_that_is_no_code_comes_along_if_it_is_included(tmp_path):
    files = {"a.c": '#include "table.txt"', "table.txt": "int main() {}", "notes.txt": ""}
    paths = [fill(tmp_path, files) / name for name in files]
    assert project_of(paths[0], paths).files == tuple(paths[:2])


LONG_NAME = "😀" * 70 + ".txt"  # too many bytes for a file's name


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": f'name = "{LONG_NAME}"\nother = "{"图" * 90}.txt"\nprint("Failed!")'},
        {"a.py": f'if False:\n    import {"图" * 90}\nprint("Failed!")'},
        pytest.param(
            {"a.c": f"#if 0\n#include <{'A' * 300}.h>\n#endif\nint main() {{ bool b; {SAY} }}"},
            marks=needs_compiler,
        ),
    ],
    ids=["string", "import", "include"],
)
def test_a_name_that_no_file_can_have(tmp_path, files):
    built_and_run(tmp_path, files)
