"""From hand-ins to marks, stored results and the report.

grade     how one program did on the whole suite: an outcome for each case
feedback  what a student is told of a program's fault, ready to be shown
score     the points for one skill
standing  where one student stands: their best program, and their mark out of 100
"""
