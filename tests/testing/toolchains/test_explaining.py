"""From a crash to the student's own line."""

import shutil
import sys

import pytest

from llk_judge.testing.toolchains.programs import Program
from tests.helpers import needs_compiler, posix_only
from tests.testing.toolchains.common import (
    STDIO,
    TASK,
    can_build,
    needs_java,
    needs_node,
    prepared,
    put_first_on_path,
)


def explained(tmp_path, files, **options):
    runner, program = prepared(tmp_path, files, **options)
    return [str(line) for line in runner.explain(program, TASK)]


def test_python_gives_the_last_frame_that_is_not_the_librarys(tmp_path):
    files = {
        "a.py": "import b\nb.pick()",
        "b.py": "import random\ndef pick():\n  random.choice([])",
    }
    place, source = explained(tmp_path, files)
    assert (place[:19], source) == ("b.py:3: IndexError:", "3 | random.choice([])")


def test_a_trace_is_found_after_much_else_on_stderr(tmp_path):
    code = "import sys\nsys.stderr.write('debug\\n' * 99999)\n1 / 0"
    assert explained(tmp_path, {"a.py": code})[0].startswith("a.py:3: ZeroDivisionError")


def test_there_is_nothing_to_say_without_a_crash_or_without_a_source(tmp_path):
    runner, program = prepared(tmp_path, {"a.py": "print('Succeed!')"})
    assert runner.explain(program, TASK) == ()
    assert runner.explain(Program(command=[sys.executable, "-c", "1 / 0"]), TASK) == ()


@pytest.mark.slow
@needs_java
def test_java_gives_the_frame_that_called_the_library(tmp_path):
    code = 'public class Main { public static void main(String[] a) {\nInteger.parseInt("x");\n} }'
    assert explained(tmp_path, {"li.java": code})[0].startswith("li.java:2: NumberFormatException")


@pytest.mark.slow
@needs_node
@pytest.mark.parametrize("name", ["a.js", "连 连.mjs"])
def test_javascript_gives_its_own_frame(tmp_path, name):
    assert explained(tmp_path, {name: "let a = []\na[0][0]"})[0].startswith(f"{name}:2: TypeError")


@pytest.mark.slow
@needs_compiler
@posix_only
class TestSanitizers:
    @pytest.fixture
    def compiler(self, compiler):
        if not can_build(*compiler, "-fsanitize=address,undefined"):
            pytest.skip("needs the sanitizers' libraries")

    def test_an_index_and_no_warning_about_another_line(self, tmp_path, compiler, sandbox):
        code = f'{STDIO}int a[14];\nint main() {{ printf("%d", 1.5);\nfor (int i = 0; ; i++)\n'
        code += "  a[i] = getchar();\n}"
        assert explained(tmp_path, {"连.c": code}, sandbox=sandbox) == [
            "连.c:5: index 14 is outside an array of 14, which counts from 0",
            "5 | a[i] = getchar();",
        ]

    def test_a_warning_about_the_line_that_crashes(self, tmp_path, compiler):
        code = f'{STDIO}int n;\nint main() {{ int unused;\nscanf("%d", n); }}'
        crash, warning, source = explained(tmp_path, {"a.c": code})
        assert crash.startswith("a.c:4: it uses an address") and "'int *'" in warning
        assert source == '4 | scanf("%d", n); }'

    def test_a_crash_inside_the_library_is_put_on_the_line_that_called(self, tmp_path, compiler):
        code = "#include <vector>\nint main() { std::vector<int> v(3);\nreturn v[3]; }"
        assert (
            explained(tmp_path, {"a.cpp": code})[0]
            == "a.cpp:3: it reads or writes outside an array"
        )

    def test_without_a_crash_only_serious_warnings_are_given(self, tmp_path, compiler):
        code = "int main(int n, char **words) { int unused;\nif (n = 2) return 0;\n}"
        warning, _ = explained(tmp_path, {"a.c": code})
        assert warning.startswith("a.c:2: warning:")

    def test_a_compiler_without_them_says_nothing_and_is_asked_once(self, tmp_path, monkeypatch):
        script = f'case "$*" in *-fsanitize*) echo >> {tmp_path}/calls; exit 1;; esac\n'
        put_first_on_path(
            monkeypatch, tmp_path / "tools", {"gcc": f'{script}{shutil.which("gcc")} "$@"'}
        )
        runner, program = prepared(tmp_path, {"a.c": "int main() { return *(int *)8; }"})
        assert runner.explain(program, TASK) == runner.explain(program, TASK) == ()
        assert (tmp_path / "calls").read_text() == "\n"
