"""What a failed build says, how soon, and whom it blames."""

import re
import shutil

import pytest

from tests.helpers import fill, llk, needs_compiler, posix_only
from tests.testing.toolchains.common import (
    PROBLEM,
    STD,
    build_error,
    needs_java,
    put_first_on_path,
)


@needs_compiler
def test_the_error_shown_is_the_real_one_without_its_path(tmp_path, compiler):
    error = build_error(tmp_path, {"deep/我的.cpp": "#include <conio.h>\nint main() {\n  oops;\n}"})
    assert re.match(r"does not build: 我的.cpp:3:3: error: .*oops", str(error))
    assert re.match(r"我的.cpp:3:3: error: .*\n.*  oops;\n.*  \^", error.log)


@needs_compiler
def test_a_quoted_line_that_says_error_is_not_the_error(tmp_path):
    source = '#warning see below\nchar c[2] = "Error: none";\nint main() { oops; }'
    assert re.match(
        r"does not build: a.c:3:\d+: error: .*oops", str(build_error(tmp_path, {"a.c": source}))
    )


@needs_compiler
def test_only_the_first_errors_are_shown(tmp_path):
    error = build_error(tmp_path, {"a.c": "".join(f"int a{n} = b{n};\n" for n in range(9))})
    assert re.findall(r"a.c:(\d):\d+: error", error.log) == ["1", "2", "3"]


@pytest.mark.slow
@needs_compiler
@posix_only
@pytest.mark.parametrize(
    "mistake", ["int n = 0 return n;", "int n = 0；", "cuont++;", "string s; s.sise();"]
)
def test_a_plain_mistake_is_compiled_once(tmp_path, monkeypatch, compiler, mistake):
    script = f'echo "$@" >> {tmp_path}/calls; exec {shutil.which("g++")} "$@"'
    put_first_on_path(monkeypatch, tmp_path / "counting", {"g++": script})
    build_error(tmp_path, {"a.cpp": f"{STD}int main() {{ {mistake} }}"})
    assert (tmp_path / "calls").read_text().count("a.cpp") == 1


@needs_compiler
def test_a_lost_semicolon_is_put_on_its_own_line(tmp_path):
    error = build_error(tmp_path, {"a.c": "int main() {\n  int n = 0 // 数\n\n  return n;\n}"})
    assert re.search(r"end of line 2|a\.c:2:", str(error))


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", "# coding: {}\nprint('，'， 1)"),
        pytest.param("a.c", 'int main() {{\nputs("；"， 1); }}', marks=needs_compiler),
    ],
    ids=["python", "c"],
)
def test_full_width_punctuation_is_pointed_out(tmp_path, name, code, encoding):
    error = build_error(tmp_path, {name: code.format(encoding).encode(encoding)})
    assert "line 2 has the full-width '，' where ',' is meant" in str(error)


@needs_compiler
@pytest.mark.parametrize("rest", ["int main() {}", "/* 一，\n二。 */\nchar c;"], ids=range(2))
def test_a_full_width_semicolon_that_passes_for_part_of_a_name(tmp_path, compiler, rest):
    error = build_error(tmp_path, {"a.cpp": f"// 数\nint count；\n{rest}"})
    assert "line 2 has the full-width '；' where ';' is meant" in str(error)


def test_full_width_punctuation_in_a_string_or_a_comment_is_no_mistake(tmp_path):
    assert "full-width" not in str(build_error(tmp_path, {"a.py": "print('；') 1  # 好，"}))


@pytest.mark.slow
@needs_java
def test_javac_names_the_symbol_under_the_students_file_name(tmp_path):
    code = 'public class Main { public static void main(String[] a) {\n\t"".lenght(); } }'
    first, source, caret, symbol, location = build_error(tmp_path, {"li.java": code}).log.split(
        "\n"
    )
    assert (first, source[caret.index("^")]) == ("li.java:2: error: cannot find symbol", ".")
    assert "lenght()" in symbol and "String" in location


@pytest.mark.parametrize("command", ["test a.in --", "stress --"])
def test_the_terminal_shows_the_line_and_the_caret_as_text(tmp_path, command):
    fill(tmp_path, {"a.in": PROBLEM, "a.py": "print(1 1)  # \x1b[2J"})
    done = llk(*command.split(), "a.py", cwd=tmp_path)
    assert done.returncode == 2
    assert re.search(r"a.py:1: SyntaxError.*\n +print\(1 1\)  # \\x1b\[2J\n +\^", done.stderr)


@needs_compiler
def test_a_name_that_the_linker_misses_gets_its_line(tmp_path):
    error = build_error(tmp_path, {"a.c": "// shwo\nvoid shwo(void);\nint main() { shwo(); }"})
    assert "a.c:2 has shwo, which is defined nowhere" in str(error)


@needs_compiler
def test_the_linkers_error_is_the_same_each_time(tmp_path):
    files = {
        "a.c": "void f(void);\nint n = 1;\nint main() { f(); }",
        "b.c": "int n = 2; void f() {}",
    }
    first, second = (build_error(tmp_path, files) for _ in range(2))
    assert "multiple definition" in str(first)
    assert (str(first), first.log) == (str(second), second.log)
