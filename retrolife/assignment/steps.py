"""The nine steps: their headings in both dialects, their tasks and their pictured examples."""

import re
from dataclasses import dataclass

from retrolife.assignment import boards
from retrolife.assignment.boards import drawn, live_cells, panels
from retrolife.assignment.tasks import TASKS, Task
from retrolife.assignment.verdict import STEP_NAMES, Rows
from retrolife.dialects.source import Dialect, Source
from retrolife.language import Text
from retrolife.paper.figure import EXPECTED, GIVEN, Figure, Panel, listing

FIRST: dict[Dialect, int] = {"python": 0, "pascal": 1}  # the number of the first row and column

# Python's heading and call, then Pascal's.
_FORMS = (
    ("def near(i, j, gen):", "near({}, {}, gen)",
     "function Near(i, j: integer; var Gen: tGen): integer;", "Near({}, {}, Gen)"),
    ("def empty_line(i, gen):", "empty_line({}, gen)",
     "function EmptyLine(i: integer; var Gen: tGen): boolean;", "EmptyLine({}, Gen)"),
    ("def empty_col(j, gen):", "empty_col({}, gen)",
     "function EmptyCol(j: integer; var Gen: tGen): boolean;", "EmptyCol({}, Gen)"),
    ("def new_gen(gen):", "new_gen(gen)",
     "procedure NewGen(var Gen1, Gen2: tGen);", "NewGen(Gen1, Gen2)"),
    ("def transform(gen):", "transform(gen)",
     "procedure Transform(var Gen2, Gen1: tGen; var I1, H, SignEnd: integer);",
     "Transform(Gen2, Gen1, I1, H, SignEnd)"),
    ("def out(gen, i1, h, count):", "out(gen, {}, {}, {})",
     "procedure OutGen(var Gen: tGen; I1, H, Count: integer);", "OutGen(Gen, {}, {}, {})"),
    ("def period(gen, i1, h):", "period(gen, {}, {})",
     "procedure Period(var Gen: tGen; I1, H: integer; var CountP: integer);", "Period(Gen, {}, {}, CountP)"),
    ("def evolve(gen):", "evolve(gen)",
     "function Evolve(var Gen2: tGen): integer;", "Evolve(Gen2)"),
    ("def start_gen():", "start_gen()",
     "procedure StartGen(var Gen: tGen);", "StartGen(Gen)"),
)  # fmt: skip
_WORDS: dict[Dialect, dict[str, str]] = {
    "python": {
        **{name: name for name in ("gen", "i1", "h", "w", "count", "sign_end")},
        "top_formula": "i1 = (21 - h) // 2",
        "left_formula": "j1 = (40 - w) // 2",
    },
    "pascal": {
        **{"gen": "Gen", "i1": "I1", "h": "H", "w": "W", "count": "Count", "sign_end": "SignEnd"},
        "top_formula": "I1 = (21 - H) div 2 + 1",
        "left_formula": "J1 = (40 - W) div 2 + 1",
    },
}

HEADER = Text("Generation {}", "Поколение {}")
_KEYS = Text(", then press {keys}", ", затем нажимаем {keys}")
_ADDED = Text(
    'the line "Generation 0", then these two rows whole', 'строка "Поколение 0", затем эти две строки целиком'
)
_BLINKER_RUN = Text(
    "4, since generation 2 repeats generation 0; LIFE holds all three",
    "4, так как поколение 2 повторяет поколение 0; в LIFE записаны все три",
)
_DRAWN = Text("this board, on the screen and as the result", "такое поле на экране и в результате")


@dataclass(frozen=True, slots=True)
class Step:
    name: str
    _forms: tuple[str, str, str, str]
    _task: Task

    @property
    def job(self) -> Text:
        return self._task.job

    def heading(self, dialect: Dialect) -> str:
        return self._forms[0 if dialect == "python" else 2]

    def title(self, dialect: Dialect) -> str:
        return self.heading(dialect).split()[1].partition("(")[0]

    def call(self, dialect: Dialect, *numbers: int) -> Text:
        written = self._forms[1 if dialect == "python" else 3].format(*numbers)
        return Text(written, written)

    def task(self, dialect: Dialect) -> Text:
        own = self._task.python if dialect == "python" else self._task.pascal
        return in_dialect(self._task.common + "\n" + own, dialect)

    def hints(self, dialect: Dialect) -> tuple[Text, ...]:
        last = self._task.python_hint if dialect == "python" else self._task.pascal_hint
        return tuple(in_dialect(hint, dialect) for hint in (*self._task.hints, last))

    def example(self, dialect: Dialect) -> Figure:
        return _example(self, dialect)

    def line_in(self, source: Source) -> int | None:
        """The last heading of this name: Python keeps the last, and in Pascal `forward` comes first."""
        title = self.title(source.dialect)
        python, pascal = rf"^(def +{title} *\(|{title} *=)", rf"(?i)^[ \t]*(function|procedure) +{title}\b"
        found = list(re.finditer(python if source.dialect == "python" else pascal, source.text, re.MULTILINE))
        return source.text.count("\n", 0, found[-1].start()) + 1 if found else None


STEPS = tuple(map(Step, STEP_NAMES, _FORMS, TASKS))
STEP_NAMED = {step.name: step for step in STEPS}


def in_dialect(words: Text, dialect: Dialect, **values: object) -> Text:
    """Fill in the names of the steps and of their parameters, and the numbers of the board's ends."""
    first = FIRST[dialect]
    ends = {"first": first, "last_row": boards.ROWS - 1 + first, "last_column": boards.COLUMNS - 1 + first}
    titles = {step.name: step.title(dialect) for step in STEPS}
    return words.format(**{**_WORDS[dialect], **ends, **titles, **values})


def plain(value: object, dialect: Dialect) -> Text:
    """A value as the dialect writes it."""
    written = str(value).lower() if isinstance(value, bool) and dialect == "pascal" else str(value)
    return Text(written, written)


def measures(dialect: Dialect, i1: object, h: object, sign_end: object) -> Text:
    words = _WORDS[dialect]
    return plain(f"{words['i1']} = {i1}, {words['h']} = {h}, {words['sign_end']} = {sign_end}", dialect)


def with_keys(call: Text, keys: str) -> Text:
    return call + _KEYS.format(keys=keys) if keys else call


def numbered(number: int) -> Text:
    return Text(HEADER.en.format(number), HEADER.ru.format(number))


def _example(step: Step, dialect: Dialect) -> Figure:
    first = FIRST[dialect]

    def alone(caption: Text, board: Rows) -> tuple[Panel, ...]:
        return panels([(caption, board)], first, live_cells(board))

    glider, blinker = drawn(".*./..*/***", 2, 1), boards.centred(drawn("***"))
    upright, corner = boards.centred(drawn("*/*/*")), boards.centred(drawn("**/*."))
    match step.name:
        case "near":
            shown = panels([(GIVEN, glider)], first, live_cells(glider), [(3, 2)])
            return Figure(shown, step.call(dialect, 2 + first, 3 + first), plain(5, dialect), board=glider)
        case "empty_line" | "empty_col":
            board = drawn("*.*/.../*.*", 2, 1)
            index = 2 if step.name == "empty_line" else 3
            line = [cell for cell in boards.EVERY_CELL if cell[step.name == "empty_line"] == index]
            shown = panels([(GIVEN, board)], first, live_cells(board), line)
            return Figure(shown, step.call(dialect, index + first), plain(True, dialect), board=board)
        case "new_gen":
            after = boards.next_generation(glider)
            shown = panels(
                [(GIVEN, glider), (EXPECTED, after)], first, live_cells(glider) + live_cells(after)
            )
            return Figure(shown, step.call(dialect), board=glider)
        case "transform":
            rows, i1, h, sign_end = boards.centred(glider)
            shown = alone(GIVEN, glider) + alone(EXPECTED, rows)
            return Figure(shown, step.call(dialect), measures(dialect, i1 + first, h, sign_end), board=glider)
        case "out":
            call = step.call(dialect, corner.i1 + first, corner.h, 0)
            written = listing(numbered(0), corner.box_rows)
            return Figure((*alone(GIVEN, corner.rows), written), call, _ADDED, board=corner.rows)
        case "period":
            earlier = alone(numbered(0), upright.rows) + alone(numbered(1), blinker.rows)
            call = step.call(dialect, blinker.i1 + first, blinker.h)
            return Figure(alone(GIVEN, blinker.rows) + earlier, call, plain(1, dialect), board=blinker.rows)
        case "evolve":
            run = [(numbered(number), one.rows) for number, one in enumerate((blinker, upright, blinker))]
            shown = panels(run, first, live_cells(blinker.rows) + live_cells(upright.rows))
            return Figure(shown, step.call(dialect), _BLINKER_RUN, board=blinker.rows)
    board = drawn("**/.*", 1, 1)
    call = with_keys(step.call(dialect), "Enter → Enter ↓ Enter Esc")
    return Figure(alone(EXPECTED, board), call, _DRAWN, board=board)
