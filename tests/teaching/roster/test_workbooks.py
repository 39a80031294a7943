import io
import re
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font

from llk_judge.messages.errors import UsageError
from tests.teaching.roster.samples import CANVAS, blank, cells, fill

CLASS = [
    ["程序设计"],
    [],
    ["学号", "姓名", "平时"],
    [123, "赵敏", 9],
    [20241008.0, "王芳", "=C4+1"],
]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def to_bytes(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def filled_book(roster):
    return openpyxl.load_workbook(io.BytesIO(fill(roster)))


def zipped(name, data, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr(name, data)
    return file.getvalue()


def test_numbers_are_read_as_excel_shows_them(read):
    book = workbook(a=CLASS)
    book["a"]["A4"].number_format = "00000"
    roster = read(to_bytes(book), name="class.xlsx")
    assert [person.label for person in roster.people] == ["00123 赵敏", "20241008 王芳"]


def test_formulas_styles_and_other_sheets_stay(read):
    book = workbook(notes=[["=1+1"]], a=[*CLASS, ["007", "孙强"]])
    book["a"]["B4"].font = Font(bold=True)
    book["a"].merge_cells("A1:D1")
    filled = filled_book(read(to_bytes(book)))
    assert list(filled["a"].values)[2:] == [
        ("学号", "姓名", "平时", "mark"),
        (123, "赵敏", 9, 87.5),
        (20241008, "王芳", "=C4+1", 100),
        ("007", "孙强", None, None),
    ]
    assert filled["a"]["B4"].font.bold and str(filled["a"].merged_cells) == "A1:D1"
    assert filled["notes"]["A1"].value == "=1+1"


def test_a_sites_gradebook_as_a_workbook(read):
    sheet = filled_book(read(to_bytes(workbook(a=cells(blank(CANVAS))))))["a"]
    assert [cell.value for cell in sheet["F"][3:]] == [17.5, 20, "EX"]


def test_the_open_sheet_takes_the_marks(read):
    book = workbook(a=CLASS, b=CLASS)
    book.active = 1
    filled = filled_book(read(to_bytes(book)))
    assert (filled["a"]["D4"].value, filled["b"]["D4"].value) == (None, 87.5)


def test_several_sheets_and_none_open(read):
    with pytest.raises(UsageError, match=r"several sheets list students \('a', 'b'\)"):
        read(to_bytes(workbook(notes=[["hello"]], a=CLASS, b=CLASS)))


def test_a_hidden_sheet_is_passed_over(read):
    book = workbook(notes=[["hello"]], old=CLASS, new=CLASS)
    book["old"].sheet_state = "hidden"
    assert filled_book(read(to_bytes(book)))["new"]["D4"].value == 87.5


def test_a_formula_is_read_by_the_value_that_excel_stored(read):
    source = zipfile.ZipFile(io.BytesIO(to_bytes(workbook(a=[["学号"], ["=1000+7"]]))))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            archive.writestr(
                name, re.sub(b"</f>.*?</c>", b"</f><v>1007</v></c>", source.read(name))
            )
    assert [person.label for person in read(file.getvalue()).people] == ["1007"]


def test_a_formula_without_its_value_names_nobody(read):
    with pytest.raises(UsageError, match="no stored value"):
        read(to_bytes(workbook(a=[["学号"], [1006], ["=A2+1"]])))


def test_two_students_cannot_share_a_cell(read):
    book = workbook(a=CLASS)
    book["a"].merge_cells("C4:C5")
    with pytest.raises(UsageError, match="C5 is merged"):
        fill(read(to_bytes(book), "平时"))


def test_a_zip_bomb_is_refused(read):
    with pytest.raises(UsageError, match="up to 20 MiB"):
        read(zipped("xl/workbook.xml", bytes(21 * 2**20)), name="class.xlsx")


def test_a_sheet_of_far_flung_cells_is_refused(read):
    book = workbook(a=CLASS)
    for line in range(1, 70):
        book["a"][f"XFD{line}"] = 1
    with pytest.raises(UsageError, match="1000000 cells"):
        read(to_bytes(book))


@pytest.mark.parametrize(
    "data",
    [
        zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        zipped("[Content_Types].xml", "<broken"),
        zipped("xl/workbook.xml", "a", zipfile.ZIP_BZIP2),
        b"PK\3\4 and no more",
    ],
    ids=["ods", "damaged", "bzip2", "cut"],
)
def test_another_kind_of_zip_is_refused(read, data):
    with pytest.raises(UsageError, match=r"save it as \.xlsx"):
        read(data)
