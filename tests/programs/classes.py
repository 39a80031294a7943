"""Hand-ins that are made of the players."""

from llk_judge.core.settings import make_settings
from llk_judge.testing.generate.suites import generate_suite
from tests.helpers import PROGRAMS, fill

HOSTILE = "a&b'=1;{x}#%41"


def playing(name):
    code = (PROGRAMS / "players.py").read_text().split("if __name__")[0]
    return code + f"print(end=answer({{**RIGHT, **WRONG}}[{name!r}], sys.stdin.read()))\n"


def make_class(folder):
    suite = generate_suite(make_settings(), 1)
    kept = {
        f"ex/{name}.in": text
        for name, text in suite.items()
        if name[:2] in ("01", "07", "09", "20")
    }
    handins = {
        "h/张三/old.py": "def",
        "h/张三/new.py": playing("line-scan") + "input()",
        "h/bob.py": playing("visited-cell"),
        f"h/{HOSTILE}.py": "import sys; print('<script>x</script>'); sys.exit('<img src=x>')",
        "h/=cy/notes.txt": "",
    }
    return fill(folder, {**kept, **handins})
