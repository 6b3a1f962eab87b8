"""Our own routine in place of a faulty one, so that the steps which use it can be put to the test."""

from collections.abc import Collection

from retrolife.assignment.own_steps import board_of_source
from retrolife.assignment.templates import solution
from retrolife.dialects.pascal.dialect import PASCAL
from retrolife.dialects.source import Source
from retrolife.grading.programs.reading import titles_in
from retrolife.grading.programs.routines import routines_in
from retrolife.language import Language
from retrolife.life.board import Board

USES = {"new_gen": ("near",), "transform": ("empty_line", "empty_col")}


def replaced_with(steps: Collection[str]) -> set[str]:
    """The abilities that are ours once these steps are mended."""
    return _with_its_file(steps).union(*(USES.get(step, ()) for step in steps))


def _with_its_file(steps: Collection[str]) -> set[str]:
    """Our `period` reads only what our `out` writes."""
    return {*steps, "out"} if "period" in steps else set(steps)


def mended(source: Source, steps: Collection[str]) -> Source:
    """Each stand-in needs nothing of the pupil's, and takes one line, so every line keeps its number."""
    text, routines, titles = source.text, routines_in(source), titles_in(source)
    faulty = {
        step: routines[name] for step in _with_its_file(steps) if (name := titles[step].lower()) in routines
    }
    language: Language = (
        "ru" if "поколение" in text.lower() else "en"
    )  # their Period may look for that header
    answer = Source(source.name, solution(source.dialect, language))
    for step, routine in sorted(faulty.items(), key=lambda item: -item[1].place.start):
        stand_in = _stand_in(step, routine.title, answer, board_of_source(source))
        place = routine.place
        text = text[: place.start] + stand_in + "\n" * text[place].count("\n") + text[place.stop :]
    return source.with_text(text)


def _stand_in(step: str, title: str, answer: Source, board: Board) -> str:
    ours, titles = routines_in(answer), titles_in(answer)
    own, *used = (answer.text[ours[titles[one].lower()].place] for one in (step, *USES.get(step, ())))
    if answer.dialect is not PASCAL:
        sizes = f"COLUMNS, ROWS = {board.columns}, {board.rows}"
        code = "\n".join([sizes, answer.text[ours["empty_gen"].place], own, *used])
        return f"{title} = (lambda names: exec({code!r}, names) or names[{step!r}])({{}})"
    heading, body = own.replace(titles[step], title).split("\n", 1)
    sizes = f"const NCscr = {board.columns}; NSmax = {board.rows}; S0 = '{'.' * board.columns}';"
    parts = [heading, sizes, "type tStr = string[80];", *(f"{one};" for one in used), body]
    return " ".join(" ".join(parts).split())
