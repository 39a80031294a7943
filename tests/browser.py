"""The report in a real browser. It needs Chromium, so only `make test-browser` runs it."""

import json
import os
import re
import subprocess
from html import unescape

import pytest

from tests.helpers import llk
from tests.programs.classes import HOSTILE, make_class

# A page of ours runs no script, so this one holds it in a frame as wide as a phone, and looks.
FRAME = """<!DOCTYPE html><meta charset="utf-8"><pre id="seen"></pre>
<iframe width="360" src="r/index.html"></iframe>
<script>
const frame = document.querySelector("iframe"), seen = [];
let links = null;
frame.onload = () => {
    const page = frame.contentDocument, root = page.documentElement;
    links = links || [...page.querySelectorAll("table a[href^=students]")].map(link => link.href);
    seen.push({
        heading: page.querySelector("h1").innerText,
        text: page.body.innerText,
        overflow: root.scrollWidth - root.clientWidth,
        foreign: page.querySelectorAll("script, img, iframe, link").length,
        pictures: [...page.querySelectorAll("svg")].filter(svg => svg.clientWidth > 200).length,
    });
    if (links.length) frame.src = links.shift();
    else document.querySelector("#seen").textContent = JSON.stringify(seen);
};
</script>"""
QUIET = "--disable-background-networking --disable-component-update --disable-sync --no-first-run"


@pytest.mark.parametrize(("lang", "cause"), [("en", "closes a cell"), ("zh", "第一次到达")])
def test_every_page_opens_from_its_link_and_fits_a_phone(tmp_path, lang, cause):
    llk(
        "grade",
        "--no-sandbox",
        "ex",
        "h",
        "--lenient",
        "--report",
        "r",
        "--lang",
        lang,
        cwd=make_class(tmp_path),
    )
    (tmp_path / "frame.html").write_text(FRAME)
    command = ["chromium", "--headless", "--disable-gpu", *QUIET.split()]
    command += ["--no-sandbox"] if os.geteuid() == 0 else []  # as root it does not start otherwise
    command += [f"--user-data-dir={tmp_path}/profile", "--allow-file-access-from-files"]
    command += ["--virtual-time-budget=20000", "--dump-dom", (tmp_path / "frame.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    index, *students = json.loads(unescape(re.search(r'(?s)id="seen">(.*?)</pre>', dom)[1]))
    assert [page["heading"].strip() for page in students] == ["=cy", HOSTILE, "bob", "张三"]
    assert {(page["overflow"], page["foreign"]) for page in (index, *students)} == {(0, 0)}
    assert "<script>x</script>" in students[1]["text"]
    assert all(cause in page["text"] and page["pictures"] for page in (index, students[2]))
