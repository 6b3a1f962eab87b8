"""Opening a run from the file list, and saving one under a name."""

from retrolife.dos.machine import Machine
from retrolife.dos.video import Size
from retrolife.formats.life_file.reader import LifeFile, open_life
from retrolife.formats.life_file.writer import RUN
from retrolife.language import Text
from retrolife.life.verdict import brief
from retrolife.ui.dialogs.files import browse, save_as
from retrolife.ui.figures import captioned
from retrolife.ui.labels import SAVE_RUN

_OPEN = Text("Open a saved run", "Открыть запись эволюции")
_RANGE = Text("Generations {first}-{last}", "Поколения {first}-{last}")
_CUT_OFF = Text("The file is cut off", "Файл оборван")
_PREVIEW_STEPS = 8  # the ending of a long file is left out rather than waited for


def choose_run(pc: Machine, offered: str = "") -> tuple[LifeFile, str] | None:
    def preview(name: str, room: Size) -> list[str]:
        with open_life(pc.disk, name) as life:
            first = life.first()
            lines = [pc.say(_RANGE.format(first=first.number, last=life.last().number))]
            steps = zip(range(_PREVIEW_STEPS), life.search_ending(), strict=False)
            for ending in (ending for _, ending in steps if ending):
                lines.append(pc.say(_CUT_OFF if life.cut_off else brief(ending)).capitalize())
            rest = Size(room.columns, room.rows - len(lines) - 1)
            return [*lines, "", *captioned(first.placed.pattern, rest, pc.language)]

    return browse(pc, _OPEN, lambda name: (open_life(pc.disk, name), name), offered=offered, preview=preview)


def save_copy(pc: Machine, life: LifeFile) -> str | None:
    """The copy is exact, in the file's own encoding. Gives its name."""
    return save_as(
        pc, SAVE_RUN, pc.disk.free_name("LIFE.{}"), lambda name: pc.disk.save(name, life.original(), kind=RUN)
    )
