from xml.etree import ElementTree

import pytest

from tests.helpers import llk


@pytest.mark.parametrize("route", [[], ["--route", "none"]])
def test_fps_has_its_cases_in_turn_and_a_checker_only_for_routes(tmp_path, route):
    llk(
        "export",
        tmp_path / "a.xml",
        "--for",
        "fps",
        "--words",
        "]]>,<&",
        "--size",
        "5x6",
        "--seed",
        1,
        *route,
    )
    (item,) = ElementTree.parse(tmp_path / "a.xml").getroot()
    cases = [each for each in item if each.tag.startswith("test_")]
    assert [each.tag for each in cases] == ["test_input", "test_output"] * (len(cases) // 2)
    assert cases[1].text.startswith("]]>\n") and all(each.text.strip() for each in item)
    assert (item.find("spj") is None) == bool(route)
