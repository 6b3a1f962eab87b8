"""A program under the debugger."""

import ast
import builtins
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent
from unittest.mock import patch

from retrolife.assignment.debugging import Debugged
from retrolife.child.launcher import Launcher
from retrolife.child.limits import Limits
from retrolife.child.protocol import Aim
from retrolife.child.streams import Streams
from retrolife.debugger.python.inspector import PythonInspector
from retrolife.debugger.python.steps import END, RETURN, STEP, TURN
from retrolife.debugger.tracer import Tracer
from retrolife.dialects.runner import Setup
from retrolife.dialects.source import Source
from retrolife.dos.disk import Disk


class Session:
    """A line is named by a piece of its text."""

    def __init__(self, program, text, printed):
        self.program, self._text, self._printed = program, text, printed

    @property
    def printed(self):
        return "".join(self._printed)

    @property
    def place(self):
        return self.look().place

    def line(self, piece):
        return self._text[: self._text.index(piece)].count("\n") + 1

    def run(self, to="", condition="", **aim):
        self.program.go(Aim("on", self.place.last, [], self.line(to) if to else 0, condition, **aim))
        return self.program.stop

    def look(self, step=0, watches=(), **options):
        return self.program.look(step, watches, **options)

    def sights(self, watches=()):
        place = self.place
        return [self.look(step, watches) for step in range(place.first, place.last + 1)]

    def at(self, piece, watches=()):
        """What there is to see at each kept step on this line."""
        return [sight for sight in self.sights(watches) if sight.place.line == self.line(piece)]

    def watch(self, expression, step=0):
        """Its text, or why it has none."""
        shown = self.look(step, [expression]).values[0]
        return f"<{shown.trouble}>" if shown.trouble else shown.text


def variables(sight):
    return {shown.name: shown.text for shown in sight.values if not shown.is_watch}


def changed(sight):
    return [shown.name for shown in sight.values if shown.is_changed]


def source_of(text):
    text = dedent(text).strip() + "\n"
    return Source("p.pas" if text.lower().endswith("end.\n") else "p.py", text)


@contextmanager
def debugging(text, files=None, typed="", **limits):
    """In a real child."""
    source, printed, lines = source_of(text), [], iter([typed])
    console = Streams(lambda: next(lines, ""), printed.append, printed.append, lambda _: None)
    with TemporaryDirectory() as folder:
        for name, content in (files or {}).items():
            Path(folder, name).write_text(content, "utf-8")
        setup = Setup(launcher=Launcher(Limits(**limits)), modules=Path(folder), seed=1)
        with closing(Debugged(source, setup, console, Disk(Path(folder)), None)) as program:
            program.start()
            yield Session(program, source.text, printed)


@contextmanager
def traced(text, wait):
    """A Python program in this process: its tracer, and what runs it."""
    tracer, tree = Tracer(wait), ast.parse(text)
    with patch.multiple(builtins, create=True, **dict.fromkeys((STEP, TURN, RETURN, END))):
        tracer.inspector = PythonInspector(text, tree, tracer)
        tracer.aim(Aim("on", 0, []))
        yield tracer, lambda: exec(compile(tree, "p.py", "exec"), {})
