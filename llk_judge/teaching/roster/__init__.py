"""The class list: who is on it, whose hand-in is whose, and the same file with the marks in it.

table    the cells of a CSV file or of one sheet, as text
form     what a table's columns mean: each site has its form, and so has the teacher's own table
person   a row that is a student
id       what a course site calls a person; it means nothing in another site's table
number   what the school calls a person (学号, a login name); it may hold letters
"""

from llk_judge.teaching.roster.matching import Person
from llk_judge.teaching.roster.roster import Roster, read_roster

__all__ = ["Person", "Roster", "read_roster"]
