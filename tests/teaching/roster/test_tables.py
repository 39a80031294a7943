"""CSV as people save it, and a filled file that differs only in the marks."""

import csv
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from llk_judge.messages.errors import UsageError
from llk_judge.teaching.roster import read_roster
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
each_encoding = pytest.mark.parametrize("encoding", ENCODINGS)
each_separator = pytest.mark.parametrize("separator", ",;\t")


@pytest.mark.parametrize("sample", [MOODLE, MOODLE_ZH, CANVAS, BLACKBOARD])
@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_a_sites_file_changes_only_in_the_marks(read, sample, start, end):
    text = start + sample.replace("\n", end)
    assert fill(read(blank(text))) == marked(text).encode()


@each_encoding
@each_separator
def test_her_own_table_keeps_its_encoding_and_separator(read, encoding, separator):
    text = saved(OWN, separator)
    expected = marked(text, "17,5" if separator == ";" else "17.5")
    assert fill(read(blank(text).encode(encoding), "实验一")) == expected.encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_blackboards_xls_is_text_with_tabs(read, encoding):
    text = "\ufeff" + saved(BLACKBOARD, "\t", quoting=csv.QUOTE_ALL)
    roster = read(blank(text).encode(encoding), name="gc.xls")
    assert (roster.file_name, fill(roster)) == ("roster.csv", marked(text).encode(encoding))


@each_encoding
@each_separator
@pytest.mark.parametrize("sample", [MOODLE, MOODLE_ZH])
def test_moodle_gets_utf8_with_commas_back(read, sample, encoding, separator):
    filled = fill(read(saved(blank(sample), separator).encode(encoding)))
    assert cells(filled.decode("utf-8-sig")) == cells(marked(sample))


def test_moodle_gets_no_sep_line_back(read):
    filled = fill(read("sep=;\r\n" + saved(blank(MOODLE), ";")))
    assert cells(filled.decode("utf-8-sig")) == cells(marked(MOODLE))


def test_canvas_keeps_semicolons_and_decimal_commas(read):
    text = saved(CANVAS, ";").replace(".00", ",00")
    assert fill(read(blank(text))) == marked(text, "17,5").encode()


def test_canvas_gets_no_utf16_back(read):
    filled = fill(read(saved(blank(CANVAS), "\t").encode("utf-16")))
    assert cells(filled.decode("utf-8-sig")) == cells(marked(CANVAS))


@pytest.mark.parametrize(
    "title", ["sep=;\n", "程序设计 名单;;;;\n;;;;\n\n", "Name, Programming 1\n", "姓名;张老师\n"]
)
def test_a_title_stays_and_is_no_student(read, title):
    text = title + saved(OWN, ";")
    assert fill(read(blank(text), "实验")) == marked(text, "17,5").encode()


def test_empty_rows_repeated_headings_and_a_total_are_no_students(read):
    roster = read("学号,姓名\n\n101,赵敏\n , \n学号,姓名\n102,\n,王芳\nTotal,\n共3人,\n")
    assert [person.label for person in roster.people] == ["101 赵敏", "102", "王芳"]


def test_her_own_table_gains_a_column(read):
    roster = read(' STUDENT id , Name\n007, "Bond, J"\n\n008\n009,Eve')
    assert fill(roster) == b' STUDENT id , Name,mark\n007, "Bond, J",87.5\n\n008,,100\n009,Eve,'


def test_the_new_column_covers_no_note_that_lacks_a_heading(read):
    assert fill(read("Name,,,\nAnn,ill,,\n")) == b"Name,,mark,\nAnn,ill,87.5,\n"


def test_last_times_roster_gains_no_second_column(read):
    assert fill(read("Name,Mark\nAnn,1\nBo,2\nCy,3\n")) == b"Name,Mark\nAnn,87.5\nBo,100\nCy,3\n"


def test_a_long_online_text_is_one_cell(read):
    text = MOODLE.replace("please", "x" * 200_000)
    assert fill(read(blank(text))) == marked(text).encode()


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
        ("<html><table><tr><td>Name", "save it as .xlsx"),
        ("Name\nAnn\n".encode("utf-16-le"), "save it as .xlsx"),
        (b"Name\nAnn\x81\n", "save it as .xlsx"),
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


@settings(max_examples=60)
@given(
    rows=st.lists(
        st.tuples(st.text('a赵 ,;\t"\r\n', max_size=5), st.none() | st.integers(0, 100)),
        min_size=1,
        max_size=5,
    ),
    encoding=st.sampled_from(ENCODINGS),
    separator=st.sampled_from(",;\t"),
    end=st.sampled_from(["\n", "\r\n"]),
)
def test_each_mark_reaches_its_row_and_nothing_else_changes(
    tmp_path_factory, rows, encoding, separator, end
):
    def file(has_marks):
        lines = [["note", "学号", "mark", "again"]]
        for at, (note, mark) in enumerate(rows):
            note = '"' + note.replace('"', '""') + '"'
            lines.append([note, f"0{9000 + at}", str(mark) if has_marks and mark else "", note])
        return "".join(separator.join(line) + end for line in lines).encode(encoding)

    path = tmp_path_factory.getbasetemp() / "property.csv"
    path.write_bytes(file(has_marks=False))
    roster = read_roster(path, None)
    marks = {
        person: Fraction(mark)
        for at, (_, mark) in enumerate(rows)
        for person in roster.match(f"lab1-0{9000 + at}", "", "")
        if mark
    }
    assert roster.filled(marks) == file(has_marks=True)
