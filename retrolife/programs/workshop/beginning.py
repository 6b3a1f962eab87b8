"""Beginning a program that is not Life: a blank one, or a copy of an example. No file is ever replaced."""

import os
import re
from pathlib import Path

from retrolife.content import load, prose
from retrolife.dialects.source import dialect_of
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.errors import Refusal
from retrolife.language import Language, Text, printable
from retrolife.programs.workshop.document import Document
from retrolife.ui.dialogs.files import browse
from retrolife.ui.dialogs.lists import Item, choose
from retrolife.ui.prose import wrap

EXAMPLES = Text("Examples", "Примеры")
_NEW = Text("New program: a .pas or .py name", "Новая программа: имя на .pas или .py")
_LANGUAGES = {"pascal": Text("Pascal", "Паскаль"), "python": Text("Python", "Python")}


def blank_program(pc: Machine, current: Document) -> Document | None:
    def begin(name: str) -> Document:
        is_life = os.path.basename(name).lower() == dialect_of(name).usual_file
        if pc.disk.exists(name):
            raise Refusal(prose("workshop.file.taken"), name=printable(name))
        if not is_life:  # which begins with the nine headings
            pc.disk.save(name, b"")
        return Document(pc, name)

    return browse(
        pc, _NEW, begin, offered=_unused(pc, current.beside("noname" + current.dialect.suffixes[0]))
    )


def example_text(name: str, language: Language) -> str:
    """Each `$word` of the stored file is a text of content/examples.toml."""
    stored = (Path(__file__).parent / "examples" / f"{name}.txt").read_text(encoding="utf-8")
    words: dict[str, Text] = load("examples")[name]
    return re.sub(r"\$([a-z_]+)", lambda found: words[found[1]](language), stored)


def copy_of_example(pc: Machine, current: Document) -> Document | None:
    """A copy that is still as it was made is opened again."""
    examples: dict[str, dict[str, Text]] = load("examples")
    names = list(examples)

    def preview(number: int, room: Size) -> list[str]:
        about = wrap(pc.say(examples[names[number]]["about"]), room.columns)
        code = [line[: room.columns] for line in example_text(names[number], pc.language).split("\n")]
        start = next(at for at, line in enumerate(code) if line.startswith(("program", "from", "import")))
        return [*about, "", *code[start:]][: room.rows]

    items = [Item(examples[name]["title"], note=_LANGUAGES[dialect_of(name).name]) for name in names]
    if (chosen := choose(pc, EXAMPLES, items, preview=preview)) is None:
        return None
    name, content = current.beside(names[chosen]), example_text(names[chosen], pc.language).encode()
    if not pc.disk.exists(name) or pc.disk.is_folder(name) or pc.disk.read(name, len(content) + 1) != content:
        name = _unused(pc, name)
        pc.disk.save(name, content)
    return Document(pc, name)


def _unused(pc: Machine, name: str) -> str:
    stem, suffix = os.path.splitext(name)
    return pc.disk.free_name(f"{stem}{{}}{suffix}") if os.path.lexists(pc.disk.folder / name) else name
