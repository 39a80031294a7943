"""One hand-in's trouble is its own, and where it is our doing it gives no mark, never 0."""

import errno
import io
import os
import shutil
import stat
import subprocess
import zipfile

import pytest

from llk_judge.teaching.handins import archives, staging
from tests.helpers import fill, posix_only, zipped
from tests.teaching.grading import small_class
from tests.teaching.grading.small_class import grade, marks_in
from tests.teaching.handins.finding import MAIN, RIGHT, staged

WRONG = "print()"


def copy_of_ann(folder, **options):
    """Stage the class in a folder beside Bob, who must come to no harm."""
    fill(folder, {"bob/a.c": MAIN})
    copies = {student.name: copy for student, _, copy, _ in staged(folder, **options)}
    assert [program.path.name for program in copies["bob"].programs] == ["a.c"]
    assert not copies["bob"].no_mark_reasons
    return copies["ann"]


def programs_in(copy):
    return [program.path.relative_to(copy.folder).as_posix() for program in copy.programs]


def test_marks_where_a_hand_in_is_odd(tmp_path):
    files = {
        "h/ann/draft/main.py": WRONG,
        "h/ann/release/main.py": small_class.RIGHT,
        "h/bob.zip": zipped({"a.py": small_class.RIGHT, "demo.mp4": bytes(105 * 2**20)}),
        "h/cy.zip": zipped({"a.py": WRONG, "b/" * 1200 + "a.py": small_class.RIGHT}),
        "h/di.zip": zipped({"a.py": small_class.RIGHT, "data": "", "data/1.txt": ""}),
        "h/ed.zip": "damaged",
    }
    done = grade(tmp_path, files)
    marks = {"ann": "100", "bob": "100", "cy": "", "di": "100", "ed": "0"}
    assert dict(marks_in(tmp_path)) == marks
    assert "folders are nested more than 30 deep" in done.stdout


@pytest.mark.parametrize("folder", ["release", "bin", "out", "Debug", "x64/Release", "venv"])
@pytest.mark.parametrize("in_a_zip", [False, True])
def test_a_source_counts_in_any_folder_that_a_student_may_use(tmp_path, folder, in_a_zip):
    files = {"draft/main.c": MAIN, f"{folder}/main.c": MAIN}
    if in_a_zip:
        fill(tmp_path, {"ann.zip": zipped(files)})
    else:
        fill(tmp_path / "ann", files)
    assert sorted(programs_in(copy_of_ann(tmp_path))) == sorted(files)


def test_what_a_tool_made_is_passed_over_and_listed(tmp_path):
    made = ["Debug/a.obj", "Debug/a.pdb", "build/CMakeFiles/id.c", "env/bin/tool.py"]
    fill(tmp_path / "ann", dict.fromkeys([*made, "env/pyvenv.cfg", "a.c"], MAIN))
    copy = copy_of_ann(tmp_path)
    assert programs_in(copy) == ["a.c"]
    listed = [os.path.basename(shown) for shown, _ in copy.passed_over]
    assert listed == ["Debug", "CMakeFiles", "bin"]


@pytest.mark.parametrize("in_a_zip", [False, True])
def test_a_hidden_header_is_the_students_and_other_hidden_files_are_not(tmp_path, in_a_zip):
    files = {"a.c": '#include ".game.h"\n' + MAIN, ".game.h": "int n;\n"}
    files |= dict.fromkeys(["._game.h", ".#game.h", ".old.c", ".git/b.h"], MAIN)
    if in_a_zip:
        fill(tmp_path, {"ann.zip": zipped(files)})
    else:
        fill(tmp_path / "ann", files)
    copy = copy_of_ann(tmp_path)
    assert programs_in(copy) == ["a.c"]
    assert sorted(path.name for path in copy.files) == [".game.h", "a.c"]
    assert sorted(path.name for path in copy.programs[0].files) == [".game.h", "a.c"]


def test_a_zip_that_holds_too_much_is_refused_before_it_is_written(tmp_path, monkeypatch):
    written = []
    monkeypatch.setattr(archives, "_extract", lambda *args: written.append(args))
    fill(tmp_path, {"ann.zip": zipped({"a.c": MAIN, "b.c": bytes(150 * 2**20)})})
    fill(tmp_path, {"l.csv": "Name\nann\nbob\n"})
    copy = copy_of_ann(tmp_path, roster=tmp_path / "l.csv")
    assert "more than 100 MiB" in str(copy.no_mark_reasons[0]) and not written


def test_the_limit_is_for_all_the_archives_of_an_attempt(tmp_path, monkeypatch):
    monkeypatch.setattr(staging, "MAX_BYTES", 10_000)
    fill(tmp_path, {f"ann/{number}.zip": zipped({"a.h": " " * 4000}) for number in range(9)})
    fill(tmp_path, {"ann/z.c": MAIN})
    copy = copy_of_ann(tmp_path)
    assert (len(copy.files), len(copy.no_mark_reasons), programs_in(copy)) == (3, 1, ["z.c"])


@posix_only
def test_links_cannot_multiply_a_file_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(staging, "MAX_BYTES", 10_000)
    fill(tmp_path, {"ann/a.c": MAIN, "ann/a.h": " " * 4000})
    for number in range(9):
        (tmp_path / f"ann/b{number}.h").symlink_to("a.h")
    copy = copy_of_ann(tmp_path)
    assert (len(copy.files), len(copy.no_mark_reasons)) == (3, 1)


@posix_only
def test_1200_nested_folders(tmp_path):
    fill(tmp_path, {"ann/a.c": MAIN})
    subprocess.run(["mkdir", "-p", "ann" + "/b" * 1200], cwd=tmp_path, check=True)
    try:
        copy = copy_of_ann(tmp_path)
    finally:  # pytest's own cleaning cannot go so deep
        subprocess.run(["rm", "-r", "ann/b"], cwd=tmp_path, check=True)
    assert programs_in(copy) == ["a.c"] and "nested more than 30" in str(copy.no_mark_reasons[0])


@pytest.mark.parametrize(
    "files",
    [
        {"ann/" + "b/" * 1200 + "a.c": MAIN},
        {"ann/" + ("b" * 240 + "/") * 25 + "a.c": MAIN},
        {"ann/..\\..\\a.c": MAIN},
        {"ann/a": "", "ann/a/a.c": MAIN},
        {"ann/a?.c": MAIN, "ann/a*.c": MAIN},
    ],
    ids=range(5),
)
def test_an_odd_name_in_the_archive_of_a_class_spoils_one_hand_in(tmp_path, files):
    fill(tmp_path, {"c.zip": zipped({**files, "bob/a.c": MAIN})})
    copies = {student.name: copy for student, _, copy, _ in staged(tmp_path / "c.zip")}
    assert copies["ann"].no_mark_reasons and programs_in(copies["bob"]) == ["a.c"]


@posix_only
@pytest.mark.parametrize(
    ("name", "target", "matters"),
    [
        ("b.h", "b.h", True),
        ("b.h", "nowhere", True),
        ("b.h", "../bob/a.c", True),
        ("include", ".", True),
        ("cases", "../bob", False),
        ("notes", "nowhere", False),
    ],
)
def test_an_odd_link_is_not_followed(tmp_path, name, target, matters):
    fill(tmp_path, {"ann/a.c": MAIN})
    (tmp_path / "ann" / name).symlink_to(target)
    copy = copy_of_ann(tmp_path)
    assert ([path.name for path in copy.files], bool(copy.no_mark_reasons)) == (["a.c"], matters)


def test_a_link_in_a_zip_is_not_taken_for_a_broken_source(tmp_path):
    link, file = zipfile.ZipInfo("a.c"), io.BytesIO()
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(link, "../a.c")
    copy = copy_of_ann(fill(tmp_path, {"ann.zip": file.getvalue()}))
    assert "is a link" in str(copy.no_mark_reasons[0])


@posix_only
def test_a_pipe_is_never_opened(tmp_path):
    fill(tmp_path, {"ann/a.c": MAIN})
    for name in ("b.zip", "b.c"):
        os.mkfifo(tmp_path / "ann" / name)
    assert programs_in(copy_of_ann(tmp_path)) == ["a.c"]


@pytest.mark.parametrize(("module", "name"), [(shutil, "copy"), (staging, "find_programs")])
@pytest.mark.parametrize("error", [RecursionError(), OSError(errno.ENAMETOOLONG, "too long")])
def test_any_error_is_that_students_alone(tmp_path, monkeypatch, module, name, error):
    def failing(first, *others):
        if "odd.c" in str(first):
            raise error
        return real(first, *others)

    real = getattr(module, name)
    monkeypatch.setattr(module, name, failing)
    copy = copy_of_ann(fill(tmp_path, {"ann/odd.c": MAIN}))
    assert copy.no_mark_reasons and not copy.programs


@pytest.mark.parametrize(("name", "matters"), [("game.jar", True), ("demo.mp4", False)])
def test_the_teachers_commands_may_need_a_large_file(tmp_path, name, matters):
    fill(tmp_path, {"ann/run.sh": "", f"ann/{name}": bytes(2**20)})
    [(_, _, copy, _)] = staged(tmp_path, as_one=True)
    assert bool(copy.no_mark_reasons) == matters


def test_a_full_disk_stops_everybody(tmp_path, monkeypatch):
    def copy(source, target):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copy", copy)
    with pytest.raises(OSError, match="No space"):
        copy_of_ann(fill(tmp_path, {"ann/a.c": MAIN}))


@pytest.mark.parametrize(
    ("files", "programs"),
    [
        ({"ann/a.c": MAIN, "ann/b.py": RIGHT}, ["a.c"]),
        ({"ann.c": MAIN, "ann(1).py": RIGHT}, ["ann.c"]),
        ({"ann/b.py": RIGHT}, []),
        ({"ann/b.cpp": MAIN}, []),
        ({"ann/report.docx": ""}, []),
    ],
    ids=range(5),
)
def test_only_the_accepted_kinds_are_programs(tmp_path, files, programs):
    copy = copy_of_ann(fill(tmp_path, files), accept=(".c",))
    assert programs_in(copy) == programs
    assert [str(reason) for reason in copy.no_mark_reasons] == (
        [] if programs else ["it has no program of a kind that counts (.c)"]
    )


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["源.cpp", "图.h"], "gbk"),
        (["源.cpp"], "gbk"),
        (["lab题.c"], "gbk"),
        (["源.cpp", "图.h"], "utf-8"),
        (["Müller.c"], "utf-8"),
        (["Größe.c"], "cp850"),
    ],
    ids=range(6),
)
def test_short_names_in_a_zip_are_read_as_they_were_written(tmp_path, names, encoding):
    fill(tmp_path, {"ann.zip": zipped(dict.fromkeys(names, MAIN), encoding)})
    assert {path.name for path in copy_of_ann(tmp_path).files} == set(names)
