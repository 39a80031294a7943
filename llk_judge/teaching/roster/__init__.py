"""The class list: who is on it, which row a name fits, and which column takes the marks.

form     what a table's columns mean: each site has its form, and so has the teacher's own table
person   a row that is a student
id       what a course site calls a person; it means nothing in another site's table
number   what the school calls a person: 学号, a login or an email address
"""
