"""The plane, with the status, the story and the keys under it."""

from retrolife.dos.graph import init_graph, room
from retrolife.dos.machine import Machine
from retrolife.dos.video import BRAILLE, LEAST_FITTED, Pixels, Size
from retrolife.language import Text, counted, printable
from retrolife.life.verdict import CELLS
from retrolife.programs.explorer.picture import NEAREST, colony_box, picture, with_plot
from retrolife.programs.explorer.state import Drawn, Explorer
from retrolife.ui import theme
from retrolife.ui.bars import key_bar, status_bar
from retrolife.ui.labels import HELP, PAUSE, PLAY, QUIT, SPEED, Hint
from retrolife.ui.player import generation_label, with_phrases
from retrolife.ui.prose import shortened, wrap

_MOST_PIXELS = 800  # across; a larger window shows each pixel magnified
_PLOT_SHARE = 4

_SEEKING = Text("{reached} of {number}", "{reached} из {number}")
_SEARCHING = Text("Looking for the ending...", "Ищем, чем всё кончится...")
_AWAITED = Text("Looking for the ending, to go there...", "Ищем, чем всё кончится, чтобы перейти туда...")
_NO_LAST = Text("No generation is known at which it settles.", "Неизвестно, затихнет ли колония и когда.")
_NO_ENDING = Text("No ending found by generation {number}.", "К поколению {number} исход неясен.")
_PLOT = Text("Cells 0-{most} in generations 0-{last}", "Фишек 0-{most} в поколениях 0-{last}")


def view_size(pc: Machine, state: Explorer) -> Size:
    """The pixels for the plane."""
    columns, rows = _room(pc, state)
    return Size(columns, rows - _plot_height(rows, state))


def _nearest_following(pc: Machine) -> int:
    """The nearest zoom that the camera takes by itself."""
    return NEAREST - 1 if pc.crt.backend.dots().columns > BRAILLE.columns else NEAREST - 2


def draw(pc: Machine, state: Explorer) -> None:
    image, lines = _plane_image(pc, state), list(_story_lines(pc, state))
    if state.plotted:
        populations = state.timeline.populations
        height = _plot_height(_room(pc, state).rows, state) // (view_size(pc, state).columns // image.width)
        image, most = with_plot(image, populations, state.plane.generation, height)
        lines.insert(
            0, shortened(pc.say(_PLOT.format(most=most, last=len(populations) - 1)), _line_width(pc))
        )
    init_graph(pc.crt, image, len(lines) + 2)
    for row, line in enumerate(lines, 1):
        is_caption = state.plotted and row == 1
        pc.crt.video.put(
            1, row, f" {line}".ljust(pc.crt.mode.columns), theme.NOTICE if is_caption else theme.PAGE_STRONG
        )
    status_bar(pc, len(lines) + 1, *_status(pc, state))
    key_bar(pc, len(lines) + 2, _hints(state))


def _story_lines(pc: Machine, state: Explorer) -> tuple[str, ...]:
    unknown = _SEARCHING if state.looking_ahead else _NO_ENDING.format(number=state.ahead.plane.generation)
    if state.awaits_ending:
        unknown = _AWAITED if state.looking_ahead else _NO_LAST
    words = state.notice or (state.story.words if state.story else unknown)
    return wrap(pc.say(words), _line_width(pc))[:3]


def _line_width(pc: Machine) -> int:
    return max(pc.crt.backend.window().columns, LEAST_FITTED.columns) - 2


def _room(pc: Machine, state: Explorer) -> Size:
    columns, rows = room(pc.crt, len(_story_lines(pc, state)) + state.plotted + 2)
    times = -(-columns // _MOST_PIXELS)
    return Size(columns // times, max(rows // times, 8))


def _plot_height(rows: int, state: Explorer) -> int:
    if not state.plotted:
        return 0
    return max(8, rows // _PLOT_SHARE // 4 * 4) if rows >= 16 else 4


def _plane_image(pc: Machine, state: Explorer) -> Pixels:
    size, plane = view_size(pc, state), state.plane
    if state.drawn and state.drawn.depends_on == (plane.generation, state.camera, state.follow, size):
        return state.drawn.image
    if state.follow and (box := colony_box(plane) if state.follow == "colony" else plane.box):
        state.camera = state.camera.following(box, size, _nearest_following(pc))
    camera = state.camera
    if pc.crt.backend.dots() == BRAILLE and camera.zoom > 0:  # half the size comes out in solid blocks
        image = picture(plane, camera._replace(zoom=camera.zoom - 1), Size(size.columns // 2, size.rows // 2))
    else:
        image = picture(plane, camera, size)
    state.drawn = Drawn((plane.generation, camera, state.follow, size), image)
    return image


def _status(pc: Machine, state: Explorer) -> tuple[str, str]:
    """Whole phrases, as many as fit, the most needed first."""
    plane, zoom, box = state.plane, state.camera.zoom, state.plane.box
    seeking = _SEEKING.format(reached=state.timeline.plane.generation, number=state.number)
    right = pc.say(seeking if state.seeking and not state.playing else state.label)
    width = pc.crt.mode.columns - len(right) - 3
    left = pc.say(generation_label(plane.generation, width))
    phrases = [
        pc.say(counted(state.timeline.populations[plane.generation], CELLS)),
        f"{box.width}x{box.height}" if box else "",
        pc.say(Text("zoom ", "масштаб ")) + (f"{1 << zoom}:1" if zoom >= 0 else f"1:{1 << -zoom}"),
        printable(state.title),
    ]
    return with_phrases(left, phrases, width), right


def _hints(state: Explorer) -> list[Hint]:
    return [
        HELP,
        PAUSE if state.playing else PLAY,
        ("S", Text("Save", "Запись")),
        SPEED,
        ("I O", Text("Zoom", "Масштаб")),
        ("A", Text("All", "Всё")) if state.follow == "colony" else ("F", Text("Follow", "Следить")),
        ("P", Text("Plot", "График")),
        (", .", Text("Step", "Шаг")),
        ("G", Text("Go to", "Номер")),
        ("Left Right Up Down", Text("Pan", "Сдвиг")),
        QUIT,
    ]
