"""The pane under the source of a paused program: where it is, its variables, and its boards."""

from collections.abc import Sequence

from retrolife.assignment.verdict import Verdict
from retrolife.child.protocol import Cells, Shown
from retrolife.content import load, prose
from retrolife.dialects.dialect import Dialect
from retrolife.dos.machine import Machine
from retrolife.language import Text, counted, printable
from retrolife.life.pattern import Cell
from retrolife.paper.figure import EXPECTED, Panel
from retrolife.programs.workshop.debugger.boards import NARROWEST, Board, draw_boards
from retrolife.programs.workshop.debugger.state import Pause
from retrolife.ui import theme
from retrolife.ui.frames import Area
from retrolife.ui.prose import shortened
from retrolife.ui.scroller import Span, put_line

_LOWEST, _TALLEST = 6, 26  # rows
_VARIABLES = 30  # columns, at least
_NARROWEST_ENTRY = 14
_STEPS = Text("step|steps", "шаг|шага|шагов")


def pane_height(rows: int) -> int:
    return min(max((rows - 2) // 2, min(_LOWEST, rows - 6)), _TALLEST)


def draw_pane(pc: Machine, area: Area, pause: Pause, dialect: Dialect) -> None:
    for row in range(area.top, area.top + area.height):
        pc.crt.video.put(area.left, row, " " * area.width, theme.HELP)
    _draw_heading(pc, area, pause)
    area = _below(area, 1)
    area = _below(area, _draw_watches(pc, area, [one for one in pause.sight.values if one.is_watch]))
    width = max(_VARIABLES, area.width // 4)
    boards = _boards(pc, pause, dialect, (area.width - width) // NARROWEST) if area.height > 4 else []
    if boards:
        focus = wrong_cells(pause.failure, dialect)[:2] if pause.failure else []
        right = area._replace(left=area.left + width + 1, width=area.width - width - 1)
        draw_boards(pc, right, boards, pause.view, focus)
    _draw_variables(pc, area._replace(width=width if boards else area.width - 1), pause)


def _below(area: Area, rows: int) -> Area:
    return area._replace(top=area.top + rows, height=area.height - rows)


def _draw_heading(pc: Machine, area: Area, pause: Pause) -> None:
    place, failure = pause.sight.place, pause.failure
    when = prose("debugger.step", number=place.step)
    if pause.steps_back:
        when = prose("debugger.steps_back", steps=counted(pause.steps_back, _STEPS))
    end = f" {pc.say(when)} "
    line: list[Span] = [(f" {routine_title(pc, place.routine)}", theme.HELP_STRONG)]
    if failure and (example := failure.example) and example.call and example.expected:
        line = [(f" {pc.say(example.call)}  ", theme.HELP_STRONG), (f"{pc.say(EXPECTED)}: ", theme.HELP)]
        line.append((f" {pc.say(example.expected)} ", theme.SUCCESS_BAR))
        if sum(len(text) for text, _ in line) > area.width - len(end):
            line[0] = (" ", theme.HELP)
    elif failure and not failure.is_error:
        line = [(" " + shortened(pc.say(failure.message), area.width - len(end) - 2), theme.HELP_STRONG)]
    put_line(pc, area.left, area.top, line, area.width - len(end))
    colours = theme.PAST_LINE if pause.steps_back else theme.HELP_FAINT
    pc.crt.video.put(area.left + area.width - len(end), area.top, end, colours)


def routine_title(pc: Machine, routine: str) -> str:
    return printable(routine) or pc.say(prose("debugger.main"))


def wrong_cells(failure: Verdict, dialect: Dialect) -> list[Cell]:
    """Those that its picture marks, in the program's own indices and in the order of reading."""
    panels = [one for one in failure.example.panels if isinstance(one, Panel)] if failure.example else []
    marked = sorted(panels[-1].marked, key=lambda cell: cell[::-1]) if panels else []
    return [(x + dialect.first, y + dialect.first) for x, y in marked]


def _boards(pc: Machine, pause: Pause, dialect: Dialect, most: int) -> list[Board]:
    """Beside the board that a call should give stands the one in use, and at its end its result."""
    failure, own, expected = pause.failure, pause.sight.boards, []
    if failure and failure.case and failure.case.expected and most > 1:
        cells = Cells(pc.say(EXPECTED), list(failure.case.expected), dialect.first, dialect.first, [], [], [])
        expected.append(Board(cells, wrong=wrong_cells(failure, dialect)))
        if pause.program.stop.reason == "ended" and not pause.steps_back and most == 2:
            own = [board for board in own if board.name == "return"] or own[-1:]
    chosen = pause.view.boards(own, most - len(expected))
    return [*(Board(cells, wraps=dialect.wraps_negative_indices) for cells in chosen), *expected]


def value_words(pc: Machine, shown: Shown) -> str:
    troubles: dict[str, Text] = load("debugger")["trouble"]
    return pc.say(troubles.get(shown.trouble, troubles["error"])) if shown.trouble else printable(shown.text)


def _draw_watches(pc: Machine, area: Area, watches: list[Shown]) -> int:
    """Two to a row if there are many, within half of the area. Gives the rows that they take."""
    most = max(1, area.height // 2)
    across = 1 if len(watches) <= min(2, most) else 2
    shown, width = watches[-most * across :], (area.width - 1) // across
    for number, watch in enumerate(shown):
        row, column = divmod(number, across)
        put_line(pc, area.left + column * width, area.top + row, _entry(watch, value_words(pc, watch), width))
    return -(-len(shown) // across)


def _draw_variables(pc: Machine, area: Area, pause: Pause) -> None:
    """In as few columns as will hold them."""
    boards = {board.name: board for board in pause.sight.boards}
    variables = [one for one in pause.sight.values if not one.is_watch]
    if not variables:
        pc.crt.video.put(area.left + 1, area.top, pc.say(prose("debugger.no_variables")), theme.HELP_FAINT)
    top, height = area.top, area.height
    columns = max(1, min(-(-len(variables) // height), area.width // _NARROWEST_ENTRY))
    width, shown = area.width // columns, _fitting(variables, columns * height)
    for number, one in enumerate(shown):
        words = _board_words(pc, boards[one.name]) if one.name in boards else value_words(pc, one)
        put_line(pc, area.left + number // height * width, top + number % height, _entry(one, words, width))
    if len(shown) < len(variables):
        more = pc.say(prose("debugger.more", count=len(variables) - len(shown)))
        pc.crt.video.put(
            area.left + (columns - 1) * width + 1, top + height - 1, more[: width - 1], theme.HELP_FAINT
        )


def _fitting(variables: list[Shown], room: int) -> Sequence[Shown]:
    """The last that have not changed are left out."""
    if len(variables) <= room:
        return variables
    kept = sorted(variables, key=lambda one: not one.is_changed)[: room - 1]
    return [one for one in variables if one in kept]


def _board_words(pc: Machine, board: Cells) -> str:
    return pc.say(prose("debugger.board", rows=len(board.rows), columns=max(map(len, board.rows))))


def _entry(shown: Shown, words: str, width: int) -> list[Span]:
    name = shortened(printable(shown.name), max(width - len(words) - 3, width // 2))
    value = shortened(words, width - len(name) - 3)
    if shown.is_changed:
        return [("•", theme.HELP_STRONG), (f"{name}: {value}", theme.CHANGED)]
    name_colours = theme.HELP_STRONG if shown.is_watch else theme.HELP
    return [(f" {name}: ", name_colours), (value, theme.HELP_FAINT if shown.trouble else theme.HELP)]
