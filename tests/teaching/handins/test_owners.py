"""owners.csv: which entries are questions, and what the teacher's answers do."""

import csv
from pathlib import Path

import pytest

from llk_judge.messages.errors import UsageError
from llk_judge.teaching.handins.owners import add_questions
from tests.helpers import fill, llk, needs_compiler, zipped
from tests.teaching.grading import small_class
from tests.teaching.handins.finding import MAIN, RIGHT, handins_of

ROSTER = "ID,Name,Team\n101,Ann Lee,owls\n102,Bob Ray,owls\n103,José García,foxes\n104,Jo Park,\n"
HEADINGS = "hand-in,student,suggestion\n"
OWNERS = Path("owners.csv")


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Write some files, which are programs unless a dict gives their text, and read the class."""
    monkeypatch.chdir(fill(tmp_path, {"l.csv": ROSTER}))

    def read(files, *paths, answers=None, roster="l.csv", **options):
        if not isinstance(files, dict):
            files = {name: RIGHT if name.endswith(".py") else MAIN for name in files}
        fill(tmp_path, files)
        if answers is not None:
            fill(tmp_path, {"owners.csv": HEADINGS + answers})
        return handins_of(*(paths or ["h"]), roster=roster, owners_file=OWNERS, **options)

    return read


def counted(handins):
    """Return the names of the files that count for each id, or without a roster for each name."""
    students = {person.numbers[0]: student for person, student in handins.student_for().items()}
    if not handins.roster:
        students = {student.name: student for student in handins.staged}
    return {
        who: sorted(path.name for path in handins.staged[student].files)
        for who, student in students.items()
    }


def asked(handins):
    return {question.name: list(question.suggestions.values()) for question in handins.questions}


def lacking(handins):
    return {student.name: copy.attempt.lacks for student, copy in handins.staged.items()}


def test_a_doubtful_name_takes_nobodys_mark(read):
    handins = read(["h/101.py", "h/bob_101.py", "h/102_Jose_Garcia.py"])
    assert counted(handins) == {"101": ["101.py"]}
    assert asked(handins) == {
        "102_Jose_Garcia.py": ["102 Bob Ray", "103 José García"],
        "bob_101.py": ["101 Ann Lee"],
    }
    assert [student.is_open for student in handins.staged] == [False, True, True]
    assert [person.label for person in handins.missing()] == ["104 Jo Park"]


def test_a_stray_document_is_a_question_and_data_is_passed_over(read):
    handins = read(["h/101.c", "h/作业要求.docx", "h/submission_metadata.yml", "h/101-report.pdf"])
    assert asked(handins) == {"作业要求.docx": []}
    assert len(handins.staged) == 1
    assert [Path(path).name for path, _ in handins.passed_over] == [
        "101-report.pdf",
        "submission_metadata.yml",
    ]


def test_no_student_is_looked_for_inside_an_entry(read):
    handins = read(["h/101.c", "h/eve/101(1).c", "h/eve/104.c"])
    assert (counted(handins), asked(handins)) == ({"101": ["101.c"]}, {"eve": []})
    assert "section-*" in str(handins.questions[0].why)


@pytest.mark.parametrize(
    "student", ["103", "josé  GARCÍA", "103 José García", "0103", "GarciaJose"]
)
@pytest.mark.parametrize("entry", ["x.c", "h/x.c", "./h/X.C", "h\\x.c"])
def test_an_answer_names_an_entry_and_a_student_in_any_way(read, entry, student):
    handins = read(["h/x.c"], answers=f"{entry},{student},\n")
    assert (counted(handins), handins.questions) == ({"103": ["x.c"]}, [])


def test_an_answer_overrules_a_sure_name_and_a_reason_to_pass_over(read):
    files = ["h/101.c", "h/102.c", "h/104.c", "h/.hidden.c", "h/rule.json"]
    answers = "101.c,102\n102.c,101\n104.c,Nobody\n.hidden.c,103\nrule.json,101\n"
    handins = read(files, answers=answers)
    assert counted(handins) == {
        "101": ["102.c", "rule.json"],
        "102": ["101.c"],
        "103": [".hidden.c"],
    }
    assert [str(why) for _, why in handins.passed_over] == ["nobody's, by line 4 of owners.csv"]
    [ann] = handins.directory().find("101")
    assert ann.entries[0].name == "102.c"


@pytest.mark.parametrize("other_row", ["", "nobody"])
def test_one_filled_row_answers_for_an_entry(read, other_row):
    answers = f"102_Jo_Park.c,{other_row},102 Bob Ray\n102_Jo_Park.c,104,104 Jo Park\n"
    handins = read(["h/102_Jo_Park.c"], answers=answers)
    assert (counted(handins), handins.questions) == ({"104": ["102_Jo_Park.c"]}, [])


def test_an_answer_raises_no_new_question(read):
    handins = read(["h/101_lab.c", "h/102_lab.c"], answers="102_lab.c,nobody\n")
    assert (counted(handins), handins.questions) == ({"101": ["101_lab.c"]}, [])


def test_two_rows_make_a_group_which_comes_before_a_members_own_name(read):
    handins = read(["h/101.c", "h/101_102.c"], answers="101_102.c,101\n101_102.c,102\n")
    assert counted(handins) == {"101": ["101_102.c"], "102": ["101_102.c"]}
    assert [student.name for student in handins.unmatched()] == ["101"]


def test_match_marks_each_member_of_a_team(read):
    handins = read(["h/lab3-owls/a.c", "h/foxes.c"], match="Team")
    members = {who.names[0]: student.name for who, student in handins.student_for().items()}
    assert members == {"Ann Lee": "lab3-owls", "Bob Ray": "lab3-owls", "José García": "foxes"}


def test_namesakes_without_numbers_get_suggestions_that_tell_them_apart(read):
    files = {"h/Li Na.c": MAIN, "n.csv": "Name\nLi Na\nLi Na\n"}
    [suggestions] = asked(read(files, roster="n.csv")).values()
    for line, suggestion in enumerate(suggestions, 2):
        handins = read(files, roster="n.csv", answers=f"Li Na.c,{suggestion}\n")
        assert [person.line for person in handins.student_for()] == [line]


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ("\na/x.c,105\n", "line 3: '105' is no student's"),
        ("a/x.c,Ann Lee\n", "line 2: 'Ann Lee' fits more than one"),
        ("x.c,101\n", "line 2: 'x.c' may be several entries"),
        ("a/x.c,Mary Jo Park\n", "line 2: 'Mary Jo Park' is no student's"),
        (",101\n", "line 2: the column hand-in is empty"),
        ("a/x.c,Lee,Ann,more\n", "line 2: there are more cells"),
    ],
)
def test_a_bad_row_is_an_error_that_names_its_line(read, answers, words):
    files = {"a/x.c": MAIN, "b/x.c": MAIN, "l.csv": ROSTER + "106,Ann Lee,\n"}
    with pytest.raises(UsageError, match=f"owners.csv: {words}"):
        read(files, "a", "b", answers=answers)


@pytest.mark.parametrize(
    ("content", "words"),
    [(zipped({"a": ""}), "save it as CSV UTF-8$"), ("x.c,101\n", "line 1: expected the headings")],
    ids=["workbook", "no-headings"],
)
def test_a_file_that_is_not_ours_is_refused(read, content, words):
    with pytest.raises(UsageError, match=words):
        read({"h/x.c": MAIN, "owners.csv": content})


def test_entries_of_one_name_are_asked_about_by_their_paths(read):
    handins = read(["a/x.c", "b/x.c", "b/y.c", "b/202400000099/a.c"], "a", "b")
    assert list(asked(handins)) == ["a/x.c", "202400000099/", "b/x.c", "y.c"]


def test_a_row_whose_entry_is_gone_is_listed(read):
    assert read(["h/101.c"], answers="old.c,whoever\nold.c,\n").gone == ["old.c"]


def test_each_file_of_a_download_that_is_on_no_row_is_a_question(read):
    files = {"h/annlee_5_90_a.c": MAIN, "h/zoe_6_91_a.c": MAIN, "h/zoe_6_92_b.h": ""}
    assert list(asked(read(files))) == ["zoe_6_91_a.c", "zoe_6_92_b.h"]
    handins = read(files, answers="zoe_6_91_a.c,104\nzoe_6_92_b.h,104\n")
    assert counted(handins) == {"101": ["a.c"], "104": ["a.c", "b.h"]}


# Paths


@pytest.mark.parametrize(
    ("files", "questions"),
    [
        (["h/all/101.c", "h/all/102.c"], []),
        (["h/CS101/101.c", "h/CS101/102.c", "h/.git/x"], []),
        (["h/Ann Lee Park/101.c", "h/Ann Lee Park/102.c"], ["Ann Lee Park"]),
    ],
)
def test_a_lone_folder_wraps_the_class_unless_it_fits_a_row(read, files, questions):
    handins = read(files)
    assert list(asked(handins)) == questions
    assert list(counted(handins)) == ([] if questions else ["101", "102"])


def test_of_several_paths_a_sure_or_answered_one_is_a_student_and_any_other_a_class(read):
    archive = zipped({"102.c": MAIN})
    files = {"101_lab.zip": archive, "104_lab.zip": archive, "late.zip": archive}
    assert sorted(counted(read(files, *files))) == ["101", "102", "104"]
    assert sorted(counted(read(files, *files, answers="late.zip,103\n"))) == ["101", "103", "104"]


@pytest.mark.parametrize(
    ("paths", "roster", "students"),
    [
        ("h", None, ["101", "102"]),
        ("h", "l.csv", ["101", "102"]),
        ("h/101 h/102.rb", None, ["101", "102"]),
        ("d.zip", None, ["Ann Lee"]),
    ],
)
def test_with_the_teachers_commands_one_folder_is_still_a_class(read, paths, roster, students):
    files = {"h/101/a.rb": "", "h/102.rb": ""}
    files["d.zip"] = zipped({"Ann Lee_5_assignsubmission_file/a.rb": ""})
    handins = read(files, *paths.split(), roster=roster, as_one=True)
    assert [student.name for student in handins.staged] == students


# Loose code

NEEDS_BOARD = {
    "h/ann.c": "int go();\nint main() { go(); }",
    "h/eve.c": f'#include "board.c"\n{MAIN}',
    "h/board.c": "int go() { return 0; }",
}


@pytest.mark.parametrize("paths", [["h"], list(NEEDS_BOARD), ["h/ann.c", "h/eve.c"]])
def test_loose_code_serves_nobody_until_the_teacher_says(read, paths):
    handins = read(NEEDS_BOARD, *paths, roster=None)
    assert counted(handins) == {"ann": ["ann.c"], "eve": ["eve.c"]}
    assert asked(handins) == {"board.c": []}
    assert lacking(handins) == {"ann": ["board.c"], "eve": ["board.c"]}

    handins = read(NEEDS_BOARD, *paths, roster=None, answers="board.c,ann\n")
    assert counted(handins) == {"ann": ["ann.c", "board.c"], "eve": ["eve.c"]}
    assert lacking(handins) == {"ann": [], "eve": []}


def test_loose_code_joins_the_attempt_that_counts(read):
    files = {"h/101.c": MAIN, "h/101(1).c": MAIN, "h/101(2).docx": "", "h/102/a.c": MAIN}
    handins = read({**files, "h/b.c": ""}, answers="b.c,101\nb.c,102\nb.c,103\n")
    assert counted(handins) == {"101": ["101(1).c", "b.c"], "102": ["a.c", "b.c"]}


def test_a_source_without_main_may_be_a_students_whole_hand_in(read):
    files = {"h/ann.c": MAIN, "h/gus.c": "oops", "h/hal/a.c": "oops", "h/inc/b.h": ""}
    assert list(asked(read(files, roster=None))) == ["gus.c", "inc"]
    assert list(counted(read(files, roster=None, answers="gus.c,gus\n"))) == ["ann", "gus", "hal"]


def test_loose_code_puts_only_its_own_class_in_doubt(read):
    handins = read({"a/101.c": MAIN, "a/b.h": "", "b/102.c": MAIN}, "a", "b")
    assert lacking(handins) == {"101": ["b.h"], "102": []}


@pytest.mark.parametrize("roster", ["l.csv", None])
def test_a_module_with_a_test_at_its_end_puts_who_imports_it_in_doubt(read, roster):
    files = {"h/101.py": "import go\nprint()", "h/102.py": RIGHT, "h/go.py": "if __name__: print()"}
    assert lacking(read(files, roster=roster)) == {"101": ["go.py"], "102": [], "go": []}


# Writing


def test_new_questions_are_added_once_and_stay_text(read):
    files = ["h/=1+1.c", "h/102_Jo_Park.c", "h/a,b.c"]
    for _ in range(2):
        add_questions(OWNERS, read(files).questions)
        assert OWNERS.read_bytes().decode() == (
            "\ufeffhand-in,student,suggestion\r\n102_Jo_Park.c,,102 Bob Ray\r\n"
            '102_Jo_Park.c,,104 Jo Park\r\n\'=1+1.c,,\r\n"a,b.c",,\r\n'
        )
    assert [question.rows for question in read(files).questions] == [2, 1, 1]


@pytest.mark.parametrize(
    ("old", "encoding", "added"),
    [
        ("hand-in;student;suggestion\r\n补交.c;101;\r\n", "gbk", "王.c;;\r\n"),
        ("hand-in\tstudent\n补交.c\t101", "utf-16", "\n王.c\t\n"),
        ("Lab 3\n\nNote,Student,Hand-in\nby mail,101,补交.c\n\n", "utf-8", ",,王.c\n"),
    ],
)
def test_rows_are_added_as_the_teacher_has_saved_the_file(read, old, encoding, added):
    handins = read({"h/补交.c": MAIN, "h/王.c": MAIN, "owners.csv": old.encode(encoding)})
    add_questions(OWNERS, handins.questions)
    assert counted(handins) == {"101": ["补交.c"]}
    assert OWNERS.read_bytes() == (old + added).encode(encoding)


@pytest.mark.parametrize("student", ["José García", "103"])
def test_a_name_that_the_files_encoding_lacks_makes_it_utf_8(read, student):
    old = f"{HEADINGS}x.c,{student},\n"
    handins = read({"h/x.c": MAIN, "h/王.c": MAIN, "owners.csv": old.encode("cp1252")})
    add_questions(OWNERS, handins.questions)
    assert OWNERS.read_bytes() == f"{old}王.c,,\n".encode("utf-8-sig")


# The whole command


def roster_marks(folder):
    rows = csv.DictReader((folder / "r/roster.csv").read_text("utf-8-sig").splitlines())
    return [row["mark"] for row in rows]


def test_copying_the_suggestions_accepts_them_and_nothing_is_graded_again(tmp_path):
    files = {"l.csv": ROSTER, "h/101.py": small_class.BROKEN, "h/bobby_102.py": small_class.RIGHT}
    small_class.grade(tmp_path, files, "--roster", "l.csv")
    assert roster_marks(tmp_path) == ["0", "", "", ""]

    text = (tmp_path / "r/owners.csv").read_text("utf-8-sig")
    assert text == HEADINGS + "bobby_102.py,,102 Bob Ray\n"
    answered = {"r/owners.csv": text.replace(",,", ",102 Bob Ray,")}
    done = small_class.grade(tmp_path, answered, "--roster", "l.csv")
    assert (roster_marks(tmp_path), small_class.reused(done)) == (["0", "100", "", ""], 2)


@needs_compiler
def test_who_may_need_loose_code_gets_no_mark_until_it_is_somebodys(tmp_path):
    program = '#include "say.h"\nint main() { say(); }'
    files = {"h/ann.c": program, "h/bob/a.c": program, "h/eve.c": program}
    files["h/say.h"] = '#include <stdio.h>\nvoid say() { puts("Failed!"); }'
    files["ex/yes.in"] = small_class.CASES["ex/no.in"]
    small_class.grade(tmp_path, files)
    assert small_class.marks_in(tmp_path) == [("ann", ""), ("bob", ""), ("eve", "")]

    small_class.grade(tmp_path, files | {"r/owners.csv": HEADINGS + "say.h,ann\nsay.h,bob\n"})
    assert small_class.marks_in(tmp_path) == [("ann", "100"), ("bob", "100"), ("eve", "0")]


def test_sections_that_are_named_like_ids_are_not_taken_for_students(read):
    files = ["CS101/103.py", "CS101/Jo_Park.py", "CS102/101.py", "CS102/102.py"]
    with pytest.raises(UsageError, match=r"CS101: .*other students"):
        read(files, "CS101", "CS102")
    assert sorted(counted(read(files, "CS101", "CS102", layout="plain"))) == [
        "101",
        "102",
        "103",
        "104",
    ]


@pytest.mark.parametrize("paths", [("h", "late"), ("h", "late/Bobby_Ray")])
def test_a_misnamed_folder_is_one_question_with_its_suggestion(read, paths):
    handins = read(["h/101.py", "late/Bobby_Ray/main.py", "late/Bobby_Ray/util.py"], *paths)
    assert asked(handins) == {"Bobby_Ray": ["102 Bob Ray"]}


def test_a_shared_module_with_a_test_at_its_end_joins_those_who_import_it(read):
    files = dict.fromkeys(["h/101.py", "h/102.py"], "import util\nutil.go()")
    files["h/util.py"] = "def go(): pass\nif __name__ == '__main__': print(1)"
    handins = read(files, answers="util.py,101\nutil.py,102\n")
    assert counted(handins) == {"101": ["101.py", "util.py"], "102": ["102.py", "util.py"]}


def test_loose_code_puts_those_of_another_folder_in_doubt_who_ask_for_it(read):
    files = {"h/util.py": "def go(): pass", "h/101.py": RIGHT, "late/103.py": RIGHT}
    files["late/102.py"] = "import util\nutil.go()"
    assert lacking(read(files, "h", "late")) == {"101": ["util.py"], "102": ["util.py"], "103": []}


def test_a_late_file_with_no_main_does_not_replace_a_program(read):
    files = {"h/101.c": MAIN, "late/101.c": "int f(void) { return 1; }", "late/102.c": MAIN}
    handins = read(files, "h", "late")
    assert [Path(copy.attempt.name).as_posix() for copy in handins.staged.values()] == [
        "h/101.c",
        "late/102.c",
    ]


@pytest.mark.parametrize("name", ["h/101/main.py", "101/main.py", "101"])
def test_a_row_may_name_the_program_inside_an_entry(read, name):
    handins = read(["h/101/main.py", "h/102.py"], answers=f"{name},103\n102,nobody\n101/x.py,104\n")
    assert (counted(handins), handins.gone) == ({"103": ["main.py"]}, ["101/x.py"])


def test_a_members_later_hand_in_replaces_that_of_their_pair(read):
    handins = read(["h/pair.py", "late/101.py"], "h", "late", answers="pair.py,101\npair.py,102\n")
    assert counted(handins) == {"101": ["101.py"], "102": ["pair.py"]}


def test_an_id_means_its_person_even_if_a_displaced_hand_in_has_that_name(read):
    handins = read(["h/pair.py", "h/101.py"], answers="pair.py,101\npair.py,102\n")
    assert [person.label for person in handins.directory().find("101")] == ["101 Ann Lee"]


def test_an_answer_may_name_a_team(read):
    handins = read(["h/hooters.py"], answers="hooters.py,Owls\n", match="Team")
    assert counted(handins) == {"101": ["hooters.py"], "102": ["hooters.py"]}


def test_answers_may_be_written_before_the_first_run(tmp_path):
    files = {"l.csv": ROSTER, "a.in": "1 2 1\n3 4 5\n0 0 0 2\n", "h/x.py": "print('Failed!')"}
    files |= {"h/section/102.py": "print(1)", "r/owners.csv": HEADINGS + "x.py,101\n"}
    words = ["grade", "a.in", "h", "--roster", "l.csv", "--report", "r", "--no-sandbox"]
    done = llk(*words, cwd=fill(tmp_path, files))
    assert "101,Ann Lee,owls,100" in (tmp_path / "r/roster.csv").read_text("utf-8")
    assert "handins/section-*" in done.stderr
