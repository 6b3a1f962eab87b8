"""What the editor remembers besides the drawing."""

from dataclasses import dataclass, field

from retrolife.programs.editor.drawing import Drawing


@dataclass
class Editor:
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
