"""The names of a report's files and folders."""

INDEX = "index.html"
MARKS = "marks.csv"
UPLOAD = "upload.csv"
FEEDBACK = "feedback.zip"
ROSTERS = ("roster.csv", "roster.xlsx")

STUDENTS = "students"
SOURCES = "sources"
RESULTS = "results"

ADJUST = "adjust.csv"  # the teacher fills it in, as they do owners.csv, and we replace no row
