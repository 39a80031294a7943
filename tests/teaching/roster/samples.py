"""Each site's table, with the columns that its exporter writes. `@` is where the marks go."""

import csv
import io
from decimal import Decimal
from fractions import Fraction

from llk_judge.teaching.report.uploads import full_copy

MOODLE = """\
Identifier,"Full name","ID number","Email address",Status,Grade,"Maximum grade",\
"Grade can be changed","Last modified (submission)","Online text","Last modified (grade)",\
"Feedback comments"
"Participant 11","Ann Lee",0071,ann@example.org,"Submitted for grading",@,20.00,Yes,\
"Monday, 7 October 2024, 9:00 AM","<p>See ""main.c"",
please; thanks</p>",-,
"Participant 12","赵敏",0072,zm@example.org,"Submitted for grading",@,20.00,Yes,-,,-,
"Participant 13","Ann Lee",0073,al@example.org,"No submission",3.00,20.00,Yes,-,,-,Late
"""
MOODLE_ZH = """\
识别码,姓名,电子邮件,状态,成绩,最高分,成绩可以更改,最后修改（学生）,最后修改（教师）,评语
参与人11,李安,a@example.org,已提交请评分,@,20.00,是,-,-,
参与人12,赵敏,b@example.org,已提交请评分,@,20.00,是,-,-,
参与人13,王芳,c@example.org,没有作业,,20.00,是,-,-,
"""
MOODLE_DE = """\
ID,"Vollständiger Name",Status,Gruppe,Bewertung,Bestwertung,"Bewertung kann geändert werden",\
"Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)"
Teilnehmer/in11,"Jörg Weiß",Abgegeben,Team_A,@,"20,00",Ja,-,-
Teilnehmer/in12,"Ann Lee",Abgegeben,Team_A,@,"20,00",Ja,-,-
Teilnehmer/in13,"Bo Ek",Abgegeben,Standardgruppe,,"20,00",Ja,-,-
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (901),Current Score,Final Score (2024)
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,(read only),(read only)
"Doe, Jane",5520,0020241,jdoe,CS 1,@,,0.00
"赵, 敏",5521,0020242,zhaom,CS 1,@,,0.00
"Li, Na",5522,0020243,nli,CS 1,EX,,0.00
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Availability",\
"Total [Total Pts: up to 1,020 Score] |700","Lab 1 [Total Pts: 20 Score] |701"
"Doe","Jane","jdoe","0020241","Yes","","@"
"赵","敏","020242","","Yes","","@"
"Doe","John","jdoe2","0020243","Yes","","Needs Grading"
"""
OWN = """\
序号,学号,姓名,实验一（满分20）,备注
1,020241007,赵敏,@,"迟交, 已说明"
2,020241008,王芳,@,
3,020241009,王芳芳,7,
"""


def blank(sample):
    return sample.replace("@example", "\0").replace("@", "").replace("\0", "@example")


def marked(sample, first="17.5", second="20"):
    text = sample.replace("@example", "\0").replace("@", first, 1).replace("@", second, 1)
    return text.replace("\0", "@example")


def points(roster, *marks):
    """Give 87.5 to the first person and 100 to the second: 17.5 and 20 out of 20."""
    return {
        person: Decimal(int(mark * roster.maximum)) / 100
        for person, mark in zip(roster.people, marks or [Fraction(175, 2), 100])
    }


def fill(roster):
    """Return the teacher's copy with those marks: a workbook, or the cells of a CSV file."""
    name, data = full_copy(roster, points(roster))
    return data if name == "roster.xlsx" else cells(data.decode("utf-8-sig"))


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def saved(text, separator=",", end="\r\n", quoting=csv.QUOTE_MINIMAL):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator=end, quoting=quoting).writerows(
        cells(text)
    )
    return file.getvalue()
