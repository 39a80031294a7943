"""The game itself, with no text in sight. Start reading at `plain_search.py`.

Glossary:
    cell     A position `(row, column)`, counted from 0.
    tile     A cell that is neither empty nor a wall. Equal tiles are of one *kind*.
    wall     A cell that blocks routes, and never matches or moves.
    line     A whole row or a whole column.
    run      The stretch of a line over which a tile can slide before it is blocked.
    route    A way from one tile to another through empty cells, in straight *legs*.
    lane     The line that the middle leg of a route follows.
    ring     The empty cells around the matrix, which `outside` opens to routes.
    query    Two cells that somebody asks about. Its *verdict* is a route, or a reason.
    move     Two equal tiles that a route joins within the limit on turns.
    case     A board and its queries.
"""
