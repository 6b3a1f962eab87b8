"""Compiling and running a Pascal text in this process."""

from retrolife.child.streams import Streams
from retrolife.dos.calls import performing_on
from retrolife.turbo.compiler import compiled
from retrolife.turbo.folder import Folder
from retrolife.turbo.process import Computer, Process


def printed(text, typed="", files=None, encoding="cp866"):
    """What it writes to a redirected output. `files` has its units and includes, by names in lower case."""
    pieces, lines = [], iter([typed])
    console = Streams(lambda: next(lines, ""), pieces.append, pieces.append, lambda _: None)
    computer = Computer(performing_on(console), Folder(1 << 20, 1 << 22, 20), encoding, 0, is_redirected=True)
    Process(compiled(text, lambda name: (files or {}).get(name.lower())), computer).run()
    return "".join(pieces)
