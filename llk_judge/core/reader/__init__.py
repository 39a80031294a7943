"""From bytes to rows of numbers, for input as people type or export it.

Glossary:
    source   An input, as lines of bytes.
    field    What stands between two separators in a line.
    plain    Unsigned numbers between single spaces, which are read quickly.
    nest     A board that is written as a list of lists.
"""
