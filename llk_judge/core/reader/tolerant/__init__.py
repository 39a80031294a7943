"""All that knows of spreadsheets, titles and source code. An input of plain lines never needs it.

`reading` turns such lines into lines of numbers, and `shapes` refuses a board that they leave in
doubt. `advice` finds better words for an error.

Glossary:
    field        What stands between two separators in a line.
    nest         A board that is written as a list of lists.
    declaration  The start of an array in a language like C, as in `int map[4][5] =`.
    labels       The numbers or names of the rows, in a column of their own.
"""
