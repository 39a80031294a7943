"""Java as beginners hand it in."""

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
