"""From lines of numbers to cases, and from verdicts to text. `format.py` has the interface.

Glossary:
    shape   How large a board is, and how it lies in the lines of its input.
    case    A board with its queries, as it is being read.
    draft   A case in memory.
    ruling  A query with its verdict.
"""
