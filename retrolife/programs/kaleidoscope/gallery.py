"""The eight generations that the author chose to show."""

from retrolife.dos.colours import LIGHT_RED
from retrolife.dos.graph import Graph, Rectangle, init_graph, room
from retrolife.dos.machine import Machine
from retrolife.dos.video import Pixels
from retrolife.language import Text
from retrolife.programs.kaleidoscope.picture import Look
from retrolife.programs.kaleidoscope.state import STATUS_ROWS, Kaleidoscope, Variation, visible_part
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.keymap import Keymap
from retrolife.ui.labels import BACK, HELP

AUTHORS_EIGHT = (45, 69, 74, 78, 97, 116, 119, 156)

_ACROSS = 4
_GAP = 4  # pixels round each picture on the sheet
_OPEN, _BACK = "open", "back"
_KEYS = Keymap[int | str](
    "gallery",
    ("Right . Space Tab", 1),
    ("Left , Shift+Tab", -1),
    ("Down", _ACROSS),
    ("Up", -_ACROSS),
    ("Enter", _OPEN),
    ("Escape Q F10", _BACK),
)
_STATUS = Text(
    "Gallery {place}/{all}: generation {generation}", "Галерея {place}/{all}: поколение {generation}"
)
_MIDDLE = Text("the middle only", "только середина")
_HINTS = (HELP, ("Left Right", Text("Choose", "Выбор")), ("Enter", Text("Open", "Открыть")), BACK)


def gallery(pc: Machine, palette: str) -> int | None:
    """The generation chosen. The pictures are on one sheet where the window holds them all."""
    state, chosen = Kaleidoscope(Variation(), Look(palette)), 0

    def image(generation: int, part: Rectangle) -> Pixels:
        state.go_to(generation)
        return state.image(part)

    def draw() -> None:
        side, most = state.frame.width + 2 * _GAP, room(pc.crt, STATUS_ROWS, in_colour=True)
        whole = Rectangle(0, 0, _ACROSS * side - 1, len(AUTHORS_EIGHT) // _ACROSS * side - 1)
        part = state.part(pc.crt)
        if visible_part(whole, most) == whole:
            shown = _sheet([image(generation, state.frame) for generation in AUTHORS_EIGHT], whole, chosen)
        else:
            shown = image(AUTHORS_EIGHT[chosen], part)
        init_graph(pc.crt, shown, STATUS_ROWS)
        status = _STATUS.format(place=chosen + 1, all=len(AUTHORS_EIGHT), generation=AUTHORS_EIGHT[chosen])
        status_bar(pc, 1, status, _MIDDLE if part != state.frame and pc.crt.mode.columns >= 60 else "")
        key_bar(pc, 2, _HINTS)

    with pc.showing(draw):
        while (action := _KEYS.dispatch(pc, pc.wait())) not in (_OPEN, _BACK):
            if isinstance(action, int):
                chosen = (chosen + action) % len(AUTHORS_EIGHT)
    return AUTHORS_EIGHT[chosen] if action == _OPEN else None


def _sheet(images: list[Pixels], whole: Rectangle, chosen: int) -> Pixels:
    graph, side = Graph(whole), whole.width // _ACROSS
    for place, image in enumerate(images):
        left, top = place % _ACROSS * side, place // _ACROSS * side
        graph.put_image(left + _GAP, top + _GAP, image.rows())
        if place == chosen:
            graph.set_color(LIGHT_RED)
            for inset in (1, 2):
                graph.rectangle(left + inset, top + inset, left + side - 1 - inset, top + side - 1 - inset)
    return graph.get_image(images[0].paper, images[0].ink)
