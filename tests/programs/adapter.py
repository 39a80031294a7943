"""An adapter for any player of `players.py`.

usage: python adapter.py NAME
"""

import sys

import players


def serve(connect):
    for line in sys.stdin:
        height, width, r1, c1, r2, c2, *cells = map(int, line.split())
        rows = [cells[row * width : (row + 1) * width] for row in range(height)]
        route = connect(rows, (r1, c1), (r2, c2))
        if not route or route is True:
            print("\nllk yes" if route else "\nllk no", flush=True)
        else:
            print("\nllk yes", *(number for cell in route for number in cell), flush=True)


def right(rows, a, b, **options):
    return players.RIGHT["line-scan"](players.Table(rows, **options), a, b)


if __name__ == "__main__":
    player = {**players.RIGHT, **players.WRONG}[sys.argv[1]]
    serve(lambda rows, a, b: player(players.Table(rows), a, b))
