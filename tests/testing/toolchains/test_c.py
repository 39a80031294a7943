"""Right programs in C and C++ as beginners hand them in. All must build and pass."""

import os
import subprocess
from pathlib import Path

import pytest

from llk_judge.messages.errors import UsageError
from llk_judge.testing.toolchains.languages import toolchain_of
from tests.helpers import fill, needs_compiler, posix_only
from tests.testing.toolchains.common import (
    SAY,
    STD,
    STDIO,
    build_error,
    built_and_run,
)

AT_HOME = '\n#ifndef ONLINE_JUDGE\nfreopen("output.txt", "w", stdout);\n#endif\n'
CPP = toolchain_of(Path("a.cpp"))


def is_gcc_12():
    return subprocess.check_output([CPP.find_tool(), "-dumpversion"]).startswith(b"12")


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
    ids=range(25),
)
def test_habits_from_other_compilers(tmp_path, compiler, name, code, needed):
    remedies = built_and_run(tmp_path, {name: code})
    assert remedies == needed or not is_gcc_12()  # other compilers are strict in other ways


@pytest.mark.slow
@needs_compiler
@posix_only  # the g++ that runs under Wine has no C++20
@pytest.mark.parametrize(
    "code",
    [
        f"{STD}struct A {{ A(set<int> cells) {{}} }};",
        f"{STD}unsigned __int64 count;",
        f"{STD}bool more(string line) {{ return getline(cin, line); }}",
        f"{STD}int nullptr;",
        f'{STD}bool is_note(string line) {{ return line.starts_with("#"); }}',
        "#include <vector>\nstruct P { int x, y; };\n"
        "void f(std::vector<P> v) { v.emplace_back(1, 2); }",
    ],
    ids=range(6),
)
def test_an_error_that_looks_like_a_mistake_may_still_have_a_remedy(tmp_path, code):
    if not is_gcc_12():
        pytest.skip("other compilers have other errors")
    assert built_and_run(tmp_path, {"a.cpp": f"{STDIO}{code}\nint main() {{ {SAY} }}"})


@needs_compiler
def test_a_function_may_end_without_its_return(tmp_path, compiler):
    code = f"{STDIO}int say() {{ {SAY} }} int main() {{ say(); }}"
    needed = built_and_run(tmp_path, {"a.cpp": code})
    assert needed == "unoptimised" or os.name == "nt"  # the old g++ under Wine needs no remedy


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
def test_projects_from_windows(tmp_path, compiler, files):
    built_and_run(tmp_path, files)


@needs_compiler
@posix_only
def test_a_gbk_source_includes_a_file_with_a_chinese_name(tmp_path):
    main = '#include "连连看.h"\nint main() { if (min(1, 2)) say(); }'.encode("gbk")
    assert "min-max" in built_and_run(
        tmp_path, {"a.c": main, "连连看.h": f"{STDIO}void say() {{ {SAY} }}"}
    )


@needs_compiler
@pytest.mark.parametrize(
    "start", ["int main() { bool b = max(0, 1);", "inline int f() {} int main() { bool b = 1; f();"]
)
def test_c_may_lack_stdbool_and_have_another_old_habit(tmp_path, start):
    assert "bool" in built_and_run(tmp_path, {"a.c": f"{STDIO}{start} if (b) {{ {SAY} }} }}"})


def test_dev_cpp_is_found_in_its_usual_place_and_else_advice_is_given(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("ProgramFiles(x86)", str(tmp_path))
    with pytest.raises(UsageError, match="install Dev-C"):
        CPP.find_tool()
    compiler = tmp_path / "Dev-Cpp/MinGW64/bin" / ("g++.exe" if os.name == "nt" else "g++")
    fill(compiler.parent, {compiler.name: ""})
    compiler.chmod(0o755)
    assert compiler.samefile(CPP.find_tool())


@needs_compiler
@posix_only
@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_gbk_source_that_is_valid_utf8_too_finds_its_header(tmp_path, encoding):
    main = '#include "图.h"\nint main() { say(); }'.encode(encoding)
    assert main.decode("utf-8")
    files = {
        "源.cpp": main,
        "图.h": "void say();",
        "图.cpp": f'{STDIO}#include "图.h"\nvoid say() {{ {SAY} }}'.encode(encoding),
    }
    assert built_and_run(tmp_path, files) == ""


MFC = {
    "pch.h": '#pragma once\n#include "framework.h"\n',
    "framework.h": '#pragma once\n#include "targetver.h"\n#include <afxwin.h>\n'
    "#include <afxext.h>\n#include <afxcontrolbars.h>\n#include <atlstr.h>\n",
    "targetver.h": "#pragma once\n#include <SDKDDKVer.h>\n",
    "pch.cpp": '#include "pch.h"\n',
    "GameDlg.cpp": '#include "pch.h"\nclass GameDlg : public CDialogEx {};',
}


@pytest.mark.slow
@needs_compiler
@pytest.mark.parametrize("header", ["pch.h", "framework.h"])
@pytest.mark.parametrize("others", [MFC, {}], ids=["with-its-headers", "alone"])
def test_plain_logic_from_a_project_of_mfc(tmp_path, compiler, header, others):
    files = {
        "main.cpp": '#include "rule.h"\nint main() { say(); }',
        "rule.h": "void say();",
        "rule.cpp": f'#include "{header}"\nvoid say() {{ {SAY} }}',
    }
    assert built_and_run(tmp_path, {**files, **others}).startswith("microsoft")


@needs_compiler
def test_the_header_that_is_named_as_missing_is_one_with_no_stand_in(tmp_path):
    code = "#include <conio.h>\n#include <graphics.h>\nint main() {}"
    assert "graphics.h" in str(build_error(tmp_path, {"a.c": code}))


@needs_compiler
def test_a_main_in_c_may_have_a_helper_in_cpp(tmp_path):
    helper = f'{STD}extern "C" void say() {{ cout << "Failed!"; }}'
    built_and_run(tmp_path, {"a.c": "void say();\nint main() { say(); }", "b.cpp": helper})
