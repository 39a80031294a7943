"""Who is on each kind of table, which column takes the marks, and out of how many."""

from fractions import Fraction

import pytest

from llk_judge.messages.errors import UsageError
from tests.teaching.roster.samples import (
    BLACKBOARD,
    CANVAS,
    MOODLE,
    MOODLE_DE,
    MOODLE_ZH,
    OWN,
    blank,
    cells,
    fill,
    marked,
)

LABS = "Student,ID,SIS Login ID,Lab 1 (901),Lab 10 (902),Quiz (903)\nAnn,5,al,,,\n"


@pytest.mark.parametrize(
    ("sample", "labels"),
    [
        (MOODLE, ["0071 Ann Lee", "0072 赵敏", "0073 Ann Lee"]),
        (MOODLE_ZH, ["李安", "赵敏", "王芳"]),
        (MOODLE_DE, ["Jörg Weiß", "Ann Lee", "Bo Ek"]),
        (CANVAS, ["0020241 Doe, Jane", "0020242 赵敏", "0020243 Li, Na"]),
        (BLACKBOARD, ["jdoe Doe, Jane", "020242 赵敏", "jdoe2 Doe, John"]),
        (OWN, ["020241007 赵敏", "020241008 王芳", "020241009 王芳芳"]),
        ("LastName,FirstName,ID,SIS Login ID,Section,A (1)\nDoe,Jo,5,jd,A,\n", ["jd Doe, Jo"]),
        ("Surname,Forename\nDoe,Jane\n", ["Doe, Jane"]),
        ("First,Last,ID\nJane,Doe,7\n", ["7 Doe, Jane"]),
        ("ID,First name\n7,Jane\n", ["7 Jane"]),
        ("Last,First\nDoe,Jane\n", ["Doe, Jane"]),
        ('"Name (Last, First)"\n"Doe, Jane"\n', ["Doe, Jane"]),
        ("Name,Last\nJane,yesterday\n", ["Jane"]),
        ("Name,Surname\nJane,Doe\n", ["Doe, Jane"]),
        ("Identifier,Status,Grade,Maximum grade\nParticipant 7,Draft,,9\n", ["Participant 7"]),
    ],
)
def test_the_people(read, sample, labels):
    assert [person.label for person in read(blank(sample)).people] == labels


def test_a_translated_worksheet_is_known_by_its_cells(read):
    assert fill(read(blank(MOODLE_DE))) == cells(marked(MOODLE_DE, '"17,5"'))


def test_a_title_above_a_translated_worksheet(read):
    text = "Labor (Herbst),,,,,,,(Kopie),\n" + MOODLE_DE
    assert [person.group for person in read(blank(text)).people][:2] == ["Team_A", "Team_A"]


def test_a_translated_worksheet_under_blind_marking(read):
    text = "Identifiant,Statut,Note,Note maximale,Modifiable,Modification (note)\n"
    text += "Participant7,Remis,,20,Oui,-\nParticipant8,Remis,,20,Oui,-\n"
    text += "Participant9,Remis,,20,Oui,-\n"
    labels = [person.label for person in read(text).people]
    assert labels == ["Participant7", "Participant8", "Participant9"]


def test_a_student_is_never_taken_for_the_headings(read):
    text = MOODLE_DE.replace("Team_A,@,", "Name,@,", 1).replace("Ja,-", "Ja,7. Oktober 2024", 1)
    assert len(read(blank(text.replace("Abgegeben", "Student", 1))).people) == 3


def test_a_worksheet_whose_columns_were_moved(read):
    roster = read("Full name,Maximum grade,Identifier,Grade\nAnn Lee,20,Participant 7,\n")
    assert [(person.id, person.names) for person in roster.people] == [("7", ("Ann Lee",))]
    assert fill(roster)[1] == ["Ann Lee", "20", "Participant 7", "17.5"]


def test_whole_numbers_that_were_saved_with_a_point(read):
    person, *_ = read(blank(CANVAS).replace("5520,0020241", "5520.0,20241.0")).people
    assert (person.id, person.numbers[0]) == ("5520", "20241")


def test_grades_that_are_all_alike_are_not_the_maximum(read):
    text = MOODLE_DE.replace(",,", ",5,")
    assert fill(read(marked(text, "5", "5"))) == cells(marked(text, '"17,5"'))


def test_a_translated_blackboard_gradebook(read):
    text = "Apellidos,Nombre,Usuario,Lab [Puntos totales: 20 Puntuación] |7\nA,B,ab,@\nC,D,cd,@\n"
    roster = read(blank(text))
    assert [person.id for person in roster.people] == ["ab", "cd"]
    assert fill(roster) == cells(marked(text))


@pytest.mark.parametrize(
    "text",
    [
        "班级,学号,年级,实验(一)\n计算机1,1001,2024,\n计算机1,1002,2024,\n",
        "班级,姓名,年级,实验(一)\n计算机1,甲,2024,\n计算机2,乙,2024,\n",
        "学号,平时,年级,实验(一)\nstu1001,,2024,\nstu1002,,2024,\n",
        "Team,Name,Grade,Lab (old)\nTeam 1,Ann,,\nTeam 2,Bo,,\n",
        "Student,ID,Lab (20)\nAnn,1,\nBo,2,\n",
    ],
)
def test_her_own_table_is_not_taken_for_a_sites(read, text):
    assert [row[-1] for row in fill(read(text))] == ["mark", "87.5", "100"]


@pytest.mark.parametrize(
    ("column", "at"), [("Lab 1", 3), ("lab  10", 4), ("quiz", 5), ("Lab 1 (", 3)]
)
def test_a_column_is_chosen_by_its_heading_or_by_whole_words(read, column, at):
    assert fill(read(LABS, column))[1].index("87.5") == at


@pytest.mark.parametrize(
    ("headings", "column", "chosen"),
    [
        ("Lab 10", "Lab 1", None),
        ("Lab 1.5,Lab 1b,Lab (1 point)", "Lab 1", None),
        ("实验十一", "实验十", None),
        ("Laboratory", "Lab", None),
        ("Lab 10,Lab1 (out of 20)", "lab 1", "Lab1 (out of 20)"),
        ("Lab 1 comments,Lab 1", "Lab 1", "Lab 1"),
        ("Notes on lab,Lab (out of 20)", "Lab", "Lab (out of 20)"),
        ("Week 3 quiz,Week 3 lab", "lab", "Week 3 lab"),
        ("第一次实验（满分20）", "实验", "第一次实验（满分20）"),
    ],
)
def test_no_word_of_a_heading_is_cut(read, headings, column, chosen):
    text = f"Name,{headings}\nAnn\n"
    if chosen:
        assert read(text, column).heading == chosen
    else:
        with pytest.raises(UsageError, match=f"with the words '{column}'; there are '"):
            read(text, column)


def test_a_team_is_matched_by_but_is_nobodys_number(read):
    people = read("Team,Name\nowls,Ann\nowls,Bo\n,Cy\n", match="Team").people
    assert [(person.label, person.match_value) for person in people] == [
        ("Ann", "owls"),
        ("Bo", "owls"),
        ("Cy", ""),
    ]


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        (LABS, None, r"name one with .*'Lab 1 \(901\)', 'Lab 10 \(902\)', 'Quiz \(903\)'$"),
        (LABS, "Lab", r"name one with .*'Lab 1 \(901\)', 'Lab 10 \(902\)'$"),
        (LABS, "Exam", "with the words 'Exam'; there are 'Lab 1"),
        (CANVAS, "Final", "with the words 'Final'"),
        (BLACKBOARD, "Total", "with the words 'Total'"),
        (MOODLE, "Maximum", "there are 'Grade'$"),
        (OWN, "学号", "with the words '学号'"),
        ("Student,ID,SIS Login ID,Section\nAnn,5,a,A\n", None, "no column that could take"),
        (MOODLE.replace("20.00", ""), None, "expected a number above 0"),
        (CANVAS.replace("20.00", "0.00"), None, "is '0.00', expected a number above 0"),
        ('Identifier,Grade,Scale\nParticipant 1,,"Fail\nPass"\n', None, "a scale cannot"),
    ],
)
def test_a_column_that_is_in_doubt_is_refused(read, text, column, words):
    with pytest.raises(UsageError, match=words):
        read(blank(text), column)


@pytest.mark.parametrize(
    ("heading", "maximum"),
    [
        ("Lab [Total Pts: 1,000 Score] |7", 1000),
        ("Lab [Total Pts: 2,5 Score] |7", 2.5),
        ("Lab [Total Pts: 20 Percentage] |7", 100),
        ("Lab |7", 100),
        ("Lab (out of 7.5)", 7.5),
        ("Lab (10 points)", 10),
        ("Lab（满分20分）", 20),
        ("Lab 3 Points Grade <Numeric MaxPoints:20 Weight:5>", 20),
        ("Lab (2)", 100),
        ("Lab minimax 2", 100),
        ("Lab layout of 2", 100),
        ("Lab (out of 1,000)", None),
        ("Lab (max 3 attempts)", None),
        ("Lab (out of 20, max 25)", None),
        ("Lab (max 20%)", None),
    ],
)
def test_the_maximum_is_what_the_heading_says_for_sure(read, heading, maximum):
    text = f'Last Name,First Name,Username,"{heading}"\nDoe,Jo,jd,\n'
    assert read(text, "Lab", out_of=Fraction(8)).maximum == 8
    if maximum:
        assert read(text, "Lab").maximum == maximum
    else:
        with pytest.raises(UsageError, match=r"two ways.*out_of"):
            read(text, "Lab")


def test_a_maximum_with_thousands_in_canvas(read):
    text = CANVAS.replace("20.00", '"1,000.00"').replace("    Points", "Points")
    assert fill(read(blank(text))) == cells(marked(text, "875", "1000"))
