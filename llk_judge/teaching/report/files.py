"""The names of a report's files and folders."""

INDEX = "index.html"
MARKS = "marks.csv"
UPLOAD = "upload.csv"
FEEDBACK = "feedback.zip"
ROSTERS = ("roster.csv", "roster.xlsx")

STUDENTS = "students"
SOURCES = "sources"
RESULTS = "results"

# The teacher fills these in, and we never replace a row of theirs.
ADJUST = "adjust.csv"
OWNERS = "owners.csv"
