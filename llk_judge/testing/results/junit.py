"""Results as JUnit XML, for CI."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree import ElementTree

from llk_judge.core.draw.terminal import Look
from llk_judge.messages.message import printable
from llk_judge.testing.results.result import Result
from llk_judge.testing.results.terminal import forgiven_note, result_detail
from llk_judge.testing.run.outcome import Outcome


def junit(results: Sequence[Result], suite_name: str, language: str) -> bytes:
    """Return the report as a file's bytes, with one test case for each result."""
    not_passed = [result for result in results if not result.outcome.passed]
    errors = [result for result in not_passed if result.outcome == Outcome.ERROR]
    totals = {
        "name": printable(suite_name),
        "tests": str(len(results)),
        "failures": str(len(not_passed) - len(errors)),
        "errors": str(len(errors)),
        "time": f"{sum(result.seconds for result in results):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals)
    for result in results:
        _add_case(suite, result, language)
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _add_case(suite: ElementTree.Element, result: Result, language: str) -> None:
    names = {"classname": suite.attrib["name"], "name": printable(result.name)}
    case = ElementTree.SubElement(suite, "testcase", names, time=f"{result.seconds:.3f}")
    if not result.outcome.passed:
        tag = "error" if result.outcome == Outcome.ERROR else "failure"
        message = result.message.text(language) if result.message else ""
        failure = ElementTree.SubElement(case, tag, type=result.outcome.code, message=message)
        failure.text = f"{message}\n{result_detail(result, Look(language=language))}"
    if result.trial and (note := forgiven_note(result.trial.forgiven)):
        ElementTree.SubElement(case, "system-out").text = note.text(language)
