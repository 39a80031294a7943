"""From hand-ins to marks. Start reading at `grader.py`.

Glossary:
    grade     how one program did on the whole suite: an outcome for each case
    feedback  what a student is told of a program's fault, ready to be shown
    score     the points for one skill
    standing  where one student stands: their best program, and their mark out of 100
    cause     one word for what went wrong, such as "edge". With "not-graded" there is no mark
"""
