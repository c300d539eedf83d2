"""JUnit XML: a suite for each model, and a case for each scenario."""

from collections.abc import Sequence
from xml.etree import ElementTree

from sidecar.content.problems import printable
from sidecar.qa.reports.text import details, first_fault
from sidecar.qa.results import Result

_ELEMENTS = {"failed": "failure", "error": "error"}


def junit_xml(results: Sequence[Result]) -> str:
    root = ElementTree.Element("testsuites", _totals(results), name="townsfolk")
    for model in dict.fromkeys(result.model for result in results):
        own = [result for result in results if result.model == model]
        suite = ElementTree.SubElement(root, "testsuite", _totals(own), name=printable(model or "townsfolk"))
        suite.extend(map(_case, own))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, encoding="unicode")}\n'


def _totals(results: Sequence[Result]) -> dict[str, str]:
    verdicts = [result.verdict for result in results]
    return {
        "tests": str(len(results)),
        "failures": str(verdicts.count("failed")),
        "errors": str(verdicts.count("error")),
        "skipped": "0",
        "time": f"{sum(result.seconds for result in results):.3f}",
    }


def _case(result: Result) -> ElementTree.Element:
    file = result.file
    # CI servers tell cases apart by class and name alone, and two files may share a name.
    place = ".".join([result.model, *file.path.with_suffix("").parts]).replace("/", "")
    names = {"name": file.name, "classname": place, "file": file.path.as_posix(), "time": f"{result.seconds:.3f}"}
    case = ElementTree.Element("testcase", {name: printable(value) for name, value in names.items()})
    if element := _ELEMENTS.get(result.verdict):
        message = "; ".join(filter(None, [result.tally, first_fault(result)]))
        ElementTree.SubElement(case, element, message=message).text = "\n".join(details(result))
    ElementTree.SubElement(case, "system-out").text = "\n".join(details(result, every_run=True))
    return case
