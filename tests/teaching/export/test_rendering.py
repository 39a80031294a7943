import pytest

from tests.helpers import llk_process


@pytest.mark.parametrize(
    ("command", "is_loaded"),
    [("gen handout", True), ("gen case --seed 1", False), ("gen suite a --size 3x3", False)],
)
@pytest.mark.slow
def test_only_what_fills_a_template_loads_jinja2(tmp_path, command, is_loaded):
    done = llk_process(*command.split(), cwd=tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert (done.returncode, "jinja2" in done.stderr) == (0, is_loaded)
