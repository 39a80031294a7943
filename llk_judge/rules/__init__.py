"""The game itself, with no text in sight.

Glossary:
    cell    A position `(row, column)`, counted from 0.
    tile    A cell that holds a value other than 0. Equal tiles are of one *kind*.
    line    A whole row or a whole column.
    run     The stretch of a line over which a tile can slide before it meets another.
    route   A way from one tile to another through empty cells, in straight *legs*.
    lane    The line that the middle leg of a route follows.
    ring    The empty cells around the matrix, which `outside` opens to routes.
    move    Two equal tiles that a route with at most two turns joins.
"""
