"""The small JSON files that retrolife keeps for itself, such as marks and drafts."""

import json
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from typing import Any

from retrolife.formats.decoding import decode_unicode


def parse_json(content: bytes) -> Any:
    """Raises ValueError. In a browser, `json.loads` lets deep nesting overflow the stack and end Python."""
    decoder = json.JSONDecoder()
    decoder.scan_once = py_make_scanner(decoder)  # type: ignore[attr-defined]
    try:
        return decoder.decode(decode_unicode(content))
    except RecursionError:
        raise ValueError from None
