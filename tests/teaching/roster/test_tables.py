"""CSV as people save it, and a copy of it with the marks."""

import pytest

from llk_judge.messages.errors import UsageError
from llk_judge.teaching.roster.roster import read_roster
from llk_judge.teaching.roster.tables import csv_tables
from tests.teaching.roster.samples import (
    BLACKBOARD,
    CANVAS,
    MOODLE,
    MOODLE_ZH,
    OWN,
    blank,
    cells,
    fill,
    marked,
    saved,
)

ENCODINGS = ["utf-8", "utf-8-sig", "gbk", "utf-16"]
in_every_encoding = pytest.mark.parametrize("encoding", ENCODINGS)
with_every_separator = pytest.mark.parametrize("separator", ",;\t")


@in_every_encoding
@with_every_separator
@pytest.mark.parametrize("sample", [MOODLE, MOODLE_ZH, CANVAS, BLACKBOARD, OWN], ids=range(5))
def test_the_copy_has_the_same_cells_and_the_marks(read, sample, encoding, separator):
    roster = read(
        saved(blank(sample), separator).encode(encoding), "实验" if sample == OWN else None
    )
    expected = [[cell.lstrip() for cell in row] for row in cells(marked(sample))]
    assert fill(roster) == expected


def test_a_roster_that_western_excel_saved(read):
    text = "Student ID,Name\n1001,Jörg Müller\n1002,José Peña\n1003,Ann Lee\n"
    labels = [person.label for person in read(text.encode("cp1252")).people]
    assert labels == ["1001 Jörg Müller", "1002 José Peña", "1003 Ann Lee"]


@pytest.mark.parametrize("name", ["Peña", "Conceição", "Mª José"])
def test_one_accent_in_a_short_roster_is_western(read, name):
    text = f"ID,Name\n1,{name}\n2,Ann Lee\n"
    assert [person.names[0] for person in read(text.encode("cp1252")).people] == [name, "Ann Lee"]


@pytest.mark.parametrize(
    "title", ["sep=;\n", "程序设计 名单;;;;\n;;;;\n\n", "Name, Programming 1\n", "姓名;张老师\n"]
)
def test_a_title_is_no_student(read, title):
    text = title + saved(OWN, ";")
    assert fill(read(blank(text), "实验"))[-4:] == cells(marked(OWN))


def test_empty_rows_repeated_headings_and_a_total_are_no_students(read):
    roster = read("学号,姓名\n\n101,赵敏\n , \n学号,姓名\n102,\n,王芳\nTotal,\n共3人,\n")
    assert [person.label for person in roster.people] == ["101 赵敏", "102", "王芳"]


def test_a_number_that_a_spreadsheet_has_grouped_is_whole(read):
    roster = read('ID\n"2,024,001"\n2.024.002\n2 024 003\n-\n')
    assert [person.label for person in roster.people] == ["2024001", "2024002", "2024003"]


def test_her_own_table_gains_a_column(read):
    roster = read(' STUDENT id , Name\n007, "Bond, J"\n\n008\n009,Eve')
    assert fill(roster) == cells('STUDENT id ,Name,mark\n007,"Bond, J",87.5\n008,,100\n009,Eve,')


def test_the_new_column_covers_no_note_that_lacks_a_heading(read):
    assert fill(read("Name,,,\nAnn,ill,,\n")) == cells("Name,,mark,\nAnn,ill,87.5,\n")


def test_last_times_roster_gains_no_second_column(read):
    assert fill(read("Name,Mark\nAnn,1\nBo,2\nCy,3\n")) == cells(
        "Name,Mark\nAnn,87.5\nBo,100\nCy,3\n"
    )


def test_a_long_online_text_is_one_cell(read):
    text = MOODLE.replace("please", "x" * 200_000)
    assert fill(read(blank(text))) == cells(marked(text))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no row of headings"),
        ("20241007,赵敏\n", "no row of headings"),
        ("Title\nName\n\n", "no student below the headings in line 2"),
        ('Name,Note\nAnn,"a\nb"\nBo,"open\nCy,\n', "line 4: a cell starts with a quotation"),
        ("Name,ID\nAnn,1\nDoe, Jane,2\n", "line 3: there are more cells than headings"),
        ("学号,姓名\n2.02411E+11,赵敏\n", "line 2: the number '2.02411E.11' has lost digits"),
        ("学号,姓名,学号,姓名\n1,甲,2,乙\n", "line 1: a heading .* stands twice"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "save it as .xlsx"),
        ("ID,Name\n1,Ann\n2,Петрова,\n".encode("cp1251"), "line 3: .* save it as CSV UTF-8"),
        ("<html><table><tr><td>Name", "save it as .xlsx"),
        ("Name\nAnn\n".encode("utf-16-le"), "save it as .xlsx"),
        pytest.param("Name\n" + "Ann\n" * 20_000, "up to 20000 rows", id="rows"),
        pytest.param("Name" + "," * 10**6, "1000000 cells", id="cells"),
        pytest.param(b"x" * (20 * 2**20 + 1), "up to 20 MiB", id="bytes"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(read, content, words):
    with pytest.raises(UsageError, match=f"class.csv: .*{words}"):
        read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"absent\.csv"):
        read_roster(tmp_path / "absent.csv", None)


@pytest.mark.parametrize(
    ("cell", "encoding"),
    [
        *((cell, "gbk") for cell in ["补交.c", "迟", "王喆", "lab王芳"]),
        *((cell, "big5") for cell in ["陳大文", "林美玲"]),
        *((cell, "cp1252") for cell in ["Conceição", "Peña Jääskeläinen", "Grüße"]),
    ],
)
def test_a_single_cell_beyond_ascii_is_read_as_it_was_saved(cell, encoding):
    table = csv_tables(f"hand-in,student\n{cell},101\n".encode(encoding))[0]
    assert table.rows[1].cells == [cell, "101"]
