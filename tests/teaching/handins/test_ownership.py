"""A class whose truth is known, written out in any way. Nobody ever gets another's files."""

import tempfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from llk_judge.messages.errors import UsageError
from tests.helpers import fill, zipped
from tests.programs.downloads import LAYOUTS, download
from tests.teaching.handins.finding import MAIN, staged

PEOPLE = [("Ann Lee", "2024001"), ("Ann Lee", "2024002"), ("王芳", "2024003"), ("Bo", "2024004")]
WORKS = [
    {"main.c": MAIN},
    {"main.c": f'#include "board.h"\n{MAIN}', "board.h": ""},
    {"a.c": "int go();\nint main() { go(); }", "go.c": "int go() { return 0; }"},
    {"main.py": "import board\nprint()", "board.py": "x = 1", "report.pdf": ""},
]
CLUTTER = {".DS_Store": "", "__MACOSX/._a.c": MAIN, "README.txt": "", "grades.csv": ""}
LOOSE = {"loose": "{id}{name}", "canvas-like": "lab_3_{id}_{lower}"}


def written(layout, works):
    """Each file ends with its author's number, and an outdated one says that it is."""
    signed = {
        who: {name: f"{code}\n# {who[1]}" for name, code in files.items()}
        for who, files in works.items()
    }
    if layout not in LOOSE:
        entries = download(layout, signed)
        if layout == "blackboard":
            for _, id in works:
                entries[f"Lab_1_{id}_attempt_2020-01-01-00-00-00_a.c"] = f"{MAIN} outdated"
        return entries
    entries = {}
    for (name, id), files in signed.items():
        stem = LOOSE[layout].format(id=id, name=name, lower=name.replace(" ", "").lower())
        (main, code), *others = files.items()
        if int(id) % 2:  # a second upload
            entries[stem + Path(main).suffix] = f"{code} outdated"
            stem += "(1)"
        entries[stem + Path(main).suffix] = code
        for helper, code in others:  # the last to upload a name wins
            entries[helper] = code
    return entries


def graded_on(layout, works, is_zipped, has_roster):
    """Return the files of each program that may get a mark, and the row that it would go to."""
    entries = written(layout, works) | CLUTTER
    with tempfile.TemporaryDirectory() as name:
        files = {"d.zip": zipped(entries)} if is_zipped else {f"d/{n}": entries[n] for n in entries}
        roster = "学号,姓名\n" + "".join(f"{id},{name}\n" for name, id in PEOPLE)
        folder = fill(Path(name), {**files, "l.csv": roster})
        try:
            path = folder / ("d.zip" if is_zipped else "d")
            rows = staged(path, roster=folder / "l.csv" if has_roster else None)
        except UsageError:
            assert (
                len({name for name, _ in works}) == 1 or layout in LOOSE
            )  # a real download of a class needs no flag
            return []
    return [
        (student, program.path.name, files)
        for student, program, copy, files in rows
        if program and not copy.attempt.lacks
    ]


@given(st.randoms(use_true_random=True))
def test_each_student_is_graded_on_their_own_files_or_not_at_all(rng):
    layout = rng.choice([*LAYOUTS, *LOOSE, *LOOSE])
    works = {who: rng.choice(WORKS) for who in rng.sample(PEOPLE, rng.randint(2, 4))}
    how = rng.random() < 0.5, rng.random() < 0.5

    def by_author(works):
        found, authors = {}, {}
        for student, main, files in graded_on(layout, works, *how):
            id = files[main][-7:].decode()
            assert all(text.endswith(id.encode()) for text in files.values()), files
            assert authors.setdefault(student, id) == id
            assert all(person.numbers == (id,) for person in student.people)
            found[id] = sorted(files.values())
        return found

    everybody = by_author(works)
    if layout not in LOOSE:
        assert set(everybody) == {id for _, id in works}
    fewer = by_author(dict(list(works.items())[1:]))
    assert all(everybody.get(id, files) == files for id, files in fewer.items())
