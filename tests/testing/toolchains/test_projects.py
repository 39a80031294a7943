"""Which files make a program, and what a language has to provide."""

import pytest

from llk_judge.testing.toolchains import languages
from llk_judge.testing.toolchains.projects import find_programs
from llk_judge.testing.toolchains.sources import code_of
from llk_judge.testing.toolchains.toolchain import Pool
from tests.helpers import fill

MAIN = "int main() {}"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.c": '#include "B.h"', "b.h": "", "x/b.h": "", "c.h": ""}, [["b.h", "x/b.h"]]),
        ({"a.c": "int go();", "b.c": "int go() {}", "c.c": f"int go() {{}} {MAIN}"}, [["b.c"]]),
        ({"a.c": "int go();\nint go() {}", "b.c": "int go() {}"}, []),
        ({"a.py": "import heapq\nheapq.heappush", "heapq.py": "def push(): pass"}, []),
        ({"a.py": "import heapq\nheapq.push", "heapq.py": "def push(): pass"}, [["heapq.py"]]),
        (
            {"A.java": "class A { B b; }", "Old.java": "class B {}", "B.java": "class B {}"},
            [["Old.java", "B.java"]],
        ),
        ({"a.js": "require('./b')", "b.js": "", "x/b.js": ""}, [["b.js"]]),
    ],
    ids=range(7),
)
def test_every_file_that_could_supply_a_need_is_named(tmp_path, files, expected):
    main, *others = (fill(tmp_path, files) / name for name in files)
    found = languages.toolchain_of(main).suppliers([main], Pool(others))
    assert found == [[tmp_path / name for name in names] for names in expected]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.py": "print()", "play.py": "from b import Play\nplay = Play()", "b.py": ""}, 2),
        ({"a.py": "from game import play\nplay()", "play.py": "x = input()", "game.py": ""}, 2),
        ({"a.py": "from p.q import (\n r as s)\ns.go()", "p/__init__.py": "", "p/q/r.py": ""}, 1),
        ({"a.py": "import b\nb.go()", "b.py": "class B: input\nit = B()"}, 1),
        ({"a.c": MAIN, "b.c": "main(n, words) int n; char **words; {}"}, 2),
        ({"a.cpp": f'#include "main.h"\n{MAIN}', "main.h": "", "c.cpp": '#include "main.h"'}, 1),
        ({"a.c": f"extern int n; {MAIN}", "data.c": "int n;"}, 1),
        ({"A.java": "void main() { new B(); }", "B.java": "class B {}"}, 1),
        ({"a.c": MAIN, "html/search/all_0.js": "var searchData = [];"}, 1),
    ],
    ids=range(9),
)
def test_what_nothing_needs_is_a_program_and_a_helper_is_not(tmp_path, files, expected):
    paths = [fill(tmp_path, files) / name for name in files]
    assert [project.main for project in find_programs(paths)] == paths[:expected]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", "class Play: pass\nplay = Play()"),
        ("a.cpp", "auto main() -> int {}"),
        ("a.java", "void main() {}"),
    ],
)
def test_less_usual_ways_to_start(tmp_path, name, code):
    assert languages.has_main(fill(tmp_path, {name: code}) / name)


def test_two_versions_in_two_folders_each_use_their_own_files(tmp_path):
    version = {"a.c": f'#include "b.h"\n{MAIN}', "b.h": "", "b.c": ""}
    files = [fill(tmp_path / folder, version) / name for folder in "xy" for name in version]
    assert [project.used_files() for project in find_programs(files)] == [files[:3], files[3:]]


def test_of_two_files_with_one_class_the_one_with_its_name_is_used(tmp_path):
    both = "class B {} class Arc {}"
    files = {"A.java": "class A { B b; Arc c; void main() {} }", "B (1).java": both, "B.java": both}
    [project] = find_programs([fill(tmp_path, files) / name for name in files])
    assert [path.name for path in project.used_files()] == ["A.java", "B.java"]


def test_data_comes_along_but_not_what_is_left_of_a_trial(tmp_path):
    files = {"a.py": "print()", "words.txt": "", "Input.txt": "", "link.in": "", "link.out": ""}
    [project] = find_programs([fill(tmp_path, files) / name for name in files])
    assert [path.name for path in project.files] == ["a.py", "words.txt"]


def test_a_string_that_is_never_closed_ends_with_its_line(tmp_path):
    """Were it no string, each later quote would start another scan of the line."""
    fill(tmp_path, {"a.c": 'char *s = "' + 'x\\"' * 1000 + "\nint b;"})
    assert code_of(tmp_path / "a.c").split() == ["char", "*s", "=", "int", "b;"]
