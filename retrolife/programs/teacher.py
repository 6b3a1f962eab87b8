"""The teacher's two screens: marking a folder, and a census."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from retrolife.course.census import report as census_report
from retrolife.course.census.shapes import MOST_CELLS, Progress, every_shape, fates_of
from retrolife.dos.keyboard import ESC
from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.grading.class_folder import Marker
from retrolife.grading.reports import runs as marking_report
from retrolife.grading.roster.pupils import Roster, roster
from retrolife.grading.roster.tree import legible
from retrolife.language import Text, printable
from retrolife.marking.run_file import Mark, Start, five_starts
from retrolife.paper.figure import EXTRA, MISSING
from retrolife.paper.layout import paragraph
from retrolife.ui import theme
from retrolife.ui.dialogs import ask_number, telling_refusals
from retrolife.ui.dialogs.box import draw_box, put_lines
from retrolife.ui.dialogs.files import browse
from retrolife.ui.dialogs.lists import Item, choose
from retrolife.ui.labels import Hint
from retrolife.ui.pager import PageKey, page_through
from retrolife.ui.scroller import Line

_FOLDER = Text("Folder to mark", "Папка для проверки")
_MARKS = Text("Marks", "Проверка работ")
_STARTS = (
    Item(Text("Any start", "Любая фигура"), note=Text("a row a file", "по файлам")),
    Item(Text("The five starts", "Пять заданных фигур"), note=Text("a row a pupil", "по ученикам")),
)
_VIEW: Hint = ("V", Text("View a mistake", "Показать ошибку"))
_WHICH = Text("Whose mistake?", "Чью ошибку показать?")
_AT = Text("generation {number}", "поколение {number}")
_CENSUS = Text("Census", "Перепись фигур")
_JOINS = (
    Item(Text("Rook moves", "Ход ладьи"), note=Text("cells share a side", "общая сторона")),
    Item(Text("King moves", "Ход короля"), note=Text("a side or a corner", "сторона или угол")),
)
_HOW_MANY = Text("How many cells, from 1 to {most}?", "Сколько фишек, от 1 до {most}?")
_STOP = Text("Esc - stop", "Esc - прервать")
_PROGRESS_BOX = Size(30, 1)
_SHAPES_A_LOOK = 500


class _Stopped(Exception):
    pass


def mark_folder(pc: Machine) -> None:
    folder = browse(pc, _FOLDER, lambda name: name, for_folder=True)
    if folder is None or (choice := choose(pc, _MARKS, _STARTS)) is None:
        return
    starts = five_starts() if choice else []
    with suppress(_Stopped), ExitStack() as stack:
        with _working(pc, marking_report.AT_WORK, every=1) as progress, pc.disk.opening_inputs():
            found = stack.enter_context(roster(pc.disk, [os.path.normpath(folder)], follows_links=True))
            pupils = Marker(starts, None, progress).pupils(found.works)

        def lines(width: int) -> list[Line]:
            summary = marking_report.summary_lines(pupils, starts, pc.language, width)
            details = marking_report.detail_lines(pupils, pc.language, width)
            for remark in found.remarks(with_doubts=True):
                summary += paragraph(remark(pc.language), width)
            if summary and details:
                summary.append("")
            return [*summary, *map(_coloured, details)]

        marks = (mark for marks in pupils.values() for mark in marks)
        wrong = [mark for mark in marks if mark.cause not in (None, "missing", "unreadable")]

        def view() -> None:
            with telling_refusals(pc):
                _view_mistakes(pc, wrong, starts, folder, found)

        page_through(pc, _MARKS, lines, PageKey(_VIEW, view, "F3") if wrong else None)


def _view_mistakes(
    pc: Machine, wrong: Sequence[Mark], starts: Sequence[Start], folder: str, found: Roster
) -> None:
    """The list comes back after each, so that a class can be gone through."""
    from retrolife.programs.viewer import view_mistake  # slow to import

    names = [printable(legible(os.path.relpath(mark.file, folder))) for mark in wrong]
    items = [
        Item(name, note=_AT.format(number=mark.generation)) for name, mark in zip(names, wrong, strict=True)
    ]
    files = {file.name: file for file in found.files()}
    chosen: int | None = 0
    while (chosen := choose(pc, _WHICH, items, chosen=chosen or 0)) is not None:
        mark = wrong[chosen]
        start = next((start.pattern for start in starts if start.name == mark.start), None)
        with files[mark.file].open() as run:
            view_mistake(pc, run, names[chosen], start=start, generation=mark.generation)


def _coloured(line: str) -> Line:
    """A file's heading stands out, and so do the wrong cells of a picture."""
    if not line.startswith(" "):
        return [(line, theme.PAGE_STRONG)]
    if re.fullmatch(f"[ .*~{MISSING}{EXTRA}]+", line):
        return [(mark, theme.ALERT_KEY if mark in (MISSING, EXTRA) else theme.PAGE) for mark in line]
    return line


def take_census(pc: Machine) -> None:
    if (choice := choose(pc, _CENSUS, _JOINS)) is None:
        return
    join, most = list(MOST_CELLS.items())[choice]
    if not (size := ask_number(pc, _HOW_MANY.format(most=most), 1, most, title=_CENSUS, offered=5)):
        return
    with suppress(_Stopped):
        with _working(pc, census_report.GROWING, every=_SHAPES_A_LOOK) as progress:
            shapes = every_shape(size, join, progress)
        with _working(pc, census_report.AT_WORK, every=_SHAPES_A_LOOK, total=len(shapes)) as progress:
            fates = fates_of(shapes, progress)
        page_through(pc, _CENSUS, lambda width: census_report.census_lines(fates, join, pc.language, width))


@contextmanager
def _working(pc: Machine, title: Text, *, every: int, total: int | None = None) -> Iterator[Progress]:
    """A box that shows how far a job has got. Esc stops the job."""
    calls = done = 0

    def draw() -> None:
        box = draw_box(pc, title, _PROGRESS_BOX, foot=_STOP)
        put_lines(
            pc, box, [("█" * (box.width * done // total)).ljust(box.width, "░") if total else str(done)]
        )

    def progress(count: int) -> None:
        nonlocal calls, done
        calls, done = calls + 1, count
        if not calls % every and pc.wait(pc.crt.now()) == ESC:
            raise _Stopped

    with pc.showing(draw, overlay=True):
        yield progress
