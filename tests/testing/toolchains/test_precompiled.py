"""When the precompiled bits/stdc++.h is used. A script stands in for g++, and notes its calls."""

import pytest

from llk_judge.testing.run.trial import Conditions
from llk_judge.testing.runner import Runner
from llk_judge.testing.toolchains.languages.c import precompiled
from tests.helpers import fill, needs_compiler, posix_only
from tests.testing.toolchains.common import (
    BITS,
    SAY,
    TASK,
    prepared,
    put_first_on_path,
)

pytestmark = posix_only


@pytest.fixture
def uses_it(tmp_path, monkeypatch):
    script = f'echo "$@" >> {tmp_path}/calls; touch llk-precompiled.h.gch'
    put_first_on_path(monkeypatch, tmp_path / "tools", {"g++": script})
    monkeypatch.setattr(precompiled, "ROOM_WANTED", 0)
    runner = Runner(Conditions(), tmp_path)

    def build(start=BITS):
        runner.prepare([str(fill(tmp_path, {"a.cpp": f"{start}int main() {{}}"}) / "a.cpp")])
        return "-include" in (tmp_path / "calls").read_text().splitlines()[-1]

    assert [build() for _ in range(4)] == [False, False, False, True]
    return build


def test_it_is_made_once_when_enough_programs_have_wanted_it(tmp_path, uses_it):
    assert uses_it(f"// 连连看\n#include <stdio.h>\n{BITS}")
    assert (tmp_path / "calls").read_text().count("-xc++-header") == 1


@pytest.mark.parametrize(
    "start", [f"#define NDEBUG\n{BITS}", f'#pragma GCC target("avx2")\n{BITS}', f"// {BITS}"]
)
def test_it_is_not_used_where_it_could_change_the_meaning(uses_it, start):
    assert not uses_it(start)


@pytest.mark.parametrize("suffix", ["", ".gch"])
def test_it_is_not_used_after_a_program_has_written_to_it(tmp_path, uses_it, suffix):
    [header] = tmp_path.glob("*/llk-precompiled.h")
    (header.parent / f"{header.name}{suffix}").write_text("#define true false")
    assert not uses_it()


@pytest.mark.slow
@needs_compiler
def test_gcc_really_reads_it_even_in_the_sandbox(tmp_path, monkeypatch, way):
    monkeypatch.setattr(precompiled, "PAYS_AFTER", 1)
    monkeypatch.setattr(precompiled, "ROOM_WANTED", 0)
    monkeypatch.setattr(precompiled, "_HEADER", "#define IS_PRECOMPILED\n")
    stamps = precompiled._stamps

    def emptying_the_text(header):
        """Then only the compiled form can define the macro."""
        if header.read_text():
            header.write_text("")
        return stamps(header)

    monkeypatch.setattr(precompiled, "_stamps", emptying_the_text)
    code = f"{BITS}int main() {{\n#ifdef IS_PRECOMPILED\n{SAY}\n#endif\n}}"
    runner, program = prepared(tmp_path, {"a.cpp": code}, sandbox=True)
    assert runner.trial(program, TASK).outcome.code == "AC"
