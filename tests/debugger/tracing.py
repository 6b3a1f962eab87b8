"""The judge of Python's steps: `sys.settrace`, in a process with no debugger. It prints what it records."""

import ast
import io
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

_LONGEST = 1000


def _is_plain(value, depth=0):
    kind = type(value)
    if kind in (list, tuple, set, dict) or kind.__name__ == "defaultdict":
        items = value.items() if isinstance(value, dict) else value
        return depth < 5 and len(value) < 100 and all(_is_plain(item, depth + 1) for item in items)
    return kind in (int, float, str, bytes, bytearray, bool, type(None))


def _texts(names):
    plain = {name: value for name, value in names.items() if _is_plain(value)}
    texts = {name: repr(dict(one) if isinstance(one, dict) else one) for name, one in plain.items()}
    return {name: text if len(text := texts.get(name, "")) < _LONGEST else "" for name in names}


def record(text):
    """For each line that is run, its statement's line and the variables. Only plain values have texts."""
    statements = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.stmt))
    firsts = {line: one.lineno for one in statements for line in range(one.lineno, one.end_lineno + 1)}
    events, output = [], io.StringIO()

    def trace(frame, event, _):
        if frame.f_code.co_filename != "<program>":
            return None
        if event == "line":
            events.append([firsts.get(frame.f_lineno), _texts({**frame.f_globals, **frame.f_locals})])
        return trace

    with redirect_stdout(output):
        code = compile(text, "<program>", "exec")
        sys.settrace(trace)
        exec(code, {"__name__": "__main__"})
        sys.settrace(None)
    return events, output.getvalue()


if __name__ == "__main__":
    print(json.dumps(record(Path(sys.argv[1]).read_text("utf-8"))))
