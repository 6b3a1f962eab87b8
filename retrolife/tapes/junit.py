"""Verdicts as JUnit XML, the report that CI services read."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from retrolife.dos.disk import FileKind
from retrolife.language import Text
from retrolife.tapes.batch import TapeVerdict

JUNIT = FileKind(Text("a JUnit report", "отчёт JUnit"), lambda head: b"<testsuite" in head[:500])

# XML 1.0 cannot hold these, even as references.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_xml(verdicts: Sequence[TapeVerdict]) -> bytes:
    """A suite for each program, and a case for each tape."""
    root = Element("testsuites", _counts(verdicts))
    for program in dict.fromkeys(verdict.program for verdict in verdicts):
        its, name = [verdict for verdict in verdicts if verdict.program == program], program or "retrolife"
        suite = SubElement(root, "testsuite", {"name": name, **_counts(its), "skipped": "0"})
        for verdict in its:
            case = SubElement(suite, "testcase", classname=name, name=verdict.tape)
            case.set("time", f"{verdict.seconds:.3f}")
            if verdict.failure is None:
                details = SubElement(case, "system-out")
            else:
                details = SubElement(case, "error" if verdict.is_mistake else "failure")
                details.set("message", verdict.failure)
            details.text = "\n".join(verdict.lines)
    indent(root)
    text = _FORBIDDEN.sub("?", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _counts(verdicts: Sequence[TapeVerdict]) -> dict[str, str]:
    errors = sum(verdict.is_mistake for verdict in verdicts)
    return {
        "tests": str(len(verdicts)),
        "failures": str(sum(verdict.failure is not None for verdict in verdicts) - errors),
        "errors": str(errors),
        "time": f"{sum(verdict.seconds for verdict in verdicts):.3f}",
    }
