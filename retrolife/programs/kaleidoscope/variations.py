"""The dialog for the author's three variations: the size, a random start, and the edge."""

from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.programs.kaleidoscope.picture import Look
from retrolife.programs.kaleidoscope.state import (
    EDGES,
    LARGEST_SEED,
    LARGEST_SIZE,
    SMALLEST_SIZE,
    Variation,
    fitted,
    room_for,
)
from retrolife.ui.dialogs import ask_number
from retrolife.ui.dialogs.lists import Item, choose

_TITLE = Text("Variations", "Варианты")
_SIZE = Text("Cells along a side:", "Клеток вдоль стороны:")
_DENSITY = Text("Live cells in every hundred:", "Живых клеток из каждой сотни:")
_SEED = Text("Seed (the same seed, the same picture):", "Номер случайного узора:")
_USUAL_PERCENT = 35
_EDGE_NOTES = (
    Text("always alive", "всегда живой"),
    Text("beyond it, dead", "за ним пусто"),
    Text("meets its opposite", "как у тора"),
)


def vary(pc: Machine, start: Variation, look: Look) -> Variation | None:
    def sized() -> Variation | None:
        size = ask_number(pc, _SIZE, SMALLEST_SIZE, LARGEST_SIZE, title=_TITLE, offered=start.size)
        return None if size is None else start._replace(size=size)

    def randomised() -> Variation | None:
        offered = _USUAL_PERCENT if start.density is None else round(start.density * 100)
        percent = ask_number(pc, _DENSITY, 0, 100, title=_TITLE, offered=offered)
        if percent is None:
            return None
        seed = ask_number(pc, _SEED, 0, LARGEST_SEED, title=_TITLE, offered=pc.random.getrandbits(16))
        return None if seed is None else start._replace(density=percent / 100, seed=seed)

    def edged() -> Variation | None:
        items = [Item(title, note=note) for title, note in zip(EDGES.values(), _EDGE_NOTES, strict=True)]
        chosen = choose(pc, _TITLE, items, chosen=list(EDGES).index(start.edge))
        return None if chosen is None else start._replace(edge=list(EDGES)[chosen])

    choices = (
        (Item(Text("Another size...", "Другой размер..."), "S"), sized),
        (
            Item(Text("The largest size that fits", "Размер по окну"), "F"),
            lambda: fitted(start, look, room_for(pc.crt, look)),
        ),
        (Item(Text("A random start...", "Заполнить случайно..."), "R"), randomised),
        (
            Item(Text("All alive at the start", "Вначале живы все клетки"), "A"),
            lambda: start._replace(density=None),
        ),
        (Item(Text("Another edge...", "Другой край..."), "E"), edged),
        (Item(Text("The original", "Как в оригинале"), "O"), Variation),
    )
    items, makers = zip(*choices, strict=True)
    number = choose(pc, _TITLE, items)
    return None if number is None else makers[number]()
