"""Classes with mistyped numbers, namesakes and strangers, whose truth is known."""

import random

import pytest

from llk_judge.teaching.handins.owners import add_questions
from tests.helpers import fill
from tests.programs.file_names import make_class
from tests.teaching.handins.finding import RIGHT, handins_of

LITTER = {"h/.DS_Store": "", "h/marks.xlsx": "", "h/要求.docx": "", "h/board.h": ""}


def written_class(folder, seed):
    roster, handins = make_class(random.Random(seed), 100)
    rows = "".join(f"{id},{name}\n" for id, name in roster.items())
    files = {f"h/{handin.file}": RIGHT for handin in handins}
    fill(folder, {**files, **LITTER, "l.csv": "ID,Name\n" + rows})
    return roster, handins


def read(folder):
    return handins_of(folder / "h", roster=folder / "l.csv", owners_file=folder / "owners.csv")


def owners_in(found):
    """Return the id of each entry's owner."""
    return {
        entry.name: person.numbers[0]
        for student in found.staged
        for entry in student.entries
        for person in student.people
    }


@pytest.mark.parametrize("seed", range(12))
def test_no_mark_lands_in_a_wrong_row_and_no_entry_is_lost(tmp_path, seed):
    roster, handins = written_class(tmp_path, seed)
    found = read(tmp_path)
    owners = owners_in(found)
    for handin in handins:
        owner = owners.get(handin.file, handin.author)
        if owner != handin.author:  # then the file's name says nothing but that
            assert handin.typed_id in ("", owner), handin
            assert handin.typed_name == "" or roster[owner] in handin.typed_name, handin

    asked = [question.name for question in found.questions]
    passed_over = [path.replace("\\", "/").rpartition("/")[2] for path, _ in found.passed_over]
    everything = [path.name for path in (tmp_path / "h").iterdir()]
    assert sorted([*owners, *asked, *passed_over]) == sorted(everything)
    assert len(asked) < 30


@pytest.mark.parametrize("seed", range(3))
def test_the_teachers_answers_settle_every_question(tmp_path, seed):
    _, handins = written_class(tmp_path, seed)
    before = read(tmp_path)
    add_questions(tmp_path / "owners.csv", before.questions)
    authors = {handin.file: handin.author for handin in handins}
    answers = {question.name: authors.get(question.name) for question in before.questions}
    with (tmp_path / "owners.csv").open("a", encoding="utf-8") as file:
        file.writelines(f"{name},{author or 'nobody'},\n" for name, author in answers.items())

    after = read(tmp_path)
    assert after.questions == []
    given = {name: author for name, author in answers.items() if author}
    assert owners_in(after) == owners_in(before) | given
