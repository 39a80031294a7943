"""Moodle's worksheet in any language, with the columns that its settings add or leave out."""

import csv
import io
from itertools import cycle, product
from typing import NamedTuple

import pytest

from llk_judge.messages.errors import UsageError
from llk_judge.teaching.report.uploads import status_to_show, upload
from tests.teaching.roster.samples import cells, points


class Language(NamedTuple):
    participant: str
    submitted: str
    draft: str
    nothing: str
    late: str
    overdue: str
    date: str  # with a place for the day
    maximum: str


LANGUAGES = [
    Language("Participant ", "Submitted for grading", "Draft (not submitted)", "No submission",
             "1 day late", "Overdue by: 3 days", "Monday, {} October 2024, 9:00 AM", "20.00"),
    Language("参与人", "已提交请评分", "草稿（未提交）", "没有作业",
             "迟1 天", "已过期：3 天", "2024年10月{}日 星期一 09:00", "20.00"),
    Language("Teilnehmer/in", "Zur Bewertung abgegeben", "Entwurf (nicht abgegeben)", "Keine",
             "1 Tag zu spät", "Überfällig: 3 Tage", "Montag, {}. Oktober 2024, 09:00", "20,00"),
    Language("Participant", "Remis pour évaluation", "Brouillon (non remis)", "Aucun travail",
             "En retard de 1 jour", "Retard : 3 jours", "lundi {} octobre 2024, 09:00", "20,00"),
    Language("Участник ", "Ответ для оценки", "Черновик (не отправлен)", "Нет ответа",
             "Срок закончился 1 день назад", "Просрочено на: 3 дн.", "{} мая 2024, 09:00", "20,00"),
    Language("참가자", "제출 완료", "초안 (제출 안 됨)", "제출물 없음",
             "1 일 늦음", "3 일 지남", "2024년 10월 {}일, 오전 9:00", "20.00"),
]  # fmt: skip
NAMES = ["Ann Lee", "Bob Ray", "Cy Young", "Di Fox", "Ed Orr", "Fay Wu", "Gus Ek", "Hal Roy"]
TEAMS = ["Owls", "Lab 1 - B", "Larks", "Swifts"]
SETTINGS = ["blind", "email", "department", "due dates", "groups", "workflow", "marker", "text"]


def worksheet(language, settings=("email",), maximum=None):
    """Two students each are on time, late, left a draft, or handed in nothing.

    The headings are nonsense, so that no known word can help.
    """
    extension = f"{language.submitted} - → {language.date.format(9)}"
    late = f"{language.submitted} - {language.late}"
    nothing = f"{language.nothing} - {language.overdue}"
    statuses = [language.submitted, extension, late, late, *[language.draft] * 2, nothing, nothing]
    days = [1, 1, 2, 2, 3, 3] if "groups" in settings else [1, 2, 3, 4, 5, 6]
    columns = {"id": [f"{language.participant}{11 + number}" for number in range(8)]}
    if "blind" not in settings:
        columns["name"] = NAMES
        if "email" in settings:
            columns["number"] = [f"00{71 + number}" for number in range(8)]
            columns["email"] = [f"{name[:2]}@example.org" for name in NAMES]
        if "department" in settings:
            columns["department"] = ["Physics"] * 8
    columns["status"] = [status + " - Open" * ("workflow" in settings) for status in statuses]
    if "due dates" in settings:
        columns["due"] = [language.date.format(8), *["-"] * 7]
    if "groups" in settings:
        columns["group"] = [team for team in TEAMS for _ in range(2)]
    if {"workflow", "marker"} <= set(settings):
        columns["marker"] = ["Tom Tutor"] * 8
    columns["grade"] = [""] * 8
    columns["maximum"] = [maximum or language.maximum] * 8
    if "workflow" in settings:
        columns["workflow"] = ["Open"] * 8
    columns["changeable"] = ["Y"] * 8
    columns["handed in"] = [*map(language.date.format, days), "-", "-"]
    if "text" in settings:
        columns["text"] = ["<p>See\nmain.c</p>", *[""] * 7]
    columns["graded"] = ["-"] * 7 + [language.date.format(9)]
    columns["comments"] = [""] * 8
    file = io.StringIO()
    csv.writer(file).writerows([[f"x{key[::-1]}" for key in columns], *zip(*columns.values())])
    return file.getvalue()


def test_a_worksheet_is_read_under_every_mix_of_settings(read):
    for switches, language in zip(product([False, True], repeat=len(SETTINGS)), cycle(LANGUAGES)):
        settings = [setting for setting, is_on in zip(SETTINGS, switches) if is_on]
        roster = read(worksheet(language, settings))
        ann, *_ = people = list(roster.people)
        assert (roster.form.site, roster.heading, roster.maximum) == ("moodle", "xedarg", 20)
        assert [person.id for person in people] == [str(id) for id in range(11, 19)]
        assert ann.names == (() if "blind" in settings else ("Ann Lee",)), settings
        assert ann.group == ("Owls" if "groups" in settings else ""), settings
        assert ann.status.startswith(language.submitted), settings
        assert [person.id for person in people if person.is_late] == ["13", "14"], settings
        assert [person.id for person in status_to_show(roster)] == ["13", "14", "15", "16"]


def test_the_upload_has_the_three_columns_that_moodle_looks_for(read):
    roster = read(worksheet(LANGUAGES[4], ["email", "text"]))
    assert cells(upload(roster, points(roster)).decode()) == [
        ["xdi", "xeman", "xedarg", "xdedarg"],
        ["Участник 11", "Ann Lee", "17,5", "-"],
        ["Участник 12", "Bob Ray", "20", "-"],
    ]


def test_numbers_and_addresses_are_known_without_their_headings(read):
    ann, *_ = read(worksheet(LANGUAGES[5], ["email", "department"])).people
    assert ann.numbers == ("0071", "An@example.org")


@pytest.mark.parametrize("language", LANGUAGES, ids=range(len(LANGUAGES)))
def test_a_scale_is_refused(read, language):
    with pytest.raises(UsageError, match="a scale cannot take marks"):
        read(worksheet(language, maximum="不及格\n及格"))


def test_a_state_unlike_the_others_is_shown(read):
    text = worksheet(LANGUAGES[0]).replace("Submitted for grading,", "Reopened,", 1)
    assert next(iter(status_to_show(read(text)).values())) == "Reopened"


@pytest.mark.parametrize(
    "text",
    [
        "ID,Name,Major,Year,Email,Lab (out of 20)\nSTU1,Ann,CS,2026,a@x,\nSTU2,Bo,EE,2026,b@x,\n",
        "ID,Name,Major,Year,Tutor,A,B\nstu1,Ann,CS,2026,Tom,-,-\nstu2,Bo,EE,2026,Tom,-,-\n",
        "ID,Name,Score,Max,Passed,Date\nSTU1,Ann,,20,Yes,2024-10-07\nSTU2,Bo,,20,No,2024-10-08\n",
        "Identifier,Name,Grade,Maximum grade\nSTU1,Ann,,20\nSTU2,Bo,,20\n",
        "ID,Name,Lab,Year,Major,Due\nstu1,Ann,,2026,CS,7 May 2026\nstu2,Bo,,2026,EE,-\n",
        "ID,Name,Lab,Year,Major,A (x),B (y)\nSTU1,Ann,,2026,CS,-,-\nSTU2,Bo,,2026,EE,-,-\n",
        "ID,Name,Scale\nSTU1,Ann,\nSTU2,Bo,\n",
        "Student,ID,Section,Lab (20)\nAnn,1,A,\nBo,2,A,\n",
        "Student,ID,Lab\nPoints possible,,20\nAnn,1,\nBo,2,\n",
    ],
    ids=range(9),
)
def test_a_teachers_own_table_is_no_sites(read, text):
    roster = read(text)
    assert (roster.form.site, roster.heading, roster.maximum) == ("", "mark", 100)
    assert [person.names for person in roster.people] == [("Ann",), ("Bo",)]
