"""The judge of Pascal's values: what a `writeln` writes must be what its arguments are watched to be."""

import re

from retrolife.child.protocol import Aim

_WRITE = re.compile(r"(?i)\s*writeln\((.*)\);?\s*")
_PIECE = re.compile(r"'[^']*'|.")


def _arguments(line):
    """Of a line that is one `writeln` with no widths."""
    found, depth = [""], 0
    for piece in _PIECE.findall(call[1]) if (call := _WRITE.fullmatch(line)) else ";":
        depth += (piece in "([") - (piece in ")]")
        if piece in ":;" or depth < 0:
            return []
        found[-1:] = [found[-1], ""] if piece == "," and not depth else [found[-1] + piece]
    return found


def _as_written(shown):
    """None for what has no value, is a real, or has a character that is not plain."""
    if shown.trouble or not re.fullmatch(r"-?\d+|True|False|'([ -&(-~]|'')*'", shown.text):
        return None
    return shown.text[1:-1].replace("''", "'") if shown.text[0] == "'" else shown.text.upper()


def watched_and_written(session, text, most):
    """A pair for each such line among the first steps. They are watched once the program has ended."""
    lines, writes, sights = text.split("\n"), [], []
    while len(sights) < most and not session.program.stop.is_final:
        sights.append(sight := session.look())
        before = len(session.printed)
        session.program.go(Aim("into", sight.place.step, []))
        writes.append(session.printed[before:])
    session.run()
    for sight, written in zip(sights, writes, strict=True):
        arguments = _arguments(lines[sight.place.line - 1])
        later = session.look(sight.place.step, arguments)
        assert later.values[len(arguments) :] == sight.values
        texts = list(map(_as_written, later.values[: len(arguments)]))
        if texts and None not in texts and written:
            yield "".join(texts) + "\n", written
