"""Measure llk-judge against its targets. The exit status is 1 if one is missed."""

import argparse
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench import building, downloads, play, plugin, race, scale, teaching, variants, waits
from tests.helpers import PROGRAMS

OTHERS = (
    *(scale.cells, scale.queries, scale.golden, plugin.plugin),
    *(waits.check, waits.full, waits.diagonal, waits.show),
    *(play.solver, play.dealer, play.dead),
    *(variants.gravity, variants.reach, variants.falling),
    *(building.mistake, building.compiling),
    *(teaching.causes, teaching.functions, teaching.adapters),
    *(teaching.classroom, downloads.download, downloads.questions),
)


def main():
    others = {each.__name__: each for each in OTHERS}
    names = [*race.TARGETS, *others]
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"some of: {' '.join(names)}")
    parser.add_argument("--peer", help="a command; it is given '1000 1000' or 'hdu1175' to go by")
    parser.add_argument("--cap", type=int, default=0, help="MB of address space in a race")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    if not set(args.names) <= set(names):
        parser.error(f"the names are {' '.join(names)}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        peer = shlex.split(args.peer) if args.peer else [folder / "line_scan"]
        if not args.peer:
            source = PROGRAMS / "line_scan.cpp"
            subprocess.run(["g++", "-O2", "-std=c++17", "-o", peer[0], source], check=True)
        held = [
            others[each](folder, peer, args.runs)
            if each in others
            else race.race(each, folder, peer, args.runs, args.cap)
            for each in args.names or [each for each in names if each != "few"]
        ]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
