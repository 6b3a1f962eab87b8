"""The dialog that shows the file's encoding, and puts a wrong guess right."""

from retrolife.content import prose
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.language import Text
from retrolife.programs.workshop.state import Workshop
from retrolife.ui.dialogs import tell
from retrolife.ui.dialogs.lists import Item, choose
from retrolife.ui.prose import wrap

ENCODING = Text("Encoding: {encoding}", "Кодировка: {encoding}")

_SYSTEMS = {"cp866": "DOS", "cp1251": "Windows", "koi8-r": "Unix"}


def choose_encoding(pc: Machine, shop: Workshop) -> None:
    document = shop.document
    title, readings = ENCODING.format(encoding=document.encoding.upper()), document.readings()
    if document.source.is_declared:
        tell(pc, prose("workshop.encoding.declared"), title=title)
        return

    def preview(number: int, room: Size) -> list[str]:
        lines = [" ".join(line.split()) for line in readings[number].text.split("\n") if not line.isascii()]
        advice = prose("workshop.encoding.choose") if lines else prose("workshop.encoding.all_alike")
        return [*wrap(pc.say(advice), room.columns), "", *lines]

    encodings = [reading.encoding for reading in readings]
    items = [Item(encoding.upper(), note=_SYSTEMS.get(encoding, "")) for encoding in encodings]
    chosen = choose(pc, title, items, chosen=encodings.index(document.encoding), preview=preview)
    if chosen is not None:
        document.read_as(readings[chosen])
        shop.notice = prose("workshop.encoding.read_as", encoding=document.encoding.upper())
