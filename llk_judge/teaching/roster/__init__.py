"""The class list: who is on it, which row a name fits, and which column takes the marks.

roster.py reads it: a file becomes a table (tables.py, workbooks.py), the table gets a form
(forms/), its rows become people (people.py), and one column takes the marks (columns.py).

form     what a table's columns mean: each site has its form, and so has the teacher's own table
person   a row that is a student
id       what a course site calls a person; it means nothing in another site's table
number   what the school calls a person: 学号, a login or an email address
"""
