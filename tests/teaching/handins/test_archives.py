"""Archives of one student and of a class: good ones, damaged ones and hostile ones."""

import io
import os
import shutil
import struct
import subprocess
import tarfile
import tracemalloc
import zipfile

import pytest

from llk_judge.messages.errors import UsageError
from llk_judge.teaching.handins import names, opening, staging
from tests.helpers import fill, zipped
from tests.teaching.handins.finding import MAIN, RIGHT, staged

needs_bsdtar = pytest.mark.skipif(not shutil.which("bsdtar"), reason="needs bsdtar")
SOURCE = (RIGHT + "".join(f"\n# {number**3}" for number in range(200))).encode()


def packed(method, content=SOURCE):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        archive.writestr("a.py", content)
    return buffer.getvalue()


def with_damage(method):
    data = packed(method)
    return data[:60] + b"\xff" * 10 + data[70:]


def tarred(files, **options):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", **options) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("archive", "problem"),
    [
        (zipped({"a.py": RIGHT, "../../evil.py": ""}), "escapes"),
        (zipped({"a\\..\\..\\evil.txt": ""}), "escapes"),
        (zipped({"/evil.py": ""}), "escapes"),
        (zipped({"a.py": RIGHT, "big.txt": " " * 20_000}), "too-large"),
        (zipped(dict.fromkeys(map(str, range(staging.MAX_ENTRIES + 1)), "")), "too-many"),
        (zipped({"a.zip": zipped({"a.zip": zipped({"a.zip": zipped({})})})}), "too-deep"),
        (b"PK junk", "unreadable"),
        (zipped({"a": "", "a/b.py": RIGHT}), "bad-name"),
        (with_damage(zipfile.ZIP_DEFLATED), "unreadable"),
        (with_damage(zipfile.ZIP_STORED), "unreadable"),
    ],
    ids=range(10),
)
def test_a_bad_zip_is_that_students_problem(found, tmp_path, monkeypatch, archive, problem):
    monkeypatch.setattr(staging, "MAX_BYTES", 10_000)
    rows = found({"h/a.zip": archive, "h/b.py": RIGHT})
    assert rows == [("h/a.zip", "a", problem), ("h/b.py", "b", None)]
    assert not list(tmp_path.rglob("*.txt")) + list(tmp_path.rglob("evil*"))


def test_what_a_zip_may_hold_without_passing_its_limits(found, monkeypatch):
    monkeypatch.setattr(staging, "MAX_BYTES", 10_000)
    monkeypatch.setattr(names, "SMALL_FILE", 5)  # a source is taken out whatever its size
    built = {"p/Debug/a.pdb": " " * 20_000, "p/.vs/x/a.ipch": " " * 20_000, "p/": ""}
    deep = zipped({**built, "p/q/r/a.py": RIGHT})
    rows = found({"h/a.zip": zipped({"b.ZIP": zipped({"c.zip": deep})}), "h/实验报告.docx": ""})
    assert rows == [("h/a.zip", "a", None)]


@needs_bsdtar
@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_every_method_of_a_zip_is_read(tmp_path, method):
    fill(tmp_path, {"a.zip": packed(method)})
    assert staged(tmp_path)[0][3] == {"a.py": SOURCE}


@needs_bsdtar
@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
@pytest.mark.slow
def test_a_zip_that_lies_about_its_size_takes_little_memory(found, method):
    size = 24 * 2**20
    lie = packed(method, bytes(size)).replace(struct.pack("<I", size), struct.pack("<I", 4000))
    tracemalloc.start()
    try:
        problem = "unreadable" if method == zipfile.ZIP_DEFLATED else "not-converted"
        assert found({"h/a.zip": lie}) == [("h/a.zip", "a", problem)]
        assert tracemalloc.get_traced_memory()[1] < size // 3
    finally:
        tracemalloc.stop()


def test_a_long_list_of_entries_is_refused_before_it_is_read(found, monkeypatch):
    monkeypatch.setattr(staging, "MAX_BYTES", 10_000)
    archive = zipped({f".git/{'x' * 60_000}{number}": "" for number in range(40)})
    assert found({"h/a.zip": archive}) == [("h/a.zip", "a", "long-index")]


def test_a_bad_archive_beside_a_program_is_named_in_its_row(tmp_path):
    fill(tmp_path, {"ann/a.py": RIGHT, "ann/report.zip": "?"})
    [(_, program, copy, _)] = staged(tmp_path)
    assert program and str(copy.problems[0]).startswith("report.zip: the archive cannot")


@needs_bsdtar
@pytest.mark.parametrize("suffix", ["tar", "tar.gz", "tgz", "7z"])
def test_other_archives_are_read(tmp_path, suffix):
    fill(tmp_path, {"作业/源.py": SOURCE, "h/b.py": RIGHT})
    command = ["bsdtar", "-acf", f"h/张三.{suffix}", "作业"]
    subprocess.run(command, cwd=tmp_path, check=True, env={**os.environ, "LC_ALL": "C.UTF-8"})
    student, *_, own = staged(tmp_path / "h")[1]
    assert (student.name, own) == ("张三", {"源.py": SOURCE})


@needs_bsdtar
def test_a_rar_is_read(tmp_path):
    def block(kind, flags, body):
        head = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
        return struct.pack("<H", zipfile.crc32(head) & 0xFFFF) + head

    sizes = len(SOURCE), len(SOURCE), 3, zipfile.crc32(SOURCE), 0, 20, 0x30, 4, 0o100644
    stored = block(0x74, 0x8000, struct.pack("<IIBIIBBHI", *sizes) + b"a.py") + SOURCE
    fill(tmp_path, {"a.rar": b"Rar!\x1a\x07\x00" + block(0x73, 0, bytes(6)) + stored})
    assert staged(tmp_path)[0][3] == {"a.py": SOURCE}


@needs_bsdtar
@pytest.mark.parametrize(
    ("archive", "problem"),
    [
        (tarred({"../evil.py": b""}), "escapes"),
        (tarred({"a.py": bytes(2 * 10**6)}), "too-large"),
        (tarred({"a.py": SOURCE})[:300], "unreadable"),
        (b"junk", "unreadable"),
        (with_damage(zipfile.ZIP_LZMA), "not-converted"),
        (with_damage(zipfile.ZIP_BZIP2), "not-converted"),
    ],
    ids=range(6),
)
def test_other_archives_have_the_limits_of_a_zip(found, monkeypatch, archive, problem):
    monkeypatch.setattr(staging, "MAX_BYTES", 100_000)
    assert found({"h/a.tar.gz": archive}) == [("h/a.tar.gz", "a", problem)]


@needs_bsdtar
def test_a_sound_tar_that_no_zip_can_hold_is_not_called_damaged(tmp_path):
    link = tarfile.TarInfo("b.py")
    link.type, link.linkname = tarfile.LNKTYPE, "a.py"
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.addfile(tarfile.TarInfo("a.py"))
        archive.addfile(link)
    [(_, program, copy, _)] = staged(tmp_path)
    assert not copy.problems and (program or copy.no_mark_reasons)


def test_without_bsdtar_the_row_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(fill(tmp_path, {"a.rar": ""})))
    [(_, program, copy, _)] = staged(tmp_path)
    assert not program and "libarchive-tools" in str(copy.no_mark_reasons[0])


@pytest.mark.parametrize("wrapper", ["", "一班/"])
def test_an_archive_with_several_hand_ins_is_a_class(found, wrapper):
    files = {"1-ann.zip": zipped({"a.c": MAIN}), "2-bob/a.c": MAIN, "3-cy/big.pdf": bytes(2**20)}
    archive = zipped({wrapper + name: content for name, content in files.items()}, "gbk")
    assert found({"c.zip": archive}, "c.zip") == [
        (f"c.zip/{wrapper}1-ann.zip", "1-ann", None),
        (f"c.zip/{wrapper}2-bob/a.c", "2-bob", None),
        (f"c.zip/{wrapper}3-cy", "3-cy", "no-source"),
    ]


@pytest.mark.parametrize(
    "files",
    [{"a.c": MAIN, "b.c": MAIN}, {"p/src/a.c": MAIN, "p/lib/b.c": "", "p/doc/a.txt": ""}],
    ids=range(2),
)
def test_one_students_archive_needs_its_layout(found, files):
    assert {row[1] for row in found({"ann.zip": zipped(files)}, "ann.zip", layout="students")} == {
        "ann"
    }


def test_an_archive_among_several_is_one_student(found):
    archive = zipped({"v1/a.c": MAIN, "v2/a.c": MAIN})
    rows = found({"a.zip": archive, "b.zip": archive}, "a.zip", "b.zip", layout="students")
    assert [row[1] for row in rows] == list("aabb")


@pytest.mark.parametrize(("limit", "words"), [("ENTRIES", "entries"), ("BYTES", "unpacks")])
def test_a_class_has_limits_too(found, monkeypatch, limit, words):
    monkeypatch.setattr(opening, f"MAX_CLASS_{limit}", 1)
    with pytest.raises(UsageError, match=words):
        found({"c.zip": zipped({"a/a.c": MAIN, "b/a.c": MAIN})}, "c.zip")


@pytest.mark.parametrize("entry", ["bob/a.py", "bob.py", "bob.zip"])
def test_a_damaged_entry_of_a_class_is_that_students_problem(found, entry):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in {
            "ann/a.py": RIGHT,
            entry: "print(1234)",
            f"cy/{'长' * 90}.py": RIGHT,
        }.items():
            archive.writestr(name, text)
    rows = found({"c.zip": buffer.getvalue().replace(b"1234", b"4321")}, "c.zip")
    assert [row[1:] for row in rows] == [("ann", None), ("bob", "unreadable"), ("cy", None)]


def test_a_class_in_an_archive_can_have_a_late_folder(found):
    files = {"c.zip": zipped({"a/a.c": MAIN, "b/a.c": MAIN}), "late/z.c": MAIN, "ex/a.in": ""}
    assert [row[1] for row in found(files, "c.zip", "late", layout="plain")] == [
        "c/a",
        "c/b",
        "late/z",
    ]


@pytest.mark.parametrize("wrapper", ["", "class/"])
def test_an_archive_of_loose_sources_is_the_class_that_the_folder_is(found, wrapper):
    files = {f"{wrapper}{name}.py": RIGHT for name in ("ann", "bob", "cy")}
    assert [row[1] for row in found({"c.zip": zipped(files)}, "c.zip")] == ["ann", "bob", "cy"]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Ян", "utf-8"), ("张三", "gbk"), ("Müller", "cp850")]
)
def test_a_name_in_a_zip_is_read_as_it_was_written(found, name, encoding):
    assert found({"c.zip": zipped({f"{name}.c": MAIN}, encoding)}, "c.zip")[0][1] == name


def test_a_zips_unicode_path_is_believed(found):
    entry, buffer, name = zipfile.ZipInfo("Dvo_ak.c"), io.BytesIO(), "Dvořák.c".encode()
    entry.extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zipfile.crc32(b"Dvo_ak.c")) + name
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(entry, MAIN)
    assert found({"c.zip": buffer.getvalue()}, "c.zip")[0][1] == "Dvořák"


@needs_bsdtar
def test_a_tar_with_names_in_gbk_is_sound(tmp_path):
    archive = tarred({"作业/棋盘.py": SOURCE}, format=tarfile.GNU_FORMAT, encoding="gbk")
    assert staged(fill(tmp_path, {"a.tar.gz": archive}))[0][3] == {"棋盘.py": SOURCE}
