"""How long a large class takes before its first build."""

import random
import shutil
import time

from llk_judge.teaching.handins.reading import read_handins
from llk_judge.teaching.roster.roster import read_roster
from tests.bench.timing import report
from tests.helpers import PROGRAMS, fill, zipped
from tests.programs import downloads
from tests.programs.file_names import make_class

LAYOUTS = ("moodle", "canvas", "blackboard", "brightspace", "plain", "plain-zips")


def seconds_for(folder, layout, count, is_zipped):
    files = {"main.cpp": (PROGRAMS / "line_scan.cpp").read_text(), "board.h": "", "a.pdf": "%PDF"}
    people = [
        ("Ann " + "".join(chr(97 + int(d)) for d in str(n)), 10_000 + n) for n in range(count)
    ]
    entries = downloads.download(layout, dict.fromkeys(people, files))
    fill(
        folder, {"d.zip": zipped(entries)} if is_zipped else {f"d/{n}": entries[n] for n in entries}
    )
    fill(folder, {"l.csv": "Student ID,Name\n" + "".join(f"{id},{name}\n" for name, id in people)})
    began = time.perf_counter()
    path, roster = folder / ("d.zip" if is_zipped else "d"), read_roster(folder / "l.csv")
    matched = read_handins([path], folder, roster=roster).student_for()
    seconds = time.perf_counter() - began
    shutil.rmtree(folder)
    assert len(matched) == count
    return seconds


def download(folder, peer, runs):
    """Each student has three files. The figures are those of the slowest layout."""
    times = [
        [seconds_for(folder / "class", layout, count, is_zipped) for count in (2000, 8000)]
        for layout in LAYOUTS
        for is_zipped in (True, False)
    ]
    slowest, growth = max(small for small, _ in times), max(large / small for small, large in times)
    text = f"2,000 students: {slowest:.1f} s (target 10); 8,000: {growth:.1f} times that (target 6)"
    return report("download", text, slowest <= 10 and growth <= 6)


def questions(folder, peer, runs):
    """How many hand-ins of a made-up class of 100 are questions, over 200 such classes."""
    shares, wrong = [], 0
    for seed in range(200):
        names, handins = make_class(random.Random(seed), 100)
        rows = "".join(f"{id},{name}\n" for id, name in names.items())
        roster = read_roster(fill(folder, {"l.csv": "ID,Name\n" + rows}) / "l.csv")
        authors = {handin.file.removesuffix(".py"): handin.author for handin in handins}
        fits = roster.matcher.match_names(authors)
        shares.append(100 * sum(not fit.owners for fit in fits.values()) / len(fits))
        for name, fit in fits.items():
            wrong += sum(person.numbers[0] != authors[name] for person in fit.owners)
    mean = sum(shares) / len(shares)
    text = (
        f"{mean:.1f} in 100 (target 10), and at most {max(shares):.0f}; "
        f"{wrong / len(shares):.2f} go to the one other row that their name fits"
    )
    return report("questions", text, mean <= 10)
