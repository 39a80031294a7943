"""Reports of format 1, in the two forms that releases have stored."""

import json
import re
from hashlib import sha256

import pytest

from tests.teaching.grading.small_class import BROKEN, RIGHT, grade, marks_in, page

MARKS = "\ufeffstudent,mark,cause,forgiven,matching,straight,submission\r\n"
MARKS += "ann,60,build,,0,0,h/ann.py\r\n'=bob,0,build,,0,0,h/=bob.py\r\n"
PAGE = "<p>Ann's page</p>"
APPEAL = "student,mark,reason\nann,60,close\n"
CHANGED = "has changed since its mark was adjusted"


def digest(text):
    return sha256(text.encode()).hexdigest()[:32]


def stored_by(release):
    """Return a report on two programs that did not build, with an appeal for Ann."""
    files = {"marks.csv": MARKS, "students/ann.html": PAGE}
    marker = {"format": 1}
    if release == "2.0.0":
        handin = digest(digest(BROKEN))
        marker["files"] = {name: digest(text) for name, text in files.items()}
        marker["handins"] = {"ann": handin, "=bob": handin}
        marker["adjusted"] = {"ann: 60: close": handin}
    else:
        files["results/marks.csv"] = MARKS
    files |= {"adjust.csv": APPEAL, "llk-judge-report.json": json.dumps(marker)}
    return {f"r/{name}": text for name, text in files.items()}


@pytest.mark.parametrize("release", ["1.2.0", "2.0.0"])
@pytest.mark.parametrize(("anns", "is_outdated"), [(BROKEN, False), (RIGHT, True)])
def test_marks_and_appeals_carry_over(tmp_path, release, anns, is_outdated):
    done = grade(tmp_path, {**stored_by(release), "h/ann.py": anns, "h/=bob.py": RIGHT})
    assert "1 mark has changed since the last run: =bob 0 → 100" in done.stderr
    assert marks_in(tmp_path) == [("'=bob", "100"), ("ann", "60")]
    assert (CHANGED in page(tmp_path, "index.html")) == is_outdated
    assert json.loads(page(tmp_path, "llk-judge-report.json"))["format"] == 2
    assert not (tmp_path / "r/marks.old.csv").exists()
    grade(tmp_path, {})
    assert (CHANGED in page(tmp_path, "index.html")) == is_outdated


def test_a_new_appeal_is_about_the_hand_in_whose_digest_was_stored(tmp_path):
    files = {"h/ann.py": BROKEN, "h/=bob.py": "class", "r/adjust.csv": APPEAL + "=bob,50,close"}
    grade(tmp_path, stored_by("2.0.0") | files)  # Bob's new program earns what the old one did
    assert re.search(f"=bob</a>.*{CHANGED}", page(tmp_path, "index.html"))


def test_an_appeal_that_was_outdated_stays_so(tmp_path):
    stored = stored_by("2.0.0")
    marker = json.loads(stored["r/llk-judge-report.json"])
    marker["adjusted"]["ann: 60: close"] = digest("an earlier hand-in")
    stored["r/llk-judge-report.json"] = json.dumps(marker)
    grade(tmp_path, {**stored, "h/ann.py": BROKEN, "h/=bob.py": BROKEN})
    assert CHANGED in page(tmp_path, "index.html")


@pytest.mark.parametrize(("release", "is_kept"), [("1.2.0", True), ("2.0.0", False)])
def test_a_page_with_no_digest_may_hold_a_comment_and_is_kept(tmp_path, release, is_kept):
    grade(tmp_path, {**stored_by(release), "h/ann.py": BROKEN, "h/=bob.py": BROKEN})
    assert (tmp_path / "r/students/ann.old.html").exists() == is_kept
