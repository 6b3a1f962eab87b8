"""What the viewer and the comparison share: the position line, and waiting for keys while work goes on."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from retrolife.dos.colours import BLACK, LIGHT_CYAN, LIGHT_RED, attribute
from retrolife.dos.events import Event, Resize
from retrolife.dos.keyboard import Key
from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.ui import theme
from retrolife.ui.frames import Area
from retrolife.ui.player import Player
from retrolife.ui.prose import shortened

Found = TypeVar("Found")

_POSITION = Text("Generation {number} of {last}", "Поколение {number} из {last}")
SHORTEST_TRACK = 12
_SEARCHING = Text("Searching. Any key stops.", "Идёт поиск. Любая клавиша прервёт его.")
_SEARCH_STEPS = 4  # between two looks at the keyboard
_POSITION_LINE = attribute(LIGHT_CYAN, BLACK)
_FINDING = attribute(LIGHT_RED, BLACK)


def draw_notice(pc: Machine, row: int, notice: Text) -> None:
    width = pc.crt.mode.columns
    pc.crt.video.put(1, row, shortened(" " + pc.say(notice), width).ljust(width), theme.NOTICE)


def position_label(pc: Machine, number: int, last: int | str, widest: int | str) -> str:
    """What stands before the track. It has room for the `widest` number, so that the track stays still."""
    room = len(pc.say(_POSITION.format(number=widest, last=last)))
    return f" {pc.say(_POSITION.format(number=number, last=last)):{room}} "


def draw_track(
    pc: Machine, row: int, ends: tuple[str, str], progress: float, findings: Iterable[tuple[float, float]]
) -> Area:
    """A track between two texts, with `!` along the stretches of findings. Gives the track's place."""
    video, width, (start, end) = pc.crt.video, pc.crt.mode.columns, ends
    start = shortened(start.rstrip(), width - len(end)) if len(start + end) > width else start
    track = Area(len(start) + 1, row, width - len(start + end), 1)
    last = track.width - 1
    passed = round(progress * last)
    video.put(
        1, row, start + ("═" * passed + "█").ljust(track.width, "─")[: track.width] + end, _POSITION_LINE
    )
    for first, final in {(round(first * last), round(final * last)) for first, final in findings if last > 0}:
        for column in range(first, final + 1):
            video.put(track.left + column, row, "█" if column == passed else "!", _FINDING)
    return track


def search(pc: Machine, player: Player, steps: Iterable[Found | None], in_vain: Text | None) -> Found | None:
    """The first thing found, unless a key comes first."""
    player.notice = _SEARCHING
    for step, found in enumerate(steps, 1):
        if found is not None or (step % _SEARCH_STEPS == 0 and isinstance(pc.wait(pc.crt.now()), Key)):
            player.notice = None
            return found
    player.notice = in_vain
    return None


def events(
    pc: Machine, player: Player, has_work: Callable[[], bool], work: Callable[[], None]
) -> Iterator[Event]:
    """Frames are played on time, and the time between them goes to steps of `work`."""
    step = 0  # ms that the latest took
    while True:
        now, due = pc.crt.now(), player.due
        may_work = has_work() and (due is None or now + step < due)
        if (event := pc.wait(now if may_work else due)) is not None:
            if not isinstance(event, Resize):
                player.notice = None
            yield event
        elif may_work:
            began = pc.crt.now()
            work()
            step = pc.crt.now() - began
        else:
            player.advance(pc.crt.now)
