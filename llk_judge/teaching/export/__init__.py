"""The problem statement, the handout, and packages for online judges.

Glossary:
    problem     The settings, the cases and the example solutions that a package is made from.
    package     The files of a problem, laid out for one online judge.
    validator   A program that an online judge runs on an input, or on a contestant's output.
    block       A heading, a paragraph or a listing of the statement.
"""
