"""The F1 screen."""

from retrolife.dos.machine import Machine
from retrolife.language import Text
from retrolife.programs.ui import theme
from retrolife.programs.ui.keymap import caps
from retrolife.programs.ui.pager import Line, page_through
from retrolife.programs.ui.prose import wrap

_TITLE = Text("Help: {screen}", "Справка: {screen}")
_LAYOUTS = Text(
    "Letter keys work with the Russian layout on, too.", "Буквенные клавиши работают и в русской раскладке."
)
_WIDEST_KEYS = 16


def show_help(pc: Machine, title: Text, about: Text | None, rows: list[tuple[str, Text]]) -> None:
    def lines(width: int) -> list[Line]:
        page: list[Line] = [*wrap(pc.say(about), width), ""] if about else []
        indent = min(max(len(caps(pc, keys)) for keys, _ in rows), _WIDEST_KEYS, width // 3) + 2
        for keys, says in rows:
            sentence = pc.say(says)[:1].upper() + pc.say(says)[1:]
            left, right = wrap(caps(pc, keys), indent - 2), wrap(sentence, width - indent)
            for n in range(max(len(left), len(right))):
                key, words = "".join(left[n : n + 1]), "".join(right[n : n + 1])
                page.append([(key.ljust(indent), theme.PAGE_STRONG), (words, theme.PAGE)])
        return [*page, "", *wrap(pc.say(_LAYOUTS), width)]

    page_through(pc, _TITLE.format(screen=title), lines)
