"""A problem as one file in the FreeProblemSet format, which HUSTOJ and QDUOJ import."""

from __future__ import annotations

from xml.etree import ElementTree

from llk_judge.teaching.export.cpp import cpp_checker, cpp_solution
from llk_judge.teaching.export.document import as_html
from llk_judge.teaching.export.problem import MEGABYTES, Problem
from llk_judge.teaching.export.statement import Statement

SECONDS = 5  # as it ships, HUSTOJ applies the limit to all cases together


def fps_files(problem: Problem) -> dict[str, str]:
    """Return the package's one file: its text, by its name."""
    settings = problem.settings
    statement = Statement(settings, problem.language)
    root = ElementTree.Element("fps", version="1.2")
    item = ElementTree.SubElement(root, "item")

    def add(tag: str, text: object, **attributes: str) -> None:
        ElementTree.SubElement(item, tag, attributes).text = str(text)

    add("title", statement.say("title"))
    add("time_limit", SECONDS, unit="s")
    add("memory_limit", MEGABYTES, unit="mb")
    add("description", as_html(statement.rule()))
    add("input", as_html([statement.input()]))
    add("output", as_html([statement.output()]))
    add("sample_input", problem.sample)
    add("sample_output", problem.answer(problem.sample))
    for name, text in problem.suite.items():
        add("test_input", text, name=name)
        add("test_output", problem.answer(text), name=name)
    add("hint", as_html(statement.example()))
    add("source", "llk-judge")
    if settings.lists_routes:
        add("spj", cpp_checker(settings), language="C++")  # "special judge": a checker
    add("solution", cpp_solution(settings), language="C++")
    ElementTree.indent(root)
    declaration = '<?xml version="1.0" encoding="UTF-8"?>'
    return {"problem.xml": f"{declaration}\n{ElementTree.tostring(root, 'unicode')}\n"}
