"""Java as beginners hand it in."""

import re
import subprocess

import pytest

from tests.testing.toolchains.common import built_and_run, needs_java

JAVA_MAIN = 'public static void main(String[] a) { System.out.println("Failed!"); }'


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


@pytest.mark.slow
@needs_java
@pytest.mark.parametrize(
    "code",
    [
        'record Cell(int row) {}\nvoid main() { IO.println("Failed!"); }',
        'class Game { void main() { IO.println("Failed!"); } }',
    ],
    ids=["no-class", "not-static"],
)
def test_the_short_forms_of_java_25(tmp_path, code, sandbox):
    version = subprocess.run(["javac", "-version"], capture_output=True, text=True).stdout
    if not re.match(r"javac (2[5-9]|[3-9]\d)", version):
        pytest.skip("needs Java 25")
    built_and_run(tmp_path, {"连连看.java": code}, sandbox=sandbox)


def main_with(start, call):
    return f"{start} public class Main {{ public static void main(String[] a) {{ {call}; }} }}"


GAME = {
    "src/game/Rule.java": "package game; public class Rule {"
    "public static void say() { new Cell(); util.text.Out.say(); } }",
    "src/game/Cell.java": "package game; class Cell {}",
    "src/game/Draft.java": "package game; class Draft {",
    "src/util/text/Out.java": "package util.text; public class Out {"
    'public static void say() { System.out.println("Failed!"); } }',
}


@pytest.mark.slow
@needs_java
@pytest.mark.parametrize(
    "main",
    [
        {"src/Main.java": main_with("import game.Rule;", "Rule.say()")},
        {"src/Main.java": main_with("import static game.Rule.*;", "say()")},
        {"src/app/ui/Main.java": main_with("package app.ui; import game.*;", "Rule.say()")},
    ],
    ids=["a-class", "static", "from-a-package"],
)
def test_a_named_source_finds_its_packages_as_javac_does(tmp_path, main):
    assert built_and_run(tmp_path, {**main, **GAME}) == ""
