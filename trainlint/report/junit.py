"""JUnit XML: a failed case for each finding, and a skipped one for what was not checked."""

from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from trainlint.lint.result import Result

from .terminal import printable


def render(result: Result) -> str:
    root = Element("testsuites", name="trainlint")
    for file, diagnostics in groupby(result.diagnostics, key=lambda one: printable(result.folder + one.at.span.file)):
        suite = SubElement(root, "testsuite", name=file)
        for one in diagnostics:
            place = f"{one.at.span.line}:{one.at.span.column}"
            name = printable(" ".join(filter(None, (one.rule, one.path, f"at {place}"))))
            case = SubElement(suite, "testcase", classname=file, name=name, file=file)
            failure = SubElement(case, "failure", message=printable(one.message), type=str(one.severity))
            failure.text = f"{file}:{place}: {printable(one.message)}"
    if result.unchecked or not result.diagnostics:
        suite = SubElement(root, "testsuite", name="trainlint")
        if not result.diagnostics:
            SubElement(suite, "testcase", classname="trainlint", name="no findings")
        for entry in result.unchecked:
            case = SubElement(suite, "testcase", classname=printable(entry.path), name=printable(entry.reason))
            SubElement(case, "skipped")
    for element in (root, *root):
        counted = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
        element.attrib |= {attribute: str(len(list(element.iter(tag)))) for attribute, tag in counted.items()}
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
