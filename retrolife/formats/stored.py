"""The small JSON files that retrolife keeps for itself, such as marks and drafts."""

import json
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any


def parse_json(content: bytes) -> Any:
    """Raises ValueError. In a browser, `json.loads` lets deep nesting overflow the stack and end Python."""
    decoder = json.JSONDecoder()
    decoder.scan_once = py_make_scanner(decoder)  # type: ignore[attr-defined]
    try:
        return decoder.decode(content.decode(json.detect_encoding(content), "surrogatepass"))
    except RecursionError:
        raise ValueError from None
