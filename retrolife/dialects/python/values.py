"""In the child: what a pupil's code gives, as JSON that is small whatever it was."""

import operator
from contextlib import suppress
from typing import Any

from retrolife.child.protocol import MOST_ITEMS

_DEEPEST = 3  # a board among several results
_LARGEST = 10**9


def plain(value: Any, depth: int = _DEEPEST) -> Any:
    """A row becomes a string, and what is neither a number nor a list becomes `{"is": its type}`."""
    if value is None or isinstance(value, bool | float):
        return value
    if isinstance(value, int):
        return max(-_LARGEST, min(operator.index(value), _LARGEST))
    if isinstance(value, str):
        return value[:MOST_ITEMS] if 0 < depth < _DEEPEST else {"is": "str"}
    if hasattr(value, "tolist"):  # numpy's
        return plain(value.tolist(), depth)
    if not isinstance(value, list | tuple) or not depth:
        return {"is": type(value).__name__[:MOST_ITEMS]}
    items = value[:MOST_ITEMS]
    with suppress(TypeError):
        if set(map(len, items)) == {1}:
            return "".join(items)
    if len({id(item) for item in items if isinstance(item, list)}) == 1 and len(items) > 4:
        return {"is": "list", "shared": [plain(item, depth - 1) for item in items]}
    return [plain(item, depth - 1) for item in items]
