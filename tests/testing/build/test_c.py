"""Right programs as beginners hand them in. Each prints `Failed!`, and all must build and pass."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

from llk_judge.core.settings import make_settings
from llk_judge.messages.errors import UsageError
from llk_judge.testing.build.languages import toolchain_of
from llk_judge.testing.limits import Limits
from llk_judge.testing.run.trial import Conditions, make_task
from llk_judge.testing.runner import Runner
from tests.helpers import fill, lines, needs_compiler, posix_only

TASK = make_task(lines("1 2 1 / 3 4 5 / 0 0 0 2").encode(), make_settings())
STDIO, STD, SAY = (
    "#include <stdio.h>\n",
    "#include <iostream>\nusing namespace std;\n",
    'puts("Failed!");',
)
AT_HOME = '\n#ifndef ONLINE_JUDGE\nfreopen("output.txt", "w", stdout);\n#endif\n'
JAVA_MAIN = 'public static void main(String[] a) { System.out.println("Failed!"); }'

needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")


@cache
def is_gcc_12():
    return subprocess.check_output(
        [toolchain_of(Path("a.cpp")).find_tool(), "-dumpversion"]
    ).startswith(b"12")


def built_and_run(tmp_path, files, **conditions):
    """The first file is the one that is named. Nothing in the hand-in may change."""
    folder = fill(tmp_path / "张三", files)
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    runner = Runner(Conditions(limits=Limits(seconds=30), **conditions), tmp_path)
    program = runner.prepare([str(folder / next(iter(files)))])
    trial = runner.trial(program, TASK)
    assert (trial.outcome.code, trial.stderr) == ("AC", ())
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before
    return " ".join(program.needed)


@pytest.mark.slow
@needs_compiler
@pytest.mark.parametrize(
    ("name", "code", "needed"),
    [
        ("连连看.cpp", f"{STDIO}int main() {{ {SAY} }}", ""),
        ("a.cpp", f"{STDIO}int main() {{ {SAY} }} // 能\r\n".encode("utf-16"), ""),
        ("a.cpp", f"{STDIO}int main() {{ // 衆\n{SAY} }}".encode("gbk"), ""),
        (
            "a.c",
            f"{STDIO}int main() {{{AT_HOME}{SAY} }}",
            "",
        ),
        (
            "a.c",
            f"{STDIO}int main() {{ volatile char a[99 << 20]; a[0] = 0; {SAY} return *a; }}",
            "",
        ),
        ("a.c", f"{STDIO}void main() {{ {SAY} return; }}", "void-main"),
        ("a.c", f"{STDIO}int main() {{ bool b = true; if (b) {SAY} }}", "basic-headers bool"),
        ("a.cpp", f"{STDIO}void main(int n, char* w[]) {{ if (n) {SAY} }}", "void-main"),
        ("a.cpp", f"{STDIO}int a[2]; int main() {{ memset(a, 0, 8); {SAY} }}", "basic-headers"),
        ("a.cpp", f"{STDIO}int a[2]; int main() {{ std::sort(a, a + 2); {SAY} }}", "usual-headers"),
        ("a.cpp", f"{STD}int data[2]; int main() {{ auto n = data[0]; {SAY} }}", "c++14"),
        ("a.cpp", f"{STD}int move[2]; int main() {{ move[0] = 1; {SAY} }}", "basic-headers c++98"),
        ("a.cpp", f"{STDIO}int main() {{ char c[] = {{200}}; {SAY} }}", "c++14"),
        ("a.cpp", f"{STDIO}int main() {{ char line[99]; gets(line); {SAY} }}", "c++98"),
        ("a.cpp", f"{STDIO}#include <math.h>\nint y1; int main() {{ {SAY} }}", "own-names c++14"),
        ("a.cpp", f"{STDIO}int say() {{ {SAY} }} int main() {{ say(); }}", "unoptimised"),
        (
            "a.cpp",
            f"#include <iostream.h>\n#include <Stdio.h>\nint main() {{ {SAY} }}",
            "other-headers",
        ),
        (
            "a.cpp",
            '#include "stdafx.h"\n#include <Windows.h>\n#include <conio.h>\n'
            'int _tmain(int, _TCHAR*[]) { __int64 n; int v; char s[9]; FILE* f; strcpy_s(s, "r");\n'
            f'scanf_s("%d", &v); fopen_s(&f, "x", s); Sleep(9); if (v == TRUE) {SAY} _getch(); }}',
            "microsoft",
        ),
        (
            "a.cpp",
            f"{STDIO}int main() {{ char a[9], b[9], c; int n; "
            'sprintf_s(a, "%d", 7); sprintf_s(b, 9, "ab %sx", a);'
            'sscanf_s(b, "%s %d%c", a, 9, &n, &c, 1);'
            f"if (n == 7 && c == 'x' && a[1] == 'b') {SAY} }}",
            "microsoft",
        ),
        (
            "a.c",
            f"{STDIO}#include <windows.h>\n#include <conio.h>\nint main() {{ {SAY}"
            "DWORD t = GetTickCount(); while (GetTickCount() - t < 5);\n"
            "#ifndef _WIN32\nwhile (getch() != 27);\n#endif\n}",
            "microsoft",
        ),
        ("a.c", f"{STDIO}int main() {{ {SAY}\n#ifndef _WIN32\ngetch();\n#endif\n}}", "microsoft"),
        (
            "a.cpp",
            f"{STDIO}#include <windows.h>\n#include <direct.h>\n#include <string.h>\nint main() {{"
            'char s[9]; strncpy_s(s, 9, "deliaf?", 6);'
            "POINT p = {1, 2}; __int32 n = p.y; _sleep(1);"
            f'if (!strcmp(strupr(strrev(s)), "FAILED") && n == 2) {SAY} }}',
            "microsoft",
        ),
        (
            "a.cpp",
            f"{STD}#include <windows.h>\nint main() {{ if (min(2, 3L) == max(1, 2)) {SAY} }}",
            "microsoft basic-headers min-max c++14",
        ),
        (
            "a.cpp",
            f"#include <bits/stdc++.h>\nint link[5], y1; int main() {{ {SAY} }}",
            "own-names c++14",
        ),
        (
            "a.cpp",
            "#include <iostream.h>\n#include <iomanip.h>\n"
            'int main() { cout << setw(1) << "Failed!"; }',
            "other-headers",
        ),
        (
            "a.cpp",
            f"{STDIO}int main() {{ int n = 0; // 一\nfor (int i = 0; i < 2; i++)"
            "for (int j = 0; j < 3; j++) n++;"
            f"for (i = 0; i < 4; i++) n++; if (n == 10 && i == 4) {SAY} }}",
            "for-scope",
        ),
    ],
    ids=range(26),
)
def test_habits_from_other_compilers(tmp_path, name, code, needed):
    remedies = built_and_run(tmp_path, {name: code})
    assert remedies == needed or not is_gcc_12()  # other compilers are strict in other ways


@needs_compiler
def test_online_judge_is_not_defined_under_file_io(tmp_path):
    assert (
        built_and_run(tmp_path, {"a.c": f"{STDIO}int main() {{{AT_HOME}{SAY} }}"}, file_io=True)
        == ""
    )


@needs_compiler
def test_a_named_source_brings_what_it_needs_and_no_more(tmp_path):
    files = {
        "src/main.cpp": '#include "../lib/say.h"\nvoid end();\nint main() { say(); end(); }',
        "src/end.cpp": "void end() {}",
        "src/draft.cpp": "not yet",
        "src/other.cpp": "void end() {} int main() {}",
        "lib/say.h": f"{STDIO}void say() {{ {SAY} }}",
    }
    assert built_and_run(tmp_path, files) == ""


@needs_compiler
@pytest.mark.parametrize(
    "files",
    [
        {
            "src/a.c": '#include "..\\inc\\say.h"\nint main() { say(); }\r\n\x1a',
            "inc/say.h": f"{STDIO}void say() {{ {SAY} }}",
        },
        {
            "a.cpp": '#include "say.h"\nint main() { say(); }',
            "say.h": 'extern "C" void say();',
            "say.c": f"{STDIO}void say() {{ {SAY} }}",
        },
    ],
    ids=["backslashes-and-ctrl-z", "c-beside-cpp"],
)
def test_projects_from_windows(tmp_path, files):
    built_and_run(tmp_path, files)


@needs_compiler
@posix_only
def test_a_gbk_source_includes_a_file_with_a_chinese_name(tmp_path):
    main = '#include "头.h"\nint main() { if (min(1, 2)) say(); }'.encode("gbk")
    assert "min-max" in built_and_run(
        tmp_path, {"a.c": main, "头.h": f"{STDIO}void say() {{ {SAY} }}"}
    )


@needs_compiler
def test_the_error_shown_is_the_real_one_without_its_path(tmp_path):
    source = (
        fill(tmp_path, {"deep/我的.cpp": "#include <conio.h>\nint main() {\n  oops;\n}"})
        / "deep/我的.cpp"
    )
    with pytest.raises(UsageError, match=r"^does not build: 我的.cpp:3:3: error: .*oops"):
        Runner(Conditions(), tmp_path).prepare([str(source)])


@pytest.mark.slow
@needs_java
@pytest.mark.parametrize(
    "files",
    [
        {
            "李四.java": "package a.b; // 连连看\nclass X {} ".encode("gbk")
            + f"public class Game {{ class Y {{}} {JAVA_MAIN} }}".encode()
        },
        {
            "Main.java": "\ufeffclass Main {"
            "public static void main(String[] a) { Deep.go(500000); } }",
            "Deep.java": "class Deep { static void go(int n) { if (n > 0) go(n - 1);"
            'else System.out.println("Failed!"); } }',
            "Broken.java": "class Broken {",
        },
    ],
    ids=["gbk-and-package", "two-files-and-deep-recursion"],
)
def test_java(tmp_path, files):
    assert built_and_run(tmp_path, files) == ""


def test_python_sees_its_helper_and_not_a_classmates_queue(tmp_path):
    files = {
        "a.py": "import queue, say\nsay.it()",
        "say.py": "def it(): print('Failed!')",
        "queue.py": "print(1)",
    }
    assert built_and_run(tmp_path, files) == ""


@pytest.mark.parametrize(
    "code", ["import subprocess, msvcrt\nmsvcrt.getch()", "from msvcrt import getwch\ngetwch()"]
)
def test_python_may_wait_for_a_key_as_on_windows(tmp_path, code):
    assert built_and_run(tmp_path, {"a.py": f"print('Failed!')\n{code}"}) == "microsoft"


def test_dev_cpp_is_found_in_its_usual_place_and_else_advice_is_given(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("ProgramFiles(x86)", str(tmp_path))
    with pytest.raises(UsageError, match="install Dev-C"):
        toolchain_of(Path("a.cpp")).find_tool()
    compiler = tmp_path / "Dev-Cpp/MinGW64/bin" / ("g++.exe" if os.name == "nt" else "g++")
    fill(compiler.parent, {compiler.name: ""})
    compiler.chmod(0o755)
    assert compiler.samefile(toolchain_of(Path("a.cpp")).find_tool())
