"""No mark is somebody else's. Each expected value lists people by their place on the roster."""

import unicodedata

import pytest

from tests.teaching.roster.samples import BLACKBOARD, CANVAS, MOODLE, MOODLE_DE, MOODLE_ZH, blank

CLASS = """\
序号,学号,姓名
1,20241007,赵敏
2,20241008,王\u3000芳
3,20241009,李娜
4,20241010,李娜
5,00512,Li
6,31337,Zoë O'Neil
7,PB24001,Jane Doe
8,2024100,孙强
9,20241011,Li Nan
"""
SMALL_NUMBERS = "学号,姓名\n1,赵敏\n2,王芳\n3,王芳\n101,James Bond\n"
BLIND = "Identifier,Status,Grade,Maximum grade\nParticipant 11,Submitted,,20\n"


def fits(roster, *names):
    """Return the places of each name's owners and suggestions, with the names read as a class."""
    found = roster.matcher.match_names(names)
    return [(_places(roster, found[n].owners), _places(roster, found[n].suggested)) for n in names]


def _places(roster, people):
    return [at for at, person in enumerate(roster.people, 1) if person in people]


def places(roster, name, id="", site=""):
    """Return the places of one name's owners."""
    fit = roster.matcher.match_download(name, id, site)
    return _places(roster, fit.owners) if fit else fits(roster, name)[0][0]


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("20241007-赵敏", 1),
        ("赵敏20241007", 1),
        ("20241007", 1),
        ("２０２４１００７", 1),
        ("赵 敏", 1),
        ("王芳(1)", 2),
        ("lab1 王芳", 2),
        ("20241010李娜", 4),
        ("512", 5),
        ("Li_hw2", 5),
        (unicodedata.normalize("NFD", "ZOË ONEIL"), 6),
        ("Jane_Doe_final", 7),
        ("lab1-jane-doe", 7),
        ("Jane Doe - Shisen Sho", 7),
        ("Jane Doe_game", 7),
        ("JaneDoe", 7),
        ("Li Nan", 9),
        ("Doe Jane", 7),
        ("20241007赵敏-修改版", 1),
    ],
)
def test_a_whole_number_or_name_matches(read, name, place):
    assert places(read(CLASS), name) == [place]


@pytest.mark.parametrize(
    "name",
    [
        "王芳芳",
        "小王芳",
        "王芳\ue000",
        "李娜",
        "Lin An",
        "202410077",
        "024100",
        "SA24001",
        "20241007-王芳",
        "20241007+20241008",
        "赵敏_王芳",
        "20249999-赵敏",
        "lab1",
        "(1)",
        "2",
        "",
    ],
)
def test_a_doubtful_name_matches_nobody(read, name):
    assert places(read(CLASS), name) == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("2", [2]),
        ("03-王芳", [3]),
        ("赵敏 lab 2", []),
        ("101-bond", []),
        ("lab1", []),
        ("a1", []),
        ("cs101-game", []),
        ("game 2", []),
        ("1-孙强", []),
        ("2-赵敏", []),
        ("9-赵敏", []),
    ],
)
def test_small_numbers(read, name, expected):
    assert places(read(SMALL_NUMBERS), name) == expected


CHINESE = "学号,姓名\n2024001,王芳\n2024002,李伟\n2024004,刘洋\n"
ENGLISH = "ID,Name\n101,Ann Lee\n102,Bob Ray\n103,José García\n104,Jo Park\n"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (CHINESE, ["王芳大作业", "李伟大作业"]),
        (CHINESE, ["计科一班王芳", "计科一班李伟"]),
        (CHINESE, ["软件2401-王芳_连连看_实验", "软件2401-李伟-实验", "刘洋连连看"]),
        (CHINESE, ["2024001王芳补交", "李 伟", "2024004_v2"]),
        (ENGLISH, ["Ann_Lee_fixed", "RayBobLab3", "Jose Garcia", "JOPARK"]),
        ("Name\nJo Ng-O'Neil\nJo Ng\n", ["jong-oneil", "ng.jo"]),
        (ENGLISH, ["lab3_101", "102-lab3"]),
        (ENGLISH, ["AnnLee_241", "BobRay_241"]),
        (ENGLISH, ["CS102_Ann_Lee", "CS102_102", "CS102_103", "CS102_Jo_Park"]),
        (ENGLISH, ["late/101", "102/main"]),
        (SMALL_NUMBERS, ["实验3_赵敏", "实验3_2_王芳", "实验3_3_王芳"]),
        (SMALL_NUMBERS, ["3班赵敏", "3班2王芳"]),
        ("Login\nalee\nbray\n", ["shisen-sho-alee", "my_bray"]),
        ("Name\nSøren Weiß\n김민수\nИван Петров\n", ["soren_weiss", "김민수", "ПетровИван"]),
    ],
)
def test_each_name_of_a_class_is_its_rows(read, text, names):
    assert fits(read(text), *names) == [([at], []) for at in range(1, len(names) + 1)]


@pytest.mark.parametrize(
    ("text", "name", "classmates", "suggested"),
    [
        (CHINESE, "2024004赵磊", [], [3]),
        (CHINESE, "李伟补交", [], [2]),
        (CHINESE, "李伟补交", ["2024002补交"], [2]),
        (CHINESE, "王芳芳", ["李伟芳"], [1]),
        (CHINESE, "2024009王芳", [], [1]),
        (CHINESE, "2024001王芳_2024002李伟", [], [1, 2]),
        (CHINESE, "王小芳", [], [1]),
        (CHINESE, "作业要求", [], []),
        (ENGLISH, "102_Jose_Garcia", ["102_Jo_Park"], [2, 3]),
        (ENGLISH, "CS102_lab3_Annie", ["lab3_101", "lab3_104"], [2]),
        (ENGLISH, "CS102_lab3", ["CS102_lab3_Ann_Lee", "CS102_lab3_Jo_Park"], []),
        (ENGLISH, "bob_101", ["bob_103"], [1]),
        (ENGLISH, "Ann Lee Park", ["Bob Ray Park"], [1]),
        (ENGLISH, "Anne_Lea_lab3", ["101_lab3", "102_lab3"], [1]),
        ("Name\nJo Ng\nBo O'Neil\n", "jo ng oneil", [], [1]),
        (ENGLISH, "1_01", [], []),
        (ENGLISH, "board", [], []),
        (SMALL_NUMBERS, "group1", ["group2"], [1]),
        (SMALL_NUMBERS, "王芳", [], [2, 3]),
        (SMALL_NUMBERS, "王小芳", [], []),
    ],
)
def test_a_question_suggests_each_clue_or_the_nearest_name(read, text, name, classmates, suggested):
    assert fits(read(text), name, *classmates)[0] == ([], suggested)


def test_match_gives_the_mark_to_every_row_with_the_value(read):
    roster = read("Name,Team\nAnn,Owls\nBob,Red Owls\nCy,owls\nDi,\n", match="Team")
    names = ["lab3-owls-Bob", "RedOwls", "owls+red_owls", "Di"]
    assert fits(roster, *names) == [([1, 3], []), ([2], []), ([], [1, 2, 3]), ([], [4])]


def test_a_name_within_another_on_the_roster(read):
    roster = read("Name\n王芳\n王芳芳\nLi\nLi Na\n")
    names = ["1-王芳", "1-王芳芳", "Li hw", "Li Na hw"]
    assert [places(roster, name) for name in names] == [[1], [2], [3], [4]]


def test_leading_zeros_tell_two_numbers_apart(read):
    roster = read("ID\n0123\n123\n")
    assert [places(roster, name) for name in ["0123-a", "123-a", "00123"]] == [[1], [2], []]


def test_a_row_that_stands_twice_is_not_matched(read):
    assert places(read("学号,姓名\n1007,赵敏\n1007,赵敏\n"), "1007-赵敏") == []


def test_an_id_that_stands_twice_is_not_matched(read):
    assert places(read(blank(CANVAS.replace("5521", "5520"))), "doejane", "5520", "canvas") == []


@pytest.mark.parametrize(
    ("sample", "name", "id", "expected"),
    [
        (MOODLE, "Ann Lee", "11", [1]),
        (MOODLE, "Ann Lee", "13", [3]),
        (MOODLE, "Ann Marie Lee", "13", [3]),
        (MOODLE, "Participant", "12", [2]),
        (MOODLE_ZH, "赵敏", "12", [2]),
        (BLIND, "Participant", "11", [1]),
        (MOODLE_DE, "Teilnehmerin", "12", [2]),
        (MOODLE_DE, "Team A", "13", [1, 2]),
        (MOODLE_DE, "Standardgruppe", "", [3]),
        (MOODLE_DE, "Team A-Ann Lee", "12", [2]),  # each member has a folder before Moodle 4.1
        (MOODLE_DE.replace("Team_A", "Tom & Jerry"), "Tom amp; Jerry", "5", [1, 2]),
        (MOODLE_DE, "Team B", "13", []),
        (MOODLE_DE.replace("Standardgruppe", "Team A"), "Team A", "5", []),
        (MOODLE, "Team A", "11", []),
        (MOODLE, "Default group", "", []),
        (BLIND, "Team A", "11", []),
        (BLIND, "Submitted", "11", []),
        (MOODLE, "赵敏", "11", []),
        (MOODLE, "Lee", "11", []),
        (MOODLE, "Ann Wu", "11", []),
        (MOODLE, "赵敏", "99", []),
    ],
    ids=lambda value: "" if len(str(value)) > 20 else None,
)
def test_moodle(read, sample, name, id, expected):
    assert places(read(blank(sample)), name, id, "moodle") == expected


@pytest.mark.parametrize(
    ("name", "id", "site", "expected"),
    [
        ("doejane", "5520", "canvas", [1]),
        ("team7", "5521", "canvas", [2]),
        ("doejane", "9999", "canvas", []),
        ("anon", "5520", "canvas", []),
        ("Na Li", "5520", "moodle", [3]),
        ("Participant", "5520", "moodle", []),
        ("5520", "", "", []),
        ("20242", "", "", [2]),
        ("zhaom", "zhaom", "blackboard", [2]),
    ],
)
def test_canvas(read, name, id, site, expected):
    assert places(read(blank(CANVAS)), name, id, site) == expected


@pytest.mark.parametrize(
    ("user", "expected"), [("JDoe", [1]), ("jdoe2", [3]), ("0020241", []), ("jdoe3", [])]
)
def test_blackboard(read, user, expected):
    assert places(read(blank(BLACKBOARD)), user, user, "blackboard") == expected


def test_a_user_name_whose_zeros_excel_dropped(read):
    roster = read(blank(BLACKBOARD.replace("020242", "20242")))
    assert places(roster, "020242", "020242", "blackboard") == [2]


@pytest.mark.parametrize(
    ("name", "id", "site", "expected"),
    [
        ("Participant", "20241007", "moodle", []),
        ("王芳", "20241007", "moodle", [2]),
        ("Team 512", "1", "moodle", []),
        ("doejane", "31337", "canvas", [7]),
        ("20241007", "20241007", "blackboard", [1]),
        ("li2", "li2", "blackboard", []),
    ],
)
def test_a_sites_id_is_no_school_number(read, name, id, site, expected):
    assert places(read(CLASS), name, id, site) == expected


def test_canvas_spells_two_names_alike(read):
    assert places(read('Name\nLina\n"Li, Na"\n'), "lina", "5", "canvas") == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Lee Ann 102 alee", []),
        ("Lee Ann alee 102", []),
        ("Lee Ann 101 alee", [1]),
        ("3_ann@uni.example", [1]),
        ("mary.ann@uni.example_2_handin", []),
        ("BRay_v3", [2]),
        ("lab-bray-jones", []),
    ],
)
def test_ids_logins_and_email_addresses(read, name, expected):
    text = "ID,Name,Email,Login\n101,Ann Lee,ann@uni.example,\n102,Bob Ray,,bray\n"
    assert places(read(text), name) == expected


def test_github_classroom_has_rows_without_a_name(read):
    roster = read("identifier,github_username,github_id,name\nstu1,ann-lee,77,\nbob,lee,78,\n")
    assert [places(roster, name) for name in ("llk-ann-lee", "llk-lee", "llk-77")] == [[1], [2], []]


def test_match_picks_the_one_column(read):
    text = "Name,GitHub\nAnn,bob\nBob,octo-cat\n"
    assert [
        places(read(text, match="github"), name) for name in ("lab-bob", "lab-octo-cat", "Ann")
    ] == [[1], [2], []]
    assert places(read("Nick,Team\nann,1\n", match="nick"), "ann") == [1]


def test_brightspace_starts_a_number_with_a_hash(read):
    assert places(read("OrgDefinedId,End-of-Line Indicator\n#2024001,#\n"), "2024001") == [1]
