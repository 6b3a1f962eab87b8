"""What the editor remembers besides the drawing."""

from collections.abc import Callable
from dataclasses import dataclass, field

from retrolife.dos.machine import Machine
from retrolife.programs.editor.drawing import Drawing

EditorAction = Callable[[Machine, "Editor"], None]


@dataclass
class Editor:
    menu: EditorAction  # what F9 opens
    drawing: Drawing = field(default_factory=Drawing)
    output: str = "LIFE"
    dos: bool = False
    in_lesson: bool = False  # runs start paused, nothing is written, and leaving goes back to the lesson
    pattern_file: str = ""  # offered when saving, with the name and comments it had
    pattern_name: str = ""
    comments: tuple[str, ...] = ()
    last_shape: int = 0
    last_fill: int = 0
    finished: bool = False
