"""A made-up class whose students name their files as students do. Each file's author is known."""

from dataclasses import dataclass

SURNAMES = """Lee Ray García Park O'Neil Müller Ng Smith Khan Rossi McKay Dubois Silva Berg Novak
Kim Costa Young Haddad Ito"""
GIVEN = """Ann Bob José Jo Zoë Omar Mei Ivan Lena Sam Priya Tom Eva Luis Nora Raj Kai Uma Max Ida
Ben Ana Yuki Olga Finn"""
CHINESE = {
    "surnames": list("王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗"),
    "given": list("芳伟娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华文"),
    "rules": ["{id}{name}", "{id}-{name}-实验三", "计科一班{name}", "{name}大作业", "{id}_连连看"],
    "habits": ["{id}{name}", "{name}{id}", "{id} {name}", "{name}", "{id}", "{name}_llk"],
    "extras": ["补交", "最终版", "-修改", "_v2", " - 副本", "（新）"],
}
ENGLISH = {
    "surnames": SURNAMES.split(),
    "given": GIVEN.split(),
    "rules": ["{id}_{name}", "{name}_lab3", "CS102_lab3_{name}", "{id}_lab3", "lab3-{id}-{name}"],
    "habits": ["{id}_{name}", "{name}_{id}", "{name}", "{id}", "{name}Lab3", "{name} hw"],
    "extras": ["_fixed", "_final", "_v2", " copy", "-late", "_new"],
}

# The shares of students who do each thing.
OWN_HABIT = 0.2  # in place of the teacher's rule
EXTRA_WORD = 0.08
MISTYPED_ID = 0.02
NAMESAKE = 0.02  # besides those by chance
STRANGER = 0.02  # to the roster


@dataclass(frozen=True)
class HandIn:
    file: str
    author: str | None  # their id, unless they are a stranger
    typed_id: str  # in the file's name; it may be empty
    typed_name: str


def make_class(rng, size):
    """Return the roster as a name for each id, and the hand-ins."""
    words = rng.choice([CHINESE, ENGLISH])
    first_id = 2024001 if words is CHINESE else 101
    roster = {}
    for number in range(first_id, first_id + size):
        is_namesake = roster and rng.random() < NAMESAKE
        roster[str(number)] = rng.choice([*roster.values()]) if is_namesake else _name(rng, words)
    rule = rng.choice(words["rules"])
    handins = {}
    for id, name in roster.items():
        author = id
        if rng.random() < STRANGER:
            author, id, name = None, _mistyped(rng, id), _name(rng, words)
        elif rng.random() < MISTYPED_ID:
            id = _mistyped(rng, id)
        form = rng.choice(words["habits"]) if rng.random() < OWN_HABIT else rule
        stem = form.format(id=id, name=_as_typed(rng, name))
        if rng.random() < EXTRA_WORD:
            stem += rng.choice(words["extras"])
        typed = (id if "{id}" in form else "", name if "{name}" in form else "")
        handins[stem.casefold()] = HandIn(f"{stem}.py", author, *typed)  # as on any file system
    return roster, list(handins.values())


def _name(rng, words):
    if words is CHINESE:
        given = rng.choices(words["given"], k=rng.choice([1, 2, 2, 2]))
        return rng.choice(words["surnames"]) + "".join(given)
    surname = "-".join(rng.sample(words["surnames"], rng.choice([1, 1, 2])))
    return f"{rng.choice(words['given'])} {surname}"


def _as_typed(rng, name):
    parts = name.split()
    if rng.random() < 0.2:
        parts.reverse()
    text = rng.choice(["_", " ", "-", ""]).join(parts)
    if rng.random() < 0.5:
        text = text.translate(str.maketrans("éíëü", "eieu", "'"))
    return text.lower() if rng.random() < 0.3 else text


def _mistyped(rng, id):
    """Change one of the last two digits, which mostly gives a classmate's id."""
    at = len(id) - rng.choice([1, 2])
    return id[:at] + rng.choice([digit for digit in "0123456789" if digit != id[at]]) + id[at + 1 :]
