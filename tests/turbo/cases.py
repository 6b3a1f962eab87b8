"""The programs in language.txt, and the two compilers that run them."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from retrolife.child.streams import Streams
from retrolife.dos.calls import performing_on
from retrolife.turbo.compiler import compiled
from retrolife.turbo.folder import Folder
from retrolife.turbo.process import Computer, Process, error_name


class Case(NamedTuple):
    name: str
    text: str
    files: dict[str, str]
    typed: str
    outcome: tuple[str, str | None]  # the output, and the run-time error


class FpcRefusal(Exception):
    pass


def _case(chunk):
    name, _, rest = chunk.partition("\n")
    text, *files = re.split(r"(?m)^-- (.*)\n", re.sub(r"(?m)^(->|<-|!!).*\n", "", rest))
    typed, output, error = ("".join(re.findall(rf"(?m)^{mark} (.*\n)", rest)) for mark in ("<-", "->", "!!"))
    return Case(
        name, text, dict(zip(files[::2], files[1::2], strict=True)), typed, (output, error[:-1] or None)
    )


_TABLE = Path(__file__).with_name("language.txt").read_text("utf-8")
CASES = [_case(chunk) for chunk in re.split(r"(?m)^== ", _TABLE)[1:]]


def process_of(program, typed="", write=lambda _: None):
    lines = iter([typed])
    console = Streams(lambda: next(lines, ""), write, write, lambda _: None)
    return Process(program, Computer(performing_on(console), Folder(1 << 20, 1 << 22, 20), "cp866", 0, True))


def by_us(text, files=None, typed=""):
    """The output, and the run-time error."""
    pieces, failure = [], None
    process = process_of(compiled(text, lambda name: (files or {}).get(name.lower())), typed, pieces.append)
    try:
        process.run()
    except Exception as error:
        if not (failure := error_name(error)):
            raise
    return "".join(pieces).replace("\r\n", "\n"), failure


def by_fpc(folder, text, files=None):
    for name, content in {"main.pas": text, **(files or {})}.items():
        (folder / name).write_text(content, "utf-8")
    made = subprocess.run(["fpc", "-Mtp", "-B", "main.pas"], cwd=folder, capture_output=True, text=True)
    if made.returncode:
        raise FpcRefusal(made.stdout)
    ran = subprocess.run([folder / "main"], capture_output=True, encoding="cp866", timeout=60)
    return ran.stdout.partition("Runtime error")[0], str(ran.returncode) if ran.returncode else None
