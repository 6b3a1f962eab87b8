"""The free part of the screen: the generation's figures, the plot of population, and the ending."""

from math import ceil

from retrolife.dos.colours import BLUE, LIGHT_BLUE, LIGHT_GREEN, LIGHT_RED, WHITE, attribute
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.life.motion import change
from retrolife.life.verdict import brief
from retrolife.programs.viewer.state import Viewer
from retrolife.ui import theme
from retrolife.ui.dialogs.box import put_lines
from retrolife.ui.frames import Area
from retrolife.ui.prose import shortened, wrap

_FIGURES = (
    (Text("Generation", "Поколение"), theme.PAGE_STRONG),
    (Text("Population", "Фишек"), attribute(WHITE, BLUE)),
    (Text("Size", "Размер"), attribute(WHITE, BLUE)),
    (Text("Births", "Родилось"), attribute(LIGHT_GREEN, BLUE)),
    (Text("Deaths", "Погибло"), attribute(LIGHT_RED, BLUE)),
)
_LABEL_WIDTH = 12
_BARS = attribute(LIGHT_BLUE, BLUE)
_PLOT = Text("Population over the run", "Число фишек по поколениям")
_READING = Text("Reading the file: {percent}%", "Чтение файла: {percent}%")
_CHECKING = Text("Checking the rules: {percent}%", "Проверка правил: {percent}%")
_SEEKING = Text("Working out the ending...", "Выясняем, чем всё кончилось...")
_PLOT_MARGINS = 3  # its heading, the axis, and the numbers under that
_LOWEST_PLOT, _TALLEST_PLOT = _PLOT_MARGINS + 2, _PLOT_MARGINS + 14
_TWO_COLUMNS = 60


def draw_panel(pc: Machine, viewer: Viewer, area: Area) -> Area:
    """Beside the board or under it. Gives the place of the plot's bars."""
    if area.left > 1:
        for row in range(area.top, area.top + area.height):
            pc.crt.video.put(area.left, row, "│", theme.PAGE_FAINT)
    margin = 2 if area.left > 1 else 1
    inside = Area(area.left + margin, area.top, area.width - margin - 1, area.height)
    _draw_figures(pc, viewer, inside)
    gap = 1 if inside.height > len(_FIGURES) + 4 else 0
    rest = inside._replace(top=inside.top + len(_FIGURES) + gap, height=inside.height - len(_FIGURES) - gap)
    if inside.width >= _TWO_COLUMNS:
        half = inside.width // 2
        plot = inside._replace(left=inside.left + half, width=inside.width - half)
        plot = plot._replace(height=min(plot.height, _TALLEST_PLOT))
        put_lines(pc, rest, _ending(pc, viewer, half - 2, rest.height), theme.PAGE_STRONG)
        return _draw_plot(pc, viewer, plot)
    room_beside_plot = rest.height - _LOWEST_PLOT - 1
    ending = _ending(pc, viewer, rest.width, room_beside_plot if room_beside_plot > 0 else rest.height)
    height = min(rest.height - len(ending) - 1, _TALLEST_PLOT) if room_beside_plot > 0 else -1
    put_lines(pc, rest._replace(top=rest.top + height + 1), ending, theme.PAGE_STRONG)
    return _draw_plot(pc, viewer, rest._replace(height=height)) if height >= _LOWEST_PLOT else Area()


def _draw_figures(pc: Machine, viewer: Viewer, area: Area) -> None:
    generation, before = viewer.generation, viewer.pattern_before()
    pattern = generation.placed.pattern
    changes = ("-", "-") if before is None or generation.cut_off else change(before, pattern)[1:]
    values = (generation.number, pattern.population, f"{pattern.width}x{pattern.height}", *changes)
    for row, ((label, colours), value) in enumerate(zip(_FIGURES, values, strict=True), area.top):
        pc.crt.video.put(area.left, row, pc.say(label), theme.PAGE)
        pc.crt.video.put(
            area.left + _LABEL_WIDTH, row, shortened(str(value), area.width - _LABEL_WIDTH), colours
        )


def _ending(pc: Machine, viewer: Viewer, width: int, most_lines: int) -> tuple[str, ...]:
    survey = viewer.survey
    if not (survey.ending and survey.verdict):
        return wrap(pc.say(_SEEKING), width)[:most_lines]
    lines = wrap(pc.say(survey.verdict), width)
    return lines if len(lines) <= most_lines else wrap(pc.say(brief(survey.ending)).capitalize(), width)[:1]


def _draw_plot(pc: Machine, viewer: Viewer, area: Area) -> Area:
    video, survey = pc.crt.video, viewer.survey
    peak = str(survey.peak)
    bars = Area(
        area.left + len(peak) + 1, area.top + 1, area.width - len(peak) - 1, area.height - _PLOT_MARGINS
    )
    if survey.share_read < 1:
        heading = _READING.format(percent=int(100 * survey.share_read))
    else:
        checked = 100 * max(survey.breaks.reached, 0) // viewer.life.size
        heading = _PLOT if survey.done else _CHECKING.format(percent=checked)
    video.put(area.left, area.top, pc.say(heading), theme.PAGE)
    halves = [ceil(2 * bars.height * count / max(survey.peak, 1)) for count in survey.populations(bars.width)]
    start, end = (share * bars.width for share in survey.span(viewer.generation.offset))
    if end - start >= 1:
        marked = range(ceil(start - 0.5), ceil(end - 0.5))
    else:
        column = min(int(start + end) // 2, bars.width - 1)
        marked = range(column, column + 1)
    for level, row in enumerate(range(bars.top + bars.height - 1, area.top, -1)):
        scale = f"{peak}┤" if row == bars.top else "│"
        line = "".join(" ▄█"[min(max(half - 2 * level, 0), 2)] for half in halves)
        video.put(area.left, row, scale.rjust(len(peak) + 1) + line, theme.PAGE_FAINT)
        video.paint(bars.left, row, bars.width, _BARS)
        video.paint(bars.left + marked.start, row, len(marked), theme.PAGE_STRONG)
    axis = bars.top + bars.height
    video.put(bars.left - 2, axis, "0└" + "─" * bars.width, theme.PAGE_FAINT)
    video.put(bars.left + (marked.start + marked.stop - 1) // 2, axis, "▲", theme.PAGE_STRONG)
    first, last = str(survey.first.number), str(survey.last.number)
    video.put(
        bars.left, axis + 1, (first + last.rjust(bars.width - len(first)))[: bars.width], theme.PAGE_FAINT
    )
    return bars._replace(height=bars.height + 1)
